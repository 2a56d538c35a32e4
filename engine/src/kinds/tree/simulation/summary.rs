//! From the draws to what they say.

use super::compile::Results;
use super::contest::{Contest, ranked};
use super::draw::Draws;
use super::learning::Groups;
use super::result::{Acceptability, Drawn, Guess, Lead, Simulation};
use super::settings::Settings;
use crate::base::error::Result;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::kinds::tree::{Amounts, Effectiveness, Rollback, Tree};
use crate::uncertain::draws::{Column, Measured, Moments, Ordered, Spread};

/// The draws of each strategy that a picture of cost and effect shows.
const SAMPLES: usize = 150;
/// Of a mean of floats.
const TRUSTED_DIGITS: u32 = 12;

fn means(columns: &[Vec<f64>]) -> Vec<f64> {
    columns.iter().map(|column| Moments::of(column).mean()).collect()
}

impl Simulation {
    pub fn run(tree: &Tree, base: &Rollback, settings: &Settings, strategies: usize, work: Work) -> Result<Self> {
        let Draws { columns, values, mut results } = Draws::make(tree, base, settings, strategies, work.stage(0, 60))?;
        let (mut effectiveness, mut acceptability, mut samples) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(price) = base.price {
            (effectiveness, acceptability) = results.economics(price, &settings.thresholds, work.stage(60, 70))?;
            samples = results.samples()?;
            results.turn_costs_into_net_benefits(price.to_float());
        }
        let Results { money: mut gains, mut equivalents, .. } = results;
        let spreads = gains.iter().enumerate().map(|(done, own)| {
            work.stage(70, 80).reach(done, strategies)?;
            let losses = Number::from(own.iter().filter(|value| **value < 0.0).count());
            Ok((Spread::of(&Ordered::new(own))?, losses.over(own.len().into())?))
        });
        let spreads = spreads.collect::<Computed<Vec<_>>>()?;

        let orient = |value: Number| tree.attitude.objective.orient(value);
        if orient(Number::ONE).is_negative() {
            gains.iter_mut().flatten().for_each(|value| *value = -*value);
        }
        let contest = Contest::over(settings.iterations, &means(&gains), |strategy, start, into| {
            into.copy_from_slice(&gains[strategy][start..start + into.len()]);
        });
        if let Some(tolerance) = tree.attitude.risk_tolerance {
            equivalents.iter_mut().for_each(|own| turn_into_contributions(own, tolerance.to_float()));
        }
        let merits = if equivalents.is_empty() { &gains } else { &equivalents };
        let (order, leaders) = ranked(&means(merits));
        let lead = order.get(leaders).map(|&over| {
            let differences =
                Moments::of_draws(settings.iterations, |draw| merits[order[0]][draw] - merits[over][draw]);
            Computed::Ok(Lead { over, by: differences.measured()? })
        });
        let drawn = |(strategy, (spread, chance_negative)): (usize, (Spread, Number))| {
            let equivalent = equivalents.get(strategy).map(|own| Moments::of(own).measured()).transpose()?;
            let certainty_equivalent = equivalent.map(|gain| Measured { value: orient(gain.value), ..gain });
            Ok(Drawn { spread, chance_negative, chance_best: contest.wins[strategy].measured()?, certainty_equivalent })
        };
        Ok(Self {
            iterations: settings.iterations,
            seed: settings.seed,
            strategies: spreads.into_iter().enumerate().map(drawn).collect::<Computed<_>>()?,
            lead: lead.transpose()?,
            order,
            leaders,
            variables: guesses(&columns, &values, &gains, contest.leader, work.stage(80, 100))?,
            evpi: contest.regret.measured()?,
            effectiveness,
            acceptability,
            samples,
        })
    }
}

fn guesses(
    columns: &[Column],
    values: &[Vec<f64>],
    gains: &[Vec<f64>],
    leader: usize,
    work: Work,
) -> Computed<Vec<Guess>> {
    let guess = |(done, (&column, values)): (usize, (&Column, &Vec<f64>))| {
        work.reach(done, columns.len())?;
        let ordered = Ordered::new(values);
        let groups = if column.rarest.is_some() { Groups::by_value(values) } else { Groups::equal(&ordered) };
        Ok(Guess { column, spread: Spread::of(&ordered)?, evppi: groups.gain(gains, leader).measured()? })
    };
    columns.iter().zip(values).enumerate().map(guess).collect()
}

/// Turns each draw's certainty equivalent into its linear share in that of all the draws. Their mean is then that
/// equivalent, and they have its standard error.
fn turn_into_contributions(equivalents: &mut [f64], tolerance: f64) {
    let worst = equivalents.iter().copied().fold(f64::MAX, f64::min);
    let mean = Moments::of_draws(equivalents.len(), |draw| libm::expm1(worst - equivalents[draw])).mean();
    let whole = worst - libm::log1p(mean);
    equivalents.iter_mut().for_each(|own| *own = tolerance * (whole - libm::expm1(whole - *own)));
}

impl Results {
    fn economics(
        &self,
        price: Number,
        thresholds: &[Number],
        work: Work,
    ) -> Computed<(Vec<Effectiveness>, Vec<Acceptability>)> {
        let (costs, effects) = (means(&self.money), means(&self.effects));
        let at_price = |(done, &price): (usize, &Number)| {
            work.reach(done, thresholds.len())?;
            let rate = price.to_float();
            let benefits: Vec<f64> = costs.iter().zip(&effects).map(|(cost, effect)| rate * effect - cost).collect();
            let contest = Contest::over(self.money[0].len(), &benefits, |strategy, start, into| {
                let amounts = self.money[strategy][start..].iter().zip(&self.effects[strategy][start..]);
                into.iter_mut().zip(amounts).for_each(|(benefit, (cost, effect))| *benefit = rate * effect - cost);
            });
            let chances_best =
                contest.wins.iter().map(|wins| Number::from_float(wins.mean())).collect::<Computed<_>>()?;
            Ok(Acceptability {
                price,
                chances_best,
                best: contest.leader,
                evpi: Number::from_float(contest.regret.mean())?,
            })
        };
        let table = Effectiveness::table(&in_decimals(&costs, &effects)?, price, TRUSTED_DIGITS)?;
        Ok((table, thresholds.iter().enumerate().map(at_price).collect::<Computed<_>>()?))
    }

    fn samples(&self) -> Computed<Vec<Vec<Amounts<Number>>>> {
        let first = |(costs, effects): (&Vec<f64>, &Vec<f64>)| in_decimals(&costs[..SAMPLES.min(costs.len())], effects);
        self.money.iter().zip(&self.effects).map(first).collect()
    }

    fn turn_costs_into_net_benefits(&mut self, price: f64) {
        for (costs, effects) in self.money.iter_mut().zip(std::mem::take(&mut self.effects)) {
            costs.iter_mut().zip(effects).for_each(|(cost, effect)| *cost = price * effect - *cost);
        }
    }
}

fn in_decimals(costs: &[f64], effects: &[f64]) -> Computed<Vec<Amounts<Number>>> {
    let pair = |(cost, effect): (&f64, &f64)| {
        Ok(Amounts { money: Number::from_float(*cost)?, effect: Number::from_float(*effect)? })
    };
    costs.iter().zip(effects).map(pair).collect()
}
