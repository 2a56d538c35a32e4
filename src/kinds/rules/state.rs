//! What the views of a rule set share.

use crate::shell::{Asked, Open, Outcome};
use crate::widgets::{Entry, Field};
use leptos::prelude::*;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules::edit::Column;
use weighpoint::unstable::kinds::rules::shown;
use weighpoint::unstable::view::rules::{Case, Checks, Trial};

#[derive(Clone, Copy)]
pub struct RulesState {
    pub open: Open,
    pub outcome: Outcome,
    pub wants_condition: RwSignal<bool>,
    pub columns: Memo<Vec<Column>>,
    /// The path of each cell that may not mean what it says, with the question.
    pub doubts: Memo<Vec<(String, String)>>,
    pub checks: Asked<Checks>,
    pub case: RwSignal<Case>,
    /// The result for that, if anything is typed and the rules are whole.
    pub trial: Memo<Option<Trial>>,
    /// The case that `trial` is of, which may be a moment behind the form.
    pub tried_case: Memo<Option<Case>>,
}

/// How `typed` was understood, if that is not plain to see. `stored` is its FEEL.
pub fn read_as(typed: &str, stored: &str, unit: &str) -> Option<String> {
    let read = if unit == "%" { shown::test(stored, unit) } else { stored.into() };
    let is_doubtful = |span: std::ops::Range<usize>| {
        typed[span.clone()].contains(',') || Typed::read(&typed[span]).is_some_and(|number| number.is_ambiguous())
    };
    let is_telling = |c: char| c.is_numeric() || c == '%';
    let has_changed = read.matches(is_telling).ne(typed.matches(is_telling))
        || shown::numbers(typed).any(is_doubtful)
        || (read.contains('-') && !typed.contains('-'));
    Some(format!("Read as {read}")).filter(|_| has_changed && read != typed && !read.is_empty())
}

impl RulesState {
    pub fn enter(self, column: &Column, path: &str, text: &str) {
        self.open.edit_field(path, |document| {
            column.enter(document, path, text, self.open.decimal_mark);
            column.settle_unit(document);
        });
    }

    /// A cell of a column as it was typed, with what is wrong with it.
    pub fn entry(self, document: &Document, column: &Column, path: &str) -> Entry {
        let text = column.typed(document, path, self.open.decimal_mark);
        let is_figure = matches!(column, Column::Input(_, kind) | Column::Output(_, kind) if kind.is_numeric());
        let remark = read_as(&text, &document.text(path), &column.unit(document)).filter(|_| is_figure);
        let is_not_a_negation = matches!(column, Column::Input(..)) && text.starts_with("Not ");
        let remark = remark
            .or(is_not_a_negation.then(|| "Read as that text. To rule a value out, write not in lower case.".into()));
        let doubt = self.doubts.read().iter().find(|(own, _)| own == path).map(|(_, question)| question.clone());
        Entry { text, fault: self.outcome.fault_at(path).or(doubt), remark, ..Entry::default() }
    }

    pub fn text_field(self, label: &'static str, path: String) -> impl IntoView {
        let path = StoredValue::new(path);
        let entry = self.open.watch(move |document| Entry {
            text: document.text(&path.read_value()),
            fault: self.outcome.fault_at(&path.read_value()),
            ..Entry::default()
        });
        let on_input = Callback::new(move |text: String| {
            self.open.edit_field(path.get_value(), |document| document.set_text(&path.read_value(), &text));
        });
        view! { <Field label entry on_input /> }
    }
}
