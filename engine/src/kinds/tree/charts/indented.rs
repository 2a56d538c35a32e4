//! A tree that is too wide to draw across: each branch on a line of its own, under the one that it follows.

use super::layout::{LINE, Layout, Placed};
use super::node_shape::draw_node;
use crate::base::number::Computed;
use crate::kinds::tree::Analysis;
use crate::present::chart::canvas::{Align, Canvas, Point};
use crate::present::chart::ink::Ink;
use crate::present::chart::text;
use crate::present::outline::DrawingView;

const TOP: i32 = 30;
const ROW: i32 = 24;
const WIDEST_STEP: i32 = 22;

struct Row<'a> {
    placed: &'a Placed,
    /// The middle of its own shape, and that of the shape which it comes from.
    at: Point,
    from: Point,
    /// Its total, and for an end the chance of reaching it.
    figures: [String; 2],
    /// Whether its probability and payoff go under its name.
    is_tall: bool,
}

pub(super) fn draw(analysis: &Analysis, view: &DrawingView, layout: &Layout, width: i32) -> Computed<Canvas> {
    let (tree, amounts, odds) = (&analysis.tree, analysis.amounts(), analysis.chances());
    let mut all: Vec<&Placed> = layout.placed.iter().collect();
    all.sort_by_cached_key(|own| [tree.route(tree.branches[own.branch].node), vec![own.branch]].concat());
    let mut rows = Vec::new();
    for placed in all {
        let chance = analysis.reach[placed.branch].filter(|_| tree.branches[placed.branch].then.is_none());
        let total = amounts.write(analysis.rollback.value_of(placed.branch)?);
        let figures = [total, chance.map(|chance| odds.write(chance)).unwrap_or_default()];
        rows.push(Row { placed, at: (0, 0), from: (0, 0), figures, is_tall: false });
    }
    let widest = |column: usize, heading| {
        rows.iter().map(|row| row.figures[column].as_str()).chain([heading]).map(text::bold_width).max().unwrap_or(0)
    };
    let rights = [width - 10 - widest(1, "Chance"), width - 2];
    let names_end = rights[0] - widest(0, "Total") - 8;
    let step = (names_end / 2 / layout.columns.len() as i32).clamp(2, WIDEST_STEP);

    let root = (9, TOP);
    let (mut above, mut y) = (vec![root], TOP + ROW);
    for row in &mut rows {
        above.truncate(row.placed.depth + 1);
        row.from = above[above.len() - 1];
        row.at = (row.from.0 + step, y);
        let needed = text::width(analysis.name(row.placed.branch)) + 10 + text::width(&row.placed.detail);
        row.is_tall = !row.placed.detail.is_empty() && row.at.0 + 14 + needed > names_end;
        above.push(row.at);
        y += ROW + if row.is_tall { LINE } else { 0 };
    }

    let canvas = Canvas::new(width, y - ROW / 2);
    for (heading, x) in ["Total", "Chance"].into_iter().zip(rights) {
        canvas.pen(Ink::Muted).text(heading, (x, 8), Align::Right);
    }
    // The policy is drawn last, over the uprights that it shares with other branches.
    for is_on_policy in [false, true] {
        for Row { at, from, .. } in rows.iter().filter(|row| row.placed.is_on_policy == is_on_policy) {
            let pen = if is_on_policy { canvas.pen(Ink::Recommended).width(3) } else { canvas.pen(Ink::Faint) };
            pen.line([*from, (from.0, at.1), (at.0 - 4, at.1)]);
        }
    }
    draw_node(&canvas, tree.nodes[0].kind, root, true);
    let name = text::fitted(&tree.nodes[0].name, names_end - root.0 - 14);
    canvas.pen(Ink::Muted).tooltip(&tree.nodes[0].name).text(&name, (root.0 + 14, TOP), Align::Left);
    let value = amounts.write(analysis.rollback.value()?);
    canvas.pen(Ink::Recommended).bold_if(true).text(&value, (rights[0], TOP), Align::Right);
    for row in &rows {
        draw_row(&canvas, analysis, row, names_end, rights);
        let ink = if view.selected.as_ref() == Some(&row.placed.path) { Ink::Selection } else { Ink::Clear };
        let bottom = row.at.1 + ROW / 2 + if row.is_tall { LINE } else { 0 };
        let pen = canvas.pen(ink).tooltip(analysis.name(row.placed.branch)).target(&row.placed.path);
        pen.rectangle((row.at.0 - 9, row.at.1 - ROW / 2), (width, bottom));
    }
    Ok(canvas)
}

fn draw_row(canvas: &Canvas, analysis: &Analysis, row: &Row, names_end: i32, rights: [i32; 2]) {
    let (placed, (x, y), tree) = (row.placed, row.at, &analysis.tree);
    let ink = if placed.is_on_policy { Ink::Text } else { Ink::Muted };
    match tree.branches[placed.branch].then {
        Some(node) => draw_node(canvas, tree.nodes[node].kind, (x, y), placed.is_on_policy),
        None => canvas.pen(ink).line([(x - 4, y), (x + 7, y - 6), (x + 7, y + 6), (x - 4, y)]),
    }
    if placed.is_folded {
        canvas.pen(ink).line([(x - 4, y), (x + 4, y)]);
        canvas.pen(ink).line([(x, y - 4), (x, y + 4)]);
    }
    if !analysis.is_kept(placed.branch) {
        for cut in [row.from.0 + 6, row.from.0 + 10] {
            canvas.pen(Ink::Muted).width(2).line([(cut - 1, y + 4), (cut + 1, y - 4)]);
        }
    }
    let (left, name) = (x + 14, text::fitted(analysis.name(placed.branch), names_end - x - 14));
    canvas.pen(ink).text(&name, (left, y), Align::Left);
    let detail_at = if row.is_tall { (left, y + LINE) } else { (left + text::width(&name) + 10, y) };
    canvas.pen(Ink::Muted).text(&placed.detail, detail_at, Align::Left);
    canvas.pen(ink).bold_if(placed.is_on_policy).text(&row.figures[0], (rights[0], y), Align::Right);
    canvas.pen(ink).text(&row.figures[1], (rights[1], y), Align::Right);
}
