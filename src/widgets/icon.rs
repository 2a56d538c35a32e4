use leptos::prelude::*;
use web_sys::MouseEvent;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Undo,
    Redo,
    Download,
    Close,
    Up,
    Down,
    Left,
    Right,
    Remove,
    Settings,
    Copy,
    Paste,
    Plus,
    Minus,
    Square,
    Circle,
    Cohort,
    End,
    Pencil,
}

impl Icon {
    pub fn view(self) -> AnyView {
        view! { <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=self.path() /></svg> }.into_any()
    }

    /// Strokes on a square of 20.
    fn path(self) -> &'static str {
        match self {
            Self::Undo => "M7 4 3 8l4 4M3 8h9.5a4 4 0 0 1 0 8H9",
            Self::Redo => "m13 4 4 4-4 4m4-4H7.5a4 4 0 0 0 0 8H11",
            Self::Download => "M10 3v10M6 9l4 4 4-4M4 17h12",
            Self::Close => "m5 5 10 10m0-10L5 15",
            Self::Up => "M10 16V4M5 9l5-5 5 5",
            Self::Down => "M10 4v12m-5-5 5 5 5-5",
            Self::Left => "M16 10H4m5-5-5 5 5 5",
            Self::Right => "M4 10h12m-5-5 5 5-5 5",
            Self::Remove => "M4 6h12M8 6V3.5h4V6M5.5 6l1 11h7l1-11",
            Self::Copy => "M7 7h10v10H7zM13 4V3H3v10h1",
            Self::Paste => "M7 4H4v13h12V4h-3M7 2.5h6V6H7z",
            Self::Plus => "M10 4v12M4 10h12",
            Self::Minus => "M4 10h12",
            Self::Square => "M4.5 4.5h11v11h-11z",
            Self::Circle => "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0",
            Self::Cohort => "M3 10a7 7 0 1 0 14 0 7 7 0 1 0-14 0M7 12.5v-5l3 3 3-3v5",
            Self::End => "m5 10 10-5v10z",
            Self::Pencil => "m4 16 1-4 8-8 3 3-8 8zM11.5 5.5l3 3",
            Self::Settings => "M3 6h14M3 14h14M7 3.5v5M13 11.5v5",
        }
    }
}

/// Takes its handler as a property: Leptos drops one given as `on:click` when it rebuilds the view around it.
#[component]
pub fn IconButton(
    #[prop(into)] icon: Signal<Icon>,
    #[prop(into)] label: Signal<String>,
    #[prop(optional, into)] disabled: Signal<bool>,
    /// Whether a double click presses it twice; see `public/presses.js`.
    #[prop(optional)]
    repeats: bool,
    on_click: impl Fn(MouseEvent) + 'static,
) -> impl IntoView {
    button(icon, label, disabled, if repeats { "icon repeats" } else { "icon" }, Box::new(on_click))
}

fn button(
    icon: Signal<Icon>,
    label: Signal<String>,
    disabled: Signal<bool>,
    class: &'static str,
    on_click: Box<dyn Fn(MouseEvent)>,
) -> AnyView {
    view! {
        <button class=class aria-label=label title=label disabled=disabled on:click=on_click>
            {move || icon.get().view()}
        </button>
    }
    .into_any()
}
