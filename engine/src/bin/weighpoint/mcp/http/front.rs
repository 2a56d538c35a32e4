//! What stands before rmcp: it admits a bounded number of large messages, answers batches, and takes each call's
//! arguments and reply round it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use rmcp::RoleServer;
use rmcp::model::ErrorCode;
use rmcp::service::RequestContext;
use rmcp::transport::StreamableHttpService;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits::INPUT_BYTES;

use crate::mcp::Server;
use crate::mcp::call::Call;
use crate::mcp::envelope::Envelope;
use crate::mcp::message::{self, Answers, MOST_IN_A_BATCH, NO_BATCH, WITH_BATCHES};
use crate::watchdog::{self, Leash};
use crate::web::{self, header_text};

/// A larger request, or a larger reply, needs one of the places for them.
const MOST_BYTES_IF_SMALL: [usize; 2] = [128 << 10, 4 << 20];
const LARGE_AT_ONCE: usize = 2;
const LONGEST_IN_THE_QUEUE: Duration = Duration::from_secs(1);
const LONGEST_UPLOAD: Duration = Duration::from_secs(60);

type Place = Option<OwnedSemaphorePermit>;
type Refusal = (StatusCode, Error);

pub struct Front {
    service: StreamableHttpService<Server, NeverSessionManager>,
    places: Arc<Semaphore>,
}

/// A request's future is dropped when its client goes away.
struct CancelOnDrop(Leash);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub fn call_of(context: &RequestContext<RoleServer>) -> Option<Call> {
    context.extensions.get::<Parts>()?.extensions.get().cloned()
}

pub async fn handle(State(front): State<Arc<Front>>, request: Request) -> Response {
    if request.method() != Method::POST {
        return front.service.handle(request).await.into_response();
    }
    front.answer(request).await.unwrap_or_else(|(status, error)| {
        let mut response = web::json(status, Reply::from(error).text);
        if status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("2"));
        }
        response
    })
}

impl Front {
    pub fn new(service: StreamableHttpService<Server, NeverSessionManager>) -> Arc<Self> {
        Arc::new(Self { service, places: Arc::new(Semaphore::new(LARGE_AT_ONCE)) })
    }

    async fn place(&self) -> Result<Place, Refusal> {
        let place = timeout(LONGEST_IN_THE_QUEUE, self.places.clone().acquire_owned()).await;
        place.ok().and_then(Result::ok).map(Some).ok_or((StatusCode::SERVICE_UNAVAILABLE, watchdog::busy()))
    }

    /// One that is refused is still read to its end, or its client might see only a broken connection.
    async fn read(&self, body: Body) -> Result<(Vec<u8>, Place), Refusal> {
        let (mut pieces, mut read) = (body.into_data_stream(), Ok((Vec::new(), None)));
        while let Some(piece) = timeout(web::PATIENCE, pieces.next()).await.map_err(stalled)? {
            let (piece, Ok((bytes, place))) = (piece.map_err(stalled)?, &mut read) else { continue };
            bytes.extend_from_slice(&piece);
            if let Err(error) = INPUT_BYTES.check(bytes.len(), "") {
                read = Err((StatusCode::PAYLOAD_TOO_LARGE, error));
            } else if bytes.len() > MOST_BYTES_IF_SMALL[0] && place.is_none() {
                read = self.place().await.map(|place| (std::mem::take(bytes), place));
            }
        }
        read
    }

    async fn answer(&self, request: Request) -> Result<Response, Refusal> {
        let (parts, body) = request.into_parts();
        let (bytes, mut place) = timeout(LONGEST_UPLOAD, self.read(body)).await.map_err(stalled)??;
        let (mut response, pieces) = match serde_json::from_slice::<Vec<&RawValue>>(&bytes) {
            Ok(batch) => self.answer_batch(&parts, &batch).await?,
            Err(_) => match str::from_utf8(&bytes) {
                Ok(message) => self.pass_on(parts, message).await?,
                Err(_) => {
                    return Ok(self
                        .service
                        .handle(Request::from_parts(parts, Body::from(bytes)))
                        .await
                        .into_response());
                }
            },
        };
        let length: usize = pieces.iter().map(Bytes::len).sum();
        if length > MOST_BYTES_IF_SMALL[1] && place.is_none() {
            place = self.place().await?;
        }
        if length > 0 {
            response.headers_mut().insert(header::CONTENT_LENGTH, length.into());
            // The place is kept until the client has read it all.
            let send = move |piece| Ok::<_, Infallible>((&place, piece).1);
            *response.body_mut() = Body::from_stream(stream::iter(pieces).map(send));
        }
        Ok(response)
    }

    /// The response, and the pieces of its body if they are to take the place of its own.
    async fn pass_on(&self, mut parts: Parts, message: &str) -> Result<(Response, Vec<Bytes>), Refusal> {
        let (rest, call) = Call::split_off(message);
        Call::check_the_rest(&rest).map_err(|error| (StatusCode::PAYLOAD_TOO_LARGE, error))?;
        let _guard = CancelOnDrop(call.leash.clone());
        parts.extensions.insert(call.clone());
        parts.headers.remove(header::CONTENT_LENGTH);
        let response = self.service.handle(Request::from_parts(parts, Body::from(rest.into_owned()))).await;
        if header_text(response.headers(), "content-type").is_some_and(|own| own.starts_with("text/event-stream")) {
            return Ok((response.into_response(), Vec::new()));
        }
        let (head, body) = response.into_parts();
        let body = axum::body::to_bytes(Body::new(body), usize::MAX).await.unwrap_or_default();
        Ok((Response::from_parts(head, Body::empty()), call.filled_in(body)))
    }

    async fn answer_batch(&self, parts: &Parts, batch: &[&RawValue]) -> Result<(Response, Vec<Bytes>), Refusal> {
        // Only later revisions name themselves in a header.
        let revision = header_text(&parts.headers, "mcp-protocol-version").unwrap_or(WITH_BATCHES);
        if revision != WITH_BATCHES || !(1..=MOST_IN_A_BATCH).contains(&batch.len()) {
            let refusal = message::refusal(Value::Null, ErrorCode::INVALID_REQUEST, NO_BATCH);
            return Ok((
                web::json(StatusCode::BAD_REQUEST, String::new()),
                vec![message::written(refusal, Some(revision))],
            ));
        }
        let mut answers = Answers::default();
        for message in batch {
            let (response, mut pieces) = self.pass_on(parts.clone(), message.get()).await?;
            let id = Envelope::id_of(message.get().as_bytes());
            if response.status() == StatusCode::ACCEPTED {
                continue;
            }
            if !pieces.first().is_some_and(|first| first.starts_with(b"{")) {
                let cause = String::from_utf8_lossy(&pieces.concat()).into_owned();
                pieces = vec![message::refusal(id.clone(), ErrorCode::INVALID_REQUEST, &cause).to_string().into()];
            }
            answers.add(id, pieces);
        }
        let list = answers.into_list();
        Ok((
            if list.is_empty() {
                StatusCode::ACCEPTED.into_response()
            } else {
                web::json(StatusCode::OK, String::new())
            },
            list,
        ))
    }
}

fn stalled<Cause>(_: Cause) -> Refusal {
    (StatusCode::REQUEST_TIMEOUT, Error::invalid("The request did not arrive whole in time.", "Send it again."))
}
