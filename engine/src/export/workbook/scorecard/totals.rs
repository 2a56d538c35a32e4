//! The top of the working sheet: each option's score and rank.

use super::page::{At, FIRST_OPTION, Style};
use super::plan::{Block, ELIGIBLE, NAMES, Plan, QUALITY, RANK, SCORE};
use crate::base::error::Result;

const OUT_OF_DATE: &str = "Something fixed has changed: import this again.";

pub fn write(plan: &mut Plan, is_as_exported: At) -> Result<()> {
    let (analysis, price, count) = (plan.analysis, plan.model.price(), plan.options().len());
    plan.page.formula(At::new(NAMES, 0), format!(r#"IF({is_as_exported}=1,"","{OUT_OF_DATE}")"#), "", Style::Total);
    plan.name_options(NAMES);
    let score_label = if price.is_some() { "Price per point (lower is better)" } else { "Score" };
    let labels = [(SCORE, score_label), (RANK, "Rank"), (ELIGIBLE, "Meets the must-haves (1)")];
    for (row, label) in labels.into_iter().chain(price.map(|_| (QUALITY, "Quality, out of 100"))) {
        plan.page.text(At::new(row, 0), label, Style::Text);
    }
    let (ranks, [all_scores, all_eligible]) =
        (analysis.ranks(), [SCORE, ELIGIBLE].map(|row| At::new(row, FIRST_OPTION).across(count)));
    for option in plan.options() {
        let [score, rank, eligible, quality] =
            [SCORE, RANK, ELIGIBLE, QUALITY].map(|row| At::new(row, FIRST_OPTION + option));
        let ranked = plan.ranked(option);
        let if_eligible = |formula: String| format!(r#"IF({is_as_exported}=0,NA(),IF({eligible}=1,{formula},""))"#);
        let must_haves = plan.cell(Block::MustHaves, plan.nodes[0], option).down(plan.nodes.len());
        plan.page.formula(eligible, format!("MIN({must_haves})"), u8::from(ranked.is_some()), Style::Plain);
        let mut total = plan.over_children(None, |first, count| {
            format!("SUM({})", plan.cell(Block::Contributions, first, option).down(count))
        });
        if let Some(price) = price {
            let points = ranked.map(|ranked| analysis.quality(ranked)).transpose()?.flatten();
            let points = points.map(|points| points.to_string()).unwrap_or_default();
            plan.page.formula(quality, if_eligible(format!("100*{total}")), points, Style::Figure);
            let [low, high] = [Block::Low, Block::High].map(|block| plan.cell(block, price, option));
            total = format!("IF({low}+{high}>0,({low}+{high})/2/{quality},NA())");
        }
        let figures =
            ranked.map(|ranked| (analysis.scores[ranked].to_string(), ranks[ranked].to_string())).unwrap_or_default();
        plan.page.formula(score, if_eligible(total), figures.0, Style::Total);
        // The margin keeps the noise of binary fractions from splitting a tie.
        let (beats, margin) = if price.is_some() { ("<", "-") } else { (">", "+") };
        let better = format!("{all_scores}{beats}{score}{margin}ABS({score})*1E-12{margin}1E-14");
        plan.page.formula(
            rank,
            if_eligible(format!("1+SUMPRODUCT({all_eligible}*({better}))")),
            figures.1,
            Style::Plain,
        );
    }
    Ok(())
}
