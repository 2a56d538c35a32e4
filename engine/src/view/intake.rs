//! Text on its way to being a document, and what would come of it.

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::import::{self, Content, Grid, Hints, Imported, Ranges, Source};

/// The length of a text that is usually read within a frame or two.
const MOST_BYTES_IF_SMALL: usize = 16_000;

/// Text to read, with the answers given so far to what it left open.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Intake {
    pub content: Content,
    /// How the text was had from a file.
    pub file_notes: Vec<String>,
    pub hints: Object,
    /// The title for a table that has none.
    pub name: String,
}

/// What one way of reading a table would give.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub verdict: String,
    pub warning: Option<String>,
    pub reading: String,
}

impl Intake {
    pub fn is_small(&self) -> bool {
        self.content.text.len() <= MOST_BYTES_IF_SMALL
    }

    pub fn read(&self) -> Result<Imported> {
        let mut imported = import::import(&self.content, &Hints::read(&self.hints)?)?;
        let is_table = !matches!(imported.source, Source::Link | Source::Json | Source::Dmn);
        if is_table && imported.document.title().is_empty() {
            imported.document.set_title(&self.name);
        }
        imported.notes.extend(self.file_notes.clone());
        Ok(imported)
    }

    /// The raw sheet, and our best reading of it.
    pub fn survey(&self) -> Result<(Grid, Option<Ranges>)> {
        import::survey(&self.content, &Hints::read(&self.hints)?)
    }

    pub fn preview(&self, work: Work) -> Result<Preview> {
        work.go_on()?;
        let mut imported = self.read()?;
        imported.document.tidy();
        let reading = imported.notes.to_vec().into_iter().next().unwrap_or_default();
        Ok(match imported.document.solve(work, &mut Notes::default()).and_then(|solved| solved.conclusion()) {
            Ok(conclusion) => Preview {
                verdict: conclusion.warned().choice,
                warning: conclusion.warnings.first().map(|warning| warning.message.clone()),
                reading,
            },
            Err(error) => {
                let verdict = format!("No verdict yet. {} You can mend that in the next step.", error.message);
                Preview { verdict, warning: None, reading }
            }
        })
    }
}
