//! What a matrix's result shows. If it has members, the verdict is the group's.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::edit::members;
use super::group_outline::{self, Joint};
use super::portfolio::{self, OfDocument};
use super::robustness::{Plan, Robustness, Sampling};
use super::{Analysis, charts, edit, sections};
use crate::base::error::Result;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Number, Place};
use crate::base::work::Work;
use crate::document::Document;
use crate::present::chart::Chart;
use crate::present::gist::{Gist, MOST_ITEMS};
use crate::present::outline::{Block, ChartName, Choices, Medium, Outlined, Picker, Picks, Tab, Topic, Wish};
use crate::present::verdict::{Conclusion, Firmness};

pub const TABS: [Tab; 5] = [
    ("Result", &[Topic::Result, Topic::Unknowns, Topic::Scores, Topic::Notes]),
    ("Why", &[Topic::Why]),
    ("What if", &[Topic::WhatIf]),
    ("How sure?", &[Topic::Sampling, Topic::HowSure]),
    ("Group", &[Topic::Group]),
];

/// The label of the picker whose criterion the what-if chart moves.
pub const MOVED_CRITERION: &str = "Change the weight of";
/// The last is only for a matrix with uncertain cells.
const SAMPLINGS: [(Sampling, &str); 4] = [
    (Sampling::Around, "Each within a fifth of mine"),
    (Sampling::Ordered, "Any in my order of importance"),
    (Sampling::Any, "Any at all"),
    (Sampling::Fixed, "Only mine, as they are"),
];
const DRAWS: [usize; 3] = [10_000, 100_000, 1_000_000];
/// Testing the result takes seconds for more options than this, so a report does without.
const MOST_OPTIONS_TESTED: usize = 100;

pub struct Solution {
    /// Of the shared weights and scores, or of the pooled ones.
    pub analysis: Analysis,
    /// If there is a budget. The verdict is then about this.
    pub portfolio: Option<OfDocument>,
    /// If there are members.
    joint: Option<Result<Joint>>,
    /// Kept, since the page asks again whenever its width changes.
    last_tested: Mutex<Option<Arc<Robustness>>>,
}

impl Solution {
    pub fn of(document: &Document, work: Work, notes: &mut Notes) -> Result<Self> {
        let share = if portfolio::edit::budgeted(document).is_empty() { 100 } else { 20 };
        let ranked = Self::ranked(document, work.stage(0, share), notes)?;
        let portfolio = OfDocument::solve(document, &ranked.analysis.whole, work.stage(share, 100), notes)?;
        Ok(Self { portfolio, ..ranked })
    }

    fn ranked(document: &Document, work: Work, notes: &mut Notes) -> Result<Self> {
        if members::all(document).is_empty() {
            return Ok(Self {
                analysis: edit::analyze(document, work, notes)?,
                portfolio: None,
                joint: None,
                last_tested: Mutex::default(),
            });
        }
        let (analysis, joint) = group_outline::solve(document, work, notes)?;
        Ok(Self { analysis, portfolio: None, joint: Some(joint), last_tested: Mutex::default() })
    }

    /// If there are members, and they have a result.
    pub fn group(&self) -> Option<&Joint> {
        self.joint.as_ref()?.as_ref().ok()
    }

    /// The group's result, where that is another than `analysis`.
    pub fn joint(&self) -> Option<&Joint> {
        self.group().filter(|joint| joint.group.pooled.is_none())
    }

    /// Whether `analysis` may be shown: it must not name another winner than the group's.
    pub fn stands_by_its_analysis(&self) -> bool {
        self.group().is_none_or(|joint| joint.is_like_its_analysis)
    }

    /// Each option that fails a must-have, and how.
    fn failures(&self) -> Vec<(&String, String)> {
        let Analysis { whole, exclusions, .. } = &self.analysis;
        match self.joint() {
            Some(Joint { group, .. }) => group
                .exclusions
                .iter()
                .map(|[member, option, _, why]| (option, format!("for {member}, {why}")))
                .collect(),
            None => exclusions.iter().map(|failed| (&whole.options[failed.option], failed.reason.clone())).collect(),
        }
    }

