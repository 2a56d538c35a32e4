//! A matrix document's warnings, and what the document keeps of them beside its model.
//!
//! `sheet` holds what an imported table said: `{"winners": [name], "doubts": [{"message", "hint"}]}`.
//! `settled` holds the warnings that the person chose to live with: `{type: [criterion, option or key]}`.

use serde_json::{Value, json};

use super::{SCALING, TABLE, criterion_path, directions};
use crate::base::notes::Notes;
use crate::base::words::and_list;
use crate::base::work::Work;
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::kinds::matrix::methods::DEFAULT;
use crate::kinds::matrix::warnings::{self, Cure, Doubt, Ranked, Warning};
use crate::kinds::matrix::{Analysis, Direction, Matrix, Normalization, edit};

pub(crate) const SHEET: &str = "sheet";
pub(crate) const SETTLED: &str = "settled";
const WINNERS: [&str; 2] = [SHEET, "winners"];
const DOUBTS: [&str; 2] = [SHEET, "doubts"];
const MIXES: [&str; 2] = [SETTLED, "mixed_scales"];
const STRETCHES: [&str; 2] = [SETTLED, "stretched_difference"];
const REVERSALS: [&str; 2] = [SETTLED, "rank_reversal"];
const KEYS: [&str; 2] = [SETTLED, "unknown_key"];

