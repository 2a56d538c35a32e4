//! The tool table: a name, a schema and a function for each thing that an agent can ask.
//!
//! To add a tool, write its file and list it in `TOOLS`.

mod documents;
mod exact_numbers;
mod health_check;
mod journal;
pub mod library;
pub(crate) mod matrix;
mod page;
mod render_chart;
mod reply;
mod rules;
mod schema;
mod session;
pub mod stores;
mod subject;
mod tool;
mod uncertainty;

pub use reply::Reply;
pub use tool::{Host, PageServer, Session, Tool, ToolSet};

use reply::Body;

static TOOLS: [&Tool; 35] = [
    &documents::decide::TOOL,
    &documents::save_document::TOOL,
    &documents::list_documents::TOOL,
    &documents::export_document::TOOL,
    &matrix::create_decision::TOOL,
    &matrix::score_options::TOOL,
    &matrix::sensitivity_analysis::TOOL,
    &matrix::compare_two::TOOL,
    &matrix::list_methods::TOOL,
    &matrix::derive_weights::TOOL,
    &matrix::analyze_robustness::TOOL,
    &matrix::group_decision::TOOL,
    &matrix::select_portfolio::TOOL,
    &uncertainty::analyze_tree::TOOL,
    &uncertainty::analyze_payoffs::TOOL,
    &uncertainty::decision_framework::TOOL,
    &rules::catalogue::LIST_DECISIONS,
    &rules::catalogue::GET_DECISION_SCHEMA,
    &rules::evaluate_decision::TOOL,
    &rules::explain_result::TOOL,
    &rules::define_rules::TOOL,
    &rules::evaluate_model::TOOL,
    &journal::recording::RECORD_DECISION,
    &journal::recording::RECORD_PREDICTION,
    &journal::recording::RECORD_OUTCOME,
    &journal::recording::UPDATE_DECISION,
    &journal::reading::QUERY_DECISIONS,
    &journal::reading::JOURNAL_REPORT,
    &page::CONNECT_PAGE,
    &page::READ_PAGE,
    &page::EDIT_PAGE,
    &documents::import_document::TOOL,
    &documents::share_link::TOOL,
    &render_chart::TOOL,
    &health_check::TOOL,
];
