//! A tree's variables, with their values and the ranges that the tornado moves them through.

use leptos::prelude::*;
use weighpoint::unstable::base::error::ErrorKind;
use weighpoint::unstable::base::field::Field;
use weighpoint::unstable::base::words::and_list;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::quantities;
use weighpoint::unstable::kinds::tree::edit::{guesses, variables};
use weighpoint::unstable::kinds::tree::fields::{HIGH, LABELS, LOW};
use weighpoint::unstable::view::tree::{AskGuesses, AskVariables, GuessShape, VariableFigures};

use super::TreeState;
use super::line::reading_view;
use crate::browser::{self, select_all};
use crate::shell::Asked;
use crate::widgets::{Entry, Icon, IconButton, SettledInput};

#[component]
pub(super) fn Variables(state: TreeState) -> impl IntoView {
    let open = state.open;
    let names = open.watch(variables::names);
    let figures = state.outcome.ask(move || Some(AskVariables(names.get())));
    let shapes = state.outcome.ask(|| Some(AskGuesses));
    let has_unknown_name = Memo::new(move |_| {
        state
            .outcome
            .fault
            .read()
            .as_ref()
            .is_some_and(|fault| fault.all().any(|own| own.kind == ErrorKind::UnknownName))
    });
    let missing =
        open.watch(move |document| if has_unknown_name.get() { variables::missing(document) } else { Vec::new() });
    let add_missing = move |_| {
        // The heading is the first line.
        let first = names.read_untracked().len() + 2;
        open.edit(variables::add_missing);
        browser::focus_soon(format!(".variables .line:nth-child({first}) .formula input"));
    };
    let (wants_labels, has_labels) =
        (RwSignal::new(false), open.watch(|document| document.get(&LABELS.path()).is_some()));
    let shows_labels =
        Memo::new(move |shown: Option<&bool>| wants_labels.get() || has_labels.get() || shown == Some(&true));
    let add = move |_| {
        open.edit(variables::add);
        browser::focus_soon(".variables .line:last-child input".into());
    };
    view! {
        <h2>"Variables" <small>"Numbers, formulas, or guesses such as 10 to 50."</small></h2>
        <Show when=move || !names.read().is_empty()>
            <div class="variables">
                <div class="line heading">
                    <span>"Name"</span><span>"Value or formula"</span><span>"Low"</span><span>"High"</span>
                </div>
                <For
                    each=move || 0..names.read().len()
                    key=|index| *index
                    children=move |index| {
                        let name = Memo::new(move |_| names.read().get(index).cloned().unwrap_or_default());
                        line(state, name, Answers { figures, shapes }, shows_labels)
                    }
                />
            </div>
        </Show>
        <div class="variable-tools">
            <Show when=move || !missing.read().is_empty()>
                <button class="primary" on:click=add_missing>"Add " {move || and_list(missing.get())}</button>
            </Show>
            <button id="add-variable" on:click=add>"Add variable"</button>
            <Show when=move || !shows_labels.get() && !names.read().is_empty()>
                <button class="link" on:click=move |_| wants_labels.set(true)>"Give them labels"</button>
            </Show>
        </div>
    }
}

#[derive(Clone, Copy)]
struct Answers {
    figures: Asked<Vec<VariableFigures>>,
    shapes: Asked<Vec<GuessShape>>,
}

fn histogram(GuessShape { counts, in_words, .. }: GuessShape) -> impl IntoView {
    const HEIGHT: u32 = 24;
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let bar =
        |(place, count): (usize, &u32)| format!("M{} {HEIGHT}v-{}", 4 * place + 2, (count * HEIGHT).div_ceil(most));
    let (bars, frame) =
        (counts.iter().enumerate().map(bar).collect::<String>(), format!("0 0 {} {HEIGHT}", 4 * counts.len()));
    view! {
        <span class="histogram" role="img" aria-label=in_words.clone() title=in_words.clone()>
            <svg viewBox=frame preserveAspectRatio="none" aria-hidden="true"><path d=bars /></svg>
        </span>
    }
}

fn label_input(state: TreeState, name: Memo<String>) -> impl IntoView {
    let path = move || variables::label_path(&name.read());
    let set = move |event| {
        let path = untrack(path);
        state.open.edit_field(&path, |document| document.set_text(&path, &event_target_value(&event)));
    };
    view! {
        <input
            class="label"
            aria-label=move || format!("Label of {}", name.get())
            placeholder="What results call it"
            prop:value=state.open.watch(move |document| document.text(&path()))
            on:input=set
        />
    }
}

