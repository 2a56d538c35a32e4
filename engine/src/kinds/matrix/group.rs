//! Several people's views of one matrix: their joint ranking, how far they agree, and where they do not.

use std::collections::BTreeSet;

use strum::{IntoStaticStr, VariantArray};

use super::criterion::standings;
use super::disputes::Disputes;
use super::figures::percentages;
use super::methods::Runs;
use super::pool::{Pool, Rating};
use super::weight_tree::shares_of;
use super::{Analysis, Exclusion, Model};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::notes::Notes;
use crate::base::number::{
    Computed, Number, Place, Tolerance, extremes, places_to_tell_all_apart, places_to_tell_apart,
};
use crate::base::words::{and_list, quoted};
use crate::base::work::Work;
use crate::present::verdict::{Firmness, Verdict};

pub use super::pool::Member;

const ONLY_ONE: &str = "Only one member has given a view so far.";
const MOST_DISAGREEMENTS: usize = 5;
const MOST_VETOES_TOLD: usize = 3;
const WEAK_AGREEMENT: Number = Number::new(3, 1);
const STRONG_AGREEMENT: Number = Number::new(6, 1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Aggregation {
    Mean,
    Borda,
    /// Scores and weights are averaged first, and ranked once.
    Pooled,
}

pub struct MemberView {
    pub name: String,
    /// Their share of the influence.
    pub say: Number,
    pub analysis: Analysis,
}

/// The one model that pooling makes, solved, and what went into its cells.
pub struct Pooled {
    pub analysis: Analysis,
    pub ratings: Vec<Rating>,
    pub disputes: Disputes,
}

impl Pooled {
    pub fn rating(&self, option: usize, criterion: usize) -> Option<&Rating> {
        let found = self.ratings.binary_search_by_key(&(option, criterion), |rating| (rating.option, rating.criterion));
        found.ok().map(|at| &self.ratings[at])
    }

    /// `None` if nobody rated it.
    pub fn shown_mean(&self, rating: &Rating) -> Option<String> {
        (!rating.marks.is_empty()).then(|| self.analysis.whole.criteria[rating.criterion].shown(rating.mean))
    }
}

pub struct Group {
    pub aggregation: Aggregation,
    /// Under that aggregation.
    pub pooled: Option<Pooled>,
    pub views: Vec<MemberView>,
    /// Each must-have that an option fails in somebody's view: the member, option, criterion and reason.
    /// The member is empty where it is the pooled scores that fail.
    pub exclusions: Vec<[String; 4]>,
    /// A sentence for each option that only some members' scores rule out.
    vetoes: Vec<String>,
    pub scores: Vec<Number>,
    pub places: Vec<Place>,
    /// Kendall's W, corrected for ties.
    pub agreement: Number,
    /// Weightiest first.
    pub on_weights: Vec<Disagreement>,
    pub on_scores: Vec<Disagreement>,
}

/// A share of the weight, or else an option's score, with the members at either end and their values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Disagreement {
    pub criterion: usize,
    pub option: Option<usize>,
    pub low: (usize, Number),
    pub high: (usize, Number),
    /// The gap between the shares, or between the scores as a fraction of their criterion's range.
    pub spread: Number,
    /// The spread, and for a score, times the largest share that anybody gives its criterion.
    stake: Number,
}

