//! Each criterion's and category's share of the weight on a slider, with its settings behind a button.

use std::collections::BTreeSet;

use leptos::prelude::*;
use weighpoint::unstable::base::error::Error;
use weighpoint::unstable::base::field;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::base::number::{Computed, Number};
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix;
use weighpoint::unstable::kinds::matrix::edit::{Share, elicitation};
use weighpoint::unstable::kinds::matrix::fields;
use weighpoint::unstable::view::matrix::{AskSubtotals, AskTicks, Subtotals, Tick};

use super::interview::Questions;
use super::{MatrixState, settings};
use crate::browser;
use crate::shell::Asked;
use crate::widgets::{Icon, IconButton, Typing, gradually, in_view};

/// All of the weight would leave the other criteria no proportions to come back to.
const MOST_PERCENT: u32 = 99;
const ROWS_IN_A_TURN: usize = 20;

/// What the rows share.
#[derive(Clone, Copy)]
struct List {
    state: MatrixState,
    shares: Memo<Vec<Share>>,
    is_nested: Memo<bool>,
    /// The names of the categories that are folded.
    folded: RwSignal<BTreeSet<String>>,
    ticks: Asked<Vec<Tick>>,
    subtotals: Asked<Subtotals>,
}

#[component]
pub(super) fn Criteria(state: MatrixState) -> impl IntoView {
    let element = NodeRef::<leptos::html::Ul>::new();
    let is_in_view = in_view(move || element.get().map(Into::into));
    let shares = Typing::memo(move || is_in_view.get(), move || state.open.with(matrix::edit::shares));
    let is_nested = Memo::new(move |_| shares.read().iter().any(|share| share.criterion.is_none()));
    let is_due = move || is_in_view.get() || !state.open.typing.holds_up();
    let list = List {
        state,
        shares,
        is_nested,
        folded: RwSignal::default(),
        ticks: state.outcome.ask(move || is_due().then_some(AskTicks)),
        subtotals: state.outcome.ask(move || (is_nested.get() && is_due()).then_some(AskSubtotals)),
    };
    list.follow_names();
    let count = gradually(ROWS_IN_A_TURN, move || shares.read().len());
    let offer = state.open.watch(|document| {
        let is_followed = |subject: &_| {
            let weights = elicitation::interview(document, subject).weights();
            weights.is_ok_and(|weights| elicitation::follows(document, subject, &weights))
        };
        let is_answered = |subject| elicitation::has_answers(document, &subject) && is_followed(&subject);
        match !document.beside("elicitation").is_null() && elicitation::rounds(document).into_iter().all(is_answered) {
            true => "See the answers behind these weights",
            false => "Help me set weights",
        }
    });
    let ask = move |_| state.asking.set(state.open.peek(elicitation::rounds).into_iter().next());
    view! {
        <div class="heading-row">
            <h2>"Weights and must-haves" <small>"At a tick, the winner changes."</small></h2>
            <button id="help-with-weights" class="link" on:click=ask>{offer}</button>
        </div>
        {move || state.asking.get().map(|subject| view! { <Questions state subject /> })}
        <ul class="criteria" class:nested=is_nested node_ref=element hidden=move || state.asking.read().is_some()>
            <Show when=move || is_nested.get()>
                <li class="column-names" aria-hidden="true"><small>"Local"</small><small>"Global"</small></li>
            </Show>
            <For each=move || 0..count.get() key=|row| *row children=move |row| list.row(row) />
        </ul>
    }
}

impl List {
    /// What is open or folded is known by its name, so it stays so when it moves. This sees it through a renaming.
    fn follow_names(self) {
        let names = Memo::new(move |_| self.shares.read().iter().map(|share| share.name.clone()).collect::<Vec<_>>());
        let follow = move |now: &Vec<String>, before: Option<&Vec<String>>, _| {
            let Some(before) = before.filter(|before| before.len() == now.len()) else { return };
            for (old, new) in before.iter().zip(now).filter(|(old, new)| old != new && !now.contains(old)) {
                if self.state.opened.read_untracked().as_ref() == Some(old) {
                    self.state.opened.set(Some(new.clone()));
                }
                self.folded.maybe_update(|folded| folded.remove(old) && folded.insert(new.clone()));
            }
        };
        Effect::watch(move || names.get(), follow, false);
    }

    /// Open settings stay in view, even if they have just been moved into a folded category.
    fn is_folded_away(self, row: usize) -> bool {
        let folded = self.folded.read();
        !folded.is_empty()
            && self.shares.with(|shares| {
                let Some(own) = shares.get(row) else { return false };
                let mut around = std::iter::successors(own.parent, |&parent| shares[parent].parent);
                around.any(|parent| folded.contains(&shares[parent].name))
                    && self.state.opened.read().as_ref() != Some(&own.name)
            })
    }

