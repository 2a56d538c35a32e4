//! The whole library and the journal, to and from one file. Restoring only ever adds.

use leptos::task::spawn_local;
use serde_json::value::RawValue;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::words::counted;
use weighpoint::unstable::document::backup::{Backup, Kept};

use super::navigation::{Navigation, Screen};
use crate::storage::{self, Saved};
use crate::{browser, clock};

async fn everything() -> Result<Vec<Saved>> {
    storage::load_all(storage::listing(false).await?.entries).await
}

pub fn back_up(navigation: Navigation) {
    let made = async move {
        let kept = |Saved { entry, text }| {
            Ok(Kept {
                saved_at: entry.saved_at,
                summary: entry.summary,
                name: entry.slot.name,
                document: RawValue::from_string(text).map_err(Error::internal)?,
            })
        };
        let documents = everything().await?.into_iter().map(kept).collect::<Result<_>>()?;
        Backup::new(documents, navigation.book.current_text().await?).to_json()
    };
    spawn_local(async move {
        let name = format!("weighpoint-backup-{}.json", clock::now().split('T').next().unwrap_or_default());
        match made.await {
            Ok(text) => browser::download(&name, "application/json", text),
            Err(error) => navigation.notices.say(format!("Nothing was backed up. {error}")),
        }
    });
}

pub fn restore(file: Vec<u8>, navigation: Navigation) {
    let restored = async move {
        let backup = Backup::parse(&String::from_utf8_lossy(&file))?;
        let (mut known, mut added) = (everything().await?, 0);
        let names: Vec<_> = known.iter().map(|saved| saved.entry.slot.name.clone()).collect();
        for Kept { saved_at, summary, name, document } in &backup.documents {
            let mut saved = Saved::of_text(document.get(), summary.clone(), *saved_at);
            saved.entry.slot.name = name.clone().filter(|_| !names.contains(name));
            // Each one here answers for one in the file, since a library may hold twins.
            match known.iter().position(|other| other.text == saved.text) {
                Some(twin) => drop(known.swap_remove(twin)),
                None => added += storage::keep(saved).await.map(|()| 1)?,
            }
        }
        let journal = if backup.journal.is_empty() {
            String::new()
        } else {
            format!(" Journal: {}", navigation.book.merge(backup.journal.as_bytes()).await?)
        };
        let had = Some(backup.documents.len() - added)
            .filter(|had| *had > 0)
            .map(|had| format!("; {} here already", counted(had, "was", "were")));
        Ok::<_, Error>(format!(
            "Restored {}{}.{journal}",
            counted(added, "decision", "decisions"),
            had.unwrap_or_default()
        ))
    };
    spawn_local(async move {
        let outcome = restored.await.unwrap_or_else(|error| format!("The back-up was not restored in full. {error}"));
        if navigation.is_home() {
            navigation.show(Screen::Home(None));
        }
        navigation.notices.say(outcome);
    });
}
