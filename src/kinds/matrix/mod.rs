//! The editor and the results of a decision matrix.

mod criteria;
mod group;
mod interview;
mod method;
mod questions;
mod results;
mod sheet;
mod state;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::document::Kind;
use weighpoint::unstable::kinds::matrix::edit::TABLE;

use crate::shell::table_sheet::TableSheet;
use crate::shell::{Open, Outcome, Panes};
use crate::widgets::grid::Grid;
use state::MatrixState;

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let state = MatrixState { open, outcome, criterion: RwSignal::new(None), asking: RwSignal::new(None) };
    let editor = move || {
        view! {
            <Grid id="matrix" label="Scores" sheet=Arc::new(TableSheet::new(open, sheet::Scores::new(state))) />
            <criteria::Criteria state />
            <method::MethodPicker state />
        }
    };
    let results = move || results::view(state);
    Panes {
        kind: Kind::Matrix,
        can_edit: |document| TABLE.fits_a_grid(document),
        editor: editor.into(),
        results: results.into(),
    }
}