    fn result(&self, wish: &Wish) -> Result<Vec<Block>> {
        let analysis = &self.analysis;
        Ok(match wish.medium {
            medium if analysis.is_a_list() => sections::backlog(analysis, medium),
            Medium::Brief => vec![Block::Table(charts::contributions(analysis, usize::MAX)?)],
            Medium::Report => vec![
                Block::heading("The result"),
                Block::Chart(charts::ranking(analysis, wish.width)?),
                Block::Table(charts::scores(analysis)),
            ],
            Medium::Page if wish.needs_numbers => vec![Block::Chart(charts::ranking(analysis, wish.width)?)],
            Medium::Page => vec![Block::Chart(charts::ranking_alone(analysis, wish.width)?)],
        })
    }

    fn scores(&self, wish: &Wish) -> Result<Vec<Block>> {
        let analysis = &self.analysis;
        let is_drawn = wish.medium == Medium::Page && !analysis.is_a_list();
        let heat_map = is_drawn.then(|| charts::heat_map(analysis, wish.width)).transpose()?.map(Block::Chart);
        let (categories, remarks) =
            (sections::categories(analysis, wish.medium)?, sections::remarks(&analysis.whole, wish.medium));
        Ok(heat_map.into_iter().chain(categories).chain(remarks).collect())
    }

    /// Until others are picked, the winner meets the runner-up.
    fn duellists(&self, picks: &Picks) -> Option<[Picker; 2]> {
        let best: Vec<usize> = self.analysis.places.iter().take(2).map(|place| place.index).collect();
        Picker::pair(["Compare", "With"], &self.analysis.ranked.options, picks, &best)
    }

    fn why(&self, wish: &Wish, work: Work) -> Result<Vec<Block>> {
        if wish.medium == Medium::Brief {
            return Ok(Vec::new());
        }
        Ok(match (self.chart(ChartName::HeadToHead, wish, work)?, wish.medium) {
            (Some(duel), Medium::Page) => {
                vec![Block::Pickers(self.pickers(ChartName::HeadToHead, &wish.picks)), Block::Chart(duel)]
            }
            (Some(duel), _) => vec![Block::heading("Head to head"), Block::Chart(duel)],
            (None, Medium::Page) => {
                vec![Block::Absence("Only one option is ranked, so there is nothing to compare.".into())]
            }
            (None, _) => Vec::new(),
        })
    }

    /// Until another is picked, the criterion that is nearest to changing the result.
    fn moved_criterion(&self, picks: &Picks) -> Picker {
        let names: Vec<&str> = (0..self.analysis.dials.len()).map(|node| self.analysis.ranked.name_of(node)).collect();
        let nearest = self.analysis.switches().first().map_or(0, |switch| switch.node);
        Picker::of_names(MOVED_CRITERION, &names, picks, nearest)
    }

    fn what_if(&self, wish: &Wish, work: Work) -> Vec<Block> {
        let (analysis, moved) = (&self.analysis, self.moved_criterion(&wish.picks));
        let points = Block::Table(charts::switching_points(analysis));
        let lines = || Block::chart_or_reason(charts::weight_lines(analysis, moved.chosen, wish.width, work));
        match wish.medium {
            Medium::Brief => vec![points],
            Medium::Report if analysis.runner_up().is_none() => Vec::new(),
            Medium::Report if analysis.switches().is_empty() => vec![Block::heading("What would change it"), points],
            Medium::Report => vec![Block::heading("What would change it"), points, lines()],
            Medium::Page => vec![
                Block::Pickers(vec![moved.clone()]),
                lines(),
                Block::heading("Switching points"),
                Block::Aside("The weight as you would type it, the others unchanged.".into()),
                points,
            ],
        }
    }

    fn robustness(&self, wish: &Wish, work: Work) -> Result<Arc<Robustness>> {
        let [sampling, draws] = sampling_pickers(&self.analysis, &wish.picks).map(|picker| picker.chosen);
        let plan = Plan { sampling: SAMPLINGS[sampling].0, iterations: DRAWS[draws], ..Plan::default() };
        // Only the page lets more draws be picked.
        if wish.medium == Medium::Page {
            plan.check_work(&self.analysis.ranked)?;
        }
        let mut last = self.last_tested.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = last.clone().filter(|found| found.plan == plan) {
            return Ok(found);
        }
        let found = Arc::new(Robustness::of(&self.analysis, plan, work.with_budget(limits::WORK.most))?);
        work.go_on()?;
        Ok(last.insert(found).clone())
    }

