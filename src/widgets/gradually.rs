//! Long lists are made a part at a time, so that the browser can paint and take keys in between.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;

/// How many of `wanted` items to make by now. It stays a step ahead, so that an added item is there at once.
pub fn gradually(step: usize, wanted: impl Fn() -> usize + Copy + Send + Sync + 'static) -> Memo<usize> {
    let (allowed, timer) = (RwSignal::new(step), StoredValue::new_local(None));
    Effect::new(move || {
        let is_behind = allowed.get() < wanted() + step;
        timer.set_value(is_behind.then(|| Timeout::new(0, move || *allowed.write() += step)));
    });
    Memo::new(move |_| wanted().min(allowed.get()))
}
