//! The guide's steps that make lists: the options, what matters, and its order.

use leptos::prelude::*;
use web_sys::KeyboardEvent;
use weighpoint::unstable::templates::guide::{Guide, MOST_OPTIONS, MOST_POINTS};
use weighpoint::unstable::templates::{TEMPLATES, Template};

use super::Guiding;
use crate::browser;
use crate::widgets::Select;

/// Enter in any field but the last goes to the next, as a phone's "next" key promises.
pub fn on_enter_go_to(next: String) -> impl Fn(KeyboardEvent) {
    move |event| {
        if event.key() == "Enter" && !browser::is_composing(&event) && browser::focus(&next) {
            event.prevent_default();
        }
    }
}

pub fn options(guiding: Guiding) -> AnyView {
    let (count, noun) = (guiding.watch(|guide| guide.options.len()), guiding.watch(|guide| guide.noun.clone()));
    let field = move |at: usize| {
        let name = guiding.watch(move |guide| guide.options.get(at).cloned().unwrap_or_default());
        view! {
            <label class="field">
                <span>{move || format!("{} {}", noun.read(), at + 1)}</span>
                <input
                    id=format!("option-{at}")
                    autocomplete="off"
                    enterkeyhint="next"
                    prop:value=name
                    on:input=move |event| guiding.change(|guide| guide.options[at] = event_target_value(&event))
                    on:keydown=on_enter_go_to(format!("#option-{}", at + 1))
                />
            </label>
        }
    };
    let add = move |_| {
        browser::focus_soon(format!("#option-{}", count.get_untracked()));
        guiding.change(|guide| guide.options.push(String::new()));
    };
    view! {
        <h1 tabindex="-1">"What are you choosing between?"</h1>
        <p class="quiet">"Name two or more. Staying as you are can be one."</p>
        <For each=move || 0..count.get() key=|at| *at children=field />
        <p>
            <button type="button" class="link" hidden={move || count.get() >= MOST_OPTIONS} on:click=add>
                "Add another"
            </button>
        </p>
    }
    .into_any()
}

pub fn points(guiding: Guiding) -> AnyView {
    let own = guiding.watch(|guide| guide.typed_point.clone());
    let names = guiding.watch(|guide| guide.points.iter().map(|point| point.name.clone()).collect::<Vec<_>>());
    let tick = move |(at, name): (usize, String)| {
        let is_picked = guiding.watch(move |guide| guide.points.get(at).is_some_and(|point| point.is_picked));
        let pick = move |event| guiding.change(|guide| guide.points[at].is_picked = event_target_checked(&event));
        view! { <label class="pick"><input type="checkbox" prop:checked=is_picked on:change=pick />{name}</label> }
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !browser::is_composing(&event) && !own.read_untracked().trim().is_empty() {
            event.prevent_default();
            guiding.change(Guide::add_typed_point);
        }
    };
    let choices: Vec<_> = TEMPLATES.iter().map(|(id, title)| ((*id).to_owned(), (*title).to_owned())).collect();
    let suggest = Callback::new(move |id: String| {
        Template::named(&id).into_iter().for_each(|template| guiding.change(|guide| guide.suggest_from(&template)));
    });
    view! {
        <h1 tabindex="-1">"What matters to you?"</h1>
        <p class="quiet">"Pick the few that could change your mind."</p>
        <div class="picks" role="group" aria-label="What matters">
            <For each=move || names.get().into_iter().enumerate() key=Clone::clone children=tick />
        </div>
        <div class="own" hidden={move || names.read().len() >= MOST_POINTS}>
            <label class="field">
                <span>"Add your own"</span>
                <input
                    autocomplete="off"
                    prop:value=own
                    on:input=move |event| guiding.change(|guide| guide.typed_point = event_target_value(&event))
                    on:keydown=on_key
                />
            </label>
            <button type="button" on:click=move |_| guiding.change(Guide::add_typed_point)>"Add"</button>
        </div>
        <Select label="Suggestions for" choices value=guiding.watch(|guide| guide.template.clone()) on_change=suggest />
    }
    .into_any()
}

pub fn order(guiding: Guiding) -> AnyView {
    let are_alike = guiding.watch(|guide| guide.are_alike);
    let row = move |at: usize| {
        let name = guiding.watch(move |guide| guide.points.get(at).map(|point| point.name.clone()));
        let span = guiding.watch_with_matrix(move |guide, matrix| guide.span(at, matrix));
        let place = guiding.watch(move |guide| {
            guide.ordered().iter().position(|own| *own == at).filter(|_| !guide.are_alike).map(|place| place + 1)
        });
        view! {
            <button
                type="button"
                class="ranked"
                aria-pressed=move || place.get().is_some().to_string()
                on:click=move |_| guiding.change(|guide| guide.place(at))
            >
                <span class="place">{place}</span> " " <strong>{name}</strong> " " <small>{span}</small>
            </button>
        }
    };
    let set_alike = move |event| guiding.change(|guide| guide.are_alike = event_target_checked(&event));
    view! {
        <h1 tabindex="-1">"Which difference matters most?"</h1>
        <p class="quiet">"Look at how far apart your options are on each. Pick them in order, first the gap that you would least \
             like to give up. Pick one again to take it back."</p>
        {guiding.watch(|guide| guide.picked()).get_untracked().into_iter().map(row).collect_view()}
        <label class="pick">
            <input type="checkbox" prop:checked=are_alike on:change=set_alike />"These differences matter alike"
        </label>
    }
    .into_any()
}
