//! The page as `weighpoint open` and an agent's links serve it: with the person's library, and without pairing.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use weighpoint::unstable::document::link;

use super::library::{self, Library};
use super::peer;
use super::site::Site;
use crate::web::{header_text, refusal};

/// Tells the page to save through us, and that it needs no key for that.
const SERVED: &str = r#"<meta name="weighpoint-storage" content="open">"#;

/// Any other name may be a site's own, pointed at this computer.
fn loopback_host(headers: &HeaderMap) -> Option<&str> {
    header_text(headers, "host").filter(|host| link::is_local(host) && !host.contains(['/', '#', '@']))
}

fn is_from_own_page(headers: &HeaderMap) -> bool {
    let origin = header_text(headers, "origin").and_then(|origin| origin.strip_prefix("http://"));
    origin.is_some() && origin == loopback_host(headers)
}

pub fn router(site: Site, library: Library) -> Router {
    let library = Arc::new(Mutex::new(library));
    let storage = async move |ConnectInfo(peer): ConnectInfo<SocketAddr>, request: Request| {
        if !is_from_own_page(request.headers()) || peer::is_another_user(peer) {
            let message = "Saved work is only shown to this page, for the user who started Weighpoint.";
            return refusal(StatusCode::FORBIDDEN, message, "Run `weighpoint open` yourself.");
        }
        library::answer(library, request).await
    };
    // Under another name, as behind a proxy, it is the plain page that saves in the browser.
    let page = async move |request: Request| {
        site.serve(request.uri().path(), if loopback_host(request.headers()).is_some() { SERVED } else { "" })
    };
    Router::new().route("/storage", post(storage)).fallback(get(page))
}