    fn row(self, row: usize) -> impl IntoView {
        let Self { state, shares, .. } = self;
        let share = Memo::new(move |_| shares.with(|shares| shares.get(row).cloned().unwrap_or_default()));
        let name = Memo::new(move |_| share.read().name.clone());
        let place = Memo::new(move |_| share.with(|share| (share.record.clone(), share.criterion)));
        let must_have = state.open.watch(move |document| must_have(document, &place.read().0));
        let is_category = Memo::new(move |_| place.read().1.is_none());
        let is_open = Memo::new(move |_| state.opened.read().as_ref() == Some(&*name.read()));
        let toggle = move |_| {
            state.shows_more.set(true);
            state.opened.set((!is_open.get_untracked()).then(|| name.get_untracked()));
        };
        let close = move || {
            if is_open.get_untracked() {
                browser::focus(".criteria > li > button[aria-expanded=true]");
                state.opened.set(None);
            }
        };
        let settings = move || {
            let (record, criterion) = is_open.get().then(|| place.get())?;
            Some(untrack(|| settings::view(state, record, criterion)))
        };
        view! {
            <li
                class:selected=move || state.criterion.read().as_ref() == Some(&place.read().0)
                class:category=is_category
                style=("--depth", move || share.read().depth.to_string())
                hidden=move || self.is_folded_away(row)
                on:keydown=browser::on_escape(close)
            >
                <span class="name">
                    {move || if is_category.get() { self.fold_button(name) } else { name.into_any() }}
                    <small>{must_have}</small>
                </span>
                {self.slider(row, share, name)}
                <span class="share-figure">{move || share.read().local.percent(0)}</span>
                {move || self.is_nested.get().then(|| view! {
                    <span class="share-figure">{move || share.read().global.percent(0)}</span>
                })}
                <IconButton
                    icon=Icon::Settings
                    label=Signal::derive(move || format!("Settings of {}", name.get()))
                    attr:aria-expanded=move || is_open.get().to_string()
                    on_click=toggle
                />
                {move || is_category.get().then(|| self.subtotals_of(name))}
                {settings}
            </li>
        }
    }

    fn fold_button(self, name: Memo<String>) -> AnyView {
        let is_unfolded = move || !self.folded.read().contains(&*name.read());
        let fold = move |_| {
            let name = name.get_untracked();
            self.folded.update(|folded| _ = folded.remove(&name) || folded.insert(name));
        };
        view! { <button class="folder" aria-expanded=move || is_unfolded().to_string() on:click=fold>{name}</button> }
            .into_any()
    }

    fn subtotals_of(self, name: Memo<String>) -> AnyView {
        let subtotal = |[option, score]: [String; 2]| view! { <span>{option} " " <b>{score}</b></span> " " };
        let subtotals = move || {
            let own = self.subtotals.with(|all| all.get(&*name.read()).cloned()).flatten();
            own.unwrap_or_default().into_iter().map(subtotal).collect_view()
        };
        view! { <small class="subtotals" class:stale=move || !self.state.outcome.is_current()>{subtotals}</small> }
            .into_any()
    }

    fn slider(self, row: usize, share: Memo<Share>, name: Memo<String>) -> impl IntoView {
        let (state, open) = (self.state, self.state.open);
        let reweigh = move |change: &dyn Fn(&mut Document) -> Computed<()>| {
            open.edit_field(format!("share {row}"), |document| {
                change(document).unwrap_or_else(|fault| open.notices.say(Error::from(fault).to_string()));
            });
        };
        let select = move || state.criterion.set(Some(share.read_untracked().record.clone()));
        let slide = move |event| {
            let percent: u32 = event_target_value(&event).parse().unwrap_or(0);
            select();
            reweigh(&|document| matrix::edit::set_share(document, row, Number::new(percent.min(MOST_PERCENT), 2)));
        };
        let switches = Memo::new(move |_| {
            let is_own = |tick: &&Tick| tick.criterion == *name.read();
            self.ticks.with(|ticks| ticks.iter().filter(is_own).cloned().collect::<Vec<_>>()).unwrap_or_default()
        });
        let tick =
            |tick: Tick| view! { <span class="tick" style=("--at", tick.share.to_string()) title=tick.description /> };
        let spoken = move || {
            let Share { of_pool, global, pool, .. } = share.get();
            let pool = pool.and_then(|pool| Some(self.shares.read().get(pool)?.name.clone()));
            let within = pool.map(|pool| format!(" of {pool}, {} of all", global.percent(0))).unwrap_or_default();
            let switches = switches.get().into_iter().map(|tick| tick.description);
            std::iter::once(of_pool.percent(0) + &within).chain(switches).collect::<Vec<_>>().join(". ")
        };
        view! {
            <span class="slider" style=("--at", move || share.read().of_pool.reported().to_string())>
                <input
                    type="range"
                    min="0"
                    max="100"
                    aria-label=move || format!("Share of {}", name.get())
                    aria-valuetext=spoken
                    prop:value=move || share.read().of_pool.percent(0).replace('%', "")
                    on:input=slide
                    on:change=move |_| reweigh(&|document| matrix::edit::rebalance_percentages(document, row))
                    on:focus=move |_| select()
                />
                {move || switches.get().into_iter().map(tick).collect_view()}
            </span>
        }
    }
}

fn must_have(document: &Document, record: &str) -> Option<String> {
    let require = fields::REQUIRE.within(record);
    document.get(&require)?;
    let unit = document.text(&fields::UNIT.within(record));
    let bound = |end: field::Field| {
        let path = end.within(&require);
        let as_typed = || Some(document.text(&path)).filter(|text| !text.is_empty());
        document.number(&path).map(|bound| bound.with_unit(&unit)).or_else(as_typed)
    };
    let is_yes_or_no = |end: field::Field| {
        Typed::read(&document.typed_number(&end.within(&require))).is_some_and(|typed| typed.is_yes_or_no)
    };
    Some(match (bound(fields::MIN), bound(fields::MAX)) {
        (Some(min), _) if min == "1" && is_yes_or_no(fields::MIN) => "Must be Yes".into(),
        (_, Some(max)) if max == "0" && is_yes_or_no(fields::MAX) => "Must be No".into(),
        (Some(min), None) if is_yes_or_no(fields::MIN) && min != "0" => format!("Must be {min}"),
        (Some(min), Some(max)) => format!("Must be {min} to {max}"),
        (Some(min), None) => format!("At least {min}"),
        (None, max) => format!("At most {}", max?),
    })
}
