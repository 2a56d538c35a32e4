//! Tells the page how far a job is, and finds out whether the page still wants it.

use std::cell::Cell;
use std::sync::LazyLock;

use gloo::file::{Blob, ObjectUrl};
use js_sys::Date;
use web_sys::XmlHttpRequest;

/// A look takes about a millisecond.
const MILLISECONDS_BETWEEN_LOOKS: f64 = 50.0;

/// Where it cannot, every job would seem cancelled, so there they all run to their end.
static CAN_LOOK: LazyLock<bool> = LazyLock::new(|| is_there(&ObjectUrl::from(Blob::new(""))));

pub struct Watch {
    /// The page revokes it to cancel the job.
    address: String,
    next_look: Cell<f64>,
    is_cancelled: Cell<bool>,
    percent_told: Cell<f64>,
}

impl Watch {
    pub fn new(address: String) -> Self {
        let next_look = Cell::new(Date::now() + MILLISECONDS_BETWEEN_LOOKS);
        Self { address, next_look, is_cancelled: Cell::new(false), percent_told: Cell::new(0.0) }
    }

    pub fn tell(&self, fraction_done: f64) {
        let percent = (100.0 * fraction_done).floor();
        if percent > self.percent_told.get() {
            self.percent_told.set(percent);
            crate::post(percent);
        }
    }

    pub fn is_cancelled(&self) -> bool {
        if !self.is_cancelled.get() && Date::now() >= self.next_look.get() {
            self.is_cancelled.set(*CAN_LOOK && !is_there(&self.address));
            self.next_look.set(Date::now() + MILLISECONDS_BETWEEN_LOOKS);
        }
        self.is_cancelled.get()
    }
}

fn is_there(address: &str) -> bool {
    let look = |request: XmlHttpRequest| request.open_with_async("GET", address, false).and_then(|()| request.send());
    XmlHttpRequest::new().and_then(look).is_ok()
}
