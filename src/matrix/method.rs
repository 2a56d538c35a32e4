//! Choosing how the matrix is ranked.

use leptos::prelude::*;
use weighpoint::unstable::matrix::methods::METHODS;
use weighpoint::unstable::matrix::{Normalization, read};

use super::MatrixState;
use crate::widgets::Select;

pub const SCALING: &str = "/method_options/normalization";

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
    let scaling = Memo::new(move |_| {
        Normalization::NAMES.iter().find(|it| it.0 == *scaling.read()).map(|it| it.1).unwrap_or_default()
    });
    let methods = Signal::derive(move || {
        let unknown = method().is_none().then(|| (String::new(), "Choose a method".to_owned()));
        unknown.into_iter().chain(METHODS.map(|method| (method.name.to_owned(), method.title.to_owned()))).collect()
    });
    let scalings: Vec<_> =
        Normalization::NAMES.map(|(name, it)| (name.to_owned(), scaling_title(it).to_owned())).into();
    let set = move |path: &'static str| {
        Callback::new(move |value: String| open.edit(|document| document.set_text(path, &value)))
    };
    let (set_method, set_scaling) = (set("/method"), set(SCALING));
    let about = move || {
        let method = method()?;
        Some(format!(
            "{} {} Best for: {}",
            method.description,
            method.normalization.unwrap_or(scaling.get().description()),
            method.best_for.to_lowercase()
        ))
    };
    view! {
        <h2>"Method"</h2>
        <div class="fields">
            <Select label="Rank by" choices=methods value=name on_change=set_method />
            <Show when=move || method().is_some_and(|method| method.normalization.is_none())>
                <Select label="Scores" choices=scalings.clone() value=Signal::derive(move || scaling.get().name().to_owned()) on_change=set_scaling />
            </Show>
        </div>
        <p class="quiet">{about}</p>
    }
}
