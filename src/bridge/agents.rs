//! What the person has allowed, who is connected, and what they have done. The first lasts as long as the tab.

use futures_channel::oneshot;
use leptos::prelude::*;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::stores::Access;

use crate::shell::Open;
use crate::storage::Autosave;

pub const LEVELS: [(&str, Access); 3] = [("Off", Access::Off), ("Read", Access::Read), ("Edit", Access::Edit)];
const MOST_CALLS: usize = 50;
const ACCESS: &str = "weighpoint-access";
const REVISION: &str = "weighpoint-revision";

#[derive(Clone, PartialEq)]
pub struct Logged {
    pub time: String,
    pub client: String,
    pub tool: String,
    pub is_error: bool,
}

#[derive(Clone, Copy)]
pub struct Agents {
    pub access: RwSignal<Access>,
    pub is_shown: RwSignal<bool>,
    pub clients: RwSignal<Vec<String>>,
    /// Latest first.
    pub calls: RwSignal<Vec<Logged>>,
    /// With a link to offer instead.
    pub pairing_problem: RwSignal<Option<(String, Option<String>)>>,
    /// The origin of a parent frame that waits for an answer.
    pub asking: RwSignal<Option<(String, oneshot::Sender<bool>)>>,
    /// The last rule set that an agent removed, until it is brought back.
    pub removed: RwSignal<Option<Document>>,
    pub open: StoredValue<Option<(Open, Autosave)>>,
    /// Counts every change of document and of screen, across reloads too, so that no stale one can match.
    revision: StoredValue<usize>,
}

fn recalled(key: &str) -> Option<usize> {
    window().session_storage().ok()??.get_item(key).ok()??.parse().ok()
}

/// Where storage is blocked, a reload starts afresh.
fn remember(key: &str, value: usize) {
    window()
        .session_storage()
        .into_iter()
        .flatten()
        .for_each(|storage| drop(storage.set_item(key, &value.to_string())));
}

/// Each tab, and each copy of one, counts from elsewhere, so that a revision read in one is stale in every other.
fn random_below(limit: f64) -> usize {
    (js_sys::Math::random() * limit) as usize
}

impl Agents {
    pub fn new() -> Self {
        Self {
            access: RwSignal::new(
                recalled(ACCESS).and_then(|level| LEVELS.get(level)).map_or(Access::Off, |level| level.1),
            ),
            is_shown: RwSignal::new(false),
            clients: RwSignal::default(),
            calls: RwSignal::default(),
            pairing_problem: RwSignal::new(None),
            asking: RwSignal::new(None),
            removed: RwSignal::new(None),
            open: StoredValue::new(None),
            revision: StoredValue::new(
                recalled(REVISION).map_or_else(|| random_below(1e9), |last| last + random_below(1e3)),
            ),
        }
    }

    pub fn allow(self, access: Access) {
        self.access.set(access);
        remember(ACCESS, access as usize);
    }

    pub fn revision(self) -> usize {
        self.revision.get_value()
    }

    pub fn note_change(self) {
        *self.revision.write_value() += 1;
        remember(REVISION, self.revision());
    }

    pub(super) fn set_connected(self, client: String, is_connected: bool) {
        let mut clients = self.clients.write();
        clients.retain(|known| *known != client);
        clients.extend(is_connected.then_some(client));
    }

    pub(super) fn log(self, client: &str, tool: &str, is_error: bool) {
        let time = crate::clock::now().chars().skip(11).take(8).collect();
        let mut calls = self.calls.write();
        calls.insert(0, Logged { time, client: client.into(), tool: tool.chars().take(40).collect(), is_error });
        calls.truncate(MOST_CALLS);
    }

    pub(super) async fn approve(self, origin: String) -> bool {
        let (sender, answer) = oneshot::channel();
        self.asking.set(Some((origin, sender)));
        self.is_shown.set(true);
        answer.await.unwrap_or(false)
    }
}
