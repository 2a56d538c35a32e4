//! What can be worked out from a decision so far.

use std::collections::{BTreeMap, BTreeSet};

use super::{Alternative, AnalysisType, Criterion, Decision, Evaluation, Outcome, items};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{UniqueNames, quoted_list};
use crate::document::Document;

/// A figure for each of some options, by id.
pub type Figures = Vec<(String, Number)>;

#[derive(Default)]
pub struct Assessment {
    /// Each under its key in the result.
    pub figures: Vec<(&'static str, Figures)>,
    pub intervals: Option<Vec<(String, [Number; 2])>>,
    pub satisficing: Option<Vec<String>>,
    pub evpi: Option<Number>,
    pub recommendation: Option<Recommendation>,
    pub insights: Vec<String>,
    /// What in the data is repeated, unknown, missing or rescaled.
    pub warnings: Notes,
    pub next_stage: Option<&'static str>,
    pub missing: Vec<String>,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recommendation {
    pub option_id: String,
    pub name: String,
    pub tied_with: Vec<String>,
    /// How the attitude to risk was taken into account.
    pub utility: String,
    pub reason: String,
}

/// A decision with repeats dropped, and references resolved to positions.
pub(super) struct Resolved<'a> {
    pub decision: &'a Decision,
    pub options: Vec<&'a Alternative>,
    /// The options' names, made unique.
    pub names: Vec<String>,
    pub criteria: Vec<&'a Criterion>,
    pub criterion_names: Vec<String>,
    /// By option and criterion.
    pub evaluations: BTreeMap<(usize, usize), &'a Evaluation>,
    /// By option.
    pub outcomes: Vec<Vec<&'a Outcome>>,
}

/// The last item with each id, in the place of the first; and each id's position.
fn last_of_each<'a, T>(
    all: &'a [T],
    id: fn(&T) -> &str,
    list: &str,
    warnings: &mut Notes,
) -> (Vec<&'a T>, BTreeMap<&'a str, usize>) {
    let (mut kept, mut positions, mut repeated) = (Vec::new(), BTreeMap::new(), Vec::new());
    for item in all {
        let position = *positions.entry(id(item)).or_insert(kept.len());
        if position == kept.len() {
            kept.push(item);
        } else {
            kept[position] = item;
            repeated.push(id(item));
        }
    }
    if !repeated.is_empty() {
        warnings.add(format!("In {list}, the id {} is repeated. The last of each counts.", quoted_list(repeated)));
    }
    (kept, positions)
}

impl<'a> Resolved<'a> {
    fn of(decision: &'a Decision, warnings: &mut Notes) -> Self {
        let (options, option_at) = last_of_each(&decision.options, |option| &option.id, "options", warnings);
        let (criteria, criterion_at) =
            last_of_each(items(&decision.criteria), |criterion| &criterion.id, "criteria", warnings);
        let (mut evaluations, mut outcomes) = (BTreeMap::new(), vec![Vec::new(); options.len()]);
        let (mut unknown, mut repeated) = (BTreeSet::new(), Vec::new());
        let mut find = |known: &BTreeMap<&str, usize>, id: &'a String| {
            let position = known.get(id.as_str()).copied();
            unknown.extend(position.is_none().then_some(id));
            position
        };
        for evaluation in items(&decision.evaluations) {
            let cell = find(&option_at, &evaluation.option_id).zip(find(&criterion_at, &evaluation.criterion_id));
            if cell.and_then(|cell| evaluations.insert(cell, evaluation)).is_some() {
                repeated.push(format!("{} on {}", evaluation.option_id, evaluation.criterion_id));
            }
        }
        for outcome in last_of_each(items(&decision.outcomes), |outcome| &outcome.id, "possibleOutcomes", warnings).0 {
            find(&option_at, &outcome.option_id).into_iter().for_each(|option| outcomes[option].push(outcome));
        }
        if !repeated.is_empty() {
            warnings.add(format!("The evaluation of {} is repeated. The last of each counts.", quoted_list(repeated)));
        }
        if !unknown.is_empty() {
            warnings.add(format!("Left out what refers to the unknown id {}.", quoted_list(unknown)));
        }
        let names = UniqueNames::of(options.iter().map(|option| option.name.as_str()));
        let criterion_names = UniqueNames::of(criteria.iter().map(|criterion| criterion.name.as_str()));
        Self { decision, options, names, criteria, criterion_names, evaluations, outcomes }
    }

    pub fn figures(&self, options: &[usize], values: impl IntoIterator<Item = Number>) -> Figures {
        options.iter().map(|&option| self.options[option].id.clone()).zip(values).collect()
    }

    /// `best` holds every tied option.
    pub fn recommend(&self, best: &[usize], utility: String, reason: String) -> Option<Recommendation> {
        let (first, others) = best.split_first()?;
        let tied_with = others.iter().map(|&option| self.options[option].id.clone()).collect();
        Some(Recommendation {
            option_id: self.options[*first].id.clone(),
            name: self.options[*first].name.clone(),
            tied_with,
            utility,
            reason,
        })
    }
}

impl Assessment {
    /// With the decision as a document that the page opens.
    pub fn of(decision: &Decision) -> Result<(Self, Document)> {
        let mut assessment = Self::default();
        let resolved = Resolved::of(decision, &mut assessment.warnings);
        limits::CELLS.check(resolved.options.len() * resolved.criteria.len(), "/criteria")?;
        match decision.analysis {
            AnalysisType::MultiCriteria | AnalysisType::Satisficing => resolved.assess_criteria(&mut assessment)?,
            AnalysisType::ExpectedUtility => resolved.assess_expected_utility(&mut assessment)?,
            AnalysisType::Maximin | AnalysisType::Maximax => resolved.assess_extremes(&mut assessment)?,
            AnalysisType::MinimaxRegret => resolved.assess_regret(&mut assessment)?,
        }
        assessment.insights.extend_from_slice(items(&decision.insights));
        (assessment.next_stage, assessment.missing) = resolved.progress();
        Ok((assessment, resolved.to_document()?))
    }
}
