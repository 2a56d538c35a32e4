//! Warnings that are found by ranking again, with something changed that ought not to matter.

use std::collections::BTreeMap;

use super::directions::{SET_ITS_DIRECTION, likely_costs_in};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::base::warning::{Cure, Doubt, Warning};
use crate::base::words::and_list;
use crate::base::work::Work;
use crate::kinds::matrix::group::{Group, Member};
use crate::kinds::matrix::{Analysis, Criterion, Direction, Model, Normalization};

/// Scores are nearly level when they differ by under this fraction of their size.
const NEARLY_LEVEL: Number = Number::new(5, 2);
/// Scores over this many times the size of others are on another scale.
const WIDEST_SPREAD: Number = Number::new(10, 0);
/// However large the matrix, it may be ranked again this often for each kind of warning.
const FEWEST_TRIALS: usize = 2;

/// A result that can be worked out again: one matrix's, or a group's.
pub trait Ranked {
    /// The matrices behind it, which have the same options and criteria. Never empty.
    fn views(&self) -> Vec<&Analysis>;

    fn winners(&self) -> Vec<&str>;

    /// Who would come first if each matrix were changed; `None` if there would be no result.
    fn winners_if(&self, work: Work, change: &dyn Fn(&Model) -> Model) -> Option<Vec<String>>;
}

impl Ranked for Analysis {
    fn views(&self) -> Vec<&Analysis> {
        vec![self]
    }

    fn winners(&self) -> Vec<&str> {
        self.leaders().map(|option| self.name(option)).collect()
    }

    fn winners_if(&self, work: Work, change: &dyn Fn(&Model) -> Model) -> Option<Vec<String>> {
        work.go_on().ok()?;
        let changed = Analysis::of_places(change(&self.ranked), work).ok()?;
        Some(changed.winners().into_iter().map(String::from).collect())
    }
}

impl Ranked for Group {
    fn views(&self) -> Vec<&Analysis> {
        match &self.pooled {
            Some(pooled) => vec![&pooled.analysis],
            None => self.views.iter().map(|view| &view.analysis).collect(),
        }
    }

    fn winners(&self) -> Vec<&str> {
        let leaders = self.places.iter().take_while(|place| place.rank == 1);
        leaders.map(|place| self.matrix().options[place.index].as_str()).collect()
    }

    fn winners_if(&self, work: Work, change: &dyn Fn(&Model) -> Model) -> Option<Vec<String>> {
        if let Some(pooled) = &self.pooled {
            return pooled.analysis.winners_if(work, change);
        }
        let members = (self.views.iter()).map(|view| Member {
            name: view.name.clone(),
            influence: view.say,
            matrix: change(&view.analysis.ranked),
        });
        let changed = Group::of(members.collect(), self.aggregation, work, &mut Notes::default()).ok()?;
        Some(changed.winners().into_iter().map(String::from).collect())
    }
}

/// How often the work limit lets the result be worked out again.
fn trials_allowed(views: &[&Analysis]) -> usize {
    limits::WARNING_WORK / views[0].ranked.work_to_score().saturating_mul(views.len()).max(1)
}

fn would_win(winners: &[String]) -> String {
    let verb = if winners.len() == 1 { "win" } else { "tie for first" };
    format!("{} would {verb}", and_list(winners.iter().map(String::as_str)))
}

/// Of the criteria that were only assumed to be better when higher, those on which the winner hangs.
pub fn open_directions(result: &dyn Ranked, open: &[&str], work: Work) -> Vec<Warning> {
    let warning = |names: &[&str]| {
        let winners = result.winners_if(work, &|matrix| {
            let mut turned = matrix.clone();
            for criterion in turned.criteria.iter_mut().filter(|criterion| names.contains(&criterion.name.as_str())) {
                criterion.direction = Direction::Cost;
            }
            if turned.normalization == Normalization::None {
                turned.normalization = Normalization::MinMax;
            }
            turned
        })?;
        if result.winners().iter().all(|present| winners.iter().any(|winner| winner == present)) {
            return None;
        }
        let (criterion, names) = (names[0].to_owned(), and_list(names.iter().copied()));
        Some(Warning {
            doubt: Doubt::DoubtfulDirection { criterion: criterion.clone() },
            message: format!("Higher was taken as better for {names}: if lower is, {}.", would_win(&winners)),
            hint: SET_ITS_DIRECTION.into(),
            cure: Some(Cure::LowerIsBetter { criterion }),
        })
    };
    let allowed = trials_allowed(&result.views()).max(FEWEST_TRIALS);
    let singly: Vec<Warning> = open.chunks(1).take(allowed).filter_map(warning).collect();
    if singly.is_empty() && open.len() > 1 { warning(open).into_iter().collect() } else { singly }
}

