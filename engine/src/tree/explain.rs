//! A tree's result in words: the plan, what it is worth, its risk, and what would change it.

use super::{Analysis, NodeKind, Step, SwitchPoint};
use crate::chance::Objective;
use crate::number::{Computed, Number, brief_pair};
use crate::verdict::{Firmness, Verdict};
use crate::words::{and_list, counted, in_a_sentence, or_list};

/// A result is close when a variable need only move by this fraction of itself to change the first choice,
const CLOSE_MOVE: Number = Number::new(5, 2);
/// or when the lead is under this fraction of the value.
const CLOSE_LEAD: Number = Number::new(1, 2);
const MOST_CHOICES_SPELT_OUT: usize = 3;

impl Analysis {
    pub fn verdict(&self) -> Computed<Verdict> {
        let (first, value) = (self.first_step(), self.rollback.value()?);
        let rival = first.and_then(|step| self.best_but(step.choice));
        let rival_value = rival.map(|rival| self.rollback.value_of(rival)).transpose()?;
        let is_tie = first.is_some_and(|step| !step.tied_with.is_empty());
        let opening = match (self.tree.attitude.risk_tolerance, self.tree.attitude.objective) {
            (None, Objective::Maximize) => "Worth",
            (None, Objective::Minimize) => "Expected cost",
            (Some(_), Objective::Maximize) => "Allowing for risk, worth",
            (Some(_), Objective::Minimize) => "Allowing for risk, it costs",
        };
        let worth = match rival.zip(rival_value).filter(|_| !is_tie) {
            Some((rival, other)) => {
                let [own, other] = brief_pair(value, other);
                format!("{opening} {own}, against {other} for {}.", self.name(rival))
            }
            None => format!("{opening} {}.", value.brief()),
        };

        let switch = self.nearest_switch();
        let is_narrow = rival_value
            .map(|other| Computed::Ok(value.minus(other)?.abs() < value.abs().times(CLOSE_LEAD)?))
            .transpose()?;
        let is_fragile = switch
            .is_some_and(|(_, point, distance)| distance <= CLOSE_MOVE && self.tree.branches[point.below].node == 0);
        let firmness = match is_narrow == Some(true) || is_fragile {
            _ if is_tie => Firmness::Tie,
            true => Firmness::Close,
            false => Firmness::Clear,
        };
        let change = match switch {
            Some((slot, point, _)) => Some(format!("{}.", self.describe(slot, &point))),
            None if self.policy.is_empty() || self.swings.is_empty() => self.margin(rival)?,
            None => Some("No variable changes the plan within its range.".into()),
        };
        let caveat: Vec<String> =
            [Some(worth), self.price_of_test()?, Some(format!("{}.", self.risk_in_words()?)), change]
                .into_iter()
                .flatten()
                .collect();
        Ok(Verdict { choice: self.plan(), caveat: caveat.join(" "), firmness })
    }

    /// The best branch of the first decision other than this one.
    fn best_but(&self, branch: usize) -> Option<usize> {
        self.tree.nodes[0]
            .branches
            .clone()
            .rev()
            .filter(|other| *other != branch)
            .max_by_key(|&other| self.rollback.gains[other].settled())
    }

    fn plan(&self) -> String {
        let Some(first) = self.first_step() else {
            return self.follow_up(0).unwrap_or("There is nothing to choose in this tree.".into());
        };
        let name = self.name(first.choice);
        if !first.tied_with.is_empty() {
            return format!(
                "It is a tie between {}.",
                and_list([&first.choice].into_iter().chain(&first.tied_with).map(|&it| self.name(it)))
            );
        }
        let is_at_once =
            self.tree.branches[first.choice].then.is_some_and(|it| self.tree.nodes[it].kind == NodeKind::Decision);
        match self.follow_up(1) {
            Some(follow_up) if is_at_once => format!("Choose {name}, {}", follow_up.replacen("Then", "then", 1)),
            Some(follow_up) => format!("{name} first. {follow_up}"),
            None => format!("Choose {name}."),
        }
    }

