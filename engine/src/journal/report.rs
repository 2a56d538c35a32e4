//! What the journal as a whole shows: how each technology has fared, and how well confidence matched what happened.

use std::collections::BTreeMap;

use super::{Journal, Prediction, Validation};
use crate::base::number::{Computed, Number};
use crate::base::words::counted;

const BANDS: usize = 10;
/// With fewer, luck moves a hit rate by more than ten points.
const ENOUGH_TO_JUDGE: usize = 20;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TrackRecord {
    /// By name. Only decisions with an outcome count.
    pub technologies: Vec<Technology>,
    /// The mean squared gap between confidence and what happened.
    pub brier_score: Option<Number>,
    /// The bands of confidence that have predictions, lowest first.
    pub calibration: Vec<Band>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Technology {
    pub name: String,
    pub successful: usize,
    pub partial: usize,
    pub failed: usize,
    scores: usize,
    sum: Number,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Band {
    pub from: Number,
    pub to: Number,
    pub count: usize,
    pub came_true: usize,
    confidences: Number,
}

impl Technology {
    pub fn total(&self) -> usize {
        self.successful + self.partial + self.failed
    }

    pub fn average_accuracy(&self) -> Option<Number> {
        self.sum.over(self.scores.into()).ok()
    }

    pub fn confidence(&self) -> &'static str {
        match self.scores {
            10.. => "HIGH",
            3.. => "MEDIUM",
            _ => "LOW",
        }
    }

    fn add(&mut self, measured: &[&Prediction]) -> Computed<()> {
        *match measured.iter().filter_map(|prediction| prediction.validation).max() {
            Some(Validation::Failed) => &mut self.failed,
            Some(Validation::Success) => &mut self.successful,
            _ => &mut self.partial,
        } += 1;
        for score in measured.iter().filter_map(|prediction| prediction.score) {
            (self.sum, self.scores) = (self.sum.plus(score)?, self.scores + 1);
        }
        Ok(())
    }
}

impl Band {
    pub fn mean_confidence(&self) -> Number {
        self.confidences.over(self.count.into()).unwrap_or_default()
    }

    pub fn hit_rate(&self) -> Number {
        Number::from(self.came_true).over(self.count.into()).unwrap_or_default()
    }
}

impl Journal {
    pub fn report(&self) -> Computed<TrackRecord> {
        let mut technologies: BTreeMap<&str, Technology> = BTreeMap::new();
        for thread in self.threads.values() {
            let measured: Vec<&Prediction> = thread
                .predictions
                .iter()
                .map(|id| &self.predictions[id])
                .filter(|prediction| prediction.validation.is_some())
                .collect();
            for name in thread
                .decision
                .iter()
                .filter(|_| !measured.is_empty())
                .flat_map(|place| &self.decisions[*place].technologies)
            {
                technologies
                    .entry(name)
                    .or_insert_with(|| Technology { name: name.to_string(), ..Technology::default() })
                    .add(&measured)?;
            }
        }
        let tenth = |count: usize| Number::new(count as u32, 1);
        let mut bands: Vec<Band> =
            (0..BANDS).map(|at| Band { from: tenth(at), to: tenth(at + 1), ..Band::default() }).collect();
        let (mut squares, mut count) = (Number::ZERO, 0usize);
        for (confidence, validation) in
            self.predictions.values().filter_map(|prediction| prediction.confidence.zip(prediction.validation))
        {
            let came_true = usize::from(validation == Validation::Success);
            (squares, count) = (squares.plus(confidence.minus(came_true.into())?.squared()?)?, count + 1);
            let band = &mut bands[confidence.shifted(1)?.floor().to_count().unwrap_or(0).min(BANDS - 1)];
            (band.count, band.came_true, band.confidences) =
                (band.count + 1, band.came_true + came_true, band.confidences.plus(confidence)?);
        }
        bands.retain(|band| band.count > 0);
        Ok(TrackRecord {
            technologies: technologies.into_values().collect(),
            brier_score: squares.over(count.into()).ok(),
            calibration: bands,
        })
    }

    /// What the report had to leave out, because the record that it belongs to is not there.
    pub fn orphans(&self) -> Option<String> {
        let predictions = self.predictions.iter().filter(|(_, prediction)| prediction.line.is_none()).map(|(id, _)| id);
        let decisions = self.threads.iter().filter(|(_, thread)| thread.decision.is_none()).map(|(id, _)| id);
        let missing = crate::base::words::quoted_list(decisions.chain(predictions));
        (!missing.is_empty()).then(|| {
            format!("Some records refer to {missing}, which the journal does not have, and count for no technology.")
        })
    }

    /// Damage and repeats, each as a sentence or two.
    pub fn warnings(&self) -> Vec<String> {
        let lines = crate::base::words::and_list(self.damaged_lines.iter().map(usize::to_string));
        let ids = crate::base::words::and_list(self.repeated_ids.iter().map(|id| &**id));
        let damage = format!(
            "Skipped {} of the journal: {lines}. Mend or delete by hand.",
            counted(self.damaged_lines.len(), "damaged line", "damaged lines")
        );
        let repeats = format!("Several records share an id: {ids}. The last in the file counts in reports.");
        [(lines, damage), (ids, repeats)]
            .into_iter()
            .filter(|(listed, _)| !listed.is_empty())
            .map(|(_, warning)| warning)
            .collect()
    }
}

impl TrackRecord {
    /// How many predictions have both a confidence and an outcome.
    pub fn scored(&self) -> usize {
        self.calibration.iter().map(|band| band.count).sum()
    }

    /// What the calibration shows, and how far to trust that.
    pub fn in_words(&self) -> Computed<[String; 2]> {
        let Some(brier) = self.brier_score else {
            return Ok([
                "No prediction has both a confidence and an outcome yet.".into(),
                "Give predictions a confidence to see how well it holds.".into(),
            ]);
        };
        let (count, came_true) = (self.scored(), self.calibration.iter().map(|band| band.came_true).sum::<usize>());
        let expected = Number::sum(self.calibration.iter().map(|band| band.confidences))?.over(count.into())?;
        let finding = format!(
            "{came_true} of {} came true, at an average confidence of {}.",
            counted(count, "prediction", "predictions"),
            expected.percent(0)
        );
        let doubt = if count < ENOUGH_TO_JUDGE {
            format!(" There are too few outcomes to judge; it takes about {ENOUGH_TO_JUDGE}.")
        } else {
            String::new()
        };
        Ok([
            finding,
            format!(
                "The Brier score is {}, where 0 is perfect and always saying 50% gives 0.25.{doubt}",
                brier.fixed(3)
            ),
        ])
    }
}
