//! What counts as better, and how much risk to bear.

use leptos::prelude::*;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::quantities;
use weighpoint::unstable::kinds::tree::edit::Measure;
use weighpoint::unstable::kinds::tree::fields::{EFFECT_UNIT, WILLINGNESS_TO_PAY};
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

const DIRECTIONS: [(Objective, &str); 2] =
    [(Objective::Maximize, "Gains: higher is better"), (Objective::Minimize, "Costs: lower is better")];

fn directions() -> Vec<(String, String)> {
    DIRECTIONS.map(|(objective, text)| (objective.name().to_owned(), text.to_owned())).into()
}

/// For a payoff table.
#[component]
pub fn ObjectiveField(open: Open) -> impl IntoView {
    let objective = open.watch(|document| document.text(&OBJECTIVE.path()).trim().to_lowercase());
    let on_change =
        Callback::new(move |name: String| open.edit(|document| document.set_text(&OBJECTIVE.path(), &name)));
    view! { <Select label="Payoffs are" choices=directions() value=objective on_change /> }
}

/// The same for a tree, which may also weigh costs against effects.
#[component]
pub(super) fn MeasureFields(open: Open, outcome: Outcome) -> impl IntoView {
    let choices = [directions(), vec![(Measure::CostAndEffect.name().into(), "Costs and effects".into())]].concat();
    let measure = open.watch(Measure::of);
    let on_change = Callback::new(move |name: String| {
        let Some(measure) = Measure::all().find(|measure| measure.name() == name) else { return };
        let mut remark = None;
        open.edit(|document| remark = measure.set(document));
        remark.into_iter().for_each(|remark| open.notices.say(remark));
    });
    let effect_unit = open.watch(|document| Entry {
        text: document.text(&EFFECT_UNIT.path()),
        placeholder: "Such as QALY".into(),
        ..Entry::default()
    });
    let set_effect_unit = Callback::new(move |text: String| {
        open.edit_field(EFFECT_UNIT.path(), |document| document.set_text(&EFFECT_UNIT.path(), &text))
    });
    view! {
        <Select label="Payoffs are" choices value=Signal::derive(move || measure.get().name().to_owned()) on_change />
        <Show when=move || measure.get() == Measure::CostAndEffect>
            {formula_field(open, outcome, "Willingness to pay", &WILLINGNESS_TO_PAY.path(), "For one unit of effect")}
            <Field label="Unit of effect" entry=effect_unit on_input=set_effect_unit />
        </Show>
    }
}

/// `first` and `children` are further fields, before and after its own.
#[component]
pub fn AttitudeFields(open: Open, outcome: Outcome, #[prop(into)] first: ViewFn, children: Children) -> impl IntoView {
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
            {move || first.run()}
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
