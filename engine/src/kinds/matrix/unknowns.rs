//! What the uncertain cells of a weighted sum could do to its result, and which is most worth finding out.

use super::Analysis;
use super::exclusion::{MustHaves, Standing};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::words::{and_list, or_list};

const MOST_WORTH_FINDING_OUT: usize = 10;

/// Options are counted as in `Analysis::ranked`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unknowns {
    /// By option: its total with every cell at its lowest value, and at its highest.
    pub cases: Vec<[Number; 2]>,
    /// Each an option, and the node of a must-have that it may fail.
    pub at_risk: Vec<[usize; 2]>,
    /// Best first.
    pub possible_winners: Vec<usize>,
    /// Most first.
    pub worth_finding_out: Vec<Inquiry>,
}

/// Finding out one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Inquiry {
    pub option: usize,
    pub criterion: usize,
    /// What it adds to the top score, on average.
    pub gain: Number,
    /// How far it can move its option's score.
    pub swing: Number,
}

impl Unknowns {
    pub fn necessary_winner(&self) -> Option<usize> {
        if let [only] = self.possible_winners[..] { Some(only) } else { None }
    }
}

impl Analysis {
    /// `None` if every cell is certain, or the method is not the weighted sum.
    pub fn unknowns(&self) -> Result<Option<Unknowns>> {
        if !self.ranked.is_sum() || !self.whole.has_uncertain_cells() {
            return Ok(None);
        }
        let (cases, mut inquiries) = self.cases_and_inquiries()?;
        let at_risk = self.at_risk()?;
        let tolerance = Tolerance::for_size(cases.iter().flatten().copied());
        let is_safe = |option: &usize| at_risk.binary_search_by_key(option, |[risky, _]| *risky).is_err();
        let bar = (0..cases.len()).filter(is_safe).map(|option| cases[option][0]).max();
        let can_win = |option: usize| bar.is_none_or(|bar| !tolerance.exceeds(bar, cases[option][1]));
        let possible_winners = self.places.iter().map(|place| place.index).filter(|&option| can_win(option)).collect();
        inquiries.retain(|inquiry| can_win(inquiry.option));
        inquiries.sort_by_key(|found| (-found.gain, -found.swing, found.option, found.criterion));
        inquiries.truncate(MOST_WORTH_FINDING_OUT);
        Ok(Some(Unknowns { cases, at_risk, possible_winners, worth_finding_out: inquiries }))
    }

    fn cases_and_inquiries(&self) -> Computed<(Vec<[Number; 2]>, Vec<Inquiry>)> {
        // Scores are settled to 24 places, so what is made from several of them has fewer.
        let settled = |figure: Number| figure.rounded(20);
        let (mut cases, mut inquiries): (Vec<_>, _) =
            (self.scores.iter().map(|score| [*score; 2]).collect(), Vec::new());
        for (index, (criterion, &share)) in self.ranked.criteria.iter().zip(&self.shares).enumerate() {
            if share.is_zero() || criterion.uncertain_options().next().is_none() {
                continue;
            }
            let valuer = criterion.valuer(self.ranked.normalization);
            for option in criterion.uncertain_options() {
                let spread = valuer.spread(option)?;
                let (mean, (low, high)) = (spread.mean()?, spread.extremes());
                for (case, end) in cases[option].iter_mut().zip([low, high]) {
                    *case = case.plus(share.times(end.minus(mean)?)?)?;
                }
                let mut gain = Number::ZERO;
                if let Some(rival) = self.places.iter().find(|place| place.index != option) {
                    // The option passes its best rival where the cell's value passes the mark.
                    let lead = self.scores[option].minus(self.scores[rival.index])?;
                    if let Ok(mark) = lead.over(share).and_then(|needed| mean.minus(needed)) {
                        gain = share.times(spread.mean_excess(mark)?)?.minus(lead.max(Number::ZERO))?;
                    }
                }
                let (gain, swing) = (settled(gain).max(Number::ZERO), settled(share.times(high.minus(low)?)?));
                inquiries.extend(swing.is_positive().then_some(Inquiry { option, criterion: index, gain, swing }));
            }
        }
        Ok((cases.into_iter().map(|ends: [Number; 2]| ends.map(settled)).collect(), inquiries))
    }

    /// Each option that may yet fail a must-have, with the node of that.
    pub fn at_risk(&self) -> Result<Vec<[usize; 2]>> {
        let (must_haves, mut at_risk) = (MustHaves::of(&self.ranked)?, Vec::new());
        for option in 0..self.places.len() {
            for tested in must_haves.test(&self.ranked, option) {
                if let (node, Standing::AtRisk) = tested? {
                    at_risk.push([option, node]);
                }
            }
        }
        Ok(at_risk)
    }

    /// What a verdict says of the uncertain cells, and whether they could change the winner.
    pub(super) fn doubt_of_unknowns(&self) -> Result<Option<(String, bool)>> {
        if !self.ranked.has_uncertain_cells() {
            return Ok(None);
        }
        let (model, winner) = (&self.ranked, self.winner());
        let risks = self.at_risk()?.into_iter().filter(|[option, _]| *option == winner);
        let risks = and_list(risks.map(|[_, node]| model.name_of(node)));
        if !risks.is_empty() {
            return Ok(Some((
                format!("But {} may yet fail the must-have on {risks}: find that out first.", self.name(winner)),
                true,
            )));
        }
        let counts = |(criterion, share): (&super::Criterion, &Number)| {
            share.is_positive() && criterion.uncertain_options().next().is_some()
        };
        if self.runner_up().is_none() || !model.criteria.iter().zip(&self.shares).any(counts) {
            return Ok(None);
        }
        let Some(unknowns) = self.unknowns()? else {
            let unsure = "Unknowns count at their mean and could change that: the weighted sum can tell which.";
            return Ok(Some((unsure.into(), true)));
        };
        let rivals = or_list(
            unknowns.possible_winners.iter().filter(|&&option| option != winner).map(|&option| self.name(option)),
        );
        let Some(first) = unknowns.worth_finding_out.first().filter(|_| !rivals.is_empty()) else {
            return Ok(Some(("However the unknowns turn out, that holds.".into(), false)));
        };
        let cell = format!("{} for {}", model.criteria[first.criterion].name, self.name(first.option));
        let advice = match first.gain.is_positive() {
            true => format!("Find out {cell} first."),
            false => format!("No one of them would alone, and {cell} matters most."),
        };
        Ok(Some((format!("The unknowns could change that: {rivals} may yet come first. {advice}"), true)))
    }
}
