//! Parts of the page that are fetched when they are first needed. `scripts/assemble-site` cuts them out.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;
use weighpoint::unstable::base::error::{Error, ErrorKind};

pub type Part<T> = Result<T, SplitLoaderError>;

pub fn missing(_: SplitLoaderError) -> Error {
    Error::new(
        ErrorKind::PageUnavailable,
        "A part of the page could not be loaded.",
        "Check the connection, and reload.",
    )
}

/// Nothing until the part has come, and then what `show` makes of it.
pub fn view<T: Clone + Send + Sync + 'static>(
    part: impl Future<Output = Part<T>> + 'static,
    show: impl Fn(T) -> AnyView + Send + 'static,
) -> AnyView {
    let loaded = RwSignal::new(None);
    spawn_local(async move { drop(loaded.try_set(Some(part.await.map_err(missing)))) });
    let shown = move |loaded| match loaded {
        Ok(part) => untrack(|| show(part)),
        Err(error) => view! { <p class="callout invalid" role="alert">{Error::to_string(&error)}</p> }.into_any(),
    };
    (move || loaded.get().map(&shown)).into_any()
}
