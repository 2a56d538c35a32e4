//! Who may call the server, and what each has called.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use rmcp::RoleServer;
use rmcp::service::RequestContext;
use weighpoint::{Reply, Tool};

use super::keys;
use crate::web::{header_text, refusal};

pub struct Door {
    pub address: SocketAddr,
    pub origins: Vec<String>,
    pub keys: Vec<keys::Key>,
    /// Each tool's calls, and how many of them were errors.
    pub counts: Mutex<BTreeMap<&'static str, [u64; 2]>>,
}

/// Who a request is from.
#[derive(Clone)]
pub struct Client {
    pub door: Arc<Door>,
    pub key: Option<usize>,
}

impl Client {
    pub fn of(context: &RequestContext<RoleServer>) -> Option<Self> {
        context.extensions.get::<Parts>()?.extensions.get().cloned()
    }

    pub fn metered(&self, tool: &Tool, call: impl FnOnce() -> Reply) -> Reply {
        let spent = self.key.map_or(Ok(()), |key| self.door.keys[key].spend(chrono::Utc::now().date_naive()));
        // In our own shape whatever the tool, so that a client needs one check for it.
        let reply = spent.map_or_else(Reply::from, |()| call());
        let mut counts = self.door.counts.lock().unwrap_or_else(PoisonError::into_inner);
        let [calls, errors] = counts.entry(tool.name()).or_default();
        (*calls, *errors) = (*calls + 1, *errors + u64::from(reply.is_error));
        reply
    }
}

/// Keeps web pages out, whether they call us by our own address or by a name of theirs that points here.
pub async fn check_origin(State(door): State<Arc<Door>>, request: Request, next: Next) -> Response {
    let port = door.address.port();
    let is_own = |host: &str| {
        [door.address.to_string(), format!("localhost:{port}"), format!("127.0.0.1:{port}")]
            .iter()
            .any(|own| own.trim_end_matches(":80") == host)
    };
    let is_listed = |origin: &str| {
        door.origins.iter().any(|allowed| allowed == origin) || origin.strip_prefix("http://").is_some_and(is_own)
    };
    if header_text(request.headers(), "origin").is_some_and(|origin| !is_listed(origin)) {
        return refusal(StatusCode::FORBIDDEN, "This origin is not allowed.", "List it with --allow-origin.");
    }
    // With keys, a page gains nothing by another name, and a proxy may well use one.
    if door.keys.is_empty() && !header_text(request.headers(), "host").is_some_and(is_own) {
        return refusal(
            StatusCode::FORBIDDEN,
            "This host is not allowed.",
            "Call the address that the server listens on, or set API keys.",
        );
    }
    next.run(request).await
}

pub async fn authenticate(State(door): State<Arc<Door>>, mut request: Request, next: Next) -> Response {
    let authorization = header_text(request.headers(), "authorization").and_then(|header| header.split_once(' '));
    let bearer = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, key)| key);
    let key = bearer
        .into_iter()
        .chain(header_text(request.headers(), "x-api-key"))
        .find_map(|offered| keys::find(&door.keys, offered.trim()));
    if key.is_none() && !door.keys.is_empty() {
        let mut response = refusal(
            StatusCode::UNAUTHORIZED,
            "The API key is missing or wrong.",
            "Send it as Authorization: Bearer KEY, or as X-API-Key.",
        );
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        return response;
    }
    request.extensions_mut().insert(Client { door, key });
    next.run(request).await
}

/// In Prometheus's text format.
pub async fn metrics(State(door): State<Arc<Door>>) -> String {
    let counts = door.counts.lock().unwrap_or_else(PoisonError::into_inner);
    let series = |(index, name): (usize, &str)| {
        let lines = counts
            .iter()
            .map(|(tool, counts)| format!("weighpoint_tool_{name}_total{{tool=\"{tool}\"}} {}\n", counts[index]));
        format!("# TYPE weighpoint_tool_{name}_total counter\n{}", lines.collect::<String>())
    };
    ["calls", "errors"].into_iter().enumerate().map(series).collect()
}
