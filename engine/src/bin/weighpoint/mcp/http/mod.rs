//! MCP over Streamable HTTP, with its guards and its counts.

mod keys;

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;
use tower_http::cors::{AllowHeaders, Any, CorsLayer};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits::INPUT_BYTES;
use weighpoint::unstable::base::words::quoted;
use weighpoint::{Reply, Tool, VERSION};

use super::{Context, Server};
use crate::cli::Http;
use crate::host::Caller;
use crate::terminal;
use crate::web::{self, header_text, refusal};

struct Door {
    address: SocketAddr,
    origins: Vec<String>,
    keys: Vec<keys::Key>,
    /// Each tool's calls, and how many of them were errors.
    counts: Mutex<BTreeMap<&'static str, [u64; 2]>>,
}

/// Who a request is from.
#[derive(Clone)]
pub struct Client {
    door: Arc<Door>,
    key: Option<usize>,
}

impl Client {
    pub(super) fn of(context: &Context) -> Option<Self> {
        context.extensions.get::<Parts>()?.extensions.get().cloned()
    }

    pub(super) fn metered(&self, tool: &Tool, call: impl FnOnce() -> Reply) -> Reply {
        let spent = self.key.map_or(Ok(()), |key| self.door.keys[key].spend(chrono::Utc::now().date_naive()));
        // In our own shape whatever the tool, so that a client needs one check for it.
        let reply = spent.map_or_else(Reply::from, |()| call());
        let mut counts = self.door.counts.lock().unwrap_or_else(PoisonError::into_inner);
        let [calls, errors] = counts.entry(tool.name()).or_default();
        (*calls, *errors) = (*calls + 1, *errors + u64::from(reply.is_error));
        reply
    }
}

fn bind(address: &str, has_keys: bool) -> Result<(TcpListener, SocketAddr)> {
    let unusable = |fault| {
        Error::invalid(
            format!("Cannot listen on {}: {fault}.", quoted(address)),
            "Give a free address such as 127.0.0.1:8418.",
        )
    };
    let whole =
        address.trim_start_matches(':').parse::<u16>().map_or(address.into(), |port| format!("127.0.0.1:{port}"));
    let addresses: Vec<SocketAddr> = std::net::ToSocketAddrs::to_socket_addrs(&whole).map_err(unusable)?.collect();
    if !has_keys && addresses.iter().any(|it| !it.ip().is_loopback()) {
        let hint = "Set API keys with --api-keys FILE or WEIGHPOINT_API_KEYS, or listen on 127.0.0.1.";
        return Err(Error::invalid(
            format!("{} can be reached from other machines, and no API keys are set.", quoted(address)),
            hint,
        ));
    }
    let listener = TcpListener::bind(&addresses[..]).map_err(unusable)?;
    listener.set_nonblocking(true).and_then(|()| listener.local_addr()).map(|bound| (listener, bound)).map_err(unusable)
}

pub fn serve(caller: Caller, address: &str, options: &Http) -> Result<()> {
    let origin = |given: &String| {
        web::origin_of(given).ok_or_else(|| {
            Error::invalid(format!("{} is not an origin.", quoted(given)), "Write it as https://example.org.")
        })
    };
    let (origins, keys) = (
        options.allow_origin.iter().map(origin).collect::<Result<Vec<_>>>()?,
        keys::read(options.api_keys.as_deref())?,
    );
    let (listener, address) = bind(address, !keys.is_empty())?;
    let cors = CorsLayer::new()
        .allow_origin(origins.iter().filter_map(|origin| origin.parse().ok()).collect::<Vec<HeaderValue>>())
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(Any);
    let (door, server) = (Arc::new(Door { address, origins, keys, counts: Mutex::default() }), Server::new(caller));
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(INPUT_BYTES.most)
        .disable_allowed_hosts();
    let router = Router::new()
        .route_service(
            "/mcp",
            StreamableHttpService::new(move || Ok(server.clone()), Arc::new(NeverSessionManager::default()), config),
        )
        .route("/metrics", get(metrics))
        .layer(middleware::from_fn_with_state(door.clone(), authenticate))
        .route(
            "/health",
            get(async || web::json(StatusCode::OK, json!({"status": "ok", "version": VERSION}).to_string())),
        )
        .layer(cors)
        .layer(middleware::from_fn_with_state(door.clone(), check_origin))
        .with_state(door);
    terminal::print_aside(&format!("Listening on http://{address}/mcp"));
    let serving = async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?.tap_io(|it| _ = it.set_nodelay(true)), router).await
    };
    // More threads than cores, since one may be busy for a while with a large message.
    web::runtime(std::thread::available_parallelism().map_or(4, usize::from).max(4))?
        .block_on(serving)
        .map_err(Error::internal)
}

/// Keeps web pages out, whether they call us by our own address or by a name of theirs that points here.
async fn check_origin(State(door): State<Arc<Door>>, request: Request, next: Next) -> Response {
    let port = door.address.port();
    let is_own = |host: &str| {
        [door.address.to_string(), format!("localhost:{port}"), format!("127.0.0.1:{port}")]
            .iter()
            .any(|own| own.trim_end_matches(":80") == host)
    };
    let is_listed =
        |origin: &str| door.origins.iter().any(|it| it == origin) || origin.strip_prefix("http://").is_some_and(is_own);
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

async fn authenticate(State(door): State<Arc<Door>>, mut request: Request, next: Next) -> Response {
    let authorization = header_text(request.headers(), "authorization").and_then(|it| it.split_once(' '));
    let bearer = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, key)| key);
    let key = bearer
        .into_iter()
        .chain(header_text(request.headers(), "x-api-key"))
        .find_map(|it| keys::find(&door.keys, it.trim()));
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
async fn metrics(State(door): State<Arc<Door>>) -> String {
    let counts = door.counts.lock().unwrap_or_else(PoisonError::into_inner);
    let series = |(index, name): (usize, &str)| {
        let lines = counts
            .iter()
            .map(|(tool, counts)| format!("weighpoint_tool_{name}_total{{tool=\"{tool}\"}} {}\n", counts[index]));
        format!("# TYPE weighpoint_tool_{name}_total counter\n{}", lines.collect::<String>())
    };
    ["calls", "errors"].into_iter().enumerate().map(series).collect()
}
