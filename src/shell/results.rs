//! A result's sections on the page, whatever its kind.

use std::mem::discriminant;

use leptos::prelude::*;
use weighpoint::unstable::present::outline::{Block, DrawingView, Medium, Picker, Picks, Tab, Topic, Wish};
use weighpoint::unstable::view::{AskSection, Question};

use super::{Outcome, ScaleFixing};
use crate::widgets::{ChartFrame, NumbersTable, Select, Tabs, in_view, measured_width};

/// The tabs of a result. `show` is given each topic of the open one, with what is picked in it.
pub fn tabs(tabs: &'static [Tab], show: impl Fn(Topic, RwSignal<Picks>) -> AnyView + Send + 'static) -> AnyView {
    tabs_but(tabs, Signal::default(), show)
}

/// The same, with only the tabs whose first topic the result has.
pub fn tabs_of(
    outcome: Outcome,
    tabs: &'static [Tab],
    show: impl Fn(Topic, RwSignal<Picks>) -> AnyView + Send + 'static,
) -> AnyView {
    let has =
        move |topic: &Topic| outcome.last_good.read().as_ref().is_none_or(|summary| summary.topics.contains(topic));
    tabs_but(tabs, Memo::new(move |_| (0..tabs.len()).filter(|&tab| !has(&tabs[tab].1[0])).collect()).into(), show)
}

fn tabs_but(
    tabs: &'static [Tab],
    hidden: Signal<Vec<usize>>,
    show: impl Fn(Topic, RwSignal<Picks>) -> AnyView + Send + 'static,
) -> AnyView {
    let first = move || (0..tabs.len()).find(|tab| !hidden.read_untracked().contains(tab)).unwrap_or(0);
    let (tab, names) = (RwSignal::new(first()), tabs.iter().map(|(name, _)| *name).collect::<Vec<_>>());
    Effect::new(move || {
        if hidden.read().contains(&tab.get_untracked()) {
            tab.set(first());
        }
    });
    let picks: Vec<RwSignal<Picks>> = tabs.iter().map(|_| RwSignal::default()).collect();
    let open_tab = move || {
        let tab = tab.get();
        untrack(|| tabs[tab].1.iter().map(|topic| show(*topic, picks[tab])).collect_view())
    };
    view! { <Tabs label="Result view" names selected=tab hidden /> {open_tab} }.into_any()
}

/// A section with a `drawing` has a picture that takes the size it needs.
#[component]
pub fn Section(
    outcome: Outcome,
    topic: Topic,
    #[prop(optional)] picks: RwSignal<Picks>,
    #[prop(optional)] drawing: Option<RwSignal<DrawingView>>,
) -> AnyView {
    let frame = NodeRef::<leptos::html::Div>::new();
    let element = move || frame.get().map(Into::into);
    let (width, is_in_view) = (measured_width(element), in_view(element));
    let (needs_numbers, is_cancelled) = (RwSignal::new(false), RwSignal::new(false));
    let question = move || AskSection {
        topic,
        wish: Wish {
            picks: picks.get(),
            drawing: drawing.map(|drawing| drawing.get()).unwrap_or_default(),
            needs_numbers: needs_numbers.get(),
            ..Wish::new(Medium::Page, width.get())
        },
    };
    let is_long = untrack(question).is_long();
    // A hidden section has no width, and costs nothing.
    let is_wanted = move || width.get() > 0 && !is_cancelled.get() && (is_in_view.get() || !outcome.typing.holds_up());
    let asked = outcome.ask(move || is_wanted().then(question));
    let go_on = move || is_cancelled.maybe_update(std::mem::take);
    Effect::watch(move || (picks.track(), outcome.shown.track()), move |_, _, _| go_on(), false);

    let is_waiting = Memo::new(move |_| asked.progress.read().is_some());
    let is_blank = Memo::new(move |_| asked.answer.read().is_none());
    let status = move || {
        let status = match (is_cancelled.get(), is_waiting.get() && (is_long || is_blank.get())) {
            (true, _) => view! { <p>"Cancelled."</p><button on:click=move |_| go_on()>"Try again"</button> }.into_any(),
            (false, true) => view! {
                <progress max="100" aria-label="Working it out" value=asked.progress />
                <button hidden=!is_long on:click=move |_| is_cancelled.set(true)>"Cancel"</button>
            }
            .into_any(),
            (false, false) => return None,
        };
        Some(view! { <div class="progress">{status}</div> })
    };
    let fault = move || {
        let fault = asked.answer.read().as_ref()?.as_ref().err()?.clone();
        Some(view! { <p class="callout invalid">{fault.to_string()} {ScaleFixing::offer(&fault)}</p> })
    };
    // A block keeps its elements, and so its focus and zoom, for as long as one of its sort is in its place.
    let sorts = move || asked.with(|blocks| blocks.iter().map(discriminant).enumerate().collect::<Vec<_>>());
    let block = move |(index, _)| {
        let block = Memo::new(move |_| asked.with(|blocks| blocks.get(index).cloned()).flatten());
        block_view(block, picks, width, needs_numbers, drawing.is_some())
    };
    view! {
        <div class="section" node_ref=frame>
            {status} {fault}
            <div class="blocks" class:outdated=move || is_cancelled.get() || is_waiting.get()>
                <For each=move || sorts().unwrap_or_default() key=|sort| *sort children=block />
            </div>
        </div>
    }
    .into_any()
}

