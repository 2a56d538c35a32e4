//! Keeps keys quick: while they keep coming, views that the person is not looking at wait for a pause.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;

const PAUSE_MILLISECONDS: u32 = 250;

#[derive(Clone, Copy)]
pub struct Typing {
    /// There while keys keep coming.
    timer: StoredValue<Option<Timeout>, LocalStorage>,
    paused: Trigger,
    /// Whether a field holds text that will only take effect on leaving it.
    pub is_unsettled: RwSignal<bool>,
}

impl Typing {
    /// For all the views of the screen that is being made.
    pub fn provide() -> Self {
        let typing =
            Self { timer: StoredValue::new_local(None), paused: Trigger::new(), is_unsettled: RwSignal::new(false) };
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