fn line(
    state: TreeState,
    name: Memo<String>,
    Answers { figures, shapes }: Answers,
    shows_labels: Memo<bool>,
) -> impl IntoView {
    let open = state.open;
    let rename = Callback::new(move |new: String| {
        let old = name.get_untracked();
        open.try_edit(|document| {
            variables::check_new_name(document, &new).map(|()| variables::rename(document, &old, &new))
        });
    });
    let own =
        Memo::new(move |_| figures.with(|all| all.iter().find(|own| own.name == *name.read()).cloned()).flatten());
    let value_path = move || variables::value_path(&name.read());
    let end_path = move |end: Field| end.within(&variables::range_path(&name.read()));
    let value = open.watch(move |document| {
        let entry = state.outcome.entry(document, &value_path());
        Entry { text: variables::typed_list(document, &name.read()).unwrap_or(entry.text), ..entry }
    });
    let set_value = move |event| {
        let (path, text) = (untrack(value_path), event_target_value(&event));
        // An empty value stays, as removing it would remove the variable.
        if text.trim().is_empty() {
            open.edit_field(&path, |document| document.set(&path, Some("".into())))
        } else {
            open.enter_formula(&path, &text)
        }
    };
    let end = move |end: Field, usual: fn(VariableFigures) -> Option<String>| {
        let set = move |event| {
            let path = untrack(|| end_path(end));
            open.edit_field(&path, |document: &mut Document| {
                variables::keep_default_ranges(document);
                quantities::enter(document, &path, &event_target_value(&event), open.decimal_mark);
            });
        };
        let text = open.watch(move |document| document.typed_number(&end_path(end)));
        view! {
            <input
                aria-label=move || format!("{}, {} end", name.get(), end.key)
                placeholder=move || own.get().and_then(usual)
                prop:value=text
                on:focus=select_all
                on:input=set
            />
        }
    };
    // A guess has its range already, and a list has none, so neither is asked for one.
    let takes_a_range = open.watch(move |document| {
        let is_fixed =
            own.read().as_ref().is_some_and(|own| !own.can_move) || variables::is_a_guess(document, &name.read());
        !is_fixed || document.get(&variables::range_path(&name.read())).is_some()
    });
    let shape = move || shapes.with(|all| all.iter().find(|shape| shape.name == *name.read()).cloned()).flatten();
    let range_or_shape = move || match takes_a_range.get() {
        true => untrack(|| view! { {end(LOW, |figures| figures.low)} {end(HIGH, |figures| figures.high)} }.into_any()),
        false => view! { <span class="shape">{move || shape().map(histogram)}</span> }.into_any(),
    };
    let is_formula = open.watch(move |document| document.number(&value_path()).is_none());
    let worked_out = move || own.get()?.worked_out.filter(|_| is_formula.get());
    let paths = move || [value_path(), end_path(LOW), end_path(HIGH)];
    let is_its_own = move |path: &str| paths().iter().any(|own| own == path) || path.starts_with(&(value_path() + "/"));
    // One that is still to be typed is no mistake, and the verdict says what is missing.
    let fault =
        move || state.outcome.fault.get().filter(|fault| is_its_own(&fault.path) && !value.read().text.is_empty());
    let readings = open.watch(move |document| paths().map(|path| document.reading(&path)));
    view! {
        <div class="line">
            <SettledInput label=Signal::derive(move || format!("Name of {}", name.get())) text=name on_settle=rename />
            <span class="formula">
                <input
                    aria-label=move || format!("Value of {}", name.get())
                    aria-invalid=move || value.read().fault.is_some().to_string()
                    spellcheck="false"
                    placeholder="10 to 50"
                    title=move || value.read().text.clone()
                    prop:value=move || value.read().text.clone()
                    on:focus=select_all
                    on:input=set_value
                />
                {move || worked_out().map(|figure| view! { <output>"= " {figure}</output> })}
            </span>
            {range_or_shape}
            <IconButton
                icon=Icon::Remove
                label=Signal::derive(move || format!("Remove {}", name.get()))
                on_click=move |_| {
                    let name = name.get_untracked();
                    open.edit(|document| guesses::remove_variable(document, &name));
                    browser::focus("#add-variable");
                }
            />
            <Show when=move || shows_labels.get()>{label_input(state, name)}</Show>
            {move || fault().map(|fault| view! { <small class="invalid">{fault.to_string()}</small> })}
            {move || readings.get().map(reading_view)}
        </div>
    }
    .into_any()
}