/// The criteria that cannot be added to the one with the smallest scores, largest first, and that one.
fn off_scale(matrix: &Model) -> Option<(Vec<usize>, &Criterion)> {
    let size = |criterion: &Criterion| criterion.values.iter().map(|value| value.abs()).max().unwrap_or_default();
    let weighed = matrix.criteria.iter().enumerate().filter(|(_, criterion)| criterion.weight.is_positive());
    let mut sizes: Vec<(Number, usize)> = weighed.map(|(index, criterion)| (size(criterion), index)).collect();
    sizes.retain(|(size, _)| size.is_positive());
    sizes.sort_unstable();
    let (least, smallest) = sizes.first().map(|&(least, index)| (least, &matrix.criteria[index]))?;
    let limit = least.max(Number::ONE).times(WIDEST_SPREAD).ok()?;
    let is_off = |&(size, index): &(Number, usize)| match matrix.criteria[index].unit.as_str() {
        "" => size > limit,
        unit => unit != smallest.unit,
    };
    Some((sizes.into_iter().rev().filter(is_off).map(|(_, index)| index).collect(), smallest))
}

/// A quantity among ratings that are added up as typed decides by its size, whatever its weight.
pub fn mixed_scales(result: &dyn Ranked, work: Work) -> Vec<Warning> {
    let matrix = &result.views()[0].ranked;
    let Some((off, smallest)) = matrix.adds_as_typed().then(|| off_scale(matrix)).flatten() else { return Vec::new() };
    let costs = likely_costs_in(matrix);
    let warning = |index: usize| {
        // A sum as typed has to count higher as better, so there "benefit" does not show that a cost was meant so.
        let (criterion, is_cost) = (&matrix.criteria[index], costs[index]);
        if criterion.is_constant() || (is_cost && !criterion.is_direction_given) {
            return None;
        }
        let winners = result.winners_if(work, &|matrix| {
            let mut rescaled = Model { normalization: Normalization::MinMax, ..matrix.clone() };
            rescaled.criteria[index].direction = if is_cost { Direction::Cost } else { criterion.direction };
            rescaled
        })?;
        if result.winners().iter().all(|present| winners.iter().any(|winner| winner == present)) {
            return None;
        }
        let name = criterion.name.clone();
        let (change, hint, cure) = if is_cost {
            let hint = r#"Set its direction to "cost", and the normalization to "min_max"."#;
            ("rescaled, with lower as better", hint, Cure::LowerIsBetter { criterion: name.clone() })
        } else {
            ("rescaled", r#"Set the normalization to "min_max" or "ratio"."#, Cure::Rescale)
        };
        let message = format!(
            "{name} is not on the scale of {}, but they are added up as typed: {change}, {}.",
            smallest.name,
            would_win(&winners)
        );
        Some(Warning { doubt: Doubt::MixedScales { criterion: name }, message, hint: hint.into(), cure: Some(cure) })
    };
    off.into_iter().take(trials_allowed(&result.views()).max(FEWEST_TRIALS)).filter_map(warning).collect()
}

fn is_nearly_level(criterion: &Criterion) -> bool {
    let (least, most) = criterion.reach();
    let size = least.abs().max(most.abs());
    let is_small = |gap: Number| size.times(NEARLY_LEVEL).is_ok_and(|limit| gap.is_positive() && gap < limit);
    criterion.scale.is_none() && criterion.weight.is_positive() && most.minus(least).is_ok_and(is_small)
}

fn levelled(matrix: &Model, criteria: &[usize]) -> Model {
    let mut levelled = matrix.clone();
    for &index in criteria.iter().filter(|&&index| is_nearly_level(&matrix.criteria[index])) {
        levelled.criteria[index].level_out();
    }
    levelled
}

/// The other methods rescale whatever they are given.
fn or_fix_the_scales(matrix: &Model) -> &'static str {
    if matrix.is_sum() {
        " To cure it for good, fix the scales: give each criterion a worst and a best score."
    } else {
        ""
    }
}