impl Group {
    /// Needs a member with some influence.
    pub fn of(members: Vec<Member>, aggregation: Aggregation, work: Work, notes: &mut Notes) -> Result<Self> {
        let method = members[0].matrix.method;
        if method.runs == Runs::Unscored && aggregation == Aggregation::Mean {
            let message = format!("{} gives no scores, so there is no mean to take.", method.title);
            return Err(Error::new(ErrorKind::Unsupported, message, "Use the borda aggregation, or another method.")
                .at("/aggregation"));
        }
        let Eligible { kept, exclusions, vetoes } = eligible(&members, notes)?;
        let views = views_of(members, &kept, work)?;
        let halves = halves_of(&views);
        let value = |member: usize, option: usize| match aggregation {
            Aggregation::Borda => Number::new(5 * halves[member][option] as u32, 1),
            _ => views[member].analysis.scores[option],
        };
        let joint =
            |option| Number::dot(views.iter().enumerate().map(|(member, view)| (view.say, value(member, option))));
        let scores = (0..kept.len()).map(joint).collect::<Computed<Vec<_>>>()?;
        let runs_down = aggregation == Aggregation::Mean && method.runs == Runs::Down;
        let tolerance = Tolerance::for_size(scores.iter().copied());
        let scores: Vec<Number> =
            tolerance.levelled(&scores).into_iter().map(|score| tolerance.settle(score)).collect();
        let places =
            tolerance.rank(&scores.iter().map(|&score| if runs_down { -score } else { score }).collect::<Vec<_>>());
        let (on_weights, on_scores) = disagreements(&views)?;
        Ok(Self {
            aggregation,
            pooled: None,
            agreement: concordance(&halves)?,
            views,
            exclusions,
            vetoes,
            scores,
            places,
            on_weights,
            on_scores,
        })
    }

    pub fn of_pool(pool: Pool, work: Work) -> Result<Self> {
        let Pool { model, members, ratings } = pool;
        let analysis = Analysis::of(model, work.stage(0, 40))?;
        let views = views_of(members, &analysis.positions, work.stage(40, 70))?;
        let raters: Vec<_> = views.iter().map(|view| view.say.is_positive().then_some(view.name.as_str())).collect();
        let disputes = Disputes::of(&analysis, &ratings, &raters, work.stage(70, 100))?;
        let named = |exclusion: &Exclusion| named("", exclusion, &analysis.whole);
        let (on_weights, on_scores) = disagreements(&views)?;
        Ok(Self {
            aggregation: Aggregation::Pooled,
            agreement: concordance(&halves_of(&views))?,
            views,
            exclusions: analysis.exclusions.iter().map(named).collect(),
            vetoes: Vec::new(),
            scores: analysis.scores.clone(),
            places: analysis.places.clone(),
            on_weights,
            on_scores,
            pooled: Some(Pooled { analysis, ratings, disputes }),
        })
    }

    /// `None` under a method that only places the options.
    pub fn score(&self, option: usize) -> Option<Number> {
        (self.runs() != Runs::Unscored).then(|| self.scores[option])
    }

    pub fn matrix(&self) -> &Model {
        &self.views[0].analysis.ranked
    }

    pub fn runs(&self) -> Runs {
        if self.aggregation == Aggregation::Borda { Runs::Up } else { self.matrix().method.runs }
    }

    pub fn score_places(&self) -> u32 {
        let next =
            self.places.iter().find(|place| place.rank > 1).map_or(Number::ZERO, |place| self.scores[place.index]);
        places_to_tell_apart(self.scores[self.places[0].index], next, 2)
    }

    fn shown_score(&self, option: usize, places: u32) -> String {
        match self.aggregation {
            Aggregation::Borda => self.scores[option].fixed(places),
            _ => self.matrix().shown_score(self.scores[option], places),
        }
    }

    /// Each option's, with decimals enough to tell all apart.
    pub fn shown_scores(&self) -> Vec<String> {
        let places = places_to_tell_all_apart(self.scores.iter().copied(), self.score_places());
        (0..self.scores.len()).map(|option| self.shown_score(option, places)).collect()
    }

