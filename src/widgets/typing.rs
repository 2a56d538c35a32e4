//! Keeps keys quick: while they keep coming, views that the person is not looking at wait for a pause.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry};

const PAUSE_MILLISECONDS: u32 = 250;

#[derive(Clone, Copy)]
pub struct Typing {
    /// There while keys keep coming.
    timer: StoredValue<Option<Timeout>, LocalStorage>,
    paused: Trigger,
}

impl Typing {
    /// For all the views of the screen that is being made.
    pub fn provide() -> Self {
        let typing = Self { timer: StoredValue::new_local(None), paused: Trigger::new() };
        provide_context(typing);
        typing
    }

    pub fn go_on(self) {
        self.timer.set_value(Some(Timeout::new(PAUSE_MILLISECONDS, move || self.pause())));
    }

    pub fn pause(self) {
        if self.timer.try_update_value(Option::take).flatten().is_some() {
            self.paused.notify();
        }
    }

    /// Whether keys keep coming. If so, the caller runs again when they pause.
    pub fn holds_up(self) -> bool {
        self.timer.with_value(Option::is_some).then(|| self.paused.track()).is_some()
    }

    /// A memo that keeps its value through the typing, unless `is_watched`.
    pub fn memo<T: PartialEq + Send + Sync + 'static>(
        is_watched: impl Fn() -> bool + Send + Sync + 'static,
        compute: impl Fn() -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        let typing = use_context::<Self>();
        Memo::new_owning(move |earlier| match earlier {
            Some(earlier) if !is_watched() && typing.is_some_and(Self::holds_up) => (earlier, false),
            earlier => {
                let value = compute();
                let is_changed = earlier.as_ref() != Some(&value);
                (value, is_changed)
            }
        })
    }
}

struct Watcher {
    observer: IntersectionObserver,
    _callback: Closure<dyn Fn(Vec<IntersectionObserverEntry>)>,
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Whether any of an element is on the screen.
pub fn in_view(element: impl Fn() -> Option<Element> + 'static) -> ReadSignal<bool> {
    let (is_in_view, set) = signal(true);
    let watcher = StoredValue::new_local(None);
    Effect::new(move || {
        let callback = Closure::<dyn Fn(_)>::new(move |entries: Vec<IntersectionObserverEntry>| {
            set.try_set(entries.last().is_none_or(IntersectionObserverEntry::is_intersecting));
        });
        if let Some((element, observer)) =
            element().zip(IntersectionObserver::new(callback.as_ref().unchecked_ref()).ok())
        {
            observer.observe(&element);
            watcher.set_value(Some(Watcher { observer, _callback: callback }));
        }
    });
    is_in_view
}
