//! The editor and the results of a rule set.

mod checks;
mod fields;
mod profile;
mod sheet;
mod trial;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::base::error::pointer;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::rules::edit::{Column, units};
use weighpoint::unstable::kinds::rules::{self, HitPolicy, shown};
use weighpoint::unstable::present::outline::Topic;
use weighpoint::unstable::view::rules::{AskChecks, AskTrial, Case, Checks, Trial};

use crate::shell::results::Section;
use crate::shell::{Asked, Open, Outcome, Panes};
use crate::widgets::grid::Grid;
use crate::widgets::{Entry, Field, Select};

#[derive(Clone, Copy)]
struct RulesState {
    open: Open,
    outcome: Outcome,
    wants_condition: RwSignal<bool>,
    columns: Memo<Vec<Column>>,
    /// The path of each cell that may not mean what it says, with the question.
    doubts: Memo<Vec<(String, String)>>,
    checks: Asked<Checks>,
    case: RwSignal<Case>,
    /// The result for that, if anything is typed and the rules are whole.
    trial: Memo<Option<Trial>>,
    /// The case that `trial` is of, which may be a moment behind the form.
    tried_case: Memo<Option<Case>>,
}

/// How `typed` was understood, if that is not plain to see. `stored` is its FEEL.
fn read_as(typed: &str, stored: &str, unit: &str) -> Option<String> {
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
    fn enter(self, column: &Column, path: &str, text: &str) {
        self.open.edit_field(path, |document| {
            column.enter(document, path, text, self.open.decimal_mark);
            column.settle_unit(document);
        });
    }

    /// A cell of a column as it was typed, with what is wrong with it.
    fn entry(self, document: &Document, column: &Column, path: &str) -> Entry {
        let text = column.typed(document, path, self.open.decimal_mark);
        let is_figure = matches!(column, Column::Input(_, kind) | Column::Output(_, kind) if kind.is_numeric());
        let remark = read_as(&text, &document.text(path), &column.unit(document)).filter(|_| is_figure);
        let is_not_a_negation = matches!(column, Column::Input(..)) && text.starts_with("Not ");
        let remark = remark
            .or(is_not_a_negation.then(|| "Read as that text. To rule a value out, write not in lower case.".into()));
        let doubt = self.doubts.read().iter().find(|(own, _)| own == path).map(|(_, question)| question.clone());
        Entry { text, fault: self.outcome.fault_at(path).or(doubt), remark, ..Entry::default() }
    }

    fn text_field(self, label: &'static str, path: &'static str) -> impl IntoView {
        let entry = self.open.watch(move |document| Entry {
            text: document.text(path),
            fault: self.outcome.fault_at(path),
            ..Entry::default()
        });
        let on_input =
            Callback::new(move |text: String| self.open.edit_field(path, |document| document.set_text(path, &text)));
        view! { <Field label entry on_input /> }
    }
}

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let (wants_condition, case) = (RwSignal::new(false), RwSignal::new(Case::new()));
    let columns = open.watch(move |document| rules::edit::columns(document, wants_condition.get()));
    let doubts = open.watch(units::doubts);
    let (mark, is_open) = (open.decimal_mark, open.watch(|document| document.kind() == Kind::Rules));
    let checks = outcome.ask(move || is_open.get().then_some(AskChecks(mark)));
    let can_try = move || is_open.get() && !case.read().is_empty() && outcome.fault.read().is_none();
    let tried = outcome.ask(move || can_try().then(|| AskTrial { case: case.get(), mark }));
    let trial = Memo::new(move |_| tried.with(Trial::clone).filter(|_| can_try()));
    let tried_case = Memo::new(move |_| tried.with(|trial| trial.case.clone()));
    let state = RulesState { open, outcome, wants_condition, columns, doubts, checks, case, trial, tried_case };
    let results = move || {
        view! {
            <trial::TryIt state />
            <checks::Findings state />
            <checks::SavedTests state />
            <Section outcome topic=Topic::Notes />
        }
    };
    let editor = move || view! { <Editor state /> };
    Panes { kind: Kind::Rules, can_edit: rules::edit::fits_a_table, editor: editor.into(), results: results.into() }
}

#[component]
fn Editor(state: RulesState) -> impl IntoView {
    let open = state.open;
    let policies: Vec<_> =
        HitPolicy::all().map(|policy| (policy.name().to_owned(), policy.in_words().to_owned())).collect();
    let policy = open.watch(|document| {
        Some(document.text("/hitPolicy").to_lowercase()).filter(|policy| !policy.is_empty()).unwrap_or("first".into())
    });
    let set_policy = Callback::new(move |name: String| open.edit(|document| document.set_text("/hitPolicy", &name)));
    let has_condition = Memo::new(move |_| state.columns.read().contains(&Column::Condition));
    let outputs = move || {
        state.columns.get().into_iter().filter(|column| matches!(column, Column::Output(..))).collect::<Vec<_>>()
    };
    let default = move |column: Column| {
        let (label, path) = (format!("Otherwise, {}", column.heading()), pointer("/default", column.heading()));
        let cell = StoredValue::new((column, path));
        let entry = open.watch(move |document| cell.with_value(|(column, path)| state.entry(document, column, path)));
        let on_input = Callback::new(move |text: String| {
            cell.with_value(|(column, path)| state.enter(column, path, &text));
        });
        view! { <Field label entry on_input /> }
    };
    view! {
        <div class="rules-editor">
            <Grid id="rules" label="Rules" sheet=Arc::new(sheet::RuleSheet(state)) />
            <p class="quiet hint">
                "Type conditions such as "
                <code>">= 100"</code>
                ", "
                <code>"10..49"</code>
                ", "
                <code>"EU, UK"</code>
                " or "
                <code>"not US"</code>
                "; blank means any. Outputs may be formulas; for text, start one with =. "
                <button class="link" hidden=has_condition on:click=move |_| state.wants_condition.set(true)>
                    "Add a column for other conditions"
                </button>
            </p>
            <div class="fields wide">
                <Select label="When several rules match" choices=policies value=policy on_change=set_policy />
            </div>
            <fields::Fields state side=rules::edit::fields::Side::Input />
            <fields::Fields state side=rules::edit::fields::Side::Output />
            <h2>"When no rule matches" <small>"Leave these empty to get no result."</small></h2>
            <div class="fields"><For each=outputs key=|column| format!("{column:?}") children=default /></div>
            <profile::Profile state />
            <h2>"For agents"</h2>
            <div class="fields">
                {state.text_field("Id", "/id")}
                {state.text_field("Version", "/version")}
                {state.text_field("Description", "/meta/description")}
            </div>
        </div>
    }
}
