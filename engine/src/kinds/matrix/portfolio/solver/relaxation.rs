//! The problem with fractions of items allowed, which bounds what whole items can reach.
//!
//! The tableau only proposes a price for each limit. The bound is worked out from the data, and holds at any prices.

use super::choices::Choices;
use super::effort::Effort;
use super::problem::Rules;
use super::tableau::{SMALL, Stuck, Tableau, add_multiple};

/// More than rounding can lose in a sum of some thousand terms, as a share of their sizes.
const ROUNDING: f64 = 1e-12;
/// Past this size of the tableau, further rules are left to the search.
const MOST_ENTRIES: usize = 2_000_000;

/// The tableau's variables are the items, then how many are chosen, then the other sums.
pub struct Relaxation {
    /// Those that it still has. The others are settled, and counted in `settled` and in the bounds of the sums.
    pub items: Vec<usize>,
    gains: Vec<f64>,
    settled: f64,
    /// What rounding may have lost of the objective.
    doubt: f64,
    /// For each sum, the weight of each item,
    weights: Vec<f64>,
    /// and what rounding may have lost of it.
    doubts: Vec<f64>,
    /// How many of the sums are not rules.
    lasting: usize,
    /// A rule becomes a sum only when it is broken.
    rules: Vec<Rule>,
    tableau: Tableau,
    /// What each item gains at the prices of the last bound.
    pub net_gains: Vec<f64>,
}

struct Rule {
    terms: Vec<(usize, f64)>,
    most: f64,
}

fn size(terms: &[f64]) -> f64 {
    terms.iter().map(|term| term.abs()).sum()
}

impl Relaxation {
    /// No gain is further from 0 than 1.
    pub fn new(gains: Vec<f64>, rules: &Rules) -> Self {
        let count = gains.len();
        let pairs = rules.requires.iter().enumerate().flat_map(|(item, needed)| {
            needed.iter().map(move |&needed| Rule { terms: vec![(item, 1.0), (needed, -1.0)], most: 0.0 })
        });
        let list = |list: &Vec<usize>| Rule { terms: list.iter().map(|&item| (item, 1.0)).collect(), most: 1.0 };
        // Equal gains would have the simplex method go round in circles.
        let nudged = |(item, gain): (usize, &f64)| gain * (1.0 + (item * 7_919 % 2_003) as f64 * 1e-14);
        let mut relaxation = Self {
            items: (0..count).collect(),
            settled: 0.0,
            doubt: ROUNDING * size(&gains),
            weights: Vec::new(),
            doubts: Vec::new(),
            lasting: 1,
            rules: pairs.chain(rules.excludes.iter().map(list)).collect(),
            tableau: Tableau::new(gains.iter().enumerate().map(nudged).collect()),
            net_gains: gains.clone(),
            gains,
        };
        relaxation.add_sum(&vec![1.0; count], count as f64);
        relaxation
    }

    /// No weight is further from 0 than 1.
    pub fn limit(&mut self, weights: &[f64], most: f64) {
        self.add_sum(weights, most);
        self.lasting += 1;
    }

    fn add_sum(&mut self, weights: &[f64], most: f64) {
        let least = weights.iter().map(|weight| weight.min(0.0)).sum::<f64>().min(most) - 1.0;
        self.weights.extend(weights);
        self.doubts.push(ROUNDING * (size(weights) + most.abs() + 1.0));
        self.tableau.add_sum(weights, [least, most]);
    }

    /// The variable that counts the chosen items.
    pub fn count(&self) -> usize {
        self.items.len()
    }

    pub fn value(&self, variable: usize) -> f64 {
        self.tableau.values[variable]
    }

    pub fn count_bounds(&mut self) -> &mut [f64; 2] {
        &mut self.tableau.bounds[self.items.len()]
    }

    /// No set that agrees with `choices` gains more than this. Rules are looked at until it is below `enough`.
    pub fn bound(&mut self, choices: &Choices, enough: f64, effort: &mut Effort) -> f64 {
        for (bounds, &item) in self.tableau.bounds.iter_mut().zip(&self.items) {
            *bounds = choices.of(item).map_or([0.0, 1.0], |is_chosen| [f64::from(is_chosen); 2]);
        }
        loop {
            if self.tableau.solve(effort).is_err_and(|stuck| self.is_impossible(&stuck, effort)) {
                return f64::NEG_INFINITY;
            }
            self.net_gains.copy_from_slice(&self.gains);
            let bound = self.settled + self.doubt + self.priced(None, effort);
            if bound < enough || effort.is_spent() || !self.add_broken_rules(effort) {
                // A tableau that has overflowed proves nothing.
                return if bound.is_finite() { bound } else { f64::INFINITY };
            }
        }
    }

    fn is_impossible(&mut self, stuck: &Stuck, effort: &mut Effort) -> bool {
        self.net_gains.fill(0.0);
        self.priced(Some(stuck), effort) < 0.0
    }

