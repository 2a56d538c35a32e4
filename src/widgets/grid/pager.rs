//! On a phone, a grid that would be cut off shows one row or column at a time.

use leptos::ev;
use leptos::prelude::*;
use weighpoint::unstable::document::table::Axis;

use super::At;
use crate::widgets::{Icon, IconButton};

const WIDEST_PHONE: f64 = 599.0;
/// The names and two more.
const COLUMNS_THAT_FIT: usize = 3;

#[derive(Clone, Copy)]
pub struct Pager {
    pub axis: Axis,
    fixed: usize,
    size: Memo<At>,
    is_needed: Memo<bool>,
    shows_all: RwSignal<bool>,
    wanted: RwSignal<usize>,
    /// The place in the grid of the one on show. None while all are.
    pub page: Memo<Option<usize>>,
}

fn is_a_phone() -> bool {
    window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width <= WIDEST_PHONE)
}

impl Pager {
    pub fn new(axis: Axis, fixed: At, size: Memo<At>) -> Self {
        let (is_narrow, fixed) = (RwSignal::new(is_a_phone()), fixed[axis as usize]);
        let listener = window_event_listener(ev::resize, move |_| is_narrow.set(is_a_phone()));
        on_cleanup(move || listener.remove());
        let count = move || size.get()[axis as usize];
        let is_needed = Memo::new(move |_| is_narrow.get() && size.get()[1] > COLUMNS_THAT_FIT && count() > fixed);
        let (shows_all, wanted) = (RwSignal::new(false), RwSignal::new(fixed));
        let page = Memo::new(move |_| (is_needed.get() && !shows_all.get()).then(|| wanted.get().min(count() - 1)));
        Self { axis, fixed, size, is_needed, shows_all, wanted, page }
    }

    pub fn turn_to(self, at: At) {
        if at[self.axis as usize] >= self.fixed {
            self.wanted.set(at[self.axis as usize]);
        }
    }

    /// `on_turn` is called when another comes on show.
    pub fn view(self, noun: &'static str, on_turn: impl Fn() + Copy + Send + Sync + 'static) -> impl IntoView {
        let noun = if noun.is_empty() { "Column" } else { noun };
        let count = move || self.size.get()[self.axis as usize];
        let turner = move |icon, way: &str, step: isize| {
            let next =
                move || self.page.get()?.checked_add_signed(step).filter(|at| (self.fixed..count()).contains(at));
            let on_click = move |_| {
                untrack(next).into_iter().for_each(|next| self.wanted.set(next));
                on_turn();
            };
            let (label, disabled) =
                (format!("{way} {}", noun.to_lowercase()), Signal::derive(move || next().is_none()));
            view! { <IconButton icon label disabled repeats=true on_click /> }
        };
        let place = move || Some(format!("{noun} {} of {}", self.page.get()? + 1 - self.fixed, count() - self.fixed));
        view! {
            <Show when=move || self.is_needed.get()>
                <div class="pager">
                    <Show when=move || !self.shows_all.get()>
                        {turner(Icon::Left, "Previous", -1)}
                        <span role="status">{place}</span>
                        {turner(Icon::Right, "Next", 1)}
                    </Show>
                    <button class="link" on:click=move |_| *self.shows_all.write() ^= true>
                        {move || if self.shows_all.get() { "One at a time" } else { "Show all" }}
                    </button>
                </div>
            </Show>
        }
    }
}
