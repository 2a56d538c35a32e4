//! An element's width and whether it is on the screen, as signals.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry, ResizeObserver};

/// Holds an observer's callback for as long as the view lasts, and then disconnects it.
fn keep(callback: impl Sized + 'static, disconnect: impl Fn() + 'static) {
    let kept = StoredValue::new_local((callback, disconnect));
    on_cleanup(move || kept.with_value(|(_, disconnect)| disconnect()));
}

pub fn measured_width(element: impl Fn() -> Option<Element> + 'static) -> Memo<i32> {
    let width = RwSignal::new(0);
    Effect::new(move || {
        let Some(element) = element() else { return };
        width.set(element.client_width());
        let measured = element.clone();
        // Drawing changes the frame's height, which may not happen while sizes are being reported.
        let callback = Closure::<dyn Fn()>::new(move || {
            let measured = measured.clone();
            request_animation_frame(move || _ = width.try_set(measured.client_width()));
        });
        if let Ok(observer) = ResizeObserver::new(callback.as_ref().unchecked_ref()) {
            observer.observe(&element);
            keep(callback, move || observer.disconnect());
        }
    });
    Memo::new(move |_| width.get())
}

pub fn in_view(element: impl Fn() -> Option<Element> + 'static) -> ReadSignal<bool> {
    let (is_in_view, set) = signal(true);
    Effect::new(move || {
        let Some(element) = element() else { return };
        let callback = Closure::<dyn Fn(_)>::new(move |entries: Vec<IntersectionObserverEntry>| {
            set.try_set(entries.last().is_none_or(IntersectionObserverEntry::is_intersecting));
        });
        if let Ok(observer) = IntersectionObserver::new(callback.as_ref().unchecked_ref()) {
            observer.observe(&element);
            keep(callback, move || observer.disconnect());
        }
    });
    is_in_view
}
