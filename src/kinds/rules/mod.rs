//! The editor and the results of a rule set, or of a model of several decisions.

mod checks;
mod decision;
mod fields;
mod graph;
mod impact;
mod lens;
mod profile;
mod sheet;
mod state;
mod table;
mod trial;

use leptos::prelude::*;
use weighpoint::unstable::kinds::rules::edit::fields::Side;
use weighpoint::unstable::kinds::rules::edit::{self, decisions};
use weighpoint::unstable::kinds::rules::fields::{DESCRIPTION, ID, META, VERSION};
use weighpoint::unstable::kinds::rules::model::Form;
use weighpoint::unstable::present::outline::Topic;

use crate::browser;
use crate::shell::results::Section;
use crate::shell::{Open, Outcome, Panes};
use state::{RulesState, read_as};

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let state = RulesState::new(open, outcome);
    let trying = impact::Trying::new(open);
    let results = move || {
        view! {
            <trial::TryIt state />
            <checks::Findings state />
            <checks::SavedTests state />
            <impact::Impact state trying />
            <Section outcome topic=Topic::Notes />
        }
    };
    let editor = move || view! { <Editor state /> };
    Panes {
        can_edit: edit::fits_a_table,
        editor: editor.into(),
        results: results.into(),
        before_a_result: ViewFn::default(),
    }
}

#[component]
fn Editor(state: RulesState) -> impl IntoView {
    let add = move |is_a_table: bool| {
        let mut path = state.focus.get_untracked();
        state.open.edit(|document| path = decisions::add(document, is_a_table, &path));
        state.choose(&path);
        browser::focus_soon(".decision > header input".into());
    };
    let parts = move || match state.form.get() {
        Form::Table => view! {
            <table::Rules state />
            <fields::Fields state side=Side::Input />
            <fields::Fields state side=Side::Output />
            <table::Otherwise state />
            <profile::Profile state />
            <h2>"Several steps" <small>"Such as a score, then a band, then a price."</small></h2>
            <button on:click=move |_| add(true)>"Add a table"</button>
            " "
            <button on:click=move |_| add(false)>"Add a formula"</button>
        }
        .into_any(),
        Form::Chain => view! {
            <graph::Graph state />
            <p class="graph-tools">
                <button on:click=move |_| add(true)>"Add a table"</button>
                <button on:click=move |_| add(false)>"Add a formula"</button>
            </p>
            <decision::Decision state />
            <fields::Fields state side=Side::Input />
            <profile::Profile state />
        }
        .into_any(),
        Form::Dmn => view! { <graph::Graph state /><decision::Decision state /> }.into_any(),
    };
    view! {
        <div class="rules-editor">
            {parts}
            <h2>"For agents"</h2>
            <div class="fields">
                {state.text_field("Id", ID.path())}
                {state.text_field("Version", VERSION.path())}
                {state.text_field("Description", DESCRIPTION.within(&META.path()))}
            </div>
        </div>
    }
}
