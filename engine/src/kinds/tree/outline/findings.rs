//! The sections that only some models have: draws, information, cost and effect, and cohorts.

use crate::base::error::Result;
use crate::base::number::Number;
use crate::base::words::counted;
use crate::base::work::Work;
use crate::kinds::tree::course::Course;
use crate::kinds::tree::{Analysis, Cycles, charts};
use crate::present::chart::{Chart, MOST_TABLE_ROWS};
use crate::present::outline::{Block, Medium, Picker, Picks, Wish};
use crate::uncertain::{Figures, Unit};

/// A page or a report with more than this shows one that is picked, or the first few.
const MOST_COHORTS: usize = 6;

fn most_rows(wish: &Wish) -> usize {
    if wish.medium == Medium::Page { MOST_TABLE_ROWS } else { usize::MAX }
}

/// The blocks under a heading, where the medium has headings for whole sections.
fn titled(heading: &str, wish: &Wish, blocks: Vec<Block>) -> Vec<Block> {
    (wish.medium == Medium::Report).then(|| Block::heading(heading)).into_iter().chain(blocks).collect()
}

/// Nothing where the medium has no pictures.
fn pictured(wish: &Wish, draw: impl FnOnce() -> Result<Option<Chart>>) -> Result<Vec<Block>> {
    let chart = if wish.medium == Medium::Brief { None } else { draw()? };
    Ok(chart.map(Block::Chart).into_iter().collect())
}

pub(super) fn spread(analysis: &Analysis, wish: &Wish) -> Result<Vec<Block>> {
    let Some(simulation) = &analysis.simulation else {
        let advice =
            "Not sure of a figure? Type it as a range, such as 10 to 50, that you think holds it 9 times in 10.";
        let is_wanted = wish.medium == Medium::Page && !analysis.tree.has_guesses();
        let table = Block::Table(charts::options(analysis, most_rows(wish))?);
        return Ok(titled(
            "The options",
            wish,
            [table].into_iter().chain(is_wanted.then(|| Block::Aside(advice.into()))).collect(),
        ));
    };
    let mut blocks = pictured(wish, || Ok(Some(charts::distribution(analysis, simulation, wish.width)?)))?;
    blocks.push(Block::Table(charts::spreads(analysis, simulation, most_rows(wish))));
    Ok(titled("What could happen", wish, blocks))
}

pub(super) fn learning(analysis: &Analysis, wish: &Wish) -> Result<Vec<Block>> {
    let mut blocks = pictured(wish, || Ok(charts::information(analysis, wish.width)))?;
    for asked in analysis.information.iter().take(MOST_TABLE_ROWS) {
        let worth = analysis.worth_in_words(&asked.subject(), asked);
        blocks.extend([Block::Text(worth), Block::Table(charts::signals(analysis, asked, most_rows(wish)))]);
    }
    let guesses = analysis.simulation.iter().map(|simulation| charts::guesses(analysis, simulation, most_rows(wish)));
    blocks.extend(guesses.map(Block::Table));
    Ok(titled("What is worth finding out", wish, blocks))
}

pub(super) fn effectiveness(analysis: &Analysis, wish: &Wish) -> Result<Vec<Block>> {
    let mut blocks = vec![Block::Table(charts::icers(analysis, most_rows(wish)))];
    if wish.medium != Medium::Brief {
        let means = if analysis.simulation.is_some() { " Costs and effects are averages over the draws." } else { "" };
        blocks.push(Block::Aside(format!(
            "The ICER is what each {} gained costs, over the next cheapest strategy that is not dominated.{means}",
            analysis.effect_unit()
        )));
    }
    blocks.extend(pictured(wish, || Ok(charts::cost_effectiveness(analysis, wish.width)?))?);
    if let Some(simulation) = &analysis.simulation {
        blocks.extend(pictured(wish, || Ok(charts::acceptability(analysis, simulation, wish.width)?))?);
    }
    Ok(titled("Cost and effect", wish, blocks))
}

/// Until another is picked, the first that the best policy reaches.
pub(super) fn cohort_picker(analysis: &Analysis, picks: &Picks) -> Picker {
    let names: Vec<String> = analysis.tree.cohorts().map(charts::cohort_name).collect();
    let is_reached = |cycles: Cycles| analysis.reach[analysis.tree.nodes[cycles.node].branches.start].is_some();
    Picker::of_names("Cohort", &names, picks, analysis.tree.cohorts().position(is_reached).unwrap_or(0))
}

fn totals_in_words(analysis: &Analysis, cycles: Cycles, course: &Course) -> String {
    let (cohort, values) = (cycles.cohort, &analysis.rollback.values);
    let money = Figures::new(&analysis.tree.unit, []).write(course.totals.money);
    let totals = match analysis.tree.price {
        Some(_) => format!("costs {money} and has an effect of {}", course.totals.effect.brief()),
        None => format!("comes to {money}"),
    };
    let write = |rate: Number| Unit::Percentage.write(rate.significant(4));
    let discount = match cohort.discount_rates.both().map(|rate| rate.value(values).unwrap_or_default()) {
        [money, effect] if analysis.tree.price.is_some() && money != effect => {
            format!("Costs are discounted by {} a cycle, and effects by {}", write(money), write(effect))
        }
        [money, _] if money.is_zero() => "Nothing is discounted".into(),
        [money, _] => format!("Amounts are discounted by {} a cycle", write(money)),
    };
    let (name, length) = (charts::cohort_name(cycles), counted(cohort.cycles, "cycle", "cycles"));
    format!("{name}: over {length} the cohort {totals}. {discount}. States count {}.", cohort.counting.described())
}

pub(super) fn cohorts(analysis: &Analysis, wish: &Wish, work: Work) -> Result<Vec<Block>> {
    let (count, mut blocks) = (analysis.tree.cohorts().count(), Vec::new());
    let mut shown = 0..count.min(MOST_COHORTS);
    if count > MOST_COHORTS && wish.medium == Medium::Page {
        let picker = cohort_picker(analysis, &wish.picks);
        shown = picker.chosen..picker.chosen + 1;
        blocks.push(Block::Pickers(vec![picker]));
    } else if count > MOST_COHORTS {
        blocks.push(Block::Aside(format!("These are the first {MOST_COHORTS} of {count} cohorts.")));
    }
    for cycles in analysis.tree.cohorts().skip(shown.start).take(shown.len()) {
        work.go_on()?;
        let course = cycles.course(&mut analysis.exactly())?;
        blocks.extend(pictured(wish, || Ok(Some(charts::trace(cycles, &course, wish.width)?)))?);
        blocks.extend([
            Block::Text(totals_in_words(analysis, cycles, &course)),
            Block::Table(charts::states(cycles, &course)),
        ]);
    }
    Ok(titled("The cohorts", wish, blocks))
}
