//! What counts as better, and how much risk to bear.

use leptos::prelude::*;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::quantities;
use weighpoint::unstable::uncertain::{OBJECTIVE, Objective, UNIT};

use crate::shell::{Open, Outcome};
use crate::widgets::{Entry, Field, Select};

fn entry(open: Open, outcome: Outcome, path: String, placeholder: &'static str) -> Memo<Entry> {
    open.watch(move |document| Entry { placeholder: placeholder.into(), ..outcome.entry(document, &path) })
}

/// A field for the number or formula at `path`.
pub fn formula_field(
    open: Open,
    outcome: Outcome,
    label: &'static str,
    path: &str,
    placeholder: &'static str,
) -> impl IntoView + use<> {
    let (entry, path) = (entry(open, outcome, path.to_owned(), placeholder), path.to_owned());
    view! { <Field label entry on_input=Callback::new(move |text: String| open.enter_formula(&path, &text)) /> }
}

/// `children` are further fields.
#[component]
pub fn AttitudeFields(open: Open, outcome: Outcome, children: Children) -> impl IntoView {
    let choices: Vec<_> =
        [(Objective::Maximize, "Gains: higher is better"), (Objective::Minimize, "Costs: lower is better")]
            .map(|(objective, text)| (objective.name().to_owned(), text.to_owned()))
            .into();
    let objective = open.watch(|document| document.text(&OBJECTIVE.path()).trim().to_lowercase());
    let set_objective =
        Callback::new(move |name: String| open.edit(|document| document.set_text(&OBJECTIVE.path(), &name)));
    let set_tolerance = Callback::new(move |text: String| {
        let enter = |document: &mut Document| quantities::enter_tolerance(document, &text, open.decimal_mark);
        open.edit_field(quantities::tolerance_path(), enter);
    });
    let unit = open.watch(|document| Entry {
        text: quantities::unit(document),
        placeholder: "Such as $ or days".into(),
        ..Entry::default()
    });
    let set_unit = Callback::new(move |text: String| {
        open.edit_field(UNIT.path(), |document| quantities::set_unit(document, &text))
    });
    view! {
        <h2>"Preferences"</h2>
        <div class="fields">
            <Select label="Payoffs are" choices value=objective on_change=set_objective />
            <Field label="Unit" entry=unit on_input=set_unit />
            <Field
                label="Risk tolerance"
                entry=entry(open, outcome, quantities::tolerance_path(), "None: go by the average")
                on_input=set_tolerance
            />
            {children()}
        </div>
        <p class="quiet">
            "Risk tolerance is about the largest prize for which you would toss a coin, if losing cost half as much. \
             The smaller it is, the more cautious the advice. A negative one seeks risk."
        </p>
    }
}
