//! What a matrix's result shows of its group. There is one winner, and it is the group's.

use super::edit::{self, marks, members};
use super::fields::{AGGREGATION, AGREED, SCORES};
use super::group::{Aggregation, Group};
use super::{Analysis, charts, score_path};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::warning::{self, Warning};
use crate::base::work::Work;
use crate::document::Document;
use crate::present::chart::{Chart, DataTable};
use crate::present::outline::{Block, ChartName, Medium, Topic, Wish};

const NO_ONE_MODEL: &str = "Each member ranks the options for themselves, so there is no one model to take apart.";
const POOL_THEM: &str = "Combine the views by pooling, which makes one.";

pub struct Joint {
    pub group: Group,
    /// None under pooling, where they are the pooled model's.
    pub warnings: Vec<Warning>,
    notes: Notes,
    /// Whether the analysis that goes with it rules out the same options and has the same winner. If not, nothing of
    /// that analysis is shown.
    pub is_like_its_analysis: bool,
}

/// The analysis of the pooled model, or else of the shared one; and the group, which only needs a result if pooled.
pub fn solve(document: &Document, work: Work, notes: &mut Notes) -> Result<(Analysis, Result<Joint>)> {
    let mut shared_notes = notes.clone();
    let shared = edit::analyze(document, work.stage(0, 30), &mut shared_notes);
    let mut own_notes = Notes::default();
    let group = members::kept_group(document, work.stage(30, 90), &mut own_notes);
    let (analysis, is_shared) = match (shared, &group) {
        (Ok(analysis), _) => (analysis, true),
        // The members may give what the shared model leaves open.
        (Err(fault), Ok(_)) => {
            (edit::analyze(&as_pooled(document), work, &mut Notes::default()).or(Err(fault))?, false)
        }
        (Err(fault), Err(own)) if fault.kind == ErrorKind::IncompleteScores => return Err(own.clone()),
        (Err(fault), Err(_)) => return Err(fault),
    };
    let joint = group.map(|group| {
        let leaders = group.places.iter().take_while(|place| place.rank == 1).map(|place| place.index);
        let is_alike = group.matrix().options == analysis.ranked.options && leaders.eq(analysis.leaders());
        let (warnings, notes) = match group.pooled {
            Some(_) => Default::default(),
            None => (edit::warnings::unsettled_about(document, &group, work.stage(90, 100)), own_notes),
        };
        Joint { group, warnings, notes, is_like_its_analysis: is_shared && is_alike }
    });
    if joint.as_ref().ok().is_none_or(|joint| joint.is_like_its_analysis) {
        *notes = shared_notes;
    }
    Ok((analysis, joint))
}

/// For a group that has a result, and whose members each rank for themselves: a document whose cells are the means of what all of them go by, which
/// is the shared score wherever they gave none.
pub fn as_pooled(document: &Document) -> Document {
    let (mut pooled, mut filled) = (document.clone(), members::all(document).to_vec());
    for [option, criterion] in marks::all(document).into_keys() {
        let Some(shared) = document.get(&score_path(option, criterion)) else { continue };
        for member in filled.iter_mut().filter(|member| member[SCORES.key][option][criterion].is_null()) {
            member[SCORES.key][option][criterion] = shared.clone();
        }
    }
    members::set_all(&mut pooled, filled);
    pooled.set_beside(AGGREGATION.key, Some(Aggregation::Pooled.name().into()));
    pooled.set_beside(AGREED.key, None);
    pooled
}

impl Joint {
    /// Puts the members after the result, unless that would be after the shared model's too.
    pub(super) fn order(&self, topics: &mut [Topic]) {
        if self.group.pooled.is_some() || !self.is_like_its_analysis {
            topics.sort_by_key(|topic| *topic != Topic::Result);
        }
    }

