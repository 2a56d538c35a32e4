//! The editor and the results of a decision matrix.

mod cell_notes;
mod criteria;
mod group;
mod interview;
mod method;
mod portfolio;
mod questions;
mod results;
mod settings;
mod sheet;
mod state;
mod to_win;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::kinds::matrix::edit::TABLE;

use crate::shell::table_sheet::TableSheet;
use crate::shell::{Open, Outcome, Panes};
use crate::widgets::grid::Grid;
use state::MatrixState;

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let state = MatrixState::new(open, outcome);
    let editor = move || {
        let pooling = group::ratings::Pooling::new(open, outcome);
        let sheet = Arc::new(TableSheet::new(open, sheet::Scores::new(state, pooling)));
        view! {
            <div on:keydown=move |event| cell_notes::on_grid_key(state, &event)>
                <Grid id="matrix" label="Scores" sheet />
            </div>
            <cell_notes::CellNotes state />
            <group::ratings::SelectedRatings pooling cell=state.cell />
            <criteria::Criteria state />
            <method::MethodPicker state />
        }
    };
    let results = move || results::view(state);
    Panes {
        can_edit: |document| TABLE.fits_a_grid(document),
        editor: editor.into(),
        results: results.into(),
        before_a_result: (move || view! { <group::BeforeAResult open outcome /> }).into(),
    }
}
