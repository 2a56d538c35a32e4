//! Which stage comes next, and what it still lacks.

use super::assess::Resolved;
use super::{AnalysisType, Stage};
use crate::base::keyword::Keyword;
use crate::base::words::{and_list, quoted_list};

impl Resolved<'_> {
    /// At the last stage there is no next one, and what is missing is for that stage itself.
    pub fn progress(&self) -> (Option<&'static str>, Vec<String>) {
        let (stage, analysis) = (self.decision.stage, self.decision.analysis);
        let mut later = Stage::all().filter(|other| *other > stage);
        let next = later.find(|stage| *stage != Stage::Criteria || analysis.uses_criteria());
        let goal = next.unwrap_or(stage);

        let mut missing = Vec::new();
        if self.options.len() < 2 {
            missing.push("options: at least two to choose between".into());
        }
        if analysis.uses_criteria() {
            let unevaluated = and_list(self.unevaluated());
            if goal >= Stage::Criteria && self.criteria.is_empty() {
                missing.push("criteria: at least one, with a weight".into());
            }
            if goal >= Stage::Evaluation && !unevaluated.is_empty() {
                missing.push(format!("criteriaEvaluations: {unevaluated}"));
            }
            if analysis == AnalysisType::Satisficing
                && !self.criteria.is_empty()
                && self.criteria.iter().all(|criterion| criterion.threshold.is_none())
            {
                missing.push("criteria: a threshold on at least one, or every option passes".into());
            }
        } else if goal >= Stage::Evaluation {
            let without = quoted_list(
                self.options
                    .iter()
                    .zip(&self.outcomes)
                    .filter(|(_, outcomes)| outcomes.is_empty())
                    .map(|(option, _)| &option.id),
            );
            if !without.is_empty() {
                missing.push(format!("possibleOutcomes: at least one for {without}"));
            } else if let (AnalysisType::MinimaxRegret, Err(gap)) = (analysis, self.table()) {
                missing.push(format!("possibleOutcomes: the same descriptions for every option, but {gap}"));
            }
        }
        (next.map(Stage::name), missing)
    }
}