/// The list in which a settled warning is kept, and its entry there. The other types leave no cause once settled.
fn record_of(doubt: &Doubt) -> Option<([&'static str; 2], &str)> {
    match doubt {
        Doubt::MixedScales { criterion } => Some((MIXES, criterion)),
        Doubt::StretchedDifference { criterion } => Some((STRETCHES, criterion)),
        Doubt::RankReversal { option } => Some((REVERSALS, option)),
        // By the key alone, since its path changes when a criterion moves.
        Doubt::UnknownKey { path } => Some((KEYS, path.rsplit('/').next()?)),
        _ => None,
    }
}

impl Document {
    /// Keeps the options that an imported sheet's own totals or ranks put first.
    /// While the model puts another first, that is a `totals_disagree` warning.
    pub fn set_sheet_winners<'a>(&mut self, winners: impl IntoIterator<Item = &'a str>) {
        self.set_list(WINNERS, winners.into_iter().map(Value::from).collect());
    }

    /// Keeps a doubt about how a sheet was read, which is a `doubtful_reading` warning until it is settled.
    pub fn add_reading_doubt(&mut self, message: &str, hint: &str) {
        self.add_to_list(DOUBTS, json!({"message": message, "hint": hint}));
    }

    /// The warnings that are not settled, gravest first. A model with no result has only the doubts about its reading.
    /// This solves the model: a `Solution` has the same warnings already.
    pub fn warnings(&self) -> Vec<Warning> {
        if self.kind() != Kind::Matrix {
            return self.reading_doubts();
        }
        let mut tidied = self.clone();
        tidied.tidy();
        let tidied = tidied.counted();
        match edit::read(&tidied, &mut Notes::default()).and_then(|matrix| Analysis::of_places(matrix, Work::FULL)) {
            Ok(analysis) => tidied.warnings_about(&analysis, Work::FULL),
            Err(_) => self.reading_doubts(),
        }
    }

    /// The same, for the result of this document's model or of its group.
    pub fn warnings_about(&self, result: &dyn Ranked, work: Work) -> Vec<Warning> {
        let mut found = self.reading_doubts();
        found.extend(self.disagreement_with_sheet(result, work));
        found.extend(warnings::unknown_keys(self.model(), &[]));
        found.extend(warnings::of_result(result, work));
        let is_settled = |(list, entry): (_, &str)| self.list(list).iter().any(|settled| settled == entry);
        found.retain(|warning| !record_of(&warning.doubt).is_some_and(is_settled));
        found
    }

    pub fn reading_doubts(&self) -> Vec<Warning> {
        let warning = |doubt: &Value| {
            let (message, hint) =
                (doubt["message"].as_str()?.into(), doubt["hint"].as_str().unwrap_or_default().into());
            Some(Warning { doubt: Doubt::DoubtfulReading, message, hint, cure: None })
        };
        self.list(DOUBTS).iter().filter_map(warning).collect()
    }

    fn disagreement_with_sheet(&self, result: &dyn Ranked, work: Work) -> Option<Warning> {
        let theirs: Vec<&str> = self.list(WINNERS).iter().filter_map(Value::as_str).collect();
        let ours = result.winners();
        if theirs.is_empty() || ours.iter().all(|winner| theirs.contains(winner)) {
            return None;
        }
        let summed = result.winners_if(work, &added_up_as_typed);
        let sum_agrees = summed.is_some_and(|winners| winners.iter().all(|winner| theirs.contains(&winner.as_str())));
        let hint = if sum_agrees {
            "The sheet adds up the scores as typed, with higher as better throughout. Check which is meant."
        } else {
            "Check the weights, scores and directions against the sheet, and the sheet's own formulas."
        };
        Some(Warning {
            doubt: Doubt::TotalsDisagree,
            message: format!(
                "The sheet's own totals or ranks put {} first, but this model puts {} first.",
                and_list(theirs),
                and_list(ours)
            ),
            hint: hint.into(),
            cure: sum_agrees.then_some(Cure::AddUpAsTyped),
        })
    }

    /// Keeps the model as it is, and remembers that the person has seen this warning.
    pub fn settle(&mut self, warning: &Warning) {
        match &warning.doubt {
            Doubt::DoubtfulDirection { criterion } => {
                self.direct(criterion, Direction::Benefit);
                // A cure that was just declined is not offered again under another warning.
                let is_repeat = |it: &Warning| matches!(it.doubt, Doubt::MixedScales { .. }) && it.cure == warning.cure;
                self.warnings().into_iter().filter(is_repeat).for_each(|repeat| self.settle(&repeat));
            }
            Doubt::TotalsDisagree => self.set_list(WINNERS, Vec::new()),
            Doubt::DoubtfulReading => {
                let others = self.list(DOUBTS).iter().filter(|doubt| doubt["message"] != warning.message);
                self.set_list(DOUBTS, others.cloned().collect());
            }
            doubt => record_of(doubt).into_iter().for_each(|(list, entry)| self.add_to_list(list, entry.into())),
        }
    }

    pub fn cure(&mut self, cure: &Cure) {
        match cure {
            Cure::LowerIsBetter { criterion } => self.direct(criterion, Direction::Cost),
            Cure::Rescale => self.set_text(SCALING, Normalization::MinMax.name()),
            Cure::RatioScaling => self.set_text(SCALING, Normalization::Ratio.name()),
            Cure::NoWeight { criterion } => {
                let Some(index) = self.position_of(Axis::Columns, criterion) else { return };
                let path = criterion_path(index, "weight");
                self.set_typed(&path, "0", if self.typed_number(&path).ends_with('%') { "0%" } else { "0" });
            }
            Cure::RemoveOption { option } => {
                let Some(index) = self.position_of(Axis::Rows, option) else { return };
                TABLE.remove(self, Axis::Rows, index);
            }
            Cure::RenameKey { parent, from, to } => {
                self.rename_key(parent, from, Some(to));
                self.tidy();
                directions::fit_scaling(self);
            }
            Cure::AddUpAsTyped => {
                for index in 0..TABLE.count(self, Axis::Columns) {
                    self.set_text(&criterion_path(index, "direction"), Direction::Benefit.name());
                }
                self.set("/method", None);
                self.set_text(SCALING, Normalization::None.name());
                // Warning of the sum that was just asked for would lead back to where this began.
                for warning in self.warnings().iter().filter(|it| matches!(it.doubt, Doubt::MixedScales { .. })) {
                    self.settle(warning);
                }
            }
        }
    }

    /// Follows the renaming or removal of an option or a criterion.
    pub(crate) fn rename_in_warnings(&mut self, axis: Axis, old: &str, new: Option<&str>) {
        for &list in if axis == Axis::Rows { &[WINNERS, REVERSALS][..] } else { &[MIXES, STRETCHES] } {
            if self.list(list).iter().any(|name| name == old) {
                let renamed = |name: &Value| if name == old { new.map(Value::from) } else { Some(name.clone()) };
                self.set_list(list, self.list(list).iter().filter_map(renamed).collect());
            }
        }
    }

    fn direct(&mut self, criterion: &str, direction: Direction) {
        let Some(index) = self.position_of(Axis::Columns, criterion) else { return };
        self.set_text(&criterion_path(index, "direction"), direction.name());
        directions::fit_scaling(self);
    }

    fn position_of(&self, axis: Axis, name: &str) -> Option<usize> {
        TABLE.names(self, axis).iter().position(|other| other == name)
    }

    fn list(&self, [key, list]: [&str; 2]) -> &[Value] {
        self.root[key][list].as_array().map_or(&[], Vec::as_slice)
    }

    fn set_list(&mut self, keys: [&str; 2], items: Vec<Value>) {
        let items = Some(items).filter(|items| !items.is_empty());
        crate::document::edit::set_within(&mut self.root, &keys.map(String::from), items.map(Value::from));
    }

    fn add_to_list(&mut self, keys: [&str; 2], item: Value) {
        if !self.list(keys).contains(&item) {
            self.set_list(keys, self.list(keys).iter().cloned().chain([item]).collect());
        }
    }
}

fn added_up_as_typed(matrix: &Matrix) -> Matrix {
    let mut summed = Matrix { method: DEFAULT, normalization: Normalization::None, ..matrix.clone() };
    summed.criteria.iter_mut().for_each(|criterion| criterion.direction = Direction::Benefit);
    summed
}
