//! The editor and the results of a decision matrix.

mod criteria;
mod method;
mod results;
mod sheet;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::document::matrix::TABLE;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::matrix::Analysis;
use weighpoint::unstable::number::typed::{DecimalMark, Typed};
use weighpoint::unstable::solution::Solution;
use weighpoint::unstable::words::quoted;

use crate::browser;
use crate::shell::{Open, Outcome, Panes};
use crate::widgets::Entry;
use crate::widgets::grid::Grid;

/// What the views of a matrix share.
#[derive(Clone, Copy)]
struct MatrixState {
    open: Open,
    outcome: Outcome,
    /// The criterion last touched in the model, which the what-if chart follows.
    criterion: RwSignal<Option<usize>>,
    decimal_mark: DecimalMark,
}

pub fn can_edit(document: &Document) -> bool {
    document.kind() == Kind::Matrix && TABLE.fits_a_grid(document)
}

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let state = MatrixState { open, outcome, criterion: RwSignal::new(None), decimal_mark: browser::decimal_mark() };
    let editor = move || {
        view! {
            <Grid id="matrix" label="Scores" sheet=Arc::new(sheet::MatrixSheet::new(state)) />
            <criteria::Criteria state />
            <method::MethodPicker state />
        }
    };
    Panes { editor: editor.into(), results: (move || view! { <results::Results state /> }).into() }
}

impl MatrixState {
    /// Reads the last good result, which may be of an earlier model: look things up in it by name.
    fn with_analysis<T>(self, read: impl FnOnce(&Analysis) -> Option<T>) -> Option<T> {
        let solved = self.outcome.last_good.get()?;
        let Solution::Matrix(analysis) = &solved.solution;
        read(analysis)
    }

    /// A number of the model as it was typed, with what is wrong with it.
    fn number_entry(self, document: &Document, path: &str) -> Entry {
        let (text, number) = (document.typed_number(path), document.number(path));
        let typed = Typed::read(&text);
        let fault = match &typed {
            _ if text.is_empty() => None,
            _ if number.is_some() => self.outcome.fault_at(path),
            Some(typed) if !typed.unit.is_empty() => {
                Some(format!("Type the number without {}, or make that the unit.", quoted(&typed.unit)))
            }
            _ => Some(format!("{} is not a number. Try 1200, $1,200, 41% or 1.2k.", quoted(&text))),
        };
        let remark = number.filter(|_| typed.is_some_and(|typed| typed.is_ambiguous() && !typed.is_money()));
        Entry { text, fault, remark: remark.map(|number| format!("Read as {number}.")), ..Entry::default() }
    }
}
