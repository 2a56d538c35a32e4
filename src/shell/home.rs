//! The first screen: a place to ask or paste, recent decisions, and worked examples.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::wasm_split;
use weighpoint::unstable::base::error::Choice;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::examples::{EXAMPLES, Example};
use weighpoint::unstable::kinds::tree;
use weighpoint::unstable::templates::{TEMPLATES, is_a_question};

use super::header::SiteHeader;
use super::input::{Input, Unread};
use super::intake;
use super::library::Library;
use super::navigation::{Navigation, Origin};
use super::pointing::{self, Pointing};
use crate::journal::Due;
use crate::lazy::Part;
use crate::{browser, lazy};

const SAMPLE: &str =
    "Which job offer should I take?\n\nOr paste cells from a spreadsheet, CSV, Markdown or a Weighpoint link.";
/// One of each sort.
const FIRST_EXAMPLES: [&str; 6] = ["crm", "job", "oil", "lawsuit", "build-or-buy", "pricing"];

#[component]
pub fn Home(navigation: Navigation, unread: Option<Unread>) -> impl IntoView {
    document().set_title("Weighpoint");
    let text =
        RwSignal::new(unread.as_ref().map(|unread| unread.input.intake.content.text.clone()).unwrap_or_default());
    let on_paste = move |event: web_sys::ClipboardEvent| {
        let pasted = browser::pasted_text(&event);
        if text.with_untracked(|text| text.trim().is_empty()) && !pasted.trim().is_empty() && !is_a_question(&pasted) {
            event.prevent_default();
            Input::new(pasted).open(navigation);
        }
    };
    let is_asking = Memo::new(move |_| text.with(|text| text.trim().is_empty() || is_a_question(text)));
    let begin = move |template| intake::start_guide(text.get_untracked(), template, navigation);
    let go =
        move || if is_asking.get_untracked() { begin(None) } else { Input::new(text.get_untracked()).open(navigation) };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let is_enter = event.key() == "Enter" && !event.shift_key() && !browser::is_composing(&event);
        // The first line of a table that is being typed is a line of words too.
        let is_whole =
            |text: &String| is_a_question(text) && (text.trim_end().ends_with('?') || !text.contains([',', ';']));
        if is_enter && text.with_untracked(is_whole) {
            event.prevent_default();
            go();
        }
    };
    let template = move |&(id, title): &(&'static str, &'static str)| {
        view! { <button disabled=move || !is_asking.get() on:click=move |_| begin(Some(id))>{title}</button> }
    };
    let (first_examples, more_examples): (Vec<_>, Vec<_>) =
        EXAMPLES.iter().partition(|example| FIRST_EXAMPLES.contains(&example.id));
    let on_file =
        move |event| browser::picked_file(&event).into_iter().for_each(|file| intake::open_file(file, navigation));
    let starter = move |name: &'static str, blank: Blank| {
        view! { <button class="link" on:click=move |_| spawn_local(start_from(blank, navigation))>{name}</button> }
    };
    let rescue = move |_| {
        navigation
            .stranded
            .try_update(Option::take)
            .flatten()
            .into_iter()
            .for_each(|document| navigation.open(document, Origin::Unsaved))
    };
    let place = if crate::host::is_served() {
        "on this computer, in files that your agents share."
    } else {
        "in this browser."
    };
    view! {
        <SiteHeader agents=navigation.agents />
        <main class="home">
            <Show when=move || navigation.stranded.with(Option::is_some)>
                <div class="callout invalid" role="alert">
                    <p>
                        "The latest changes to the decision you just left may not be saved, and would be lost when \
                         this tab closes."
                    </p>
                    <div class="actions"><button on:click=rescue>"Open it again"</button></div>
                </div>
            </Show>
            <section class="welcome">
                <div>
                    <h1>"What to choose, why, and what would change that."</h1>
                    <p class="lede">
                        "Ask your question, or paste the table you are deciding with. Weighpoint names the winner, \
                         shows why it leads, and finds the smallest change of mind that would overturn it."
                    </p>
                    <p class="quiet">"No account and no upload: everything stays " {place}</p>
                </div>
                <div class="paste-box">
                    {unread.map(|unread| view! { <Question navigation unread /> })}
                    <textarea
                        aria-label="Ask a question, or paste a table or link"
                        placeholder=SAMPLE
                        spellcheck=move || is_asking.get().to_string()
                        class:table=move || !is_asking.get()
                        on:keydown=on_key
                        bind:value=text
                        on:paste=on_paste
                    />
                    <div class="actions">
                        <button class="primary" on:click=move |_| go()>
                            {move || if is_asking.get() { "Start" } else { "Get the verdict" }}
                        </button>
                        <label class="button">
                            "Open a file" <input type="file" class="visually-hidden" on:change=on_file />
                        </label>
                    </div>
                    <details class="templates">
                        <summary>"Begin from a template"</summary>
                        <div class="actions">{TEMPLATES.iter().map(template).collect_view()}</div>
                    </details>
                    <p class="starters">
                        "Or start an empty "
                        {starter("decision matrix", Blank::Of(Kind::Matrix))}
                        ", "
                        {starter("estimate", Blank::Estimate)}
                        ", "
                        {starter("payoff table", Blank::Of(Kind::Payoffs))}
                        ", "
                        {starter("decision tree", Blank::Of(Kind::Tree))}
                        " or "
                        {starter("rule table", Blank::Of(Kind::Rules))} "."
                    </p>
                </div>
            </section>
            <Due book=navigation.book />
            <Library navigation />
            <section>
                <h2>"Worked examples"</h2>
                <ul class="cards">{first_examples.into_iter().map(example_card).collect_view()}</ul>
                <details class="more-examples">
                    <summary>"More examples"</summary>
                    <ul class="cards">{more_examples.into_iter().map(example_card).collect_view()}</ul>
                </details>
            </section>
        </main>
    }
}