    fn strength(&self) -> &'static str {
        // Unrelated rankings agree by 1 / members, so the bands begin there.
        let by_chance = Number::ONE.over(self.views.len().into()).unwrap_or_default();
        let beyond_chance =
            self.agreement.minus(by_chance).and_then(|excess| excess.over(Number::ONE.minus(by_chance)?));
        match beyond_chance.unwrap_or(Number::ONE) {
            agreement if agreement < WEAK_AGREEMENT => "weak",
            agreement if agreement < STRONG_AGREEMENT => "moderate",
            _ => "strong",
        }
    }

    fn shown_agreement(&self) -> String {
        self.agreement.fixed(places_to_tell_all_apart([Number::ZERO, self.agreement, Number::ONE], 2))
    }

    /// How many members' own rankings put it first.
    fn backers(&self, option: usize) -> usize {
        self.views.iter().filter(|view| view.analysis.leaders().any(|leader| leader == option)).count()
    }

    fn compromise(&self) -> Option<String> {
        let first = self.places[0].index;
        let name = &self.matrix().options[first];
        (self.backers(first) == 0 && self.views.len() > 1)
            .then(|| format!("{name} is a compromise: no rater's own scores put it first."))
    }

    /// The verdict on a pooled model, with how far its raters agree and what hangs on that.
    pub fn qualify(&self, verdict: &mut Verdict) {
        let Some(Pooled { ratings, disputes, .. }) = &self.pooled else { return };
        let count = self.views.len();
        // Their rankings fill their gaps from the pool, so those who rate different cells would seem to agree.
        let remark = if count == 1 {
            ONLY_ONE.into()
        } else if ratings.iter().all(|rating| rating.marks.len() < 2) && self.on_weights.is_empty() {
            format!("No two of the {count} raters have scored the same cell.")
        } else {
            let (strength, figure) = (self.strength(), self.shown_agreement());
            format!("Agreement among the {count} raters is {strength} ({figure} out of 1). {}", disputes.in_words())
        };
        let compromise = self.compromise();
        let sentences = disputes.lone_change.iter().chain(&compromise).chain([&remark, &verdict.caveat]);
        verdict.caveat = sentences.map(String::as_str).collect::<Vec<_>>().join(" ");
        let could_change = disputes.lone_change.is_some() || disputes.first_upset().is_some();
        if verdict.firmness == Firmness::Clear && (could_change || self.strength() == "weak") {
            verdict.firmness = Firmness::Close;
        }
    }

    pub fn verdict(&self) -> Verdict {
        let name = |place: &Place| self.matrix().options[place.index].as_str();
        let score = |place: &Place| self.shown_score(place.index, self.score_places());
        let (first, leaders) = (&self.places[0], self.places.iter().take_while(|place| place.rank == 1));
        let is_tie = leaders.clone().count() > 1;
        let lead = match self.places.get(1) {
            None => format!("{} is the only option that meets every must-have.", name(first)),
            Some(_) if is_tie => format!("The group is tied between {}.", and_list(leaders.map(name))),
            Some(second) => {
                let backers = self.backers(first.index);
                let way = if self.runs() == Runs::Down { " (lower is better)" } else { "" };
                format!(
                    "The group puts {} ahead of {}, {} to {}{way}, and it is first for {backers} of {}.",
                    name(first),
                    name(second),
                    score(first),
                    score(second),
                    crate::base::words::counted(self.views.len(), "member", "members"),
                )
            }
        };
        let untold = self.vetoes.len().checked_sub(MOST_VETOES_TOLD).filter(|untold| *untold > 0);
        let untold = untold.map(|untold| format!("Likewise for {untold} more."));
        let told = self.vetoes.iter().take(MOST_VETOES_TOLD).cloned();
        let choice = [lead].into_iter().chain(told).chain(untold).collect::<Vec<_>>().join(" ");
        let widest =
            self.on_weights.iter().chain(&self.on_scores).rev().max_by_key(|dispute| dispute.stake).map(|dispute| {
                let [subject, low, high] = self.describe(dispute);
                format!(" They differ most on {}: {low}, and {high}.", crate::base::words::lower_first(&subject))
            });
        let caveat = match self.views.len() {
            1 => ONLY_ONE.into(),
            _ => format!(
                "Their agreement is {}, {} out of 1.{}",
                self.strength(),
                self.shown_agreement(),
                widest.unwrap_or_default()
            ),
        };
        let disputes = self.pooled.as_ref().map(|pooled| &pooled.disputes);
        let upset = disputes.and_then(|disputes| {
            let dispute = disputes.first_upset().map(|upset| format!("A dispute could change the winner: {upset}."));
            disputes.lone_change.clone().or(dispute)
        });
        let caveat = caveat + &upset.as_ref().map(|upset| format!(" {upset}")).unwrap_or_default();
        let firmness = if is_tie {
            Firmness::Tie
        } else if self.strength() == "weak" || upset.is_some() || !self.vetoes.is_empty() {
            Firmness::Close
        } else {
            Firmness::Clear
        };
        Verdict { choice, caveat, firmness }
    }

    /// What is disputed, and what is said at the low end and at the high.
    pub fn describe(&self, dispute: &Disagreement) -> [String; 3] {
        let criterion = &self.matrix().criteria[dispute.criterion];
        let ends = [dispute.low.1, dispute.high.1];
        let shown =
            if dispute.option.is_some() { ends.map(|end| criterion.shown(end)).into() } else { percentages(&ends) };
        let said = |member: usize, value: &str| format!("{} says {value}", self.views[member].name);
        let subject = match dispute.option {
            Some(option) => format!("The score of {} for {}", self.matrix().options[option], criterion.name),
            None => format!("The weight of {}", criterion.name),
        };
        [subject, said(dispute.low.0, &shown[0]), said(dispute.high.0, &shown[1])]
    }
}

