//! Keeps the open decision in step with its file, which an agent or an editor may change.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::json;
use weighpoint::unstable::base::error::Result;

use super::Open;
use crate::storage::{self, Autosave, SaveState, Slot, served};

/// The last change that came from the file, and so need not be saved.
#[derive(Clone, Default)]
pub struct Followed {
    /// Of the open document, just after it.
    pub revision: Option<u64>,
    pub id: Option<String>,
}

pub fn follow_file(open: Open, autosave: Autosave, library_changes: RwSignal<u32>) -> StoredValue<Followed> {
    let followed = StoredValue::new(Followed::default());
    // A failure shows at the next save, which is when it matters.
    let look =
        move |_: &u32, _: Option<&u32>, _| spawn_local(async move { drop(catch_up(open, autosave, followed).await) });
    Effect::watch(move || library_changes.get(), look, false);
    followed
}

/// With changes of its own it stays as it is, and its next save goes into a copy.
async fn catch_up(open: Open, autosave: Autosave, followed: StoredValue<Followed>) -> Result<()> {
    let Some(own) = autosave.slot().filter(Slot::is_a_file) else { return Ok(()) };
    let now: Option<Slot> = served::ask(json!({"follow": {"id": own.id, "revision": own.saves}})).await?;
    let Some(now) = now.filter(|now| (&now.id, now.saves) != (&own.id, own.saves)) else { return Ok(()) };
    let (mut document, slot) = storage::load(&now.id).await?;
    let is_at_rest = autosave.slot().as_ref() == Some(&own)
        && autosave.state.get_untracked() == SaveState::Saved
        && !open.has_a_draft.get_untracked();
    if is_at_rest {
        if slot.saves != own.saves {
            document.tidy();
            open.edit_as_agent("An agent or another program", document);
        }
        followed.set_value(Followed { revision: Some(untrack(|| open.revision())), id: Some(slot.id.clone()) });
        autosave.adopt(slot);
    }
    Ok(())
}