    fn how_sure(&self, wish: &Wish, work: Work) -> Result<Vec<Block>> {
        let is_quick = (2..=MOST_OPTIONS_TESTED).contains(&self.analysis.places.len());
        if wish.medium == Medium::Brief || (wish.medium == Medium::Report && !is_quick) {
            return Ok(Vec::new());
        }
        let found = self.robustness(wish, work)?;
        let mut blocks = match wish.medium {
            Medium::Page => vec![Block::Finding(found.finding()), Block::Text(found.caveat())],
            _ => vec![
                Block::heading("How sure it is"),
                Block::Text(format!("{} {}", found.finding(), found.caveat())),
                Block::Text(format!(
                    "In a nearby weighting, each weight is within {} of its own.",
                    found.plan.variation.percent(0)
                )),
            ],
        };
        if self.analysis.ranked.has_uncertain_cells() {
            blocks.push(Block::Text("Each try also draws every uncertain score from its range.".into()));
        }
        blocks.extend(charts::acceptability(&found, wish.width).map(Block::Chart));
        if wish.medium == Medium::Page {
            blocks.push(Block::Chart(charts::method_agreement(&found, wish.width)));
            blocks.extend(Block::titled_list("Worth knowing", found.remarks()));
        }
        Ok(blocks)
    }
}

fn sampling_pickers(analysis: &Analysis, picks: &Picks) -> [Picker; 2] {
    let samplings = &SAMPLINGS[..SAMPLINGS.len() - usize::from(!analysis.ranked.has_uncertain_cells())];
    let samplings = samplings.iter().map(|(sampling, title)| (sampling.name().to_owned(), title.to_string()));
    let draws = DRAWS.map(|count| (count.to_string(), Number::from(count).grouped()));
    [Picker::new("Weights to try", samplings.collect(), picks, 0), Picker::new("How many", draws.into(), picks, 0)]
}

impl Outlined for Solution {
    fn conclusion(&self) -> Result<Conclusion> {
        if let Some(portfolio) = &self.portfolio {
            return Ok(Conclusion { verdict: portfolio.verdict(), warnings: self.analysis.warnings.clone() });
        }
        if let Some(Joint { group, warnings, .. }) = self.joint() {
            return Ok(Conclusion { verdict: group.verdict(), warnings: warnings.clone() });
        }
        let mut verdict = self.analysis.verdict()?;
        match &self.joint {
            Some(Ok(joint)) => joint.group.qualify(&mut verdict),
            Some(Err(error)) => {
                verdict.caveat = format!("That is without the members' views: the group has no result. {error}");
                verdict.firmness = Firmness::Doubtful;
            }
            None => {}
        }
        Ok(Conclusion { verdict, warnings: self.analysis.warnings.clone() })
    }

    /// Best first, and then those that are ruled out.
    fn choices(&self) -> Choices {
        let (places, names) = match self.joint() {
            Some(Joint { group, .. }) => (&group.places, &group.matrix().options),
            None => (&self.analysis.places, &self.analysis.ranked.options),
        };
        let ranked = places.iter().map(|Place { index, .. }| &names[*index]);
        // The options that are ranked keep the order that they have among all.
        let mut kept = names.iter().peekable();
        let ruled_out = self.analysis.whole.options.iter().filter(|option| kept.next_if_eq(option).is_none());
        let options: Vec<String> = ranked.chain(ruled_out).cloned().collect();
        let unranked: BTreeMap<&String, usize> = options.iter().zip(0..).skip(places.len()).collect();
        let failures =
            self.failures().into_iter().filter_map(|(name, why)| Some((*unranked.get(name)?, why))).collect();
        let tied = (1..places.len()).take_while(|at| places[*at].rank == 1).collect();
        let ranking = Choices { options, best: Some(0), tied, set: None, failures };
        match &self.portfolio {
            Some(portfolio) => portfolio.choices(ranking),
            None => ranking,
        }
    }

    fn gist(&self) -> Result<Gist> {
        let analysis = &self.analysis;
        let mut gist = match self.joint() {
            Some(Joint { group, .. }) => {
                let names = &group.matrix().options;
                Gist::of_ranking(
                    group.places.iter().map(|at| (at.rank, &*names[at.index], Some(group.scores[at.index]))),
                )
            }
            None => {
                let places =
                    analysis.places.iter().map(|at| (at.rank, analysis.name(at.index), analysis.score(at.index)));
                let switches = analysis.switches().into_iter().take(MOST_ITEMS);
                let switches = switches.map(|switch| analysis.describe(&switch) + ".");
                let to_find_out = sections::to_find_out(analysis)?.into_iter().take(MOST_ITEMS / 2);
                let would_change = to_find_out.chain(switches).take(MOST_ITEMS).collect();
                Gist { would_change, ..Gist::of_ranking(places) }
            }
        };
        gist.ruled_out = self.choices().options.into_iter().skip(gist.ranked).take(MOST_ITEMS).collect();
        Ok(match &self.portfolio {
            Some(portfolio) => portfolio.gist(gist),
            None => gist,
        })
    }

