//! How a host stops a call from outside: when it is cancelled, or has taken too much time or memory.
//!
//! Whatever repeats passes `checkpoint`, since arithmetic, reading and writing numbers, expressions and messages all do.
//! The engine only lets the host look. It never learns of the clock, and a call that ends has the same bytes as ever.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_RAISED: AtomicBool = AtomicBool::new(false);
static HANDLER: OnceLock<fn()> = OnceLock::new();

/// While it is raised, every checkpoint on every thread calls `handler`, which may unwind. The first handler stays.
pub fn set(is_raised: bool, handler: fn()) {
    HANDLER.get_or_init(|| handler);
    IS_RAISED.store(is_raised, Ordering::Release);
}

#[inline]
pub fn checkpoint() {
    // A browser cannot unwind. Its worker is replaced instead.
    if cfg!(not(target_family = "wasm")) && IS_RAISED.load(Ordering::Relaxed) {
        handle();
    }
}

#[cold]
fn handle() {
    HANDLER.get().into_iter().for_each(|handler| handler());
}
