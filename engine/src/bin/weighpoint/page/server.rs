//! The loopback server behind `connect_page`: the page, the pairing handshake, the socket for calls, and storage.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, post};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};
use weighpoint::Reply;
use weighpoint::unstable::base::limits::REPLY_BYTES;

use super::library::{self, Library};
use super::site::Site;
use super::tabs::{self, Tabs};
use crate::secret;
use crate::web::{header_text, refusal};

const HANDSHAKE_BYTES: usize = 2 << 10;
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
pub const MOST_HANDSHAKES: usize = 16;
/// Tells the page that its address will not last, so that it must save through us.
const SERVED: &str = r#"<meta name="weighpoint-storage" content="binary">"#;

pub struct Bridge {
    /// `127.0.0.1:<port>`
    pub host: String,
    /// Where the page that people have open already comes from.
    pub app_origin: Option<String>,
    pub site: Site,
    pub tabs: Tabs,
    pub library: Arc<Mutex<Library>>,
    /// Given to our own page once it has paired.
    pub storage_key: String,
    pub handshakes: Arc<Semaphore>,
}

pub fn router(bridge: Arc<Bridge>) -> Router {
    Router::new()
        .route("/pair", get(pair))
        .route("/calls/{ticket}", get(calls))
        .route("/storage", post(storage))
        .fallback(get(async |State(bridge): State<Arc<Bridge>>, uri: Uri| bridge.site.serve(uri.path(), SERVED)))
        .layer(middleware::from_fn_with_state(bridge.clone(), guard))
        .with_state(bridge)
}

impl Bridge {
    fn is_own(&self, origin: Option<&str>) -> bool {
        origin.and_then(|origin| origin.strip_prefix("http://")) == Some(&self.host)
    }
}

async fn guard(State(bridge): State<Arc<Bridge>>, request: Request, next: Next) -> Response {
    let (path, origin) = (request.uri().path(), header_text(request.headers(), "origin"));
    let is_allowed = match path {
        "/storage" => bridge.is_own(origin),
        _ if path == "/pair" || path.starts_with("/calls/") => {
            bridge.is_own(origin) || (origin.is_some() && origin == bridge.app_origin.as_deref())
        }
        _ => true,
    };
    if !is_allowed || header_text(request.headers(), "host") != Some(&bridge.host) {
        return refusal(
            StatusCode::FORBIDDEN,
            "This server does not answer that host or origin.",
            "Open the link from connect_page.",
        );
    }
    next.run(request).await
}

async fn send(socket: &mut WebSocket, message: &Value) -> Option<()> {
    socket.send(Message::Text(message.to_string().into())).await.ok()
}

/// `None` once the socket is closed, or has sent what is not JSON.
async fn receive(socket: &mut WebSocket) -> Option<Value> {
    loop {
        match socket.recv().await?.ok()? {
            Message::Text(text) => return serde_json::from_str(&text).ok(),
            Message::Ping(_) | Message::Pong(_) => {}
            _ => return None,
        }
    }
}

/// A socket of its own, so that nothing large is read from anyone who has not proved themselves.
async fn pair(
    State(bridge): State<Arc<Bridge>>,
    headers: axum::http::HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Ok(permit) = bridge.handshakes.clone().try_acquire_owned() else {
        return refusal(StatusCode::TOO_MANY_REQUESTS, "Too many pages are pairing at once.", "Try again in a moment.");
    };
    let is_own = bridge.is_own(header_text(&headers, "origin"));
    upgrade.max_message_size(HANDSHAKE_BYTES).max_frame_size(HANDSHAKE_BYTES).on_upgrade(async move |mut socket| {
        let handshake = async {
            let challenge = secret::token().ok()?;
            send(&mut socket, &json!({"nonce": challenge})).await?;
            let answer = match bridge.tabs.admit(&challenge, &receive(&mut socket).await?) {
                Ok(mut welcome) => {
                    welcome["storageKey"] = is_own.then_some(&*bridge.storage_key).into();
                    welcome
                }
                Err(error) => json!({"refusal": error.to_string()}),
            };
            send(&mut socket, &answer).await?;
            // Closing first could reset the connection before the page has read that.
            receive(&mut socket).await
        };
        drop((tokio::time::timeout(HANDSHAKE_TIME, handshake).await, permit));
    })
}

async fn calls(State(bridge): State<Arc<Bridge>>, Path(ticket): Path<String>, upgrade: WebSocketUpgrade) -> Response {
    let (link, requests) = mpsc::unbounded_channel();
    if !bridge.tabs.attach(&ticket, link) {
        return refusal(StatusCode::FORBIDDEN, "This ticket is wrong or used.", "Pair again.");
    }
    upgrade
        .max_message_size(REPLY_BYTES.most)
        .max_frame_size(REPLY_BYTES.most)
        .on_upgrade(async |socket| _ = relay(socket, requests).await)
}

/// Ends when the tab goes or another takes its place. Calls that are waiting then fail.
async fn relay(mut socket: WebSocket, mut requests: mpsc::UnboundedReceiver<tabs::Request>) -> Option<()> {
    let (mut waiting, mut last_id) = (BTreeMap::new(), 0u64);
    loop {
        tokio::select! {
            request = requests.recv() => {
                let (mut call, reply) = request?;
                last_id += 1;
                call["id"] = last_id.into();
                waiting.insert(last_id, reply);
                send(&mut socket, &call).await?;
            }
            answer = receive(&mut socket) => {
                let answer = answer?;
                let reply = Reply::new(answer["text"].as_str()?.into(), answer["isError"] == true);
                // The caller may have given up.
                drop(waiting.remove(&answer["id"].as_u64()?)?.send(reply));
            }
        }
    }
}

async fn storage(State(bridge): State<Arc<Bridge>>, request: Request) -> Response {
    if !secret::are_equal(header_text(request.headers(), "x-storage-key").unwrap_or_default(), &bridge.storage_key) {
        return refusal(StatusCode::FORBIDDEN, "This page is not paired.", "Ask the agent for a new link.");
    }
    library::answer(bridge.library.clone(), request).await
}
