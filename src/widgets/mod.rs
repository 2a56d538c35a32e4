//! Controls that know nothing of any one kind of decision.

mod chart;
mod field;
mod gradually;
pub mod grid;
mod icon;
mod long_text;
mod observe;
mod select;
mod tabs;
mod typing;

pub use chart::{ChartFrame, NumbersTable};
pub use field::{Entry, Field, SettledInput};
pub use gradually::gradually;
pub use icon::{Icon, IconButton};
pub use long_text::LongText;
pub use observe::{in_view, measured_width};
pub use select::Select;
pub use tabs::Tabs;
pub use typing::Typing;
