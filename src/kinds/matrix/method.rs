//! Choosing how the matrix is ranked, and the settings of that method.

use leptos::prelude::*;
use weighpoint::unstable::base::error::pointer;
use weighpoint::unstable::base::field::Field;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::base::words::lower_first;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::edit::{self, SCALING};
use weighpoint::unstable::kinds::matrix::fields;
use weighpoint::unstable::kinds::matrix::methods::{EVERYDAY, METHODS, Method};
use weighpoint::unstable::kinds::matrix::tuning::PREFERENCE_FUNCTIONS;
use weighpoint::unstable::kinds::matrix::{Normalization, read};

use super::MatrixState;
use crate::widgets::Select;

fn scaling_title(normalization: Normalization) -> &'static str {
    match normalization {
        Normalization::MinMax => "Rescale from worst to best",
        Normalization::Ratio => "As a fraction of the best",
        Normalization::None => "Add up as typed",
    }
}

#[component]
pub(super) fn MethodPicker(state: MatrixState) -> impl IntoView {
    let open = state.open;
    let name = open.watch(|document| read::method(document.model()).map_or("", |method| method.name).to_owned());
    let method = move || name.with(|name| METHODS.into_iter().find(|method| method.name == name));
    let scaling = open.watch(|document| document.text(SCALING).trim().to_lowercase());
    let scaling =
        Memo::new(move |_| Normalization::all().find(|known| known.name() == *scaling.read()).unwrap_or_default());
    let shows_all = RwSignal::new(false);
    let methods = Signal::derive(move || {
        let unknown = method().is_none().then(|| (String::new(), "Choose a method".to_owned()));
        let listed = METHODS
            .iter()
            .zip(0..)
            .filter(|(method, at)| shows_all.get() || *at < EVERYDAY || method.name == *name.read());
        unknown.into_iter().chain(listed.map(|(method, _)| (method.name.to_owned(), method.title.to_owned()))).collect()
    });
    let scalings: Vec<_> =
        Normalization::all().map(|scaling| (scaling.name().to_owned(), scaling_title(scaling).to_owned())).collect();
    let set =
        move |path: String| Callback::new(move |value: String| open.edit(|document| document.set_text(&path, &value)));
    let (set_method, set_scaling) = (set(fields::METHOD.path()), set(SCALING.into()));
    // Whether some criteria have a scale, and whether all do.
    let has_scales = open.watch(|document| {
        let some = edit::TABLE.any_column(document, fields::SCALE.key);
        [some, some && document.criteria().all(|criterion| criterion.has(fields::SCALE))]
    });
    let about = move || {
        let method = method()?;
        let scaled = match (method.normalization, has_scales.get()) {
            (Some(own), _) => own.into(),
            (None, [_, true]) => "Each criterion's scale says what its scores are worth.".into(),
            (None, [true, false]) => format!("Where there is no scale: {}", lower_first(scaling.get().description())),
            (None, _) => scaling.get().description().to_owned(),
        };
        Some(format!("{} {scaled} Best for: {}", method.description, lower_first(method.best_for)))
    };
    let show_all = move |_| {
        shows_all.set(true);
        crate::browser::focus("select[aria-label='Rank by']");
    };
    let parameters = move || {
        let fields = method()?.parameters.iter().map(|parameter| {
            state.number_field(
                parameter.label.into(),
                pointer(&fields::METHOD_OPTIONS.path(), parameter.key),
                None,
                parameter.default.to_string(),
            )
        });
        Some(fields.collect_view())
    };
    view! {
        <div class="heading-row">
            <h2>"Method"</h2>
            <button class="link" hidden=shows_all on:click=show_all>"More methods"</button>
        </div>
        <div class="fields">
            <Select label="Rank by" choices=methods value=name on_change=set_method />
            <Show when=move || method().is_some_and(|method| method.normalization.is_none()) && !has_scales.get()[1]>
                <Select
                    label="Scores"
                    choices=scalings.clone()
                    value=Signal::derive(move || scaling.get().name().to_owned())
                    on_change=set_scaling
                />
            </Show>
            <Show when=move || method().is_some_and(|method| method.takes_a_price)>{price_picker(state)}</Show>
            {parameters}
        </div>
        <p class="quiet">{about}</p>
        {move || {
            method().filter(|method| !method.criterion_keys.is_empty()).map(|method| criterion_settings(state, method))
        }}
    }
}