    /// What stands in place of a section of `analysis`, or before it. The flag is true if that section is to follow.
    pub(super) fn section(&self, topic: Topic, wish: &Wish, analysis: &Analysis) -> Result<(Vec<Block>, bool)> {
        let (is_page, is_alike) = (wish.medium == Medium::Page, self.is_like_its_analysis);
        Ok(match topic {
            Topic::Group => (self.members(wish), false),
            _ if self.group.pooled.is_some() => (Vec::new(), true),
            Topic::Result if is_alike => {
                ([self.ranking(wish), vec![Block::heading("The shared model"), scope(analysis)?]].concat(), true)
            }
            Topic::Result => (self.ranking(wish), false),
            Topic::Unknowns | Topic::Scores | Topic::HowSure => (Vec::new(), is_alike),
            _ if !is_page => (Vec::new(), is_alike),
            _ if is_alike => (vec![scope(analysis)?], true),
            _ => (vec![Block::Absence(format!("{NO_ONE_MODEL} {POOL_THEM}"))], false),
        })
    }

    /// `None` if it is for the analysis to draw.
    pub(super) fn chart(&self, name: ChartName, width: i32) -> Result<Option<Chart>> {
        use ChartName::{HeadToHead, HeatMap, MethodAgreement, RankAcceptability, Ranking, Weights};
        match name {
            Ranking if self.group.pooled.is_none() => Ok(Some(charts::group_ranking(&self.group, width))),
            HeatMap | HeadToHead | Weights | RankAcceptability | MethodAgreement if !self.is_like_its_analysis => {
                let hint = "Draw the ranking, or set aggregation to pooled.";
                Err(Error::new(ErrorKind::Unsupported, format!("{} {NO_ONE_MODEL}", self.group.verdict().choice), hint))
            }
            _ => Ok(None),
        }
    }

    fn ranking(&self, wish: &Wish) -> Vec<Block> {
        let chart = charts::group_ranking(&self.group, wish.width);
        let mut blocks = match wish.medium {
            Medium::Brief => vec![Block::Table(chart.table)],
            Medium::Report => vec![Block::heading("The group's result"), Block::Chart(chart)],
            Medium::Page => vec![Block::Chart(chart)],
        };
        blocks.extend(self.notes.if_any().map(Block::List));
        blocks
    }

    fn members(&self, wish: &Wish) -> Vec<Block> {
        let ranks = charts::group_ranks(&self.group, wish.width);
        let [disputes, differences] = match &self.group.pooled {
            Some(_) => [self.disputes(), charts::weight_disagreements(&self.group)],
            None => [DataTable::default(), charts::disagreements(&self.group)],
        };
        let opening = match wish.medium {
            Medium::Brief => return [ranks.table, disputes, differences].map(Block::Table).into(),
            Medium::Report => vec![Block::heading("The group"), Block::Chart(ranks)],
            Medium::Page => vec![Block::Chart(ranks)],
        };
        let tables = [("Disputed scores", disputes), ("Where they differ most", differences)];
        opening
            .into_iter()
            .chain(tables.into_iter().flat_map(|(title, table)| Block::titled_table(title, table)))
            .collect()
    }

    fn disputes(&self) -> DataTable {
        let headings = ["Score", "Lowest", "Highest", "Could change the winner"].map(String::from).into();
        let rows = self.group.pooled.iter().flat_map(|pooled| {
            pooled.disputes.found.iter().map(|dispute| {
                let (rating, model) = (&pooled.ratings[dispute.rating], &pooled.analysis.whole);
                let criterion = &model.criteria[rating.criterion];
                let ends = dispute.ends.iter().map(|mark| {
                    format!(
                        "{} says {}",
                        self.group.views[mark.member].name,
                        criterion.shown_cell(mark.value, &mark.cell)
                    )
                });
                let upset = match dispute.upset {
                    Some(_) => "Yes",
                    None if dispute.was_tried => "No",
                    None => "Not tried",
                };
                let cell = format!("{}, {}", model.options[rating.option], criterion.name);
                [cell].into_iter().chain(ends).chain([upset.into()]).collect()
            })
        });
        DataTable { headings, rows: rows.collect() }
    }
}

/// Tells the reader that what follows is not the group's.
fn scope(analysis: &Analysis) -> Result<Block> {
    let shared = warning::leading(&analysis.warnings, analysis.verdict()?);
    Ok(Block::Text(format!("What follows is of the shared weights and scores, before any member's changes. {shared}")))
}