/// Each member's own ranking of the options that are kept.
fn views_of(members: Vec<Member>, kept: &[usize], work: Work) -> Result<Vec<MemberView>> {
    let says = shares_of(&members.iter().map(|member| member.influence).collect::<Vec<_>>())?;
    let count = members.len();
    let view = |(done, (Member { name, matrix, .. }, say)): (usize, (Member, Number))| {
        work.reach(done, count)?;
        let analysis = Analysis::of_places(matrix.keeping(kept).without_must_haves(), work.part(done, count))
            .map_err(|error| Error { message: format!("For {}: {}", quoted(&name), error.message), ..error })?;
        Ok(MemberView { name, say, analysis })
    };
    members.into_iter().zip(says).enumerate().map(view).collect()
}

/// By member and then by option: two for each option that it is ranked above, and one for each that it ties with.
fn halves_of(views: &[MemberView]) -> Vec<Vec<usize>> {
    let halves =
        |view: &MemberView| standings(&view.analysis.ranks().into_iter().map(std::cmp::Reverse).collect::<Vec<_>>());
    views.iter().map(halves).collect()
}

fn named(member: &str, failure: &Exclusion, model: &Model) -> [String; 4] {
    [member, &model.options[failure.option], model.name_of(failure.node), &failure.reason].map(String::from)
}

struct Eligible {
    kept: Vec<usize>,
    exclusions: Vec<[String; 4]>,
    vetoes: Vec<String>,
}

/// `failures` are all those of one option.
fn veto(failures: &[(Exclusion, &String)], members: &[Member]) -> Option<String> {
    let against: BTreeSet<&str> = failures.iter().map(|(_, member)| member.as_str()).collect();
    let (first, member) = &failures[0];
    let (option, reason) = (&members[0].matrix.options[first.option], &first.reason);
    match against.len() {
        count if count == members.len() => None,
        1 => Some(format!("{option} is ruled out by the score of {member} alone: {reason}.")),
        count => {
            Some(format!("{option} is ruled out by {count} of {} members: for {member}, {reason}.", members.len()))
        }
    }
}

