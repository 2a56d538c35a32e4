//! What every kind of decision shares: the home screen, the workspace and the one edit path.

mod background;
mod banners;
mod header;
mod history;
mod home;
mod intake;
mod json_view;
mod navigation;
mod notice;
mod open;
mod outcome;
mod recent;
mod share;
pub mod table_sheet;
mod verdict_bar;
mod workspace;

use leptos::prelude::*;

pub use navigation::{Navigation, Origin, Screen};
pub use notice::Notices;
pub use open::Open;
pub use outcome::Outcome;
pub use workspace::Panes;

use crate::bridge::{self, AgentsPanel};
use crate::journal::JournalView;

#[component]
pub fn App() -> impl IntoView {
    let notices = Notices::new();
    let navigation = Navigation::start(notices);
    bridge::start(navigation);
    intake::listen_for_pastes_and_drops(navigation);
    view! {
        {move || match navigation.screen() {
            Screen::Starting => ().into_any(),
            Screen::Home(unread) => view! { <home::Home navigation unread /> }.into_any(),
            Screen::Journal => {
                let on_open = Callback::new(move |document| navigation.preview(document, Origin::Journal));
                view! { <header::SiteHeader agents=navigation.agents /><JournalView book=navigation.book on_open /> }.into_any()
            }
            Screen::Workspace(opening) => view! { <workspace::Workspace navigation opening /> }.into_any(),
        }}
        <AgentsPanel page=navigation />
        <notice::NoticeBar notices />
    }
}
