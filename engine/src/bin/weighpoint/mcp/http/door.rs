//! Who may call the server, and what each has called.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use rmcp::RoleServer;
use rmcp::service::RequestContext;
use weighpoint::{Reply, Tool};

use super::keys;
use super::quota::Quota;
use crate::web::{header_text, refusal};

pub struct Door {
    pub address: SocketAddr,
    pub origins: Vec<String>,
    pub keys: Vec<keys::Key>,
    /// For callers with no key.
    pub anonymous: Option<Quota<IpAddr>>,
    /// Each tool's calls, and how many of them were errors.
    pub counts: Mutex<BTreeMap<&'static str, [u64; 2]>>,
}

/// Who a request is from.
#[derive(Clone)]
pub struct Client {
    pub door: Arc<Door>,
    pub key: Option<usize>,
    pub address: IpAddr,
}

impl Client {
    pub fn of(context: &RequestContext<RoleServer>) -> Option<Self> {
        context.extensions.get::<Parts>()?.extensions.get().cloned()
    }

    pub fn metered(&self, tool: &Tool, call: impl FnOnce() -> Reply) -> Reply {
        let today = chrono::Utc::now().date_naive();
        let spent = match self.key {
            Some(key) => self.door.keys[key].quota.iter().try_for_each(|own| own.spend((), "This API key", today)),
            None => self.door.anonymous.iter().try_for_each(|all| all.spend(self.address, "This address", today)),
        };
        // In our own shape whatever the tool, so that a client needs one check for it.
        let reply = spent.map_or_else(Reply::from, |()| call());
        let mut counts = self.door.counts.lock().unwrap_or_else(PoisonError::into_inner);
        let [calls, errors] = counts.entry(tool.name()).or_default();
        (*calls, *errors) = (*calls + 1, *errors + u64::from(reply.is_error));
        reply
    }
}

/// One subscriber has all the IPv6 addresses that begin alike.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(own) => Ipv6Addr::from_bits(own.to_bits() >> 64 << 64).into(),
        other => other,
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
    // Where a key is needed or anybody may call, a page gains nothing by another name, and a proxy may well use one.
    let offers_a_key = ["authorization", "x-api-key"].iter().any(|name| request.headers().contains_key(*name));
    let needs_a_key = !door.keys.is_empty() && (door.anonymous.is_none() || offers_a_key);
    if !needs_a_key && door.address.ip().is_loopback() && !header_text(request.headers(), "host").is_some_and(is_own) {
        return refusal(
            StatusCode::FORBIDDEN,
            "This host is not allowed.",
            "Call the address that the server listens on, or set API keys.",
        );
    }
    next.run(request).await
}

pub async fn authenticate(
    State(door): State<Arc<Door>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let authorization = header_text(request.headers(), "authorization").and_then(|header| header.split_once(' '));
    let bearer = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, key)| key);
    let key = bearer
        .into_iter()
        .chain(header_text(request.headers(), "x-api-key"))
        .find_map(|offered| keys::find(&door.keys, offered.trim()));
    let is_anonymous = authorization.is_none() && !request.headers().contains_key("x-api-key");
    let is_welcome = is_anonymous && door.anonymous.is_some() && request.uri().path() == "/mcp";
    let needs_no_key = door.keys.is_empty() && (door.address.ip().is_loopback() || request.uri().path() == "/mcp");
    if key.is_none() && !is_welcome && !needs_no_key {
        let mut response = refusal(
            StatusCode::UNAUTHORIZED,
            "The API key is missing or wrong.",
            "Send it as Authorization: Bearer KEY, or as X-API-Key.",
        );
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        return response;
    }
    request.extensions_mut().insert(Client { door, key, address: subscriber(peer.ip()) });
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
