//! The guide's step that rates every option on one thing, in words or with the real figure.

use leptos::prelude::*;
use weighpoint::unstable::templates::guide::{NOT_SURE, Point, WORDS};

use super::Guiding;
use super::lists::on_enter_go_to;

#[derive(Clone, Copy)]
struct Rating {
    guiding: Guiding,
    at: usize,
    point: Memo<Point>,
}

impl Rating {
    fn change(self, change: impl FnOnce(&mut Point)) {
        self.guiding.change(|guide| change(&mut guide.points[self.at]));
    }

    fn in_words(self, option: usize, name: String) -> AnyView {
        let word = move |word: &'static str| {
            view! {
                <label class="pick">
                    <input
                        type="radio"
                        name=format!("option-{option}")
                        prop:checked=move || self.point.read().answer(option) == word
                        on:change=move |_| self.change(|point| point.set_answer(option, word))
                    />
                    {if word == NOT_SURE { "Not sure" } else { word }}
                </label>
            }
        };
        view! { <fieldset class="words"><legend>{name}</legend>{WORDS.map(word)}{word(NOT_SURE)}</fieldset> }.into_any()
    }

    /// `place` is among the fields on the screen.
    fn in_figures(self, option: usize, name: String, place: usize) -> AnyView {
        let remark = self.guiding.watch_with_matrix(move |guide, matrix| guide.remark(self.at, option, matrix));
        let unit = Some(self.point.read_untracked().unit.clone()).filter(|unit| !unit.is_empty());
        view! {
            <label class="field">
                <span>{name} {unit.map(|unit| format!(" ({unit})"))}</span>
                <input
                    id=format!("figure-{place}")
                    inputmode="decimal"
                    enterkeyhint="next"
                    autocomplete="off"
                    aria-invalid=move || (self.guiding.has_tried() && remark.read().is_err()).to_string()
                    prop:value=move || self.point.read().answer(option).to_owned()
                    on:input=move |event| self.change(|point| point.set_answer(option, &event_target_value(&event)))
                    on:keydown=on_enter_go_to(format!("#figure-{}", place + 1))
                />
                {move || remark.get().ok().flatten().map(|remark| view! { <small>{remark}</small> })}
            </label>
        }
        .into_any()
    }

    fn which_way(self) -> impl IntoView {
        let way = move |(is_less_better, words): (bool, &'static str)| {
            view! {
                <label class="pick">
                    <input
                        type="radio"
                        name="way"
                        prop:checked=move || self.point.read().is_less_better == Some(is_less_better)
                        on:change=move |_| self.change(|point| point.is_less_better = Some(is_less_better))
                    />
                    {words}
                </label>
            }
        };
        view! {
            <div class="picks" role="radiogroup" aria-label="Which is better">
                {[(false, "More is better"), (true, "Less is better")].map(way)}
            </div>
            <p class="quiet">"Not sure? Give a range, such as 10 to 15."</p>
        }
    }
}

pub fn view(guiding: Guiding, at: usize) -> AnyView {
    let point = guiding.watch(move |guide| guide.points.get(at).cloned().unwrap_or_default());
    let rating = Rating { guiding, at, point };
    let is_by_figure = Memo::new(move |_| point.read().is_by_figure);
    let options = guiding.watch(|guide| {
        guide.named().into_iter().map(|option| (option, guide.options[option].clone())).collect::<Vec<_>>()
    });
    let fields = move || {
        let field = |(place, (option, name))| match is_by_figure.get() {
            true => untrack(|| rating.in_figures(option, name, place)),
            false => rating.in_words(option, name),
        };
        options.get().into_iter().enumerate().map(field).collect_view()
    };
    view! {
        <h1 tabindex="-1">{point.read_untracked().name.clone()}</h1>
        <p class="quiet">{move || point.read().advice().to_owned()}</p>
        {fields}
        {move || is_by_figure.get().then(|| rating.which_way())}
        <p>
            <button type="button" class="link" on:click=move |_| rating.change(|point| point.is_by_figure ^= true)>
                {move || if is_by_figure.get() { "Rate it in words" } else { "Give the real figures" }}
            </button>
        </p>
    }
    .into_any()
}
