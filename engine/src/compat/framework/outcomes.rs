//! The analyses that go by outcomes. Where options share their outcomes' descriptions, those are the
//! states of a payoff table.

use std::collections::BTreeMap;

use super::assess::Resolved;
use super::{AnalysisType, Assessment, Outcome, Risk};
use crate::base::error::Result;
use crate::base::keyword::Keyword;
use crate::base::number::{Computed, Number, Scale, Tolerance, brief_pair, extremes};
use crate::base::words::{and_list, quoted, quoted_list};
use crate::kinds::payoffs::{self, Distribution, Rule, Table};
use crate::uncertain::{Attitude, Unit};

const FIXED_BY_RULE: &str = "The rule itself fixes the attitude to risk, so riskTolerance changes nothing.";

/// An option's outcomes with their probabilities rescaled to add to 1; empty if they add to 0.
fn gamble<'a>(outcomes: &[&'a Outcome]) -> Computed<Vec<(Number, &'a Outcome)>> {
    let total = Number::sum(outcomes.iter().map(|outcome| outcome.probability))?;
    Ok(outcomes.iter().filter_map(|outcome| Some((outcome.probability.over(total).ok()?, *outcome))).collect())
}

impl Resolved<'_> {
    fn values(&self) -> impl Iterator<Item = Number> {
        self.outcomes.iter().flatten().map(|outcome| outcome.value)
    }

    /// The options that have outcomes.
    pub fn with_outcomes(&self) -> Vec<usize> {
        (0..self.options.len()).filter(|&option| !self.outcomes[option].is_empty()).collect()
    }

    fn warn_of_options_without_outcomes(&self, found: &mut Assessment) {
        let without = quoted_list(
            self.options
                .iter()
                .zip(&self.outcomes)
                .filter(|(_, outcomes)| outcomes.is_empty())
                .map(|(option, _)| &option.id),
        );
        if !without.is_empty() {
            found.warnings.add(format!("There are no outcomes for {without}, which therefore cannot be recommended."));
        }
    }

    /// The risk tolerance is taken as half the range of the outcomes' values.
    pub fn attitude(&self, risk: Risk) -> Computed<Attitude> {
        let (least, most) = extremes(self.values());
        let half = most.minus(least)?.over(Number::TWO)?;
        let tolerance = [Some(half), None, Some(-half)][risk as usize];
        Ok(Attitude { risk_tolerance: tolerance.filter(|tolerance| !tolerance.is_zero()), ..Attitude::default() })
    }

    pub fn assess_expected_utility(&self, found: &mut Assessment) -> Result<()> {
        if self.with_outcomes().is_empty() {
            return Ok(());
        }
        self.warn_of_options_without_outcomes(found);
        for option in self.with_outcomes() {
            let (id, total) = (
                quoted(&self.options[option].id),
                Number::sum(self.outcomes[option].iter().map(|outcome| outcome.probability))?,
            );
            if total.is_zero() {
                found.warnings.add(format!(
                    "The probabilities of {id} add to 0, so its expected value is given as 0 \
                    and it cannot be recommended."
                ));
            } else if !Tolerance::UNIT.equal(total, Number::ONE) {
                found.warnings.add(format!("The probabilities of {id} add to {total}, not 1, so they were rescaled."));
            }
        }
        let (scale, all) = (Scale::of(self.values()), (0..self.options.len()).collect::<Vec<_>>());
        let gambles = self.outcomes.iter().map(|outcomes| gamble(outcomes)).collect::<Computed<Vec<_>>>()?;
        let worth = |attitude: Attitude, value: &dyn Fn(&Outcome) -> Computed| -> Computed<Vec<Number>> {
            let scaled = |gamble: &Vec<(Number, &Outcome)>| {
                gamble
                    .iter()
                    .map(|(chance, outcome)| Ok((*chance, scale.down(value(outcome)?)?)))
                    .collect::<Computed<Vec<_>>>()
            };
            gambles.iter().map(|gamble| attitude.worth(scaled(gamble)?.into_iter(), scale)).collect()
        };
        let in_units =
            |values: &[Number]| values.iter().map(|value| scale.result(*value)).collect::<Computed<Vec<_>>>();
        let by_risk = Risk::all()
            .map(|risk| worth(self.attitude(risk)?, &|outcome| Ok(outcome.value)))
            .collect::<Computed<Vec<_>>>()?;
        let means = in_units(&by_risk[Risk::Neutral as usize])?;
        let doubts = in_units(&worth(Attitude::default(), &|outcome| {
            outcome.value.abs().times(Number::ONE.minus(outcome.confidence)?)
        })?)?;
        let intervals = means
            .iter()
            .zip(&doubts)
            .map(|(mean, doubt)| Ok([mean.minus(*doubt)?, mean.plus(*doubt)?]))
            .collect::<Computed<Vec<_>>>()?;
        found.figures.push(("expectedValues", self.figures(&all, means.iter().copied())));
        found.intervals =
            Some(self.options.iter().map(|option| option.id.clone()).zip(intervals.iter().copied()).collect());

        let candidates: Vec<usize> = all.into_iter().filter(|&option| !gambles[option].is_empty()).collect();
        let among = |values: &[Number]| candidates.iter().map(|&option| values[option]).collect::<Vec<_>>();
        let best = |risk: Risk| {
            scale
                .tolerance()
                .highest(&among(&by_risk[risk as usize]))
                .into_iter()
                .map(|at| candidates[at])
                .collect::<Vec<_>>()
        };
        let (risk, attitude) = (self.decision.risk, self.attitude(self.decision.risk)?);
        let worths = in_units(&by_risk[risk as usize])?;
        if attitude.risk_tolerance.is_some() {
            found.figures.push(("certaintyEquivalents", self.figures(&candidates, among(&worths))));
        }
        let Some(&winner) = best(risk).first() else { return Ok(()) };
        let rival =
            candidates.iter().copied().rev().filter(|option| *option != winner).max_by_key(|&option| worths[option]);
        let basis = attitude.risk_tolerance.map_or("", |_| " That is half the range of the outcomes' values.");
        let reason = self.lead(&best(risk), rival, &worths, &format!("highest {}", attitude.measure()));
        found.recommendation = self.recommend(&best(risk), attitude.described(&Unit::None) + basis, reason);

        for (name, other) in Risk::names().into_iter().filter(|(_, other)| !best(*other).contains(&winner)) {
            found.insights.push(format!("A {name} chooser would take {}.", self.names[best(other)[0]]));
        }
        if let Some(rival) = rival {
            let (own, other, lead) = (&self.names[winner], &self.names[rival], worths[winner].minus(worths[rival])?);
            found.insights.extend(
                lead.is_positive()
                    .then(|| format!("{other} wins if all its outcomes are more than {} better.", lead.brief())),
            );
            let overlap = intervals[rival][1] >= intervals[winner][0] && intervals[rival][0] <= intervals[winner][1];
            if overlap {
                found.insights.push(format!(
                    "The intervals of {own} and {other} overlap, so firmer estimates could change their order."
                ));
            }
        }
        let shared = self.table().ok().filter(|table| table.probabilities.is_some());
        found.evpi = shared
            .map(payoffs::Analysis::of)
            .transpose()?
            .and_then(|analysis| analysis.information)
            .map(|information| information.evpi);
        Ok(())
    }

    /// "Shop has the highest expected value: 50, against 42.5 for Kiosk."
    fn lead(&self, best: &[usize], rival: Option<usize>, values: &[Number], merit: &str) -> String {
        let (names, own) = (and_list(best.iter().map(|&option| self.names[option].as_str())), values[best[0]]);
        match rival {
            _ if best.len() > 1 => format!("{names} tie for the {merit}, {}.", own.brief()),
            Some(rival) => {
                let [own, other] = brief_pair(own, values[rival]);
                format!("{names} has the {merit}: {own}, against {other} for {}.", self.names[rival])
            }
            None => format!("{names} is the only option with outcomes."),
        }
    }

    pub fn assess_extremes(&self, found: &mut Assessment) -> Result<()> {
        let options = self.with_outcomes();
        let range = |&option: &usize| {
            <[Number; 2]>::from(extremes(self.outcomes[option].iter().map(|outcome| outcome.value))).to_vec()
        };
        let (rule, key, merit) = match self.decision.analysis {
            AnalysisType::Maximin => (Rule::Maximin, "worstCaseValues", "best worst case"),
            _ => (Rule::Maximax, "bestCaseValues", "highest best case"),
        };
        // These rules see only an option's two extremes, so its outcomes need not be shared.
        self.judge(
            self.table_of(vec!["Worst".into(), "Best".into()], options.iter().map(range).collect()),
            rule,
            key,
            merit,
            found,
        )
    }

    pub fn assess_regret(&self, found: &mut Assessment) -> Result<()> {
        match self.table() {
            _ if self.with_outcomes().is_empty() => Ok(()),
            Ok(table) => self.judge(table, Rule::MinimaxRegret, "maxRegrets", "smallest maximum regret", found),
            Err(gap) => {
                found.warnings.add(format!(
                    "Regrets need each option to have exactly one outcome for every description, but {gap}."
                ));
                Ok(())
            }
        }
    }

    fn judge(&self, table: Table, rule: Rule, key: &'static str, merit: &str, found: &mut Assessment) -> Result<()> {
        let options = self.with_outcomes();
        if options.is_empty() {
            return Ok(());
        }
        self.warn_of_options_without_outcomes(found);
        let analysis = payoffs::Analysis::of(table)?;
        let Some(judgment) = analysis.judgment(rule) else { return Ok(()) };
        found.figures.push((key, self.figures(&options, judgment.values.iter().copied())));
        let mut values = vec![Number::ZERO; self.options.len()];
        options.iter().zip(&judgment.values).for_each(|(&option, value)| values[option] = *value);
        let best: Vec<usize> = judgment.best.iter().map(|&at| options[at]).collect();
        let others = options.iter().copied().rev().filter(|option| *option != best[0]);
        let rival =
            others.max_by_key(|&option| if rule == Rule::MinimaxRegret { -values[option] } else { values[option] });
        found.recommendation = self.recommend(&best, FIXED_BY_RULE.into(), self.lead(&best, rival, &values, merit));
        for other in [Rule::Maximin, Rule::Maximax]
            .into_iter()
            .filter_map(|rule| analysis.judgment(rule))
            .filter(|other| !other.best.contains(&judgment.best[0]))
        {
            found.insights.push(format!(
                "By {}, {} would be chosen.",
                other.rule.basis(),
                and_list(analysis.names(&other.best))
            ));
        }
        Ok(())
    }

    fn table_of(&self, states: Vec<String>, payoffs: Vec<Vec<Number>>) -> Table {
        let options = self.with_outcomes().into_iter().map(|option| self.names[option].clone()).collect();
        Table {
            unit: Unit::None,
            options,
            states,
            payoffs,
            probabilities: None,
            attitude: Attitude::default(),
            hurwicz_alpha: Table::USUAL_ALPHA,
            test: None,
        }
    }

    /// The outcomes as a payoff table, with probabilities if all options agree on them; or why they are not one.
    pub fn table(&self) -> Result<Table, String> {
        let (mut columns, mut states) = (BTreeMap::new(), Vec::new());
        for state in self.outcomes.iter().flatten().map(|outcome| outcome.description.trim()) {
            if *columns.entry(state).or_insert(states.len()) == states.len() {
                states.push(state.to_owned());
            }
        }
        let mut rows: Vec<Vec<&Outcome>> = Vec::new();
        for (option, outcomes) in self.options.iter().zip(&self.outcomes) {
            let mut row = vec![None; states.len()];
            if let Some(repeat) =
                outcomes.iter().find(|outcome| row[columns[outcome.description.trim()]].replace(**outcome).is_some())
            {
                return Err(format!("{} has {} twice", quoted(&option.id), quoted(&repeat.description)));
            }
            let filled = |(cell, state): (Option<_>, &String)| {
                cell.ok_or_else(|| format!("{} has no {}", quoted(&option.id), quoted(state)))
            };
            rows.push(row.into_iter().zip(&states).map(filled).collect::<Result<_, _>>()?);
        }
        let chances =
            |row: &Vec<&Outcome>| gamble(row).unwrap_or_default().iter().map(|(chance, _)| *chance).collect::<Vec<_>>();
        let agree = |a: &[Number], b: &[Number]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| Tolerance::UNIT.equal(*a, *b))
        };
        let probabilities = rows
            .first()
            .map(chances)
            .filter(|first| !first.is_empty() && rows.iter().all(|row| agree(first, &chances(row))));
        let payoffs = rows.iter().map(|row| row.iter().map(|outcome| outcome.value).collect()).collect();
        let probabilities = probabilities.map(|chances| Distribution { chances, rests: Vec::new() });
        Ok(Table { probabilities, ..self.table_of(states, payoffs) })
    }
}