    /// Charges `net_gains` for each sum at the tableau's prices, or at those of a row that is stuck.
    /// Returns the most that can then be gained, with no limit but each variable's own.
    fn priced(&mut self, stuck: Option<&Stuck>, effort: &mut Effort) -> f64 {
        let (tableau, count) = (&self.tableau, self.items.len());
        let (prices, sign) = stuck.map_or((&tableau.gains[..], 1.0), |stuck| (tableau.row(stuck.row), -stuck.side));
        let own = stuck.map(|stuck| (tableau.basic[stuck.row], stuck.side));
        let prices = tableau.columns.iter().zip(prices).map(|(&variable, price)| (variable, sign * price)).chain(own);
        let most = |gain: f64, [low, high]: [f64; 2]| gain * if gain > 0.0 { high } else { low };
        let mut total = 0.0;
        for (variable, price) in prices.filter(|&(variable, price)| variable >= count && price != 0.0) {
            let sum = variable - count;
            add_multiple(&mut self.net_gains, -price, &self.weights[sum * count..][..count]);
            total += most(price, tableau.bounds[variable]) + price.abs() * self.doubts[sum];
            effort.spend(count);
        }
        total + self.net_gains.iter().zip(&tableau.bounds).map(|(gain, bounds)| most(*gain, *bounds)).sum::<f64>()
    }

    fn add_broken_rules(&mut self, effort: &mut Effort) -> bool {
        let values = &self.tableau.values;
        let is_broken = |rule: &mut Rule| {
            effort.spend(2 * rule.terms.len());
            rule.terms.iter().map(|&(place, weight)| weight * values[place]).sum::<f64>() > rule.most + 1e3 * SMALL
        };
        let room = MOST_ENTRIES.saturating_sub(self.weights.len()) / self.items.len().max(1);
        let broken: Vec<Rule> = self.rules.extract_if(.., is_broken).take(room.min(self.items.len())).collect();
        for rule in &broken {
            let mut weights = vec![0.0; self.items.len()];
            rule.terms.iter().for_each(|&(place, weight)| weights[place] = weight);
            self.add_sum(&weights, rule.most);
            effort.spend(6 * weights.len());
        }
        !broken.is_empty()
    }

    /// Higher for an item that costs the bound more whichever way it is settled.
    pub fn stakes(&self, place: usize) -> f64 {
        let Some(row) = self.tableau.basic.iter().position(|&variable| variable == place) else { return 0.0 };
        let ([down, up], value) = (self.tableau.least_losses(row), self.value(place));
        (down * value + SMALL) * (up * (1.0 - value) + SMALL)
    }

    pub fn is_worth_narrowing(&self, choices: &Choices) -> bool {
        let is_settled = |&&variable: &&usize| self.items.get(variable).is_some_and(|&item| choices.of(item).is_some());
        self.tableau.columns.iter().filter(is_settled).count() >= (self.items.len() / 3).max(8)
    }

    /// The same without the items that are settled, as far as the basis allows, so that each step costs less.
    pub fn narrowed(&self, choices: &Choices, effort: &mut Effort) -> Box<Self> {
        let count = self.items.len();
        let mut is_basic = vec![false; self.tableau.values.len()];
        self.tableau.basic.iter().for_each(|&variable| is_basic[variable] = true);
        let choice = |place: usize| choices.of(self.items[place]);
        let (kept, gone): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|&place| is_basic[place] || choice(place).is_none());
        let weights_of = |sum: usize| &self.weights[sum * count..][..count];
        let taken = |terms: &[f64]| -> f64 {
            gone.iter().filter(|&&place| choice(place) == Some(true)).map(|&place| terms[place]).sum()
        };
        let has_a_say = |&sum: &usize| {
            let open = kept.iter().filter(|&&place| weights_of(sum)[place] != 0.0 && choice(place).is_none());
            sum < self.lasting || !is_basic[count + sum] || open.count() > 1
        };
        let sums: Vec<usize> = (0..self.doubts.len()).filter(has_a_say).collect();
        let variables: Vec<usize> = kept.iter().copied().chain(sums.iter().map(|sum| count + sum)).collect();
        let (mut tableau, mut weights) =
            (self.tableau.keeping(&variables), Vec::with_capacity(sums.len() * kept.len()));
        for (bounds, &sum) in tableau.bounds[kept.len()..].iter_mut().zip(&sums) {
            let used = taken(weights_of(sum));
            *bounds = bounds.map(|bound| bound - used);
            weights.extend(kept.iter().map(|&place| weights_of(sum)[place]));
        }
        // The search has drawn what follows from a settled item, so a rule is left with its open ones.
        let narrowed_rule = |rule: &Rule| {
            let open = || rule.terms.iter().filter(|(place, _)| choice(*place).is_none());
            let renumbered = |&(place, weight): &(usize, f64)| (kept.partition_point(|other| *other < place), weight);
            open().nth(1).map(|_| Rule { terms: open().map(renumbered).collect(), most: rule.most })
        };
        effort.spend(3 * self.weights.len() + 20 * self.rules.len() + 800);
        Box::new(Self {
            items: kept.iter().map(|&place| self.items[place]).collect(),
            gains: kept.iter().map(|&place| self.gains[place]).collect(),
            settled: self.settled + taken(&self.gains),
            doubt: self.doubt,
            weights,
            doubts: sums.iter().map(|&sum| self.doubts[sum]).collect(),
            lasting: self.lasting,
            rules: self.rules.iter().filter_map(narrowed_rule).collect(),
            tableau,
            net_gains: vec![0.0; kept.len()],
        })
    }
}
