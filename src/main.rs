//! The Weighpoint page. Views and browser adapters only: every figure comes from the engine.

mod bridge;
mod browser;
mod clock;
mod journal;
mod matrix;
mod payoffs;
mod rules;
mod shell;
mod storage;
mod tree;
mod widgets;

fn main() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    leptos::mount::mount_to_body(shell::App);
}
