//! The pooled scores: which are disputed, what each rater gave, and agreeing on one.

use leptos::prelude::*;
use web_sys::SubmitEvent;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::kinds::matrix::edit::marks::{self, Said};
use weighpoint::unstable::kinds::matrix::edit::{TABLE, is_pooled_in};
use weighpoint::unstable::kinds::matrix::fields::FORMULA;
use weighpoint::unstable::view::panel::{AskRatings, RatedCell, Ratings};

use crate::browser;
use crate::shell::{Asked, Open, Outcome};
use crate::widgets::grid::Cell;
use crate::widgets::{Entry, Field};

/// The model's own grid opens any cell of a larger one.
const MOST_CELLS: usize = 1_000;

/// An option's name and a criterion's.
type Names = [String; 2];

#[derive(Clone, Copy)]
pub struct Pooling {
    open: Open,
    outcome: Outcome,
    is_on: Memo<bool>,
    ratings: Asked<Ratings>,
}

impl Pooling {
    pub fn new(open: Open, outcome: Outcome) -> Self {
        let is_on = open.watch(is_pooled_in);
        Self { open, outcome, is_on, ratings: outcome.ask(move || is_on.get().then_some(AskRatings)) }
    }

    /// `None` for a cell that has only its shared score. While the model has no result, there are no means to show.
    fn cell(self, document: &Document, at @ [option, criterion]: [&str; 2]) -> Option<RatedCell> {
        if !self.is_on.get() {
            return None;
        }
        if self.outcome.fault.read().is_none() {
            return self.ratings.with(|all| all.get(option)?.get(criterion).cloned())?;
        }
        let (agreed, count) =
            (marks::agreed(document, at), marks::on(document, at).filter(|(_, said)| said.is_a_score()).count());
        let is_agreed = agreed.is_some();
        let score = agreed.map(|said| said.score).or((count > 0).then(|| format!("{count} rated")))?;
        Some(RatedCell { score, mean: None, is_agreed, dispute: None })
    }

    /// What is typed in the model's grid is the shared score, so the pooled one shows behind it.
    pub fn show_in(self, cell: &mut Cell, document: &Document, at: [&str; 2]) {
        let Some(rated) = self.cell(document, at).filter(|_| cell.entry.fault.is_none()) else { return };
        let whose = if rated.is_agreed { "The agreed score" } else { "The pooled score" };
        if !cell.entry.text.is_empty() {
            cell.entry.remark = Some(format!("{whose} counts in its place: {}.", rated.score));
        }
        cell.class = class_of(&rated);
        cell.entry.placeholder = if rated.is_agreed { format!("✓ {}", rated.score) } else { rated.score };
    }
}

fn class_of(cell: &RatedCell) -> &'static str {
    match cell {
        RatedCell { is_agreed: true, .. } => "agreed",
        RatedCell { dispute: Some(_), .. } => "disputed",
        _ => "pooled",
    }
}