pub fn stretched_differences(result: &dyn Ranked, work: Work) -> Vec<Warning> {
    let views = result.views();
    let matrix = &views[0].ranked;
    if !matrix.scales_by_min_max() {
        return Vec::new();
    }
    let view_with = |index: usize| views.iter().find(|view| is_nearly_level(&view.ranked.criteria[index]));
    let mut narrow: Vec<usize> = (0..matrix.criteria.len()).filter(|&index| view_with(index).is_some()).collect();
    narrow.sort_by_key(|&index| -matrix.criteria[index].weight);
    let takes_ratios = || {
        let is_fit = |criterion: &Criterion| {
            criterion.scale.is_some()
                || (criterion.reach().0.is_positive() && criterion.uncertain_options().next().is_none())
        };
        matrix.is_sum() && views.iter().all(|view| view.ranked.criteria.iter().all(is_fit))
    };
    let warning = |criteria: &[usize]| {
        let winners = result.winners_if(work, &|matrix| levelled(matrix, criteria))?;
        if result.winners().iter().all(|present| winners.iter().any(|winner| winner == present)) {
            return None;
        }
        let criterion = &view_with(criteria[0])?.ranked.criteria[criteria[0]];
        let (least, most) = criterion.reach();
        let message = format!(
            "{} differs only from {} to {}, which rescaling stretches from worst to best: with {} level, {}.",
            criterion.name,
            criterion.shown(least),
            criterion.shown(most),
            and_list(criteria.iter().map(|&index| matrix.criteria[index].name.as_str())),
            would_win(&winners),
        );
        let (hint, cure) = if takes_ratios() {
            ("Use ratio scaling, which keeps a small difference small.", Cure::RatioScaling)
        } else {
            (
                "If so small a difference matters little, lower its weight.",
                Cure::NoWeight { criterion: criterion.name.clone() },
            )
        };
        let doubt = Doubt::StretchedDifference { criterion: criterion.name.clone() };
        Some(Warning { doubt, message, hint: format!("{hint}{}", or_fix_the_scales(matrix)), cure: Some(cure) })
    };
    let singly: Vec<Warning> =
        narrow.chunks(1).take(trials_allowed(&views).max(FEWEST_TRIALS)).filter_map(warning).collect();
    // Several can decide together what none does alone.
    if singly.is_empty() && narrow.len() > 1 { warning(&narrow).into_iter().collect() } else { singly }
}

pub fn rank_reversals(result: &dyn Ranked, work: Work) -> Vec<Warning> {
    let (views, present) = (result.views(), result.winners());
    let options = &views[0].ranked.options;
    let warning = |removed: usize| {
        let (option, kept) = (&options[removed], (0..options.len()).filter(|other| *other != removed));
        if present.contains(&option.as_str()) {
            return None;
        }
        let winners = result.winners_if(work, &|matrix| matrix.keeping(&kept.clone().collect::<Vec<_>>()))?;
        if winners.iter().any(|winner| present.contains(&winner.as_str())) {
            return None;
        }
        Some(Warning {
            doubt: Doubt::RankReversal { option: option.clone() },
            message: format!(
                "The result depends on {option}, which does not win: without it, {}.",
                would_win(&winners)
            ),
            hint: format!(
                "Remove {option} if it is not a real candidate. Otherwise, treat the result as close.{}",
                or_fix_the_scales(&views[0].ranked)
            ),
            cure: Some(Cure::RemoveOption { option: option.clone() }),
        })
    };
    suspects(&views).into_iter().filter_map(warning).collect()
}

