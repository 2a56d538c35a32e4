//! The sections about the base case: the plan, its risk, and what would change it.

use crate::base::error::Result;
use crate::base::work::Work;
use crate::kinds::tree::{Analysis, Coverage, charts};
use crate::present::chart::{Chart, MOST_TABLE_ROWS};
use crate::present::outline::{Block, Medium, Picker, Picks, Wish};

pub(super) fn plan(analysis: &Analysis, wish: &Wish) -> Result<Vec<Block>> {
    let policy = || charts::policy(analysis, usize::MAX).map(Block::Table);
    let drawing = || charts::drawing_within(analysis, &wish.drawing, wish.width).map(Block::Chart);
    Ok(match wish.medium {
        // The draws have the last word, and may not agree.
        Medium::Brief if analysis.simulation.is_some() => Vec::new(),
        Medium::Report if analysis.simulation.is_some() => vec![Block::heading("The base case"), drawing()?],
        Medium::Brief => vec![policy()?],
        Medium::Report => vec![Block::heading("What to do"), policy()?, drawing()?],
        Medium::Page => vec![drawing()?],
    })
}

pub(super) fn risk(analysis: &Analysis, wish: &Wish) -> Result<Vec<Block>> {
    let profile = || charts::risk_profile(analysis, wish.width).map(Block::Chart);
    Ok(match wish.medium {
        // With no heading, it would be taken for the spread of the draws.
        Medium::Brief if analysis.simulation.is_some() || analysis.tree.price.is_some() => Vec::new(),
        Medium::Brief => vec![Block::Table(charts::outcomes(analysis, usize::MAX)?)],
        Medium::Report if analysis.simulation.is_some() => vec![Block::heading("The base case's risk"), profile()?],
        Medium::Report => vec![Block::heading("What could happen"), profile()?],
        Medium::Page => {
            let policy = Block::titled_table("The best policy", charts::policy(analysis, MOST_TABLE_ROWS)?);
            [vec![profile()?], policy].concat()
        }
    })
}

pub(super) fn what_if(analysis: &Analysis, wish: &Wish, work: Work) -> Result<Vec<Block>> {
    if analysis.swings.is_empty() {
        let advice = match analysis.coverage {
            _ if wish.medium != Medium::Page => return Ok(Vec::new()),
            Coverage::LeftOut => {
                "Moving every variable would take too long. In a tree, give those that matter a low or a high end."
            }
            _ => "Give an uncertain figure a name under Variables, and its effect on the plan shows here.",
        };
        return Ok(vec![Block::Absence(advice.into())]);
    }
    let swings = || Block::Table(charts::swings(analysis));
    let tornado = || charts::tornado(analysis, wish.width).map(Block::Chart);
    Ok(match wish.medium {
        Medium::Brief => vec![swings()],
        Medium::Report => vec![Block::heading("What would change it"), tornado()?, swings()],
        Medium::Page => match mapped_variables(analysis, &wish.picks).filter(|_| analysis.first_step().is_some()) {
            Some(sides) => {
                let map = Block::chart_or_reason(map(analysis, &sides, wish.width, work));
                vec![tornado()?, Block::heading("Two at a time"), Block::Pickers(sides.into()), map]
            }
            None => vec![tornado()?],
        },
    })
}

/// Until others are picked, the two that matter most.
pub(super) fn mapped_variables(analysis: &Analysis, picks: &Picks) -> Option<[Picker; 2]> {
    let names: Vec<&str> = analysis.swings.iter().map(|swing| &*analysis.tree.variables.names[swing.slot]).collect();
    let mut sides = (names.len() > 1).then(|| Picker::pair(["Across", "Up"], &names, picks, &[0, 1]))??;
    for ((_, text), swing) in sides.iter_mut().flat_map(|side| side.choices.iter_mut().zip(&analysis.swings)) {
        *text = analysis.label(swing.slot).into();
    }
    Some(sides)
}

pub(super) fn map(analysis: &Analysis, sides: &[Picker; 2], width: i32, work: Work) -> Result<Chart> {
    let slots = sides.each_ref().map(|side| analysis.swings[side.chosen].slot);
    Ok(charts::map(analysis, &analysis.map(slots, work)?, width))
}
