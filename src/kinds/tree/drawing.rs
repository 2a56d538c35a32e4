//! The drawing of a solved tree, in which branches are folded and picked.

use leptos::prelude::*;
use web_sys::{Element, MouseEvent};
use weighpoint::unstable::base::field;
use weighpoint::unstable::kinds::tree;
use weighpoint::unstable::kinds::tree::edit::Measure;
use weighpoint::unstable::kinds::tree::fields::PROBABILITY;
use weighpoint::unstable::present::outline::Topic;

use super::commands::{Side, Toolbar};
use super::information::Knowing;
use super::line::name_entry;
use super::{TreeState, formula_field};
use crate::shell::results::Section;
use crate::widgets::Field;

/// A payoff table's tree is not `editable`.
#[component]
pub fn Drawing(state: TreeState, topic: Topic, editable: bool) -> impl IntoView {
    let is_wide = move || state.view.read().is_wide;
    let set_wide = move |event| state.view.update(|view| view.is_wide = event_target_checked(&event));
    let picked = state.is_inspecting;
    on_cleanup(move || _ = picked.try_set(false));
    let on_click = move |event: MouseEvent| {
        let Some(branch) = event_target::<Element>(&event).get_attribute("data-path") else { return };
        // A cohort's own line stands for the branch before it.
        let Some(branch) = branch.strip_suffix("/then").or(tree::edit::place(&branch).map(|_| &*branch)) else {
            return;
        };
        // Not `dblclick`: the first click redraws the picture, so the second lands on a new element.
        if event.detail() == 2 || !editable {
            state.toggle_fold(branch);
        }
        if editable {
            state.select(branch);
            picked.set(true);
        }
    };
    let set_best_only = move |event| state.view.update(|view| view.is_best_only = event_target_checked(&event));
    let selected = Memo::new(move |_| state.selected().filter(|_| picked.get()));
    let hint =
        if editable { "Click a branch to change it, or twice to fold it." } else { "Click a branch to fold it." };
    view! {
        <div class="drawing" class:full-width=is_wide on:click=on_click>
            <div class="switches">
                <label>
                    <input
                        type="checkbox"
                        prop:checked=move || state.view.read().is_best_only
                        on:change=set_best_only
                    />
                    "Best policy only"
                </label>
                <label class="wide-only"><input type="checkbox" prop:checked=is_wide on:change=set_wide /> "Full width"</label>
                <span class="quiet">{hint}</span>
            </div>
            <Section outcome=state.outcome topic drawing=state.view />
        </div>
        {move || selected.get().map(|branch| inspector(state, branch))}
    }
}

/// The fields and commands of the branch picked in the drawing.
fn inspector(state: TreeState, branch: String) -> impl IntoView {
    let (open, branch) = (state.open, StoredValue::new(branch));
    let name = open.watch(move |document| name_entry(state, document, &branch.read_value()));
    let rename = Callback::new(move |text: String| {
        open.edit_field(branch.get_value(), |document| {
            tree::edit::rename_and_follow(document, &branch.read_value(), &text)
        })
    });
    let is_chance = open.watch(move |document| document.branch(&branch.read_value()).is_by_chance());
    let field = move |label, field: field::Field, placeholder| {
        formula_field(open, state.outcome, label, &field.within(&branch.read_value()), placeholder)
    };
    let amounts = open.watch(|document| Measure::of(document).fields());
    let amount_field = move |&(amount, title)| untrack(|| field(title, amount, "0"));
    view! {
        <section class="inspector" aria-label="Selected branch">
            <div class="fields">
                <Field label="Branch name" entry=name on_input=rename />
                {move || is_chance.get().then(|| field("Probability", PROBABILITY, ""))}
                {move || amounts.get().iter().map(amount_field).collect_view()}
            </div>
            <Toolbar state side=Side::Drawing />
            <Knowing state />
        </section>
    }
}
