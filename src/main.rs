//! The Weighpoint page. Views and browser adapters only: every figure comes from the engine.

mod app_file;
mod bridge;
mod browser;
mod clock;
mod crash;
mod guide;
mod host;
mod journal;
mod kinds;
mod lazy;
mod shell;
mod storage;
mod widgets;
mod worker;

fn main() {
    crash::catch_panics();
    leptos::mount::mount_to_body(shell::App);
}