#[component]
pub(super) fn PooledScores(open: Open, outcome: Outcome) -> impl IntoView {
    let (pooling, selected) = (Pooling::new(open, outcome), RwSignal::new(None::<Names>));
    let names = open.watch(|document| {
        let scored = document.criteria().filter(|criterion| !criterion.has(FORMULA));
        let (mut options, criteria) =
            (TABLE.names(document, Axis::Rows), scored.map(|own| own.name()).collect::<Vec<_>>());
        let count = options.len();
        options.truncate(MOST_CELLS / criteria.len().max(1));
        (count > options.len(), options, criteria)
    });
    let table = move || {
        let (is_cut, options, criteria) = names.get();
        let row = |option: String| {
            let cells =
                criteria.iter().map(|criterion| cell_view(pooling, [option.clone(), criterion.clone()], selected));
            view! { <tr><th scope="row">{option.clone()}</th>{cells.collect_view()}</tr> }
        };
        let headings = criteria.iter().map(|criterion| view! { <th scope="col">{criterion.clone()}</th> });
        view! {
            <div class="numbers pooled-scores">
                <table aria-label="Pooled scores">
                    <thead><tr><th scope="col">"Option"</th>{headings.collect_view()}</tr></thead>
                    <tbody>{options.into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
            <p class="quiet hint" hidden=!is_cut>"These are the first options. The model's grid opens any other."</p>
        }
    };
    let on_key = browser::on_escape(move || {
        browser::focus(".pooled-scores [aria-expanded='true']");
        selected.set(None);
    });
    view! {
        <h2>"Pooled scores" <small>"Shaded if disputed, ticked if agreed. Press one."</small></h2>
        <div on:keydown=on_key>{table} {move || selected.get().map(|names| details(pooling, names))}</div>
    }
}

fn cell_view(pooling: Pooling, names: Names, selected: RwSignal<Option<Names>>) -> AnyView {
    let names = StoredValue::new(names);
    let shown = pooling.open.watch(move |document| {
        let [option, criterion] = &*names.read_value();
        match pooling.cell(document, [option, criterion]) {
            Some(cell) => (class_of(&cell), cell.score),
            None => match marks::shared_score(document, [option, criterion]) {
                none if none.is_empty() => ("unscored", "–".into()),
                score => ("shared", score),
            },
        }
    });
    let is_open = move || selected.read().as_ref() == Some(&*names.read_value());
    let on_click = move |_| {
        selected.set((!is_open()).then(|| names.get_value()));
        browser::focus_soon(".results .cell-details".into());
    };
    view! {
        <td class=move || shown.read().0>
            <button
                aria-label=move || shown.with(|(state, score)| format!("{}: {score}, {state}", names.read_value().join(", ")))
                aria-expanded=move || is_open().to_string()
                on:click=on_click
            >
                {move || shown.read().1.clone()}
            </button>
        </td>
    }
    .into_any()
}

/// For the cell that is selected in the model's grid, if anybody has rated it.
#[component]
pub fn SelectedRatings(pooling: Pooling, cell: RwSignal<Option<[usize; 2]>>) -> impl IntoView {
    let selected = pooling.open.watch(move |document| {
        let [option, criterion] = cell.get().filter(|_| pooling.is_on.get())?;
        let names = [TABLE.name(document, Axis::Rows, option), TABLE.name(document, Axis::Columns, criterion)];
        let at = names.each_ref().map(String::as_str);
        let is_rated = marks::agreed(document, at).is_some() || marks::on(document, at).next().is_some();
        is_rated.then_some(names)
    });
    move || selected.get().map(|names| details(pooling, names))
}

/// Each rater's score and note, and the form for an agreed score.
fn details(pooling: Pooling, names: Names) -> AnyView {
    let (open, title, names) = (pooling.open, names.join(", "), StoredValue::new(names));
    let given = open.watch(move |document| {
        let [option, criterion] = &*names.read_value();
        marks::on(document, [option, criterion]).map(|(member, said)| (member.to_owned(), said)).collect::<Vec<_>>()
    });
    let summary = open.watch(move |document| {
        let [option, criterion] = &*names.read_value();
        let Some(RatedCell { mean, dispute, .. }) = pooling.cell(document, [option, criterion]) else {
            return "Nobody has rated it, so the shared score counts.".to_owned();
        };
        mean.map(|mean| format!("Their mean is {mean}.")).into_iter().chain(dispute).collect::<Vec<_>>().join(" ")
    });
    let row = |(member, Said { score, note }): (String, Said)| {
        view! { <li><span>{member}</span><b>{score}</b><span class="quiet">{note}</span></li> }
    };
    let label = format!("Ratings of {title}");
    view! {
        <section class="cell-details" aria-label=label tabindex="-1">
            <h3>{title}</h3>
            <ul>{move || given.get().into_iter().map(row).collect_view()}</ul>
            <p>{summary}</p>
            {agreement(open, names)}
        </section>
    }
    .into_any()
}

fn agreement(open: Open, names: StoredValue<Names>) -> impl IntoView {
    let agreed = open.watch(move |document| marks::agreed(document, names.read_value().each_ref().map(String::as_str)));
    let [score, reason, fault] = [(); 3].map(|()| RwSignal::new(String::new()));
    Effect::new(move || {
        let [own_score, own_reason] = agreed.get().map(|said| [said.score, said.note]).unwrap_or_default();
        score.set(own_score);
        reason.set(own_reason);
    });
    let agree = move |event: SubmitEvent| {
        event.prevent_default();
        let ([option, criterion], mut changed) = (names.get_value(), open.peek(Document::clone));
        let done = marks::agree(&mut changed, [&option, &criterion], &score.get(), &reason.get(), open.decimal_mark);
        fault.set(done.as_ref().err().map(ToString::to_string).unwrap_or_default());
        if done.is_ok() {
            open.edit(|document| *document = changed);
        }
    };
    let withdraw = move |_| {
        let [option, criterion] = names.get_value();
        open.edit(|document| marks::withdraw(document, [&option, &criterion]));
    };
    let field = |label: &'static str, text: RwSignal<String>| {
        let entry = Signal::derive(move || Entry { text: text.get(), ..Entry::default() });
        view! { <Field label entry on_input=Callback::new(move |typed| text.set(typed)) /> }
    };
    view! {
        <form on:submit=agree>
            {field("Agreed score", score)} {field("Reason", reason)}
            <p class="callout invalid" role="alert" hidden=move || fault.read().is_empty()>{fault}</p>
            <div class="actions">
                <button type="submit">"Agree on it"</button>
                <button type="button" disabled=move || agreed.read().is_none() on:click=withdraw>"Withdraw it"</button>
            </div>
        </form>
    }
}