/// The options that are worth removing, as far as the work limit goes.
fn suspects(views: &[&Analysis]) -> Vec<usize> {
    let (analysis, allowed) = (views[0], trials_allowed(views));
    let matrix = &analysis.ranked;
    if matrix.options.len() < 3 {
        return Vec::new();
    }
    if views.len() == 1 && matrix.method.normalization.is_none() {
        return able_to_upset_a_sum(analysis)
            .unwrap_or_default()
            .into_iter()
            .take(allowed.max(FEWEST_TRIALS))
            .collect();
    }
    if matrix.options.len() <= allowed {
        return analysis.places.iter().rev().map(|place| place.index).collect();
    }
    // Those at the ends of the scales move the others most.
    let at_ends = if allowed < matrix.criteria.len() { Ok(BTreeMap::new()) } else { sway(analysis) };
    at_ends.unwrap_or_default().into_keys().take(allowed).collect()
}

/// Under the weighted sum, the options whose removal could close the winner's lead, likeliest first.
fn able_to_upset_a_sum(analysis: &Analysis) -> Computed<Vec<usize>> {
    if analysis.ranked.adds_as_typed() {
        return Ok(Vec::new());
    }
    let next = analysis.places.iter().find(|place| place.rank > 1).map_or(analysis.winner(), |place| place.index);
    let lead = analysis.scores[analysis.winner()].minus(analysis.scores[next])?;
    let can_upset =
        |&(option, sway): &(usize, Number)| sway >= lead && analysis.compare(analysis.winner(), option).is_gt();
    let mut able: Vec<(usize, Number)> = sway(analysis)?.into_iter().filter(can_upset).collect();
    able.sort_by_key(|(_, sway)| -*sway);
    Ok(able.into_iter().map(|(option, _)| option).collect())
}

/// In rising order.
fn two_at_each_end(values: &[Number]) -> Option<[Number; 4]> {
    let ([a, b], rest) = values.split_first_chunk()?;
    let mut ends = [*a.min(b), *a.max(b), *a.min(b), *a.max(b)];
    for &value in rest {
        if value < ends[1] {
            (ends[0], ends[1]) = (ends[0].min(value), ends[0].max(value));
        }
        if value > ends[2] {
            (ends[2], ends[3]) = (ends[3].min(value), ends[3].max(value));
        }
    }
    Some(ends)
}

/// For each option that is alone at an end of a scale, the most that its removal moves a lead in a weighted sum.
fn sway(analysis: &Analysis) -> Computed<BTreeMap<usize, Number>> {
    let mut sway = BTreeMap::new();
    for (criterion, share) in analysis.ranked.criteria.iter().zip(&analysis.shares) {
        let normalization = criterion.normalization(analysis.ranked.normalization);
        if analysis.ranked.is_sum() && normalization == Normalization::None {
            continue;
        }
        // The end of a range can be the end of the scale too, and then nothing less than the whole share is sure.
        if criterion.uncertain_options().next().is_some() {
            let (least, most) = criterion.reach();
            for holder in (0..criterion.values.len())
                .filter(|&option| criterion.ends(option)[0] == least || criterion.ends(option)[1] == most)
            {
                let total: &mut Number = sway.entry(holder).or_default();
                *total = total.plus(*share)?;
            }
            continue;
        }
        let Some([least, next_least, next_most, most]) = two_at_each_end(&criterion.values) else { continue };
        for (end, low, high) in [(least, next_least, most), (most, least, next_most)] {
            if (low, high) == (least, most) {
                continue;
            }
            let Some(holder) = criterion.values.iter().position(|value| *value == end) else { continue };
            let kept = match normalization {
                Normalization::Ratio if least.is_positive() => least.over(low)?.min(high.over(most)?),
                _ => high.minus(low)?.over(most.minus(least)?)?,
            };
            let total: &mut Number = sway.entry(holder).or_default();
            *total = total.plus(share.times(Number::ONE.minus(kept)?)?)?;
        }
    }
    Ok(sway)
}
