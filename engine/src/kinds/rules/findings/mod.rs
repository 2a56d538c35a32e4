//! Gaps, overlaps and unreachable rules. Each example is run through the rules before it is reported.

mod extent;
mod region;
mod space;

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

use serde_json::Value as Json;

use super::evaluate::Run;
use super::{HitPolicy, RuleSet, Status, Step};
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::words::{quoted, quoted_list};
use crate::base::work::Work;
use region::{Budget, Region, Runs, Stop, common, extend, meet, uncovered};
use space::Space;

const MOST_OF_A_KIND: usize = 50;
/// Comparisons of runs in one unit of `limits::WORK`.
const COMPARISONS_IN_A_UNIT: usize = 8;
const EXAMPLES_TRIED: usize = 4;
const EXAMPLE_COST: usize = 1_000;
/// Neighbouring rules tend to be alike, so one box round each block of them spares most comparisons.
const BLOCK: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Gap,
    Overlap,
    Unreachable,
}

impl Flaw {
    pub fn name(self) -> &'static str {
        ["gap", "overlap", "unreachable"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub flaw: Flaw,
    pub rules: Vec<usize>,
    /// The rules that take an unreachable one's inputs.
    pub caught_by: Vec<usize>,
    pub example: Option<Object>,
    pub message: String,
}

struct Search<'a> {
    set: &'a RuleSet,
    space: &'a Space<'a>,
    blocks: Vec<Region>,
    budget: Budget<'a>,
    found: Vec<Finding>,
    /// Whether something looked like a finding, but no valid input showed it.
    has_doubts: bool,
    /// The inputs on which a gap of less than a cent was passed over.
    in_cents: BTreeSet<String>,
}

type Check<'a> = fn(&mut Search<'a>) -> ControlFlow<Stop>;

/// The findings, and whether they are all there are.
pub fn find(set: &RuleSet, work: Work, notes: &mut Notes) -> (Vec<Finding>, bool) {
    let space = Space::of(set);
    let hull = |block: &[Region]| {
        (0..block[0].len()).map(|axis| Runs::hull(block.iter().map(move |region| &region[axis]))).collect()
    };
    let blocks = space.regions.chunks(BLOCK).map(hull).collect();
    let mut search = Search {
        set,
        space: &space,
        blocks,
        budget: Budget::new(0, work),
        found: Vec::new(),
        has_doubts: false,
        in_cents: BTreeSet::new(),
    };
    let checks: [(&str, bool, Check); 3] = [
        ("gaps", set.policy.is_single_hit() && set.default.is_none(), Search::gaps),
        ("overlaps", matches!(set.policy, HitPolicy::First | HitPolicy::Unique | HitPolicy::Any), Search::overlaps),
        ("unreachable rules", true, Search::unreachable),
    ];
    let (mut findings, mut is_complete) = (Vec::new(), true);
    for (done, (name, _, check)) in checks.into_iter().enumerate().filter(|(_, (_, applies, _))| *applies) {
        let comparisons = (work.budget / 2).saturating_mul(COMPARISONS_IN_A_UNIT);
        search.budget = Budget::new(comparisons, work.part(done, checks.len()));
        let stop = check(&mut search).break_value();
        findings.append(&mut search.found);
        is_complete &= stop.is_none();
        notes.extend(stop.map(|stop| match stop {
            Stop::Enough => format!("Only the first {MOST_OF_A_KIND} {name} are listed."),
            Stop::OverBudget => format!("The search for {name} stopped at its work budget, and may have missed some."),
        }));
    }
    let in_cents = search.in_cents.iter();
    notes
        .extend(in_cents.map(|name| format!("The checks take {name} to come in whole cents. Round it before asking.")));
    notes.extend(space.strays.iter().cloned());
    let inexact: Vec<&str> =
        set.rules.iter().zip(&space.is_exact).filter(|(_, is)| !**is).map(|(rule, _)| &*rule.id).collect();
    if !inexact.is_empty() {
        notes.add(format!(
            "{} {} could not be fully analysed, so some findings may be missed. The checks cover inputs that are \
             tested against constants.",
            if inexact.len() == 1 { "Rule" } else { "Rules" },
            quoted_list(&inexact)
        ));
    } else if search.has_doubts {
        notes.add("A possible gap or overlap could not be analysed: no valid input was found that shows it.");
    }
    let profile = set.input.fields().len();
    let cells = || set.rules.iter().flat_map(|rule| &rule.cells);
    if set.profile.is_some() && cells().any(|cell| cell.tests.uses.slots().any(|slot| slot == profile)) {
        notes.add("The checks use the default profile.");
    }
    (findings, is_complete && inexact.is_empty() && !search.has_doubts)
}

fn report(found: &mut Vec<Finding>, finding: Finding) -> ControlFlow<Stop> {
    if found.len() == MOST_OF_A_KIND {
        return Break(Stop::Enough);
    }
    found.push(finding);
    Continue(())
}

