//! From a question to a verdict, one small screen at a time. It writes an ordinary matrix as it goes.

mod lists;
mod rating;
mod state;

use leptos::prelude::*;
use weighpoint::unstable::present::outline::Topic;
use weighpoint::unstable::templates::guide::{Guide, Step};

use crate::journal::on_submit;
use crate::shell::results::Section;
use crate::shell::{Brand, Navigation, Outcome, SaveStatus, Share, VerdictBar};
use crate::storage::Autosave;
pub use state::Guiding;

#[component]
pub fn Guided(
    guiding: Guiding,
    outcome: Outcome,
    autosave: Autosave,
    navigation: Navigation,
    on_record: Callback<()>,
) -> impl IntoView {
    let (open, step) = (guiding.open, guiding.watch(Guide::shown));
    let question = guiding.watch(|guide| guide.question.clone());
    let [place, last] = [guiding.watch(|guide| guide.step), guiding.watch(|guide| guide.steps().len() - 1)];
    let next = move || {
        if step.get_untracked() == Step::Points {
            guiding.change(Guide::add_typed_point);
        }
        guiding.go_on();
    };
    let back = move || {
        view! {
            <button type="button" hidden=move || place.get() == 0 on:click=move |_| guiding.go_back()>"Back"</button>
        }
    };
    let onward = move || match place.get() + 1 == last.get() {
        _ if guiding.doubt().is_some() => "That is right",
        true => "See the verdict",
        false => "Next",
    };
    let asking = move |fields: AnyView| {
        view! {
            <form on:submit=on_submit(next)>
                {fields}
                <footer>
                    <p class="callout" role="alert">{move || guiding.lack().or_else(|| guiding.doubt())}</p>
                    {back()}
                    <button class="primary">
                        {onward}
                    </button>
                </footer>
            </form>
        }
        .into_any()
    };
    let verdict = move || {
        let on_record = Callback::new(move |()| {
            guiding.leave();
            on_record.run(());
        });
        view! {
            <h1 tabindex="-1" class="visually-hidden">"The verdict"</h1>
            <VerdictBar open outcome on_record />
            <div class="pane"><Section outcome topic=Topic::Result /></div>
            <footer>
                {back()}
                <Share open />
                <button on:click=move |_| guiding.leave()>"Explore and change it"</button>
            </footer>
        }
        .into_any()
    };
    let shown = move || {
        let step = step.get();
        untrack(|| match step {
            Step::Options => asking(lists::options(guiding)),
            Step::Points => asking(lists::points(guiding)),
            Step::Rating(point) => asking(rating::view(guiding, point)),
            Step::Order => asking(lists::order(guiding)),
            Step::Verdict => verdict(),
        })
    };
    view! {
        <header class="top-bar guided">
            <Brand />
            <SaveStatus open autosave navigation />
            <button class="link" on:click=move |_| guiding.leave()>"Full editor"</button>
        </header>
        <main class="guide own-undo">
            <p class="asked">{question}</p>
            <div class="way" role="img" aria-label=move || format!("Step {} of {}", place.get() + 1, last.get() + 1)>
                {move || (0..=last.get()).map(|own| view! { <span class:done={own <= place.get()} /> }).collect_view()}
            </div>
            {shown}
        </main>
    }
}
