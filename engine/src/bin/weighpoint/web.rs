//! What our HTTP servers share.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutStream;
use tower_layer::Layer;
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};

/// As much as the main thread has, since tools recurse.
pub const STACK_BYTES: usize = 8 << 20;

/// A connection on which nothing moves for this long is closed.
pub const PATIENCE: Duration = Duration::from_secs(10);
const MOST_CONNECTIONS: usize = 512;

/// Serves until the process ends. A request has its peer's address as `ConnectInfo`.
pub fn serve(listener: TcpListener, router: Router, workers: usize) -> Result<()> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(workers).max_blocking_threads(16).thread_stack_size(STACK_BYTES).enable_all();
    builder.build().and_then(|runtime| runtime.block_on(accept_all(listener, router))).map_err(Error::internal)
}

async fn accept_all(listener: TcpListener, router: Router) -> io::Result<()> {
    let (mut listener, places) =
        (tokio::net::TcpListener::from_std(listener)?, Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    while let Ok(place) = places.clone().acquire_owned().await {
        let (stream, peer) = Listener::accept(&mut listener).await;
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(PATIENCE));
        let service = TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(router.clone()));
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
        let connection = builder.serve_connection(TokioIo::new(Box::pin(stream)), service).with_upgrades();
        tokio::spawn(async move { drop((connection.await, place)) });
    }
    Ok(())
}

pub fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}

pub fn json(status: StatusCode, text: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], text).into_response()
}

pub fn refusal(status: StatusCode, message: &str, hint: &str) -> Response {
    json(status, Reply::from(Error::new(ErrorKind::NotAllowed, message, hint)).text)
}

/// The scheme, host and port of an address, as a browser would send them.
pub fn origin_of(address: &str) -> Option<String> {
    let (scheme, rest) = address.split_once("://")?;
    let host = rest.split(['/', '?', '#']).next()?;
    let host = host.strip_suffix(if scheme == "https" { ":443" } else { ":80" }).unwrap_or(host);
    (["http", "https"].contains(&scheme) && !host.is_empty()).then(|| format!("{scheme}://{host}").to_lowercase())
}