impl Search<'_> {
    fn id(&self, rule: usize) -> String {
        quoted(&self.set.rules[rule].id)
    }

    /// The rules among the first `count` whose boxes meet that of `rule`.
    fn meeting(&mut self, rule: usize, count: usize) -> ControlFlow<Stop, Vec<usize>> {
        let (regions, mut met) = (&self.space.regions, Vec::new());
        let near = self.blocks.iter().zip((0..count).step_by(BLOCK)).filter(|(block, _)| meet(&regions[rule], block));
        let mut cost = count / BLOCK;
        for (_, first) in near {
            met.extend(
                (first..count.min(first + BLOCK))
                    .filter(|other| *other != rule && meet(&regions[rule], &regions[*other]))
                    .filter(|other| !self.set.rules[*other].is_blank),
            );
            cost += BLOCK;
        }
        self.budget.spend(cost * 2)?;
        Continue(met)
    }

    fn gaps(&mut self) -> ControlFlow<Stop> {
        // What no box covers is surely a gap. If there is none, an input under an inexact box may still show one.
        self.gaps_outside(true)?;
        if self.found.is_empty() && self.set.profile.is_some() && self.space.is_exact.contains(&false) {
            self.gaps_outside(false)?;
        }
        Continue(())
    }

    fn gaps_outside(&mut self, inexact_boxes_count: bool) -> ControlFlow<Stop> {
        let (space, set, mut whole) = (self.space, self.set, self.space.whole());
        let counts = |rule: &usize| !set.rules[*rule].is_blank && (inexact_boxes_count || space.is_exact[*rule]);
        let boxes = (0..set.rules.len()).filter(counts).map(|rule| &space.regions[rule]);
        let boxes: Vec<&Region> = boxes.filter(|region| meet(region, region)).collect();
        let mut gaps: Vec<(Region, Object)> = Vec::new();
        let stop = uncovered(&mut whole, 0, &boxes, &mut self.budget, &mut |region, budget| {
            budget.spend((gaps.len() + 1) * region.len())?;
            if gaps.iter_mut().any(|(earlier, _)| extend(earlier, region)) {
                return Continue(());
            }
            if let Some(name) = space.only_between_cents(region) {
                self.in_cents.insert(name);
                return Continue(());
            }
            budget.spend(EXAMPLES_TRIED * (EXAMPLE_COST + set.rules.len()))?;
            let is_unmatched = |example: &Object| Run::new(set).finish(example, None).status == Status::NoMatch;
            match (0..EXAMPLES_TRIED).map(|turn| space.example(region, turn)).find(is_unmatched) {
                Some(_) if gaps.len() == MOST_OF_A_KIND => return Break(Stop::Enough),
                Some(example) => gaps.push((region.clone(), example)),
                None => self.has_doubts = true,
            }
            Continue(())
        });
        for (region, example) in gaps {
            let message = format!("No rule covers {}.", self.in_words(&region, &example, inexact_boxes_count));
            let (rules, caught_by) = (Vec::new(), Vec::new());
            self.found.push(Finding { flaw: Flaw::Gap, rules, caught_by, example: Some(example), message });
        }
        stop
    }

    /// The whole region if a finding surely holds for all of it, and else just the example.
    fn in_words(&self, region: &Region, example: &Object, holds_throughout: bool) -> String {
        if holds_throughout { self.space.extent(region) } else { format!("the input {}", Json::from(example.clone())) }
    }

    fn overlaps(&mut self) -> ControlFlow<Stop> {
        let constants: Vec<_> = (0..self.set.rules.len()).map(|rule| self.set.constant_output(rule)).collect();
        let (set, mut stop) = (self.set, Continue(()));
        'rules: for later in (0..set.rules.len()).filter(|rule| !set.rules[*rule].is_blank) {
            let mut rivals = self.meeting(later, later)?;
            if set.policy == HitPolicy::First {
                rivals = self.crossing(later, rivals)?;
            }
            for earlier in rivals {
                let agree =
                    || constants[earlier].as_ref().zip(constants[later].as_ref()).is_some_and(|(a, b)| a.equals(b));
                let is_harmless = set.policy != HitPolicy::Unique && agree();
                stop = if is_harmless { self.budget.spend(4) } else { self.overlap([earlier, later]) };
                if stop.is_break() {
                    break 'rules;
                }
            }
        }
        self.found.sort_by(|a, b| a.rules.cmp(&b.rules));
        stop
    }

    /// Those of the rules `ahead` that run into `later`, and win somewhere that it would have.
    fn crossing(&mut self, later: usize, ahead: Vec<usize>) -> ControlFlow<Stop, Vec<usize>> {
        let space = self.space;
        self.budget.spend(ahead.len() * space.regions[later].len())?;
        let exact_before =
            |end: usize| ahead.iter().copied().filter(|rule| *rule < end && space.is_exact[*rule]).collect();
        let candidates: Vec<usize> = ahead.iter().copied().filter(|earlier| space.cross([*earlier, later])).collect();
        // A rule that can never fire is reported as that.
        if candidates.is_empty() || self.catchers(&space.regions[later], exact_before(later))?.is_some() {
            return Continue(Vec::new());
        }
        let mut crossing = Vec::new();
        for earlier in candidates {
            let shared = common(&space.regions[earlier], &space.regions[later]);
            let mut rivals: Vec<usize> = exact_before(earlier);
            self.budget.spend(ahead.len() * shared.len())?;
            rivals.retain(|rule| meet(&space.regions[*rule], &shared));
            if self.catchers(&shared, rivals)?.is_none() {
                crossing.push(earlier);
            }
        }
        Continue(crossing)
    }

    fn overlap(&mut self, pair: [usize; 2]) -> ControlFlow<Stop> {
        self.budget.spend(EXAMPLE_COST)?;
        let (set, shared) = (self.set, common(&self.space.regions[pair[0]], &self.space.regions[pair[1]]));
        let (example, are_exact) = (self.space.example(&shared, 0), pair.iter().all(|rule| self.space.is_exact[*rule]));
        let mut run = Run::new(set);
        let both_match = (set.profile.is_some() || are_exact)
            && run.bind(&example, None).is_ok()
            && pair.iter().all(|rule| run.step(&set.rules[*rule]) == Ok(Step::Matched));
        let outputs = pair.map(|rule| run.output(Some(rule), &set.rules[rule].emit).ok());
        let differ = matches!(&outputs, [Some(a), Some(b)] if !a.equals(b));
        if !both_match || (set.policy == HitPolicy::Any && !differ) {
            self.has_doubts = true;
            return Continue(());
        }
        let tail = match set.policy {
            HitPolicy::Any => ", with different outputs".into(),
            HitPolicy::First => format!(". Rule {} wins there, since it comes first", self.id(pair[0])),
            _ => String::new(),
        };
        let words = self.in_words(&shared, &example, are_exact);
        let message = format!("Rules {} and {} both match {words}{tail}.", self.id(pair[0]), self.id(pair[1]));
        let (rules, caught_by) = (pair.to_vec(), Vec::new());
        report(&mut self.found, Finding { flaw: Flaw::Overlap, rules, caught_by, example: Some(example), message })
    }

    fn unreachable(&mut self) -> ControlFlow<Stop> {
        let (set, space, count) = (self.set, self.space, self.set.rules.len());
        let rank = |rule| Some((set.rank(&set.constant_output(rule)?), rule));
        let ranks: Vec<_> = (0..count).filter(|_| set.policy == HitPolicy::Priority).map(rank).collect();
        for (rule, region) in space.regions.iter().enumerate().filter(|(rule, _)| !set.rules[*rule].is_blank) {
            let (id, rules) = (self.id(rule), vec![rule]);
            if !meet(region, region) {
                let message = format!("Rule {id} can never fire: no valid input meets its conditions.");
                report(
                    &mut self.found,
                    Finding { flaw: Flaw::Unreachable, rules, caught_by: Vec::new(), example: None, message },
                )?;
                continue;
            }
            let mut ahead = match set.policy {
                HitPolicy::First => self.meeting(rule, rule)?,
                HitPolicy::Priority => self.meeting(rule, count)?,
                _ => continue,
            };
            let outranks = |other: usize| ranks.is_empty() || (ranks[other].is_some() && ranks[other] < ranks[rule]);
            ahead.retain(|other| space.is_exact[*other] && outranks(*other));
            let Some(caught_by) = self.catchers(region, ahead)? else { continue };
            let names = quoted_list(caught_by.iter().map(|other| &set.rules[*other].id));
            let catch =
                if caught_by.len() == 1 { format!("rule {names} catches") } else { format!("rules {names} catch") };
            let message = format!("Rule {id} can never fire: {catch} it first.");
            let example = Some(space.example(region, 0)).filter(|example| Run::new(set).bind(example, None).is_ok());
            report(&mut self.found, Finding { flaw: Flaw::Unreachable, rules, caught_by, example, message })?;
        }
        Continue(())
    }

    /// The rules that leave nothing of `region`: one, if one is enough.
    fn catchers(&mut self, region: &Region, ahead: Vec<usize>) -> ControlFlow<Stop, Option<Vec<usize>>> {
        let regions = &self.space.regions;
        self.budget.spend(ahead.len() * region.len())?;
        if let Some(rule) = ahead.iter().find(|rule| regions[**rule].iter().zip(region).all(|(a, b)| a.covers(b))) {
            return Continue(Some(vec![*rule]));
        }
        let boxes: Vec<&Region> = ahead.iter().map(|rule| &regions[*rule]).collect();
        // In a ladder of thresholds a rule sticks out of all those before it, which is quicker seen than swept.
        if (0..region.len()).any(|axis| !Runs::hull(boxes.iter().map(|other| &other[axis])).covers(&region[axis])) {
            return Continue(None);
        }
        match uncovered(&mut region.clone(), 0, &boxes, &mut self.budget, &mut |_, _| Break(Stop::Enough)) {
            Continue(()) => Continue(Some(ahead)),
            Break(Stop::Enough) => Continue(None),
            Break(stop) => Break(stop),
        }
    }
}
