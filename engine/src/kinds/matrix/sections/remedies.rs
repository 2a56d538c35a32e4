//! What it would take for the runner-up to win, for a report.

use crate::base::work::Work;
use crate::kinds::matrix::Analysis;
use crate::present::chart::DataTable;
use crate::present::outline::Block;

/// Each cell is searched by ranking again and again, so a report on a larger matrix does without.
const MOST_CELLS: usize = 2_000;

pub fn what_it_would_take(analysis: &Analysis, work: Work) -> Vec<Block> {
    let is_quick = analysis.places.len() * analysis.shares.len() <= MOST_CELLS;
    let runner_up = analysis.places.iter().find(|place| place.rank > 1).filter(|_| is_quick && !analysis.is_a_list());
    let Some(option) = runner_up.map(|place| place.index) else { return Vec::new() };
    // A method that gives no scores has nothing to say here.
    let Ok(offers) = analysis.offers(option, work) else { return Vec::new() };
    let name = analysis.name(option);
    let heading = Block::Heading(format!("What it would take for {name} to win"));
    if offers.is_empty() {
        return vec![heading, Block::Text(format!("No change to a single score would put {name} first."))];
    }
    let headings = ["Any one of these", "Now", "Would need", "And then"].map(String::from).into();
    let rows = offers.into_iter().map(|offer| {
        let outcome = if offer.only_draws_level { "Draws level" } else { "Wins" };
        vec![offer.criterion, offer.from, offer.to, outcome.into()]
    });
    vec![heading, Block::Table(DataTable { headings, rows: rows.collect() })]
}