/// An option that fails a must-have in anybody's view leaves for all, so that everybody ranks the same options.
fn eligible(members: &[Member], notes: &mut Notes) -> Result<Eligible> {
    let shared = &members[0].matrix;
    let mut failures = Vec::new();
    for member in members {
        failures.extend(member.matrix.exclusions()?.into_iter().map(|failure| (failure, &member.name)));
    }
    failures.sort_by_key(|(failure, _)| (failure.option, failure.node));
    let by_option = failures.chunk_by(|(a, _), (b, _)| a.option == b.option);
    let vetoes = by_option.filter_map(|failures| veto(failures, members)).collect();
    failures.dedup_by_key(|(failure, _)| (failure.option, failure.node));
    let named: Vec<[String; 4]> = failures.iter().map(|(failure, member)| named(member, failure, shared)).collect();
    notes.extend(failures.iter().zip(&named).map(|((failure, _), [member, option, _, reason])| {
        let scores = |matrix: &Model| {
            matrix.criteria[shared.leaves_of(failure.node)]
                .iter()
                .map(|criterion| criterion.values[failure.option])
                .collect::<Vec<_>>()
        };
        match members.iter().all(|other| scores(&other.matrix) == scores(shared)) {
            true => format!("{option} is ruled out: {reason}."),
            false => format!("{option} is ruled out for everybody: for {member}, {reason}."),
        }
    }));
    let kept = shared.survivors(&failures.into_iter().map(|(failure, _)| failure).collect::<Vec<_>>())?;
    Ok(Eligible { kept, exclusions: named, vetoes })
}

/// The variance of the summed ranks, as a fraction of what full agreement would give. Every member counts alike.
fn concordance(halves: &[Vec<usize>]) -> Computed {
    let (options, middle) = (halves[0].len(), halves[0].len() as i64 - 1);
    let from_middle = |halves: usize| halves as i64 - middle;
    let joint = (0..options).map(|option| halves.iter().map(|standing| from_middle(standing[option])).sum::<i64>());
    let joint = Number::dot(joint.map(Number::whole).map(|sum| (sum, sum)))?;
    let own = Number::whole(halves.iter().flatten().map(|standing| from_middle(*standing).pow(2)).sum());
    // If nobody separates any options, they agree on that.
    if own.is_zero() { Ok(Number::ONE) } else { Ok(joint.over(own.times(halves.len().into())?)?.settled()) }
}

fn disagreements(views: &[MemberView]) -> Computed<(Vec<Disagreement>, Vec<Disagreement>)> {
    let (mut on_weights, mut on_scores) = (Vec::new(), Vec::new());
    let shared = &views[0].analysis.ranked;
    for criterion in 0..shared.criteria.len() {
        let share = views.iter().map(|view| view.analysis.shares[criterion]).max().unwrap_or_default();
        let over = |option: Option<usize>, range: Number, value: &dyn Fn(&Analysis) -> Number| {
            let values = || views.iter().map(|view| value(&view.analysis)).enumerate();
            let (low, high) = (
                values().min_by_key(|&(_, value)| value).unwrap_or_default(),
                values().rev().max_by_key(|&(_, value)| value).unwrap_or_default(),
            );
            let spread = || {
                let spread = high.1.minus(low.1)?.over(range)?.settled();
                let stake = if option.is_some() { spread.times(share)?.settled() } else { spread };
                Ok(Disagreement { criterion, option, low, high, spread, stake })
            };
            (low.1 != high.1).then(spread).transpose()
        };
        on_weights.extend(over(None, Number::ONE, &|analysis| analysis.shares[criterion].settled())?);
        let (least, most) =
            extremes(views.iter().flat_map(|view| view.analysis.ranked.criteria[criterion].values.iter().copied()));
        for option in 0..shared.options.len() {
            on_scores.extend(over(Some(option), most.minus(least)?, &|analysis| {
                analysis.ranked.criteria[criterion].values[option]
            })?);
        }
    }
    for found in [&mut on_weights, &mut on_scores] {
        found.sort_by_key(|dispute| (-dispute.stake, -dispute.spread));
        found.truncate(MOST_DISAGREEMENTS);
    }
    Ok((on_weights, on_scores))
}
