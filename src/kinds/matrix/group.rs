//! Deciding together with no server: members send their views back as links, and the organiser pastes them in.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::json::text_of;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::{Document, link};
use weighpoint::unstable::kinds::matrix::edit::members;
use weighpoint::unstable::present::outline::Topic;

use crate::browser;
use crate::shell::results::Section;
use crate::shell::{Open, Outcome};
use crate::widgets::{Entry, Field, Icon, IconButton, Select, SettledInput};

const AGGREGATIONS: [(&str, &str); 2] = [("mean", "The mean of their scores"), ("borda", "Points for their rankings")];

fn add_views(open: Open, views: Result<Vec<Document>>) {
    let mut notes = Notes::default();
    open.try_edit(|document| {
        views?.into_iter().try_for_each(|view| members::add(document, view, &mut notes))?;
        notes.if_any().into_iter().for_each(|notes| open.notices.say(notes.join(" ")));
        Ok(())
    });
}

/// Links may come with the words of a mail around them.
fn views_in(text: &str) -> Result<Vec<Document>> {
    let links = text.split(|c: char| c.is_whitespace() || "<>()\",".contains(c)).filter(|word| link::is_link(word));
    let views = links.map(|address| link::decode(address.trim_end_matches('.'))).collect::<Result<Vec<_>>>()?;
    let none = || Error::invalid("There is no Weighpoint link in that.", "Paste the links that the members sent back.");
    if views.is_empty() { Err(none()) } else { Ok(views) }
}

#[component]
pub(super) fn Together(open: Open, outcome: Outcome) -> impl IntoView {
    let has_members = open.watch(|document| !members::all(document).is_empty());
    let on_input = move |event: web_sys::Event| {
        let field = event_target::<web_sys::HtmlTextAreaElement>(&event);
        add_views(open, views_in(&field.value()));
        field.set_value("");
    };
    view! {
        <Show
            when=move || has_members.get()
            fallback=|| view! {
                <p class="finding">"Decide together, with no account or server."</p>
                <p>
                    "Share this decision. Each member changes the weights and scores to their own, and sends a link \
                     back from this tab."
                </p>
            }
        >
            <JointResult open outcome />
        </Show>
        <h2>"Give your view" <small>"The weights and scores that are in the model now."</small></h2>
        <OwnView open />
        <h2><label for="views">"Collect the views"</label></h2>
        <textarea
            id="views"
            rows="2"
            placeholder="Paste the members' links here, one or several at a time"
            on:input=on_input
        />
        <Members open />
    }
}

#[component]
fn OwnView(open: Open) -> impl IntoView {
    let (name, sent) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    Effect::watch(move || (open.revision(), name.track()), move |_, _, _| sent.set(None), false);
    let own = move || open.peek(|document| members::as_view_of(document, &name.get_untracked()));
    let send = move |_| match link::encode(&browser::page_address(), &own()) {
        Ok(url) => spawn_local(async move {
            let is_copied = browser::copy(&url).await;
            open.notices.say(if is_copied {
                "Link copied. Send it to the organiser."
            } else {
                "Copy the link, and send it to the organiser."
            });
            sent.try_set(Some(url));
        }),
        Err(error) => open.notices.say(error.to_string()),
    };
    let is_nameless = move || name.read().trim().is_empty();
    let entry = Signal::derive(move || Entry { text: name.get(), ..Entry::default() });
    view! {
        <div class="fields"><Field label="Your name" entry on_input=Callback::new(move |text| name.set(text)) /></div>
        <div class="actions">
            <button disabled=is_nameless on:click=send>"Copy a link to send back"</button>
            <button disabled=is_nameless on:click=move |_| add_views(open, Ok(vec![own()]))>
                "Add it to the group here"
            </button>
        </div>
        {move || {
            sent.get().map(|url| view! {
                <label class="field sent">
                    <input aria-label="Link to your view" readonly prop:value=url on:focus=browser::select_all />
                </label>
            })
        }}
    }
}

#[component]
fn Members(open: Open) -> impl IntoView {
    let count = open.watch(|document| members::all(document).len());
    let change = move |change: &dyn Fn(&mut Vec<Value>)| {
        open.edit(|document| {
            let mut members = members::all(document).to_vec();
            change(&mut members);
            members::set_all(document, members);
        })
    };
    let row = move |index: usize| {
        let read = move |key: &'static str| {
            open.watch(move |document| {
                members::all(document)
                    .get(index)
                    .and_then(|member| text_of(&member[key]))
                    .unwrap_or_default()
                    .to_owned()
            })
        };
        let write = move |key: &'static str| {
            Callback::new(move |text: String| {
                let value = Value::from(Some(text).filter(|text| !text.is_empty()));
                change(&|members| {
                    members[index]
                        .as_object_mut()
                        .into_iter()
                        .for_each(|member| drop(member.insert(key.into(), value.clone())))
                })
            })
        };
        let name = read("name");
        let label = move |what: &'static str| Signal::derive(move || format!("{what} {}", name.get()));
        view! {
            <li class="field">
                <SettledInput label=format!("Name of member {}", index + 1) text=name on_settle=write("name") />
                <span>"Influence"</span>
                <SettledInput
                    label=label("Influence of")
                    text=read("influence")
                    placeholder="1"
                    on_settle=write("influence")
                />
                <IconButton
                    icon=Icon::Remove
                    label=label("Remove")
                    on_click=move |_| change(&|members| drop(members.remove(index)))
                />
            </li>
        }
    };
    view! { <ul class="members"><For each=move || 0..count.get() key=|index| *index children=row /></ul> }
}

#[component]
fn JointResult(open: Open, outcome: Outcome) -> impl IntoView {
    let choices: Vec<_> = AGGREGATIONS.map(|(name, title)| (name.to_owned(), title.to_owned())).into();
    let value = open.watch(|document| document.beside("aggregation").as_str().unwrap_or("mean").to_owned());
    let on_change =
        Callback::new(move |name: String| open.edit(|document| document.set_beside("aggregation", Some(name.into()))));
    view! {
        <div class="fields"><Select label="Combine by" choices value on_change /></div>
        <Section outcome topic=Topic::Group />
    }
}
