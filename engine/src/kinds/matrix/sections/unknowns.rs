//! What the uncertain cells could do to the result, and which to find out first.

use crate::base::error::Result;
use crate::base::number::{Number, places_to_tell_all_apart};
use crate::base::words::{counted, or_list};
use crate::base::work::Work;
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::robustness::{Plan, Sampling, sample};
use crate::kinds::matrix::unknowns::{Inquiry, Unknowns};
use crate::present::chart::{DataTable, MOST_TABLE_ROWS};
use crate::present::outline::{Block, Medium};

/// Drawing the cells of a larger matrix is left to `How sure?`, where it can be cancelled.
const MOST_CELLS_DRAWN: usize = 2_000;

pub fn unknowns(analysis: &Analysis, medium: Medium, work: Work) -> Result<Vec<Block>> {
    let model = &analysis.ranked;
    if !model.has_uncertain_cells() {
        return Ok(Vec::new());
    }
    let count = model.criteria.iter().map(|criterion| criterion.uncertain_options().count()).sum();
    let uncertain = counted(count, "score is uncertain", "scores are uncertain");
    let mut blocks = vec![Block::heading("The unknowns")];
    let Some(found) = analysis.unknowns()? else {
        let text = "This method ranks by their means. The weighted sum can tell whether they could change the winner.";
        blocks.push(Block::Text(format!("{uncertain}. {text}")));
        blocks.extend(Block::titled_list("Must-haves at risk", risks(analysis, &analysis.at_risk()?)));
        return Ok(blocks);
    };
    let names = or_list(found.possible_winners.iter().map(|&option| analysis.name(option)));
    let is_open = found.necessary_winner().is_none();
    blocks.push(Block::Text(match is_open {
        true => format!("{uncertain}. Depending on how that turns out, {names} comes first."),
        false if found.at_risk.iter().any(|[option, _]| *option == analysis.winner()) => {
            format!("{uncertain}. {names} comes first if it meets the must-haves.")
        }
        false => format!("{uncertain}. However that turns out, {names} comes first."),
    }));
    blocks.extend(cases(analysis, &found, medium, work)?);
    blocks.extend(Block::titled_list("Must-haves at risk", risks(analysis, &found.at_risk)));
    if is_open {
        blocks.extend(inquiries(analysis, &found.worth_finding_out));
    }
    Ok(blocks)
}

fn cases(analysis: &Analysis, found: &Unknowns, medium: Medium, work: Work) -> Result<Vec<Block>> {
    let is_drawn =
        found.necessary_winner().is_none() && analysis.places.len() * analysis.shares.len() <= MOST_CELLS_DRAWN;
    let plan = Plan { sampling: Sampling::Fixed, ..Plan::default() };
    let drawn = is_drawn.then(|| sample(analysis, &plan, work)).transpose()?;
    let most = if medium == Medium::Report { usize::MAX } else { MOST_TABLE_ROWS };
    let places = analysis.score_places(most);
    let row = |option: usize| {
        let [worst, best] = found.cases[option].map(|case| analysis.ranked.shown_score(case, places));
        let can_win = if found.possible_winners.contains(&option) { "Yes" } else { "No" };
        let row = [analysis.name(option).into(), worst, analysis.shown_score(option, places), best, can_win.into()];
        row.into_iter().chain(drawn.iter().map(|drawn| drawn.shares[option][0].chance())).collect()
    };
    let headings = ["Option", "Worst", "Mean", "Best", "Can win"];
    let table = DataTable {
        headings: headings.into_iter().chain(is_drawn.then_some("Chance")).map(String::from).collect(),
        rows: analysis.places.iter().take(most).map(|place| row(place.index)).collect(),
    };
    let how = is_drawn.then(|| {
        let draws = Number::from(plan.iterations).grouped();
        let caveat = if found.at_risk.is_empty() { "" } else { " It leaves out the risk of failing a must-have." };
        Block::Aside(format!("Chance is how often it wins in {draws} draws of those scores, at these weights.{caveat}"))
    });
    Ok([Block::Table(table)].into_iter().chain(how).collect())
}

fn risks(analysis: &Analysis, at_risk: &[[usize; 2]]) -> Vec<String> {
    let risk = |&[option, node]: &[usize; 2]| {
        format!("{} may yet fail the must-have on {}.", analysis.name(option), analysis.ranked.name_of(node))
    };
    at_risk.iter().take(MOST_TABLE_ROWS).map(risk).collect()
}

fn inquiries(analysis: &Analysis, inquiries: &[Inquiry]) -> Vec<Block> {
    let model = &analysis.ranked;
    let gains = inquiries.iter().map(|inquiry| inquiry.gain).chain([Number::ZERO]);
    let places = places_to_tell_all_apart(gains, 2);
    let row = |&Inquiry { option, criterion, gain, swing }: &Inquiry| {
        let criterion = &model.criteria[criterion];
        let cell = format!("{} for {}", criterion.name, analysis.name(option));
        vec![cell, criterion.shown_at(option), model.shown_score(swing, places), model.shown_score(gain, places)]
    };
    let headings = ["Score", "Now", "Swing", "Gain"].map(String::from).into();
    let table = DataTable { headings, rows: inquiries.iter().map(row).collect() };
    let how =
        "Swing is how far it can move its option's score. Gain is what knowing it adds to the top score, on average.";
    let how = (!inquiries.is_empty()).then(|| Block::Aside(how.into()));
    Block::titled_table("What to find out first", table).into_iter().chain(how).collect()
}

/// A sentence for each thing that, once known, could overturn the choice; the most telling first.
pub fn to_find_out(analysis: &Analysis) -> Result<Vec<String>> {
    if !analysis.ranked.has_uncertain_cells() {
        return Ok(Vec::new());
    }
    let mut at_risk = analysis.at_risk()?;
    at_risk.retain(|[option, _]| *option == analysis.winner());
    let open = analysis.unknowns()?.filter(|found| found.necessary_winner().is_none());
    let inquiry = |Inquiry { option, criterion, .. }| {
        let criterion = &analysis.ranked.criteria[criterion];
        format!(
            "Find out {} for {}, which is now {}.",
            criterion.name,
            analysis.name(option),
            match criterion.cell(option).is_unknown {
                true => "unknown".into(),
                false => criterion.shown_at(option),
            }
        )
    };
    let inquiries = open.into_iter().flat_map(|found| found.worth_finding_out).map(inquiry);
    Ok(risks(analysis, &at_risk).into_iter().chain(inquiries).collect())
}