    /// The decisions that come next after `skipped` of them: "Walk away on No structure; otherwise drill."
    fn follow_up(&self, skipped: usize) -> Option<String> {
        let is_choice = |&branch: &usize| self.tree.nodes[self.tree.branches[branch].node].kind == NodeKind::Decision;
        let mut cases: Vec<(&str, Vec<String>)> = Vec::new();
        let mut next = 0;
        for Step { node, choice, .. } in &self.policy[skipped..] {
            let (choices, events): (Vec<usize>, Vec<usize>) = self.tree.route(*node).into_iter().partition(is_choice);
            if choices.len() > skipped {
                continue;
            }
            next += 1;
            let occasion = events.iter().map(|&event| self.name(event)).collect::<Vec<_>>().join(" then ");
            match cases.iter().position(|(name, _)| *name == self.name(*choice)) {
                Some(case) => cases[case].1.push(occasion),
                None if cases.len() == MOST_CHOICES_SPELT_OUT => {
                    return Some("What to do later depends on what happens: see the policy.".into());
                }
                None => cases.push((self.name(*choice), vec![occasion])),
            }
        }
        cases.sort_by_key(|(_, occasions)| occasions.len());
        let (last, occasions) = cases.last()?;
        // "Otherwise" is only true when every way forward meets one of these decisions.
        let is_certain = self.always_decides_again(skipped);
        let on = |(index, (name, occasions)): (usize, &(&str, Vec<String>))| {
            format!(
                "{} on {}",
                if index == 0 { name.to_string() } else { in_a_sentence(name) },
                or_list(occasions.iter().map(String::as_str))
            )
        };
        let mut parts: Vec<String> = cases.iter().enumerate().map(on).collect();
        if is_certain && (cases.len() == 1 || occasions.len() > 1) {
            parts.pop();
            parts.push(match cases.len() {
                1 if occasions.len() == 1 => format!("Then {}", in_a_sentence(last)),
                1 => format!("Then {}, whatever happens", in_a_sentence(last)),
                _ => format!("otherwise {}", in_a_sentence(last)),
            });
        }
        let later = self.policy.len() - skipped - next;
        let more = if later > 0 {
            format!(" The policy has {}.", counted(later, "later choice", "later choices"))
        } else {
            String::new()
        };
        Some(format!("{}.{more}", parts.join("; ")))
    }

    fn always_decides_again(&self, skipped: usize) -> bool {
        let mut decisions_before = vec![0; self.tree.nodes.len()];
        self.tree.branches.iter().zip(&self.reach).filter(|(_, reach)| reach.is_some()).all(|(branch, _)| {
            let met =
                decisions_before[branch.node] + usize::from(self.tree.nodes[branch.node].kind == NodeKind::Decision);
            branch.then.map(|node| decisions_before[node] = met).is_some() || met > skipped
        })
    }

    /// A test is a first choice that only reveals something, after which there is a decision whatever it shows.
    fn is_test(&self, branch: usize) -> bool {
        let Some(node) = self.tree.branches[branch].then.map(|node| &self.tree.nodes[node]) else { return false };
        let leads_to_decision = |it: usize| {
            self.tree.branches[it].then.is_some_and(|next| self.tree.nodes[next].kind == NodeKind::Decision)
        };
        node.kind == NodeKind::Chance
            && node.branches.clone().all(|it| leads_to_decision(it) && self.rollback.payoffs[it].is_zero())
    }

