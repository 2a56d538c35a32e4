//! Where a printed report may break, so that no page is nearly empty. Heights are estimates, in pixels.

use crate::present::outline::Block;

/// Inside the margins of a Letter page, which is shorter than A4.
const PAGE: usize = 935;
/// The title, the verdict and the line that says what made it.
const FRAME: usize = 220;
const LEAST_ON_A_PAGE: usize = PAGE / 4;
const LINE: usize = 21;
const LETTERS_IN_A_LINE: usize = 100;

fn height(block: &Block) -> usize {
    let of_text = |text: &String| text.len().div_ceil(LETTERS_IN_A_LINE) * LINE;
    match block {
        Block::Heading(_) => 66,
        Block::Finding(text) | Block::Text(text) | Block::Aside(text) | Block::Absence(text) => 14 + of_text(text),
        Block::List(items) => 14 + items.iter().map(of_text).sum::<usize>(),
        Block::Table(table) => 24 + 27 * (1 + table.rows.len()),
        Block::Chart(chart) => 90 + chart.size()[1] as usize,
        Block::Pickers(_) => 0,
    }
}

fn total(blocks: &[Block]) -> usize {
    blocks.iter().map(height).sum()
}

/// Whether the detail begins on a page of its own.
pub fn has_a_first_page(summary: &[Block], detail: &[Block]) -> bool {
    !summary.is_empty() && FRAME + total(summary) + total(detail) > PAGE && total(detail) >= LEAST_ON_A_PAGE
}

/// The place from which the last blocks are kept together, so that the last page has that much at least.
pub fn start_of_the_tail(blocks: &[Block]) -> usize {
    let mut start = blocks.len();
    while start > 0 && total(&blocks[start..]) < LEAST_ON_A_PAGE && total(&blocks[start - 1..]) < 3 * PAGE / 4 {
        start -= 1;
    }
    start - usize::from(start > 0 && matches!(blocks[start - 1], Block::Heading(_)))
}
