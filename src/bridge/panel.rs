//! The Agents panel: the switch, who is connected, pairing, and the calls that were made.

use leptos::prelude::*;
use web_sys::SubmitEvent;
use weighpoint::unstable::stores::Access;

use super::Agents;
use super::agents::{LEVELS, Logged};
use crate::browser;
use crate::host;
use crate::shell::{Navigation, Origin};
use crate::widgets::{Icon, IconButton};

/// As `public/pairing.js` calls its client.
pub const PAIRED: &str = "The paired agent";

#[component]
pub fn AgentsButton(agents: Agents) -> impl IntoView {
    let level = move || {
        Some(agents.access.get())
            .filter(|access| *access != Access::Off)
            .map(|access| view! { <span class="tag caution">{LEVELS[access as usize].0}</span> })
    };
    let toggle = move |_| {
        agents.is_shown.update(|is_shown| *is_shown = !*is_shown);
        browser::focus_soon(".agents-panel input:checked".into());
    };
    view! {
        <button
            class="agents"
            aria-label="Agents"
            aria-expanded=move || agents.is_shown.get().to_string()
            on:click=toggle
        >
            "Agents" {level}
        </button>
    }
    .into_any()
}

#[component]
pub fn AgentsPanel(page: Navigation) -> impl IntoView {
    move || page.agents.is_shown.get().then(|| panel(page))
}

fn removal(page: Navigation) -> Option<AnyView> {
    let id = page.agents.removed.read().as_ref()?.rule_set_id();
    let restore = move |_| {
        let removed = page.agents.removed.write().take();
        removed.into_iter().for_each(|document| page.open(document, Origin::Unsaved));
    };
    let offer = view! {
        <div class="callout" role="alert">
            <p>"An agent removed the rule set " <strong>{id}</strong> "."</p>
            <div class="actions"><button on:click=restore>"Bring it back"</button></div>
        </div>
    };
    Some(offer.into_any())
}

fn panel(page: Navigation) -> AnyView {
    let agents = page.agents;
    let close = move || {
        agents.is_shown.set(false);
        browser::focus("button.agents");
    };
    let level = move |(name, access): (&'static str, Access)| {
        view! {
            <label>
                <input
                    type="radio"
                    name="access"
                    prop:checked=move || agents.access.get() == access
                    on:change=move |_| agents.allow(access)
                />
                {name}
            </label>
        }
    };
    let meaning = move || match agents.access.get() {
        Access::Off => "Agents can use the calculators, and see nothing of yours.",
        Access::Read => "Agents can read your decisions, rule sets and journal.",
        Access::Edit => {
            "Agents can read and change your decisions, rule sets and journal. What they replace is under Earlier \
             versions, on the home screen."
        }
    };
    let answer = move |is_allowed| {
        move |_| agents.asking.write().take().into_iter().for_each(|(_, sender)| _ = sender.send(is_allowed))
    };
    let question = move || {
        let origin = agents.asking.read().as_ref()?.0.clone();
        Some(view! {
            <div class="callout" role="alert">
                <p><strong>{origin}</strong> " has this page in a frame, and asks to call its tools."</p>
                <div class="actions">
                    <button on:click=answer(true)>"Allow"</button><button on:click=answer(false)>"Refuse"</button>
                </div>
            </div>
        })
    };
    let problem = move || {
        let (problem, link) = agents.pairing_problem.get()?;
        let link = link.map(
            |link| view! { <a href=link target="_blank" rel="noreferrer">"Open the agent's own page instead"</a> },
        );
        Some(view! { <p class="callout invalid" role="alert">{problem} {link}</p> })
    };
    let client = |name: String| {
        let leave =
            (name == PAIRED).then(|| view! { <button class="link" on:click=|_| host::unpair()>"Disconnect"</button> });
        view! { <li><span>{name}</span> {leave}</li> }
    };
    let call = |Logged { time, client, tool, is_error }| {
        view! {
            <li>
                <span><code>{tool}</code> {is_error.then_some(" was refused")}</span>
                <small>{client} " · " {time}</small>
            </li>
        }
    };
    let code = RwSignal::new(String::new());
    let pair = move |event: SubmitEvent| {
        event.prevent_default();
        host::pair(&std::mem::take(&mut *code.write()));
    };
    view! {
        <section
            class="share-panel agents-panel"
            aria-label="Agents panel"
            on:keydown=browser::on_escape(close)
        >
            <header><h2>"Agents"</h2><IconButton icon=Icon::Close label="Close" on_click=move |_| close() /></header>
            {question}
            {move || removal(page)}
            <div class="switch" role="radiogroup" aria-label="What agents may do">{LEVELS.map(level)}</div>
            <p>{meaning}</p>
            <h2>"Connected"</h2>
            <ul aria-label="Connected">{move || agents.clients.get().into_iter().map(client).collect_view()}</ul>
            <p class="quiet" hidden=move || !agents.clients.read().is_empty()>
                "Nobody. Ask your agent to call connect_page, then open its link or paste its code."
            </p>
            <form on:submit=pair>
                <input
                    aria-label="Code"
                    placeholder="Code from your agent"
                    autocomplete="off"
                    spellcheck="false"
                    bind:value=code
                />
                <button>"Connect"</button>
            </form>
            {problem}
            <h2 hidden=move || agents.calls.read().is_empty()>"Calls"</h2>
            <ul aria-label="Calls">{move || agents.calls.get().into_iter().map(call).collect_view()}</ul>
        </section>
    }
    .into_any()
}