/// The price is a criterion that is in no category.
fn price_picker(state: MatrixState) -> AnyView {
    let open = state.open;
    let value = open.watch(|document| document.price().unwrap_or_default());
    let choices = open.watch(|document| {
        let rows = edit::shares(document).into_iter().filter(|row| row.criterion.is_some() && row.depth == 0);
        let names = rows.map(|row| (row.name.clone(), row.name));
        [(String::new(), "Choose a criterion".into())].into_iter().chain(names).collect()
    });
    let on_change = Callback::new(move |name: String| {
        open.edit(|document| document.set_text(&fields::PRICE.within(&fields::METHOD_OPTIONS.path()), &name));
    });
    view! { <Select label="The price is" choices value on_change /> }.into_any()
}

fn criterion_settings(state: MatrixState, method: &'static Method) -> AnyView {
    let names =
        state.open.watch(|document| document.criteria().map(|own| (own.name(), own.record)).collect::<Vec<_>>());
    let row = move |(index, (name, record)): (usize, (String, String))| {
        let fields = match method.criterion_keys {
            ["preference"] => preference(state, index, fields::PREFERENCE.within(&record)),
            ["bounds"] => settings(state, index, &fields::BOUNDS.within(&record), &fields::RANGE),
            keys => {
                let own: Vec<_> = fields::CRITERION.into_iter().filter(|field| keys.contains(&field.key)).collect();
                settings(state, index, &record, &own)
            }
        };
        view! { <fieldset class="tuning"><legend>{name}</legend><div class="fields">{fields}</div></fieldset> }
    };
    (move || names.get().into_iter().enumerate().map(row).collect_view()).into_any()
}

/// A box for each of these fields of the record at `path`, in the units of a criterion.
fn settings(state: MatrixState, criterion: usize, path: &str, shown: &[Field]) -> AnyView {
    let setting = |&field: &Field| {
        let label = match field {
            fields::Q => "Ignore gaps up to",
            fields::P => "Count in full from",
            fields::S => "Typical gap",
            fields::VETO => "Veto at a gap of",
            fields::MIN => "Lowest possible",
            _ => "Highest possible",
        };
        state.number_field(label.into(), field.within(path), Some(criterion), String::new())
    };
    shown.iter().map(setting).collect_view().into_any()
}

fn preference(state: MatrixState, index: usize, record: String) -> AnyView {
    let record = StoredValue::new(record);
    let record = move || record.get_value();
    let path = move |field: Field| field.within(&record());
    let function = move |document: &Document| {
        let name = document.text(&path(fields::FUNCTION));
        PREFERENCE_FUNCTIONS
            .into_iter()
            .find(|function| function.0.eq_ignore_ascii_case(&name))
            .unwrap_or(PREFERENCE_FUNCTIONS[0])
    };
    let chosen = state.open.watch(function);
    let on_change = Callback::new(move |name: String| {
        state.open.edit(|document| {
            document.set_text(&path(fields::FUNCTION), &name);
            let needed = function(document).2;
            for unused in [fields::Q, fields::P, fields::S].into_iter().filter(|field| !needed.contains(field)) {
                document.set(&path(unused), None);
            }
        })
    });
    let choices: Vec<_> = PREFERENCE_FUNCTIONS.map(|(name, title, _)| (name.to_owned(), title.to_owned())).into();
    view! {
        <Select label="Preference" choices value=Signal::derive(move || chosen.get().0.to_owned()) on_change />
        {move || settings(state, index, &record(), chosen.get().2)}
    }
    .into_any()
}
