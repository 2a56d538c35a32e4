//! The notes on criteria and categories, and the notes and sources of scores.

use crate::kinds::matrix::Model;
use crate::present::chart::MOST_TABLE_ROWS;
use crate::present::outline::{Block, Medium};

pub fn remarks(model: &Model, medium: Medium) -> Vec<Block> {
    let on_node = |node: usize| {
        let note = model.category(node).map_or_else(|| &model.criteria[node].note, |category| &category.note);
        (!note.is_empty()).then(|| format!("{}: {note}", model.name_of(node)))
    };
    let mut blocks =
        Block::titled_list("Notes on the criteria", model.nodes().into_iter().filter_map(on_node).collect());

    let noted: Vec<_> = model.criteria.iter().filter(|criterion| !criterion.cells.is_empty()).collect();
    let cells = (0..model.options.len()).flat_map(|option| noted.iter().map(move |criterion| (option, *criterion)));
    let mut lines =
        cells.filter(|(option, criterion)| criterion.cell(*option).remark.is_some()).map(|(option, criterion)| {
            let cell = criterion.cell(option);
            let source = cell.source().map(|source| format!("(Source: {source})"));
            let said: Vec<&str> = cell.note().into_iter().chain(source.as_deref()).collect();
            format!("{}, {}, {}: {}", model.options[option], criterion.name, criterion.shown_at(option), said.join(" "))
        });
    let most = if medium == Medium::Page { MOST_TABLE_ROWS } else { usize::MAX };
    blocks.extend(Block::titled_list("Notes on the scores", lines.by_ref().take(most).collect()));
    blocks.extend(lines.next().map(|_| Block::Aside(format!("The first {most} are listed. A report has them all."))));
    blocks
}