fn example_card(example: &Example) -> impl IntoView + use<> {
    view! {
        <li><a href=format!("#example={}", example.id)>
            <strong>{example.title}</strong><span>{example.summary}</span>
        </a></li>
    }
}

/// Why something could not be read, with a button for each way to settle it.
#[component]
fn Question(navigation: Navigation, unread: Unread) -> impl IntoView {
    let can_point = unread.can_be_pointed_at();
    let Unread { input, error } = unread;
    let is_question = !error.choices.is_empty();
    let is_pointing = RwSignal::new(can_point && !is_question);
    let on_end = Callback::new(move |pointed: Option<Input>| match pointed {
        Some(input) => input.open(navigation),
        None => is_pointing.set(false),
    });
    let pointing = StoredValue::new(Pointing { input: input.clone(), remark: Some(error.message.clone()), on_end });
    let choice = |Choice { label, arguments }| {
        let answered = input.clone().with_hints(&arguments);
        view! { <button on:click=move |_| answered.clone().open(navigation)>{label}</button> }
    };
    view! {
        <div class="callout" class:invalid=!is_question role="alert">
            <p><strong>{error.message}</strong> " " {(!is_question).then_some(error.hint)}</p>
            <div class="actions">
                {error.choices.into_iter().map(choice).collect_view()}
                <button hidden=!can_point on:click=move |_| is_pointing.set(true)>"Point at the table"</button>
            </div>
        </div>
        <Show when=move || is_pointing.get()>
            {pointing::view(pointing.get_value())}
        </Show>
    }
}

#[wasm_split(workspace, fallible)]
fn blank_maker() -> Part<fn(Blank) -> Document> {
    Ok(|blank| match blank {
        Blank::Of(kind) => kind.blank(),
        Blank::Estimate => tree::edit::blank_estimate(),
    })
}

#[derive(Clone, Copy)]
enum Blank {
    Of(Kind),
    Estimate,
}

async fn start_from(blank: Blank, navigation: Navigation) {
    match blank_maker().await {
        Ok(make) => {
            let mut document = make(blank);
            crate::storage::claim_rule_id(&mut document).await;
            navigation.open(document, Origin::Blank);
        }
        Err(fault) => navigation.notices.say(lazy::missing(fault).to_string()),
    }
}
