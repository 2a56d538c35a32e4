//! What every kind of decision shares: the home screen, the workspace and the one edit path.

mod arriving;
mod asking;
mod background;
mod backup;
mod banners;
mod bin;
mod export;
mod file_banner;
mod fix_scales;
mod following;
mod header;
mod history;
mod home;
mod input;
mod intake;
mod json_view;
mod keeping;
mod library;
mod linked_file;
mod navigation;
mod notice;
mod open;
mod outcome;
mod pace;
mod panes;
mod pointing;
pub mod results;
mod saving;
mod share;
pub mod table_sheet;
mod verdict_bar;
mod view_bar;
pub mod views;
mod warnings;
mod workbench;
mod workspace;

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

pub use asking::Asked;
pub use fix_scales::ScaleFixing;
pub use header::Brand;
pub use intake::document_in;
pub use keeping::SaveStatus;
pub use navigation::{Navigation, Origin, Screen, fragment};
pub use notice::Notices;
pub use open::Open;
pub use outcome::Outcome;
pub use panes::Panes;
pub use share::Share;
pub use verdict_bar::VerdictBar;

use crate::bridge::{self, AgentsPanel};
use crate::journal::JournalView;
use crate::lazy::{self, Part};

#[wasm_split(journal, fallible)]
fn journal() -> Part<fn(Navigation) -> AnyView> {
    Ok(|navigation| {
        let on_open = Callback::new(move |document| navigation.preview(document, Origin::Journal));
        view! { <header::SiteHeader agents=navigation.agents /><JournalView book=navigation.book on_open /> }.into_any()
    })
}

#[component]
pub fn App() -> impl IntoView {
    let notices = Notices::new();
    let navigation = Navigation::start(notices);
    bridge::start(navigation);
    intake::listen_for_pastes_and_drops(navigation);
    view! {
        {move || match navigation.take_screen() {
            Screen::Starting => ().into_any(),
            Screen::Home(unread) => view! { <home::Home navigation unread /> }.into_any(),
            Screen::Journal => lazy::view(journal(), move |show| show(navigation)),
            Screen::Workspace(opening) => arriving::view(navigation, opening),
        }}
        <AgentsPanel page=navigation />
        <notice::NoticeBar notices />
    }
}
