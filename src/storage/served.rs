//! Storage through the binary, for a page that it serves. Its side is `engine/src/bin/weighpoint/page/library.rs`.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::document;
use serde::de::DeserializeOwned;
use serde_json::Value;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};

use crate::host;

pub async fn ask<T: DeserializeOwned>(request: Value) -> Result<T> {
    let gone = || {
        let hint =
            "Save the decision as a file to keep it. Then run `weighpoint open`, or ask the agent for a new link.";
        Error::new(
            ErrorKind::StorageFailed,
            "The Weighpoint program, which saves for this page, is not answering.",
            hint,
        )
    };
    let text = host::store(request.to_string()).await.ok().and_then(|text| text.as_string()).ok_or_else(gone)?;
    let mut reply: Value = serde_json::from_str(&text).map_err(|_| gone())?;
    match ["message", "hint"].map(|key| reply["error"][key].as_str()) {
        [Some(message), Some(hint)] => Err(Error::new(ErrorKind::StorageFailed, message, hint)),
        _ => serde_json::from_str(&reply["answer"].take().to_string()).map_err(|_| gone()),
    }
}

/// Calls `on_change` whenever the files have changed.
pub async fn watch(on_change: impl Fn()) {
    const MILLISECONDS_APART: u32 = 1_000;
    let mut known: Option<String> = None;
    loop {
        if !document().hidden() {
            match ask::<String>("stamp".into()).await {
                Ok(stamp) if known.as_ref() == Some(&stamp) => {}
                Ok(stamp) => {
                    known = Some(stamp);
                    on_change();
                }
                // The browser logs every request that fails.
                Err(_) => TimeoutFuture::new(9 * MILLISECONDS_APART).await,
            }
        }
        TimeoutFuture::new(MILLISECONDS_APART).await;
    }
}
