//! Exact-decimal decision analysis: what to choose, why, and what would change that.
//!
//! The engine is a table of tools that take and return JSON text. It reads no clock, file or
//! environment, so the same arguments give the same bytes everywhere.
//!
//! ```
//! let mut session = weighpoint::Session::default();
//! let reply = session.call("create_decision", r#"{
//!     "options": ["Oak", "Birch"],
//!     "criteria": [{"name": "Strength", "weight": 2}, {"name": "Price", "weight": 1, "direction": "cost"}],
//!     "scores": {"Oak": {"Strength": 6, "Price": 48.5}, "Birch": {"Strength": 4, "Price": 29.9}}
//! }"#);
//! assert!(!reply.is_error);
//! assert!(reply.text.contains("Oak leads Birch, 0.67 to 0.33, thanks to Strength."));
//! ```
//!
//! As a library, set `default-features = false`, which leaves out the binary's dependencies. The crate turns on
//! `serde_json`'s `arbitrary_precision` and `preserve_order`, and Cargo applies those to the whole build.
//! Items that are hidden from this documentation may change in any release.

#![forbid(unsafe_code)]
#![warn(clippy::disallowed_methods, clippy::disallowed_types, clippy::disallowed_macros)]

pub use tools::{Host, Reply, Session, Tool, ToolSet};

/// The version of this release.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

mod base;
mod compare;
mod compat;
mod document;
mod examples;
mod export;
mod expression;
mod import;
mod journal;
mod kinds;
mod present;
mod templates;
mod tools;
mod uncertain;
mod view;

#[doc(hidden)]
pub mod unstable;
