//! The result in two sentences: what to choose and why, and what would change that.

use super::Analysis;
use super::methods::{Findings, Runs};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Place};
use crate::base::words::and_list;
use crate::present::verdict::{Firmness, Verdict};

/// A result is close when moving one criterion's share of the weight by this much changes it,
const CLOSE_SHIFT: Number = Number::new(5, 2);
/// or when the lead is under this fraction of the winner's score.
const CLOSE_LEAD: Number = Number::new(1, 2);
const MOST_IN_A_CONTEST: usize = 10;
const MOST_LISTED: usize = 5;
const TOO_LARGE_TO_SEARCH: &str =
    "With this method, the matrix is too large to search for the weights that would change that.";

impl Analysis {
    pub fn verdict(&self) -> Result<Verdict> {
        let mut verdict = self.verdict_on_means()?;
        if let Some((doubt, could_change)) = self.doubt_of_unknowns()? {
            verdict.caveat = format!("{doubt} {}", verdict.caveat);
            if could_change && verdict.firmness == Firmness::Clear {
                verdict.firmness = Firmness::Close;
            }
        }
        Ok(verdict)
    }

    /// Whether there are many options and one weighted criterion, as in a backlog, so that the order is the result.
    pub fn is_a_list(&self) -> bool {
        self.places.len() > MOST_IN_A_CONTEST && self.weighted().count() == 1 && self.ranked.price().is_none()
    }

    fn listed(&self) -> Verdict {
        let Some(criterion) = self.weighted().next() else { return self.unopposed() };
        let item =
            |place: &Place| format!("{}. {} ({})", place.rank, self.name(place.index), criterion.shown_at(place.index));
        let first: Vec<String> = self.places.iter().take(MOST_LISTED).map(item).collect();
        let rest = self.places.len() - MOST_LISTED;
        Verdict {
            choice: format!("In order of {}: {}; and {rest} more.", criterion.name, first.join("; ")),
            caveat: format!("Only {} has weight, so only a change of scores would change the order.", criterion.name),
            firmness: if self.is_tie() { Firmness::Tie } else { Firmness::Clear },
        }
    }

    fn verdict_on_means(&self) -> Computed<Verdict> {
        match self.runner_up() {
            None => Ok(self.unopposed()),
            Some(_) if self.is_a_list() => Ok(self.listed()),
            Some(second) if self.ranked.method.runs == Runs::Unscored => self.placed(second),
            Some(second) if self.is_tie() => self.tied(second),
            Some(second) => self.contested(second),
        }
    }

    fn unopposed(&self) -> Verdict {
        let name = self.name(self.winner());
        let (choice, caveat) = if self.exclusions.is_empty() {
            (format!("{name} is the only option."), "Add another to compare it with.")
        } else {
            (format!("{name} is the only option that meets every must-have."), "No change of weights can alter that.")
        };
        Verdict { choice, caveat: caveat.into(), firmness: Firmness::Clear }
    }

    fn tied(&self, second: usize) -> Computed<Verdict> {
        let winner = self.winner();
        let names = and_list(self.leaders().map(|option| self.name(option)));
        let choice = format!("It is a tie: {names} score {} each.", self.shown_score(winner, self.lead_places()));
        let mut leanings = Vec::new();
        // Under methods that count or place, or among three, an edge over one rival need not win.
        let is_simple = self.leaders().count() == 2 && self.scoring.has_closed_form();
        for (one, other) in [(winner, second), (second, winner)].into_iter().filter(|_| is_simple) {
            let reasons = self.reasons(one, other)?;
            if !reasons.is_empty() {
                leanings.push(format!("on {reasons} favours {}", self.name(one)));
            }
        }
        let switch = self.switches().first().map(|switch| self.describe(switch));
        let caveat = if !leanings.is_empty() {
            format!("More weight {}.", leanings.join("; more "))
        } else if self.leaders().all(|other| self.reasons(winner, other).is_ok_and(|reasons| reasons.is_empty())) {
            let switch = switch.map(|switch| format!(", and {switch}")).unwrap_or_default();
            format!("Nothing that carries weight separates {} from {}{switch}.", self.name(winner), self.name(second))
        } else if self.knows_break_evens {
            switch.unwrap_or_else(|| {
                format!(
                    "No change to a single weight puts another ahead of {}{}",
                    self.name(winner),
                    self.as_far_as_known()
                )
            }) + "."
        } else {
            TOO_LARGE_TO_SEARCH.into()
        };
        Ok(Verdict { choice, caveat, firmness: Firmness::Tie })
    }

    fn contested(&self, second: usize) -> Computed<Verdict> {
        let winner = self.winner();
        let (high, low, places) = (self.scores[winner], self.scores[second], self.lead_places());
        let reasons = self.reasons(winner, second)?;
        let choice = format!(
            "{} leads {}, {} to {}{}{}{reasons}.",
            self.name(winner),
            self.name(second),
            self.shown_score(winner, places),
            self.shown_score(second, places),
            self.which_way(),
            if reasons.is_empty() { "" } else { ", thanks to " },
        );
        Ok(self.with_caveat(choice, high.minus(low)?.abs() < high.abs().times(CLOSE_LEAD)?))
    }

    /// What to say after two scores, lest the lower be taken for the loser's.
    pub fn which_way(&self) -> &'static str {
        if self.ranked.method.runs == Runs::Down { " (lower is better)" } else { "" }
    }

    fn placed(&self, second: usize) -> Computed<Verdict> {
        let (names, title) = (and_list(self.leaders().map(|option| self.name(option))), self.ranked.method.title);
        let is_shortlist = matches!(self.findings(), Some(Findings::Outranking(_)));
        if self.is_tie() {
            let verb = if is_shortlist { "shortlists" } else { "gives first place to" };
            let choice = format!("{title} {verb} {names}, and cannot choose between them.");
            return Ok(Verdict { choice, ..self.tied(second)? });
        }
        let reasons = self.reasons(self.winner(), second)?;
        let thanks =
            if reasons.is_empty() { reasons } else { format!(", ahead of {} thanks to {reasons}", self.name(second)) };
        let standing = if is_shortlist { "is alone on the shortlist" } else { "comes first" };
        Ok(self.with_caveat(format!("{names} {standing} under {title}{thanks}."), false))
    }

    fn with_caveat(&self, choice: String, is_narrow: bool) -> Verdict {
        let switches = self.switches();
        // At weight 0 a rival only draws level, so a switch that it can win by comes first.
        let nearest = switches.iter().find(|switch| switch.weight.is_positive()).or(switches.first());
        let is_fragile = nearest.is_some_and(|switch| self.shift(switch).abs() <= CLOSE_SHIFT);
        let firmness = if is_fragile || is_narrow { Firmness::Close } else { Firmness::Clear };
        let caveat = match (nearest.map(|switch| self.describe(switch)), firmness) {
            (Some(switch), Firmness::Close) => format!("It is close: {switch}."),
            (Some(switch), _) => format!("{switch}."),
            (None, _) if !self.knows_break_evens => TOO_LARGE_TO_SEARCH.into(),
            (None, Firmness::Close) => {
                format!("It is close, but no change to a single weight alters the winner{}.", self.as_far_as_known())
            }
            (None, _) => format!("No change to a single weight alters the winner{}.", self.as_far_as_known()),
        };
        Verdict { choice, caveat, firmness }
    }

    /// A search proves nothing by finding nothing.
    fn as_far_as_known(&self) -> &'static str {
        if self.has_exact_break_evens() { "" } else { ", as far as a search can tell" }
    }
}