    /// Under either measure a sure payoff adds to a branch's value one for one, so the price follows from the lead.
    fn price_of_test(&self) -> Computed<Option<String>> {
        let mut tests =
            self.tree.nodes[0].branches.clone().filter(|&branch| self.first_step().is_some() && self.is_test(branch));
        let Some((test, other)) =
            tests.next().filter(|_| tests.next().is_none()).and_then(|test| Some((test, self.best_but(test)?)))
        else {
            return Ok(None);
        };
        let objective = self.tree.attitude.objective;
        let lead = self.rollback.scale.result(self.rollback.gains[test].minus(self.rollback.gains[other])?)?;
        let price = lead.minus(objective.orient(self.rollback.payoffs[test]))?;
        Ok(Some(match lead.is_negative() {
            _ if !price.is_positive() => format!("{} would not pay even if it were free.", self.name(test)),
            true => format!("{} would pay at a cost under {}.", self.name(test), price.brief()),
            false => format!("Pay up to {} for this test.", price.brief()),
        }))
    }

    /// With no variables to move, what would change the choice is the size of the lead.
    fn margin(&self, rival: Option<usize>) -> Computed<Option<String>> {
        let Some(rival) = rival.filter(|_| self.price_of_test().is_ok_and(|price| price.is_none())) else {
            return Ok(None);
        };
        let lead = self.rollback.value()?.minus(self.rollback.value_of(rival)?)?.abs();
        Ok(lead
            .is_positive()
            .then(|| format!("{} wins if it comes out more than {} better.", self.name(rival), lead.brief())))
    }

    /// "There is a 61% chance of a loss".
    pub fn risk_in_words(&self) -> Computed<String> {
        let (lowest, highest) = (self.risk_profile[0], self.risk_profile[self.risk_profile.len() - 1]);
        let losses =
            Number::sum(self.risk_profile.iter().filter(|it| it.payoff.is_negative()).map(|it| it.probability))?;
        let is_maximizing = self.tree.attitude.objective == Objective::Maximize;
        let worst = if is_maximizing { lowest } else { highest };
        Ok(if lowest == highest {
            "The outcome is certain".into()
        } else if is_maximizing && lowest.payoff.is_negative() && !highest.payoff.is_negative() {
            format!("The chance of a loss is {}", losses.chance())
        } else {
            format!("The worst case is {}, with a chance of {}", worst.payoff.brief(), worst.probability.chance())
        })
    }

    /// The switch point that moves its variable by the smallest fraction, preferring those of the first choice.
    fn nearest_switch(&self) -> Option<(usize, SwitchPoint, Number)> {
        let points = self.swings.iter().flat_map(|swing| swing.switch_points.iter().map(|point| (swing.slot, *point)));
        let measured = points.map(|(slot, point)| {
            let value = self.rollback.variables[slot];
            (slot, point, point.at.minus(value).and_then(|gap| gap.over(value)).map_or(Number::ONE, Number::abs))
        });
        measured.min_by_key(|(_, point, distance)| (self.tree.branches[point.below].node != 0, *distance))
    }

    /// Writes a variable's values: as percentages if it is a chance.
    pub fn writer(&self, slot: usize) -> impl Fn(Number) -> String + use<> {
        let value = self.rollback.variables[slot];
        let is_chance = value.is_positive() && value < Number::ONE && self.tree.bears_on_a_probability(slot);
        move |value| match value.shifted(2) {
            Ok(percent) if is_chance => percent.significant(3).with_unit("%"),
            _ => value.brief(),
        }
    }

    /// "If test cost rises above 12,500, choose No test instead".
    pub fn describe(&self, slot: usize, point: &SwitchPoint) -> String {
        let value = self.rollback.variables[slot];
        let node = self.tree.branches[point.below].node;
        let is_rise = point.at > value || (point.at == value && self.rollback.choices[node] == point.below);
        let (winner, movement) = if is_rise { (point.above, "rises above") } else { (point.below, "falls below") };
        let place =
            self.tree.nodes[node].after.map(|branch| format!(" after {}", self.name(branch))).unwrap_or_default();
        let (name, write) = (&self.tree.variables.names[slot], self.writer(slot));
        let at = Some(write(point.at))
            .filter(|at| *at != write(value))
            .unwrap_or_else(|| brief_pair(point.at, value)[0].clone());
        format!("If {name} {movement} {at}, choose {}{place} instead", self.name(winner))
    }
}
