//! Decisions that use each other: a chain of our own, or a whole DMN model. Both are read into one `Graph`.

mod chain;
mod dmn;
mod dmn_input;
mod dmn_table;
mod dmn_types;
mod graph;
pub mod layout;
mod lines;
mod run;
pub mod texts;
mod type_schema;
mod written;

pub use chain::{outputs_used, read as read_chain, schema_of_value};
pub use dmn::read as read_dmn;
pub use dmn_table::rule_set as table_as_rule_set;
pub use graph::{Body, Graph, Node, Role, Source, output_of};
pub use lines::lines_of;
pub use run::{Asked, Case, retrace, run};
pub use written::{Form, as_a_chain, column_key, items};
