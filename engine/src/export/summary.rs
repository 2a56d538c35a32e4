//! The first page of a report: why the verdict is as it is, what would change it, and how it was reached.

use crate::base::error::Result;
use crate::base::words::counted;
use crate::base::work::Work;
use crate::document::Document;
use crate::present::chart::DataTable;
use crate::present::outline::{Block, ChartName, Medium, Topic, Wish};
use crate::present::solved::Solved;

/// With these the summary fits on one page.
const TALLEST_CHART: f64 = 420.0;
const MOST_ROWS: usize = 10;
const MOST_CHANGES: usize = 3;

/// Its chart is taken out of `detail`, whose charts are `width` wide.
pub fn take(document: &Document, solved: &Solved, detail: &mut Vec<Block>, width: i32) -> Result<Vec<Block>> {
    let mut gist = solved.gist()?;
    // A rule set's report is short, and begins with what its checks found.
    if gist.ranking.is_empty() && gist.policy.is_empty() && !solved.topics().iter().any(|topic| topic.rests_on_draws())
    {
        return Ok(Vec::new());
    }
    let chart = if gist.set.is_none() { take_chart(solved, detail, width) } else { None };
    let why = chart.map_or_else(|| first_table(document, solved, gist.policy.len() > 1), |chart| Ok(vec![chart]))?;
    gist.would_change.truncate(MOST_CHANGES);
    let basis = solved.basis().into_iter().take(1).map(Block::Text);
    let method = [Block::heading("How it was worked out")].into_iter().chain(basis).collect();
    Ok([why, Block::titled_list("What would change that", gist.would_change), method].concat())
}

fn take_chart(solved: &Solved, detail: &mut Vec<Block>, width: i32) -> Option<Block> {
    let wish = Wish::new(Medium::Report, width);
    let place_of = |name| {
        let own = solved.chart(name, &wish, Work::FULL).ok()??;
        let is_it = |block: &Block| matches!(block, Block::Chart(chart) if chart.finding == own.finding && chart.size()[1] <= TALLEST_CHART);
        detail.iter().position(is_it)
    };
    let place = [ChartName::Distribution, ChartName::Tree, ChartName::Ranking].into_iter().find_map(place_of)?;
    let chart = detail.remove(place);
    let is_heading = |block: &Block| matches!(block, Block::Heading(_));
    if place > 0 && is_heading(&detail[place - 1]) && detail.get(place).is_none_or(is_heading) {
        detail.remove(place - 1);
    }
    Some(chart)
}

/// The one that the terminal prints under the verdict, or that of the plan if it `has_steps`.
fn first_table(document: &Document, solved: &Solved, has_steps: bool) -> Result<Vec<Block>> {
    let mut sections = solved.outline(document, &Wish::brief(), Work::FULL)?.sections;
    sections.sort_by_key(|section| !(has_steps && section.topic == Topic::Plan));
    let blocks = sections.into_iter().flat_map(|section| section.blocks);
    let mut tables = blocks.filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None });
    let Some(mut table) = tables.find(|table| !table.rows.is_empty()) else { return Ok(Vec::new()) };
    let more = table.rows.len().saturating_sub(MOST_ROWS);
    table.rows.truncate(MOST_ROWS);
    table.rows.iter_mut().chain([&mut table.headings]).for_each(|row| row.truncate(DataTable::MOST_COLUMNS));
    let rest = (more > 0).then(|| Block::Aside(format!("And {}.", counted(more, "more row", "more rows"))));
    Ok([Block::Table(table)].into_iter().chain(rest).collect())
}