fn block_view(
    block: Memo<Option<Block>>,
    picks: RwSignal<Picks>,
    width: Memo<i32>,
    needs_numbers: RwSignal<bool>,
    zoomable: bool,
) -> AnyView {
    match &*block.read_untracked() {
        Some(Block::Chart(_)) => {
            let chart =
                Memo::new(move |_| if let Some(Block::Chart(chart)) = block.get() { Some(chart) } else { None });
            view! { <ChartFrame chart width needs_numbers zoomable /> }.into_any()
        }
        Some(Block::Pickers(pickers)) => {
            let select = |index| picker_view(block, index, picks);
            view! { <div class="fields">{(0..pickers.len()).map(select).collect_view()}</div> }.into_any()
        }
        _ => (move || block.get().map(plain_view)).into_any(),
    }
}

fn picker_view(block: Memo<Option<Block>>, index: usize, picks: RwSignal<Picks>) -> impl IntoView + use<> {
    let picker = Memo::new(move |_| match &*block.read() {
        Some(Block::Pickers(pickers)) => pickers.get(index).cloned().unwrap_or_default(),
        _ => Picker::default(),
    });
    let label = picker.read_untracked().label.clone();
    let choices = Signal::derive(move || picker.read().choices.clone());
    let value = Signal::derive(move || {
        picker.with(|picker| picker.choices.get(picker.chosen).map(|(value, _)| value.clone()).unwrap_or_default())
    });
    let on_change = Callback::new(move |value| _ = picks.write().insert(picker.read_untracked().label.clone(), value));
    view! { <Select label choices value on_change /> }
}

fn plain_view(block: Block) -> AnyView {
    match block {
        Block::Heading(text) => view! { <h2>{text}</h2> }.into_any(),
        Block::Finding(text) => view! { <p class="finding" role="status">{text}</p> }.into_any(),
        Block::Text(text) => view! { <p>{text}</p> }.into_any(),
        Block::Aside(text) => view! { <p class="quiet hint">{text}</p> }.into_any(),
        Block::Absence(text) => view! { <p class="empty">{text}</p> }.into_any(),
        Block::List(items) => {
            view! { <ul class="notes">{items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view()}</ul> }
                .into_any()
        }
        Block::Table(table) => view! { <NumbersTable table /> }.into_any(),
        Block::Chart(_) | Block::Pickers(_) => ().into_any(),
    }
}
