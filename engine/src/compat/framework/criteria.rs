//! The analyses that go by criteria, as a matrix whose scores are added up as given.

use super::assess::Resolved;
use super::{AnalysisType, Assessment};
use crate::base::error::{ErrorKind, Result};
use crate::base::number::{Number, Tolerance};
use crate::base::words::and_list;
use crate::base::work::Work;
use crate::kinds::matrix::{Analysis, Criterion, Direction, Model, Normalization, Requirement, methods};

const MOST_INSIGHTS: usize = 3;

impl Resolved<'_> {
    /// "kiosk on cost" for each evaluation that is still to come.
    pub fn unevaluated(&self) -> impl Iterator<Item = String> {
        let cells = (0..self.options.len())
            .flat_map(|option| (0..self.criteria.len()).map(move |criterion| (option, criterion)));
        let missing = cells.filter(|cell| !self.evaluations.contains_key(cell));
        missing.map(|(option, criterion)| format!("{} on {}", self.options[option].id, self.criteria[criterion].id))
    }

    pub fn assess_criteria(&self, found: &mut Assessment) -> Result<()> {
        if self.criteria.is_empty() || self.evaluations.is_empty() {
            return Ok(());
        }
        let is_complete = |option: &usize| {
            (0..self.criteria.len()).all(|criterion| self.evaluations.contains_key(&(*option, criterion)))
        };
        let complete: Vec<usize> = (0..self.options.len()).filter(is_complete).collect();
        if complete.len() < self.options.len() {
            found.warnings.add(format!(
                "An option is left out until it is evaluated on every criterion. Missing: {}.",
                and_list(self.unevaluated())
            ));
        }
        let total = Number::sum(self.criteria.iter().map(|criterion| criterion.weight))?;
        let is_satisficing = self.decision.analysis == AnalysisType::Satisficing;
        if !is_satisficing && total.is_zero() {
            found.warnings.add("The weights add to 0, so every score is 0.");
            found.figures.push(("multiCriteriaScores", self.figures(&complete, std::iter::repeat(Number::ZERO))));
            return Ok(());
        }
        if !is_satisficing && !Tolerance::UNIT.equal(total, Number::ONE) {
            found.warnings.add(format!("The weights add to {total}, not 1, so they were rescaled."));
        }

        let analysis =
            match (!complete.is_empty()).then(|| Analysis::of(self.matrix(&complete, total), Work::FULL)).transpose() {
                Err(error) if error.kind == ErrorKind::NoEligibleOption => {
                    found.warnings.add(error.message);
                    None
                }
                other => other?,
            };
        let ranked: Vec<usize> =
            analysis.iter().flat_map(|analysis| &analysis.positions).map(|&position| complete[position]).collect();
        if is_satisficing {
            found.satisficing = Some(ranked.iter().map(|&option| self.options[option].id.clone()).collect());
        } else {
            found.figures.push((
                "multiCriteriaScores",
                self.figures(&ranked, analysis.iter().flat_map(|analysis| analysis.scores.iter().copied())),
            ));
        }
        let Some(analysis) = analysis else { return Ok(()) };
        let utility = "Scores are added by weight. They carry no chance, so riskTolerance changes nothing.";
        let leaders: Vec<usize> = analysis.leaders().map(|leader| ranked[leader]).collect();
        found.recommendation = self.recommend(&leaders, utility.into(), analysis.verdict()?.to_string());
        found.insights.extend(
            analysis.switches().iter().take(MOST_INSIGHTS).map(|switch| format!("{}.", analysis.describe(switch))),
        );
        Ok(())
    }

    fn matrix(&self, options: &[usize], total_weight: Number) -> Model {
        let is_satisficing = self.decision.analysis == AnalysisType::Satisficing;
        let criterion = |(index, given): (usize, &&super::Criterion)| Criterion {
            name: self.criterion_names[index].clone(),
            path: format!("/criteria/{index}"),
            // Thresholds need no weights, but the options that pass are still ranked.
            weight: if total_weight.is_zero() { Number::ONE } else { given.weight },
            direction: Direction::Benefit,
            is_direction_given: true,
            require: Requirement { min: given.threshold.filter(|_| is_satisficing), max: None },
            values: options.iter().map(|&option| self.evaluations[&(option, index)].score).collect(),
            ..Criterion::default()
        };
        Model {
            options: options.iter().map(|&option| self.names[option].clone()).collect(),
            criteria: self.criteria.iter().enumerate().map(criterion).collect(),
            method: methods::DEFAULT,
            normalization: Normalization::None,
            parameters: Default::default(),
            categories: Vec::new(),
            computed: Vec::new(),
            named_price: None,
            weights_are_percentages: false,
        }
    }
}
