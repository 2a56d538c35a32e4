//! A matrix whose result is its order, as a list.

use crate::base::number::Place;
use crate::kinds::matrix::Analysis;
use crate::present::chart::DataTable;
use crate::present::outline::{Block, Medium};

/// The page draws its list again at each key.
const MOST_ON_THE_PAGE: usize = 500;

/// Each item with the figure that orders them, and then its other scores.
pub fn backlog(analysis: &Analysis, medium: Medium) -> Vec<Block> {
    let Some(key) = analysis.weighted().next() else { return Vec::new() };
    let others = analysis.ranked.criteria.iter().filter(|other| other.name != key.name);
    let columns: Vec<_> = [key].into_iter().chain(others).collect();
    let row = |&Place { index, rank }: &Place| {
        let scores = columns.iter().map(|criterion| criterion.shown_at(index));
        [format!("{rank}. {}", analysis.name(index))].into_iter().chain(scores).collect()
    };
    let (count, most) = (analysis.places.len(), if medium == Medium::Page { MOST_ON_THE_PAGE } else { usize::MAX });
    let table = DataTable {
        headings: ["Item".into()].into_iter().chain(columns.iter().map(|criterion| criterion.name.clone())).collect(),
        rows: analysis.places.iter().take(most).map(row).collect(),
    };
    let title = format!("{count} items in order of {}", key.name);
    let mut blocks = match medium {
        Medium::Brief => Vec::new(),
        Medium::Report => vec![Block::Heading(title)],
        Medium::Page => vec![Block::Finding(title)],
    };
    blocks.push(Block::Table(table));
    blocks.extend((count > most).then(|| Block::Aside(format!("The first {most} are listed. A report has them all."))));
    let ruled_out = analysis.exclusions.iter().take(most);
    let ruled_out = ruled_out.map(|failed| format!("{}: {}.", analysis.whole.options[failed.option], failed.reason));
    blocks.extend(Block::titled_list("Ruled out", ruled_out.collect()));
    blocks
}
