//! Working in place, which is quicker than asking the worker for as long as the page can spare the time.

use std::cell::Cell;

use gloo::timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::*;
use weighpoint::unstable::base::error::{ErrorKind, Result};
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::expression::world;

/// For all that one edit sets off.
const MOST_MILLISECONDS_IN_PLACE: f64 = 100.0;
/// Work that takes longer is done when typing pauses, not at each key.
const SLOW_MILLISECONDS: f64 = 40.0;

thread_local! {
    static DEADLINE: Cell<Option<f64>> = const { Cell::new(None) };
}

/// The same until the browser has had its turn.
fn deadline() -> f64 {
    DEADLINE.get().unwrap_or_else(|| {
        let deadline = Date::now() + MOST_MILLISECONDS_IN_PLACE;
        DEADLINE.set(Some(deadline));
        Timeout::new(0, || DEADLINE.set(None)).forget();
        deadline
    })
}

/// How a piece of work that recurs has gone lately.
#[derive(Clone, Copy)]
pub struct Pace {
    slow_times_in_a_row: StoredValue<u32>,
}

impl Pace {
    pub fn new() -> Self {
        Self { slow_times_in_a_row: StoredValue::new(0) }
    }

    /// Once may have been the browser compiling the code, or being busy.
    pub fn was_slow(self) -> bool {
        self.slow_times_in_a_row.get_value() > 1
    }

    /// `None` if the time ran out, or it needed the tables that only the worker has.
    pub fn attempt<T>(self, calculate: impl FnOnce(Work) -> Result<T>) -> Option<Result<T>> {
        let (started, deadline) = (Date::now(), deadline());
        world::take_missed();
        let has_missed = Cell::new(false);
        let lacks_tables = || {
            has_missed.set(has_missed.get() || world::take_missed());
            has_missed.get()
        };
        let result = calculate(Work::LIVE.watched(&|_| {}, &|| lacks_tables() || Date::now() > deadline));
        let ran_out = lacks_tables() || result.as_ref().is_err_and(|error| error.kind == ErrorKind::Cancelled);
        let is_slow = ran_out || Date::now() - started > SLOW_MILLISECONDS;
        self.slow_times_in_a_row.update_value(|times| *times = if is_slow { *times + 1 } else { 0 });
        (!ran_out).then_some(result)
    }
}
