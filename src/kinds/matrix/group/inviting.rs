//! Making a view: for somebody to score, or of what was changed in a decision that came as a link.

use leptos::prelude::*;
use weighpoint::unstable::document::{Document, link};
use weighpoint::unstable::kinds::matrix::edit::members;

use crate::shell::Open;
use crate::shell::views::{Received, SENDING_BACK, Sending};
use crate::widgets::{Entry, Field};

fn name_field(label: &'static str, name: RwSignal<String>) -> impl IntoView {
    let entry = Signal::derive(move || Entry { text: name.get(), ..Entry::default() });
    view! { <div class="fields"><Field label entry on_input=Callback::new(move |text| name.set(text)) /></div> }
}

#[component]
pub(super) fn Invitation(open: Open) -> impl IntoView {
    let (name, is_blank) = (RwSignal::new(String::new()), RwSignal::new(false));
    let view = Callback::new(move |()| {
        let make = if is_blank.get_untracked() { members::as_blank_view_of } else { members::as_view_of };
        open.peek(|document| make(document, &name.get_untracked()))
    });
    let is_ready = Signal::derive(move || {
        is_blank.track();
        !name.read().trim().is_empty()
    });
    let score_here = move |_| match link::encode("", &view.run(())) {
        Ok(fragment) => drop(window().location().set_hash(&fragment)),
        Err(error) => open.notices.say(error.to_string()),
    };
    view! {
        <h2>"Ask for a view" <small>"It holds no member's scores, and no agreed ones."</small></h2>
        {name_field("Their name or role", name)}
        <label class="tick-box">
            <input type="checkbox" bind:checked=is_blank /> "Leave out the shared scores too, such as prices"
        </label>
        <Sending open view is_ready labels=["Copy their link", "Link to their view"]>
            <button disabled=move || !is_ready.get() on:click=score_here>"Score it here"</button>
        </Sending>
    }
}

#[component]
pub(super) fn OwnView(open: Open) -> impl IntoView {
    use_context().map(|Received(start)| {
        let name = RwSignal::new(String::new());
        let own = move |changed: &Document| members::as_answer_to(&start.read_value(), changed, &name.get_untracked());
        let is_ready = Signal::derive(move || !name.read().trim().is_empty());
        view! {
            <h2>"Give your view" <small>"What you have changed since you opened the link."</small></h2>
            {name_field("Your name", name)}
            <Sending open view=Callback::new(move |()| open.peek(own)) is_ready labels=SENDING_BACK />
        }
    })
}
