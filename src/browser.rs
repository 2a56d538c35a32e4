//! What the page asks of the browser, other than storage.

use gloo::file::futures::read_as_bytes;
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, Event, File, HtmlAnchorElement, HtmlElement, HtmlInputElement};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::export::app_file::ADDRESS_ID;

/// The address that links to this page begin with. An app file names one, since its own is of no use to others.
pub fn page_address() -> String {
    let named = document().get_element_by_id(ADDRESS_ID).and_then(|element| element.get_attribute("content"));
    let address = named.or_else(|| window().location().href().ok()).unwrap_or_default();
    address.split(['#', '?']).next().unwrap_or_default().to_owned()
}

/// A file beside the page, or in an app file the picture itself.
pub fn icon_address() -> Option<String> {
    document().query_selector("link[rel=icon]").ok()??.get_attribute("href")
}

/// How the user's language writes decimals. It only settles numbers such as 1.250.
pub fn decimal_mark() -> DecimalMark {
    let language = window().navigator().language().unwrap_or("en".into());
    let sample = String::from(js_sys::Number::from(1.5).to_locale_string(&language));
    if sample.contains(',') { DecimalMark::Comma } else { DecimalMark::Point }
}

/// Whether the text reached the clipboard, which only secure pages have.
pub async fn copy(text: &str) -> bool {
    window().is_secure_context() && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

pub fn pasted_text(event: &ClipboardEvent) -> String {
    event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default()
}

/// Whether an event happened in, or inside, an element that matches `selector`.
pub fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    target.is_some_and(|element| element.closest(selector).is_ok_and(|found| found.is_some()))
}

/// Whether there was such an element to focus.
pub fn focus(selector: &str) -> bool {
    let element =
        document().query_selector(selector).ok().flatten().and_then(|element| element.dyn_into::<HtmlElement>().ok());
    element.is_some_and(|element| element.focus().is_ok())
}

/// Focuses an element that the change just made is about to create.
pub fn focus_soon(selector: String) {
    // Effects queued by the change run first, and the next key arrives after.
    leptos::task::spawn_local(async move {
        leptos::task::tick().await;
        if !focus(&selector) {
            leptos::prelude::request_animation_frame(move || _ = focus(&selector));
        }
    });
}

/// For a change that the user did not make. If it puts something else under their caret, their next key
/// must not land there.
pub fn leave_field_if_it_changes() {
    let Some(field) = document().active_element().and_then(|element| element.dyn_into::<HtmlInputElement>().ok())
    else {
        return;
    };
    let identity = |field: &HtmlInputElement| (field.get_attribute("aria-label"), field.value());
    let before = identity(&field);
    leptos::task::spawn_local(async move {
        gloo::timers::future::TimeoutFuture::new(0).await;
        if identity(&field) != before {
            let _ = field.blur();
        }
    });
}

/// Makes a field that takes effect on leaving it do so now.
pub fn settle_field() {
    let field = document().active_element().and_then(|element| element.dyn_into::<HtmlElement>().ok());
    let _ = field.map(|field| field.blur());
}

/// Whether a key belongs to an input method. Safari has ended the composing before the Enter that confirms it.
pub fn is_composing(event: &web_sys::KeyboardEvent) -> bool {
    const OF_AN_INPUT_METHOD: u32 = 229;
    event.is_composing() || event.key_code() == OF_AN_INPUT_METHOD
}

/// A handler of keys that calls `close` on Escape.
pub fn on_escape(close: impl Fn()) -> impl Fn(web_sys::KeyboardEvent) {
    move |event| {
        if event.key() == "Escape" && !is_composing(&event) {
            close();
        }
    }
}

/// On focusing a field, so that typing replaces its text.
pub fn select_all(event: web_sys::FocusEvent) {
    leptos::prelude::event_target::<HtmlInputElement>(&event).select();
}

/// Whether Left, with `step` -1, or Right should leave a field: its text is all selected, or the caret is at that end.
pub fn caret_leaves(input: &HtmlInputElement, step: isize) -> bool {
    let length = input.value().encode_utf16().count() as u32;
    let end = if step < 0 { 0 } else { length };
    let selection = input.selection_start().ok().flatten().zip(input.selection_end().ok().flatten());
    selection.is_none_or(|selection| selection == (0, length) || selection == (end, end))
}

pub fn download(name: &str, media_type: &str, content: impl AsRef<[u8]>) {
    let url = ObjectUrl::from(Blob::new_with_options(content.as_ref(), Some(media_type)));
    if let Ok(anchor) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        anchor.set_href(&url);
        anchor.set_download(name);
        anchor.click();
    }
    // The address must outlive the start of the download.
    Timeout::new(60_000, move || drop(url)).forget();
}

pub async fn read_file(file: File) -> Result<Vec<u8>> {
    let unreadable = |fault| Error::invalid(format!("The file cannot be read: {fault}."), "Choose it again.");
    read_as_bytes(&Blob::from(file)).await.map_err(unreadable)
}

/// The file that was picked. The picker forgets it, so that it can be picked again.
pub fn picked_file(event: &Event) -> Option<File> {
    let input = leptos::prelude::event_target::<HtmlInputElement>(event);
    input.files()?.get(0).inspect(|_| input.set_value(""))
}

/// Calls `close` on a press outside the elements that `selector` matches, for as long as the calling view lasts.
pub fn on_press_outside(selector: &'static str, close: impl Fn() + 'static) {
    let on_press = move |event: web_sys::PointerEvent| (!is_within(&event, selector)).then(&close).unwrap_or_default();
    let listener = leptos::prelude::window_event_listener(leptos::ev::pointerdown, on_press);
    leptos::prelude::on_cleanup(move || listener.remove());
}

/// For work that takes a while on a large document, so that the browser can paint and take keys around it.
pub async fn in_its_own_turn<T>(work: impl FnOnce() -> T) -> T {
    gloo::timers::future::TimeoutFuture::new(0).await;
    let result = work();
    gloo::timers::future::TimeoutFuture::new(0).await;
    result
}

pub fn date_and_time(milliseconds: u64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    js_sys::Date::new(&(milliseconds as f64).into()).to_locale_string("default", &style).into()
}