    fn basis(&self) -> Vec<String> {
        let (matrix, method) = (&self.analysis.ranked, self.analysis.ranked.method);
        let mut basis = vec![format!("{}. {}", method.title, matrix.scaling()), method.description.into()];
        for parameter in method.parameters {
            basis.push(format!("{}: {}.", parameter.label, parameter.among(&matrix.parameters)));
        }
        basis
    }

    fn topics(&self) -> Vec<Topic> {
        let mut topics = vec![
            Topic::Group,
            Topic::Result,
            Topic::Unknowns,
            Topic::Scores,
            Topic::Why,
            Topic::WhatIf,
            Topic::HowSure,
        ];
        self.group().inspect(|joint| joint.order(&mut topics));
        if self.portfolio.is_some() {
            // These are about who is first, which is not the question.
            topics.retain(|topic| ![Topic::Unknowns, Topic::Why, Topic::WhatIf, Topic::HowSure].contains(topic));
            topics.insert(0, Topic::Portfolio);
        }
        topics
    }

    fn section(&self, topic: Topic, wish: &Wish, work: Work) -> Result<Vec<Block>> {
        if topic == Topic::Portfolio {
            return self.portfolio.as_ref().map_or(Ok(Vec::new()), |found| found.section(wish.medium));
        }
        let (of_group, goes_on) =
            self.group().map_or(Ok((Vec::new(), true)), |joint| joint.section(topic, wish, &self.analysis))?;
        let blocks = match topic {
            Topic::Scores if !goes_on => sections::remarks(&self.analysis.whole, wish.medium),
            _ if !goes_on => Vec::new(),
            Topic::Result => self.result(wish)?,
            Topic::Unknowns => sections::unknowns(&self.analysis, wish.medium, work)?,
            Topic::Scores => self.scores(wish)?,
            Topic::Why => self.why(wish, work)?,
            Topic::WhatIf if wish.medium == Medium::Report => {
                let remedies = sections::what_it_would_take(&self.analysis, work.stage(0, 50));
                [self.what_if(wish, work.stage(50, 100)), remedies].concat()
            }
            Topic::WhatIf => self.what_if(wish, work),
            Topic::Sampling => vec![Block::Pickers(sampling_pickers(&self.analysis, &wish.picks).into())],
            Topic::HowSure => self.how_sure(wish, work)?,
            _ => Vec::new(),
        };
        let scope = self.portfolio.as_ref().and_then(|_| OfDocument::scope(topic));
        Ok(of_group.into_iter().chain(scope).chain(blocks).collect())
    }

    fn chart(&self, name: ChartName, wish: &Wish, work: Work) -> Result<Option<Chart>> {
        let (analysis, picks, width) = (&self.analysis, &wish.picks, wish.width);
        if let Some(chart) = self.group().map_or(Ok(None), |joint| joint.chart(name, width))? {
            return Ok(Some(chart));
        }
        Ok(match name {
            ChartName::Ranking => Some(charts::ranking(analysis, width)?),
            ChartName::Frontier => match &self.portfolio {
                Some(found) => Some(found.0.as_ref().map_err(Clone::clone)?.frontier(work)?.chart(None, width)?),
                None => None,
            },
            ChartName::HeatMap => Some(charts::heat_map(analysis, width)?),
            ChartName::HeadToHead => match self.duellists(picks) {
                Some([one, other]) => Some(charts::head_to_head(analysis, one.chosen, other.chosen, width)?),
                None => None,
            },
            ChartName::Weights => {
                Some(charts::weight_lines(analysis, self.moved_criterion(picks).chosen, width, work)?)
            }
            ChartName::RankAcceptability => charts::acceptability(&*self.robustness(wish, work)?, width),
            ChartName::MethodAgreement => Some(charts::method_agreement(&*self.robustness(wish, work)?, width)),
            _ => None,
        })
    }

    fn pickers(&self, name: ChartName, picks: &Picks) -> Vec<Picker> {
        match name {
            ChartName::HeadToHead => self.duellists(picks).map(Vec::from).unwrap_or_default(),
            ChartName::Weights => vec![self.moved_criterion(picks)],
            _ => Vec::new(),
        }
    }
}
