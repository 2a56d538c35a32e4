//! The members: their names, their influence, and how much each has given.

use leptos::prelude::*;
use serde_json::Value;
use weighpoint::unstable::base::json::text_of;
use weighpoint::unstable::kinds::matrix::edit::{marks, members};
use weighpoint::unstable::kinds::matrix::fields::INFLUENCE;

use crate::shell::Open;
use crate::widgets::{Icon, IconButton, SettledInput};

#[component]
pub(super) fn Members(open: Open) -> impl IntoView {
    let count = open.watch(|document| members::all(document).len());
    let change = move |change: &dyn Fn(&mut Vec<Value>)| {
        open.edit(|document| {
            let mut members = members::all(document).to_vec();
            change(&mut members);
            members::set_all(document, members);
        })
    };
    let row = move |index: usize| {
        let read = move |part: fn(&Value) -> String| {
            open.watch(move |document| members::all(document).get(index).map(part).unwrap_or_default())
        };
        let rename = Callback::new(move |name: String| change(&|members| members::rename(&mut members[index], &name)));
        let set_influence = Callback::new(move |text: String| {
            change(&|members| {
                if members[index].is_object() {
                    members[index][INFLUENCE.key] = Some(text.as_str()).filter(|text| !text.is_empty()).into();
                }
            })
        });
        let name = read(|member| members::name_of(member).into());
        let influence = read(|member| text_of(&member[INFLUENCE.key]).unwrap_or_default().into());
        let label = move |what: &'static str| Signal::derive(move || format!("{what} {}", name.get()));
        view! {
            <li class="field">
                <SettledInput label=format!("Name of member {}", index + 1) text=name on_settle=rename />
                <span>{read(marks::share_of_work)}</span>
                <SettledInput label=label("Influence of") text=influence placeholder="1" on_settle=set_influence />
                <IconButton
                    icon=Icon::Remove
                    label=label("Remove")
                    on_click=move |_| change(&|members| drop(members.remove(index)))
                />
            </li>
        }
    };
    let remarks = open.watch(marks::remarks);
    view! {
        <h2>"Members" <small>"What each gave, and their influence."</small></h2>
        <ul class="members"><For each=move || 0..count.get() key=|index| *index children=row /></ul>
        <ul class="callout remarks" hidden=move || remarks.read().is_empty()>
            {move || remarks.get().into_iter().map(|remark| view! { <li>{remark}</li> }).collect_view()}
        </ul>
    }
}
