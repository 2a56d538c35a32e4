//! MCP over Streamable HTTP, with its guards and its counts.

mod door;
mod front;
mod keys;
mod quota;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::http::{HeaderValue, Method, StatusCode};
use axum::routing::{any, get};
use axum::{Router, middleware};
use clap::Args;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;
use tower_http::cors::{AllowHeaders, Any, CorsLayer};
use weighpoint::VERSION;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits::INPUT_BYTES;
use weighpoint::unstable::base::words::quoted;

pub use door::Client;
pub use front::call_of;

use super::Server;
use crate::host::Caller;
use crate::{terminal, web};
use door::{Door, authenticate, check_origin, metrics};

#[derive(Args)]
pub struct Http {
    /// Serve Streamable HTTP at /mcp on this address, such as 127.0.0.1:8418
    #[arg(long = "http", value_name = "ADDR")]
    pub address: Option<String>,
    /// A web origin that may call it; give it once for each
    #[arg(long, value_delimiter = ',', value_name = "ORIGIN", requires = "address")]
    pub allow_origin: Vec<String>,
    /// A file of API keys, one a line, as KEY or KEY:CALLS_A_DAY; WEIGHPOINT_API_KEYS adds more
    #[arg(long, value_name = "FILE", requires = "address")]
    pub api_keys: Option<PathBuf>,
    /// Let callers with no key make this many tool calls a day from each address
    #[arg(long, value_name = "N", requires = "address")]
    pub anonymous_quota: Option<u64>,
}

fn bind(address: &str, is_for_others: bool) -> Result<(TcpListener, SocketAddr)> {
    let unusable = |fault| {
        Error::invalid(
            format!("Cannot listen on {}: {fault}.", quoted(address)),
            "Give a free address such as 127.0.0.1:8418.",
        )
    };
    let whole =
        address.trim_start_matches(':').parse::<u16>().map_or(address.into(), |port| format!("127.0.0.1:{port}"));
    let addresses: Vec<SocketAddr> = std::net::ToSocketAddrs::to_socket_addrs(&whole).map_err(unusable)?.collect();
    if !is_for_others && addresses.iter().any(|address| !address.ip().is_loopback()) {
        let hint =
            "Set API keys with --api-keys FILE or WEIGHPOINT_API_KEYS, set --anonymous-quota, or listen on 127.0.0.1.";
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
    let (listener, address) = bind(address, !keys.is_empty() || options.anonymous_quota.is_some())?;
    let cors = CorsLayer::new()
        .allow_origin(origins.iter().filter_map(|origin| origin.parse().ok()).collect::<Vec<HeaderValue>>())
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(Any);
    let anonymous = options.anonymous_quota.map(quota::Quota::new);
    let (door, server) =
        (Arc::new(Door { address, origins, keys, anonymous, counts: Mutex::default() }), Server::new(caller));
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(INPUT_BYTES.most)
        .disable_allowed_hosts();
    let service =
        StreamableHttpService::new(move || Ok(server.clone()), Arc::new(NeverSessionManager::default()), config);
    let router = Router::new()
        .route("/mcp", any(front::handle).with_state(front::Front::new(service)))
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
    // More threads than cores, since one may be busy for a while with a large message.
    web::serve(listener, router, std::thread::available_parallelism().map_or(4, usize::from).max(4))
}
