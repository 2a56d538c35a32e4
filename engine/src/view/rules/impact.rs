//! What the edits since an earlier version would do to a table of cases.

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::typed::DecimalMark;
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::expression::Moment;
use crate::import;
use crate::kinds::rules::cases::Reading;
use crate::kinds::rules::impact::{Changed, Impact};
use crate::kinds::rules::{Analysis, Decider, Rules};
use crate::present::solved::Solved;
use crate::view::question::Question;

const MOST_LISTED: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskImpact {
    /// The earlier version's document.
    pub old: String,
    /// Rows of cells, under one of headings.
    pub cases: String,
    pub mark: DecimalMark,
    pub now: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Effects {
    pub sentences: Vec<String>,
    /// The first of the cases that change.
    pub listed: Vec<Changed>,
    pub count: usize,
    pub has_failed: bool,
}

impl Question for AskImpact {
    type Answer = Effects;

    fn answer(&self, solved: &Solved, _: &Document, work: Work) -> Result<Effects> {
        let Some(analysis) = solved.as_kind::<Analysis>() else { return Ok(Effects::default()) };
        let effects = self.effects(&analysis.set, work);
        work.go_on()?;
        Ok(effects.unwrap_or_else(|error| Effects {
            sentences: vec![error.to_string()],
            has_failed: true,
            ..Effects::default()
        }))
    }
}

impl AskImpact {
    fn effects(&self, new: &Rules, work: Work) -> Result<Effects> {
        let old = Some(Document::parse(&self.old)?).filter(|old| old.kind() == Kind::Rules);
        let old =
            old.ok_or_else(|| Error::invalid("The earlier version is not a rule set.", "Choose another file."))?;
        let old = Rules::read(old.model(), &mut Notes::default()).map_err(|mut error| {
            error.message.insert_str(0, "The earlier version has a fault. ");
            error
        })?;
        let (skipped, separator) = import::separator(&self.cases);
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(&self.cases.as_bytes()[skipped..]);
        let rows = reader.records().flatten().map(|row| row.iter().map(String::from).collect::<Vec<_>>());
        let rows: Vec<Vec<String>> = rows.filter(|row| row.iter().any(|cell| !cell.trim().is_empty())).collect();
        let (headings, rows) = rows.split_first().filter(|(_, rows)| !rows.is_empty()).ok_or_else(|| {
            Error::missing("There are no cases yet.", "Give a row of input names, then a row for each case.")
        })?;
        let reading =
            Reading { headings, mark: self.mark, is_mark_known: true, profile: None, now: Moment::read(&self.now) };
        let (mut impact, mut listed) = (Impact::new([&old, new].map(Decider::of), reading)?, Vec::new());
        for (done, cells) in rows.iter().enumerate() {
            work.reach(done, rows.len())?;
            let hint = || "Compare fewer cases here, or all of them with weighpoint rules compare.".into();
            limits::WORK
                .check(impact.spent + done * (old.size() + new.size()) / 8, "")
                .map_err(|error| Error { hint: hint(), ..error })?;
            listed.extend(impact.add(cells)?.filter(|_| impact.changed <= MOST_LISTED));
        }
        let warnings = impact.versions[1].warnings.iter().cloned();
        Ok(Effects {
            sentences: impact.sentences().into_iter().chain(warnings).collect(),
            listed,
            count: impact.changed,
            has_failed: false,
        })
    }
}
