//! What the views of a rule set share.

use leptos::prelude::*;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::rules::edit::{self, Column, decisions, units};
use weighpoint::unstable::kinds::rules::model::Form;
use weighpoint::unstable::kinds::rules::shown;
use weighpoint::unstable::view::rules::{AskChecks, AskGraph, AskTrial, Case, Checks, Drawing, Trial};

use super::lens::Lens;
use crate::clock;
use crate::shell::{Asked, Open, Outcome};
use crate::widgets::{Entry, Field};

/// Those of a model that can be chosen, each of which has a name.
const LISTS: [&str; 3] = [decisions::DECISIONS, "/knowledge", "/services"];

#[derive(Clone, Copy)]
pub struct RulesState {
    pub open: Open,
    pub outcome: Outcome,
    pub form: Memo<Form>,
    /// In a model, the name that was last chosen, and the path of the decision that is shown.
    pub chosen: RwSignal<String>,
    pub focus: Memo<String>,
    pub drawing: Asked<Drawing>,
    pub whole: Lens,
    pub table: Lens,
    pub wants_condition: RwSignal<bool>,
    pub columns: Memo<Vec<Column>>,
    /// The path of each cell that may not mean what it says, with the question.
    pub doubts: Memo<Vec<(String, String)>>,
    pub checks: Asked<Checks>,
    pub case: RwSignal<Case>,
    /// The place of the saved test that the case was taken from.
    pub shown_test: RwSignal<Option<usize>>,
    /// The result for that, if anything is typed and the rules are whole.
    pub trial: Memo<Option<Trial>>,
    /// The case that `trial` is of, which may be a moment behind the form.
    pub tried_case: Memo<Option<Case>>,
}

fn path_of(document: &Document, name: &str) -> Option<String> {
    let within =
        |list: &str| Some(format!("{list}/{}", document.items(list).iter().position(|own| own["name"] == name)?));
    LISTS.into_iter().find_map(within)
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
    pub fn new(open: Open, outcome: Outcome) -> Self {
        let (mark, is_open) = (open.decimal_mark, open.watch(|document| document.kind() == Kind::Rules));
        let (form, chosen) = (open.watch(decisions::form), RwSignal::new(String::new()));
        let is_a_model = move || is_open.get() && form.get() != Form::Table;
        let imported = RwSignal::new(None::<String>);
        let focus = open.watch(move |document| {
            let path = || path_of(document, &chosen.read()).or(imported.get()).unwrap_or(decisions::path(0));
            if is_a_model() { path() } else { String::new() }
        });
        let drawing = outcome.ask(move || is_a_model().then(|| AskGraph { focus: focus.get() }));
        // What another file has is found only through the drawing.
        Effect::new(move || {
            let find = |drawing: &Drawing| {
                let shape = drawing.rows.iter().flatten().find(|shape| shape.name == *chosen.read())?;
                shape.path.starts_with("/libraries").then(|| shape.path.clone())
            };
            imported.set(drawing.with(find).flatten());
        });
        let is_a_table =
            open.watch(move |document| is_a_model() && document.get(&format!("{}/rules", focus.read())).is_some());
        let table = Lens::new(open, move || {
            let schemas = || drawing.with(|drawing| drawing.schemas.clone()).unwrap_or_default();
            is_a_table.get().then(|| (focus.get(), schemas()))
        });
        let (wants_condition, case) = (RwSignal::new(false), RwSignal::new(Case::new()));
        let columns =
            table.watch(move |document| edit::columns(document, wants_condition.get() && form.get() != Form::Dmn));
        let checks = outcome.ask(move || is_open.get().then(|| AskChecks { mark, focus: focus.get() }));
        let has_no_inputs =
            Memo::new(move |_| is_a_model() && checks.with(|checks| checks.form.is_empty()) == Some(true));
        let can_try =
            move || is_open.get() && (has_no_inputs.get() || !case.read().is_empty()) && outcome.fault.read().is_none();
        let now = Memo::new(move |_| case.with(|_| clock::now()));
        let tried = outcome
            .ask(move || can_try().then(|| AskTrial { case: case.get(), mark, focus: focus.get(), now: now.get() }));
        Self {
            open,
            outcome,
            form,
            chosen,
            focus,
            drawing,
            whole: Lens::new(open, || None),
            table,
            wants_condition,
            columns,
            doubts: table.watch(|document| [units::doubts(document), edit::formulas_taken_for_text(document)].concat()),
            checks,
            case,
            shown_test: RwSignal::new(None),
            trial: Memo::new(move |_| tried.with(Trial::clone).filter(|_| can_try())),
            tried_case: Memo::new(move |_| tried.with(|trial| trial.case.clone())),
        }
    }

    /// The names that the shown decision can use, each with whether it does.
    pub fn usable(self) -> Vec<(String, bool)> {
        if self.outcome.fault.read().is_none() || self.form.get() != Form::Chain {
            return self.drawing.with(|drawing| drawing.usable.clone()).unwrap_or_default();
        }
        let others = self.open.with(|document| decisions::other_names(document, &self.focus.read()));
        others.into_iter().map(|name| (name, false)).collect()
    }

    /// Shows the decision at this path.
    pub fn choose(self, path: &str) {
        self.chosen.set(self.open.peek(|document| document.text(&format!("{path}/name"))));
    }

    pub fn enter(self, column: &Column, path: &str, text: &str) {
        self.table.edit_field(path, |document| {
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
        Entry { text, fault: self.outcome.fault_at(&self.table.path(path)).or(doubt), remark, ..Entry::default() }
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
