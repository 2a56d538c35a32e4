//! `rules check` and `rules test`: a report on each file, and whether all are clean.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::words::{counted, quoted};
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::import;
use weighpoint::unstable::kinds::rules::Analysis;

use crate::documents::decision_files;
use crate::settings::Settings;
use crate::storage::storage_error;
use crate::{files, imports, terminal};

pub struct Review {
    /// In units of `limits::WORK`.
    budget: usize,
    /// What was looked at, and what is wrong.
    judge: fn(&Analysis) -> (String, Vec<String>),
}

pub const CHECK: Review = Review {
    budget: limits::WORK.most,
    judge: |analysis| {
        let findings = analysis.findings().map(|finding| match &finding.example {
            Some(example) => format!("{} Example: {}", finding.message, serde_json::Value::from(example.clone())),
            None => finding.message.clone(),
        });
        (analysis.size(), analysis.faults().cloned().chain(findings).collect())
    },
};

pub const TEST: Review = Review {
    budget: 0,
    judge: |analysis| (counted(analysis.tests.len(), "saved test", "saved tests"), analysis.failures()),
};

pub fn run(paths: Vec<PathBuf>, settings: &Settings, review: Review) -> Result<bool> {
    let mut is_clean = true;
    for path in if paths.is_empty() { vec![settings.rules_folder()] } else { paths } {
        let is_folder = path.is_dir() || path == settings.rules_folder();
        let listed = if is_folder { decision_files(&path) } else { Ok(vec![path.clone()]) };
        let listed = listed.map_err(|fault| storage_error("read the rules folder", &path, &fault))?;
        // A mistyped folder must not pass a team's CI.
        if listed.is_empty() {
            let message = format!("There are no rule sets in {}.", path.display());
            return Err(Error::missing(message, "Name a folder that has *.weighpoint.json or *.dmn files."));
        }
        let mut ids = BTreeSet::new();
        for file in listed {
            let (lines, is_sound) = review.file(&file, &mut ids).unwrap_or_else(|error| {
                let place = if error.path.is_empty() { String::new() } else { format!(" at {}", error.path) };
                (vec![format!("FAIL  {}{place}", file.display()), format!("      {error}")], false)
            });
            lines.iter().try_for_each(|line| terminal::print(&terminal::harmless(line)))?;
            is_clean &= is_sound;
        }
    }
    Ok(is_clean)
}

impl Review {
    fn file(&self, path: &Path, ids: &mut BTreeSet<String>) -> Result<(Vec<String>, bool)> {
        let (mut notes, mut lines, mut is_sound) = (Notes::default(), Vec::new(), true);
        let text = files::read_text(path)?;
        let mut documents = import::rule_sets(&text, &imports::beside(path, &text), &mut notes)?;
        // The last is the only one, or a DMN model, whose checks cover its tables.
        if let Some(document) = documents.pop() {
            let analysis = Analysis::of_model(document.model(), Work::FULL.with_budget(self.budget), &mut notes)?;
            let ((scope, mut wrongs), id) = ((self.judge)(&analysis), quoted(&analysis.set.id));
            let own = if documents.is_empty() { std::slice::from_ref(&document) } else { &documents };
            for taken in own.iter().map(Document::rule_set_id).filter(|id| !ids.insert(id.clone())) {
                wrongs.push(format!("Another file has the id {} too.", quoted(&taken)));
            }
            is_sound &= wrongs.is_empty();
            lines.push(format!(
                "{}  {}: {id}, {scope}",
                if wrongs.is_empty() { "ok  " } else { "FAIL" },
                path.display()
            ));
            let remarks = std::mem::take(&mut notes)
                .to_vec()
                .into_iter()
                .filter(|note| self.budget > 0 && !wrongs.contains(note));
            lines.extend(
                wrongs
                    .iter()
                    .cloned()
                    .chain(remarks.map(|note| format!("note: {note}")))
                    .map(|line| format!("      {line}")),
            );
        }
        Ok((lines, is_sound))
    }
}
