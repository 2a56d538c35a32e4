//! The tree itself: squares for decisions, circles for chances, triangles for ends, and the best policy in bold.

use super::indented;
use super::layout::{INSET, LINE, Layout, NODE_ROOM, Placed, STEM};
use super::node_shape::draw_node;
use crate::base::number::Computed;
use crate::base::words::quoted;
use crate::kinds::tree::Analysis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, MOST_TABLE_ROWS, text};
use crate::present::outline::DrawingView;

const HEADINGS: [&str; 2] = ["Total", "Chance"];
const TOP: i32 = 14;

/// Shrunk further than this, its text is too small.
const LEAST_PERCENT: i32 = 80;

/// It takes the width that its labels need.
pub fn drawing(analysis: &Analysis, view: &DrawingView) -> Computed<Chart> {
    drawing_within(analysis, view, i32::MAX / 100)
}

/// The same if that can be shrunk to `width` or is asked for, and otherwise with each branch on a line of its own.
pub fn drawing_within(analysis: &Analysis, view: &DrawingView, width: i32) -> Computed<Chart> {
    let root_value = analysis.amounts().write(analysis.rollback.value()?);
    let root_name = text::wrapped(&analysis.tree.nodes[0].name, 84, 2);
    let layout = Layout::of(analysis, view, text::widest(&root_name).max(text::bold_width(&root_value)), TOP)?;
    let most = if view.is_wide { i32::MAX } else { width * 100 / LEAST_PERCENT };
    match across(analysis, view, &layout, (&root_name, &root_value), most)? {
        Some(canvas) => chart(analysis, canvas, &layout, &root_value, "before"),
        None => chart(analysis, indented::draw(analysis, view, &layout, width)?, &layout, &root_value, "beside"),
    }
}

/// From left to right. `None` if that takes more than `most` pixels.
fn across(
    analysis: &Analysis,
    view: &DrawingView,
    layout: &Layout,
    (root_name, root_value): (&[String], &str),
    most: i32,
) -> Computed<Option<Canvas>> {
    let (tree, amounts, odds) = (&analysis.tree, analysis.amounts(), analysis.chances());
    let ends: Vec<&Placed> =
        layout.placed.iter().filter(|placed| tree.branches[placed.branch].then.is_none()).collect();
    let figures = |end: &&Placed| {
        Ok([
            amounts.write(analysis.rollback.value_of(end.branch)?),
            analysis.reach[end.branch].map(|chance| odds.write(chance)).unwrap_or_default(),
        ])
    };
    let figures = ends.iter().map(figures).collect::<Computed<Vec<_>>>()?;
    let [totals, chances] = [0, 1].map(|column| {
        figures
            .iter()
            .map(|row| row[column].as_str())
            .chain([HEADINGS[column]])
            .map(text::bold_width)
            .max()
            .unwrap_or(0)
    });
    let end_x = layout.columns[layout.columns.len() - 1];
    let rights = [end_x + 16 + totals, end_x + 24 + totals + chances];
    if rights[1] + 2 > most {
        return Ok(None);
    }

    let canvas = Canvas::new(rights[1] + 2, TOP + layout.rows * layout.row_height + 4);
    HEADINGS.iter().zip(rights).for_each(|(heading, x)| canvas.pen(Ink::Muted).text(heading, (x, 8), Align::Right));
    // The policy is drawn last, over the uprights that it shares with other branches.
    for is_on_policy in [false, true] {
        for placed in layout.placed.iter().filter(|placed| placed.is_on_policy == is_on_policy) {
            draw_line(&canvas, analysis, layout, placed);
        }
    }
    for placed in &layout.placed {
        draw_labels(&canvas, analysis, layout, placed);
    }
    let root = (layout.columns[0], layout.root_y);
    draw_node(&canvas, tree.nodes[0].kind, root, true);
    for (above, line) in root_name.iter().rev().enumerate() {
        canvas.pen(Ink::Muted).tooltip(&tree.nodes[0].name).text(
            line,
            (root.0 - NODE_ROOM, root.1 - 10 - LINE * above as i32),
            Align::Right,
        );
    }
    canvas.pen(Ink::Recommended).bold_if(true).text(
        root_value,
        (root.0 - NODE_ROOM, root.1 + if root_name.is_empty() { 0 } else { 10 }),
        Align::Right,
    );
    for (end, figures) in ends.iter().zip(&figures) {
        let ink = if end.is_on_policy { Ink::Text } else { Ink::Muted };
        canvas.pen(ink).line([(end_x - 3, end.y), (end_x + 9, end.y - 6), (end_x + 9, end.y + 6), (end_x - 3, end.y)]);
        canvas.pen(ink).bold_if(end.is_on_policy).text(&figures[0], (rights[0], end.y), Align::Right);
        canvas.pen(ink).text(&figures[1], (rights[1], end.y), Align::Right);
    }
    for placed in &layout.placed {
        let (ink, left) = (
            if view.selected.as_ref() == Some(&placed.path) { Ink::Selection } else { Ink::Clear },
            layout.columns[placed.depth] + STEM,
        );
        let corners = (
            (left + 3, placed.y - LINE * placed.name.len() as i32 - 4),
            (layout.columns[placed.depth + 1] + 12, placed.y + LINE + 4),
        );
        canvas.pen(ink).tooltip(analysis.name(placed.branch)).target(&placed.path).rectangle(corners.0, corners.1);
    }
    Ok(Some(canvas))
}

/// `side` is where a node's figure is.
fn chart(analysis: &Analysis, canvas: Canvas, layout: &Layout, root_value: &str, side: &str) -> Computed<Chart> {
    let (tree, has_guesses) = (&analysis.tree, analysis.tree.has_guesses());
    let finding = match analysis.first_step() {
        Some(step) if has_guesses => {
            format!(
                "With every guess at its average, the best policy begins with {}",
                quoted(analysis.name(step.choice))
            )
        }
        Some(step) => format!("The best policy begins with {}", quoted(analysis.name(step.choice))),
        None => format!("The {} is {root_value}", tree.measure()),
    };
    let cut = if layout.is_cut_short {
        " The tree is too large to draw whole: fold some branches, or show the best policy only, to see deeper."
    } else {
        ""
    };
    let cohorts = if tree.has_cohorts() { " An M is a cohort." } else { "" };
    let caption = format!(
        "Squares are decisions and circles are chances.{cohorts} The figure {side} each is its {}, counting the whole \
         path.{cut}",
        tree.measure()
    );
    let table_caption = format!("A choice is given its {}, counting the whole path.", tree.measure());
    Ok(Chart {
        svg: canvas.finish(&finding),
        finding,
        caption,
        table_caption,
        table: super::policy(analysis, MOST_TABLE_ROWS)?,
    })
}

fn draw_line(canvas: &Canvas, analysis: &Analysis, layout: &Layout, placed: &Placed) {
    let (x, y) = (layout.columns[placed.depth], placed.y);
    let is_end = analysis.tree.branches[placed.branch].then.is_none();
    let to = if is_end { layout.columns[layout.columns.len() - 1] - 3 } else { layout.columns[placed.depth + 1] };
    let pen = if placed.is_on_policy { canvas.pen(Ink::Recommended).width(3) } else { canvas.pen(Ink::Faint) };
    pen.line([(x, placed.from_y), (x + STEM, placed.from_y), (x + STEM, y), (to, y)]);
    if !analysis.is_kept(placed.branch) {
        for cut in [x + STEM + 4, x + STEM + 8] {
            canvas.pen(Ink::Muted).width(2).line([(cut - 1, y + 4), (cut + 1, y - 4)]);
        }
    }
}

fn draw_labels(canvas: &Canvas, analysis: &Analysis, layout: &Layout, placed: &Placed) {
    let (left, node_x, y) = (layout.columns[placed.depth] + STEM + INSET, layout.columns[placed.depth + 1], placed.y);
    let ink = if placed.is_on_policy { Ink::Text } else { Ink::Muted };
    for (above, line) in placed.name.iter().rev().enumerate() {
        canvas.pen(ink).text(line, (left, y - 11 - LINE * above as i32), Align::Left);
    }
    canvas.pen(Ink::Muted).text(&placed.detail, (left, y + 11), Align::Left);
    let Some(node) = analysis.tree.branches[placed.branch].then else { return };
    canvas.pen(Ink::Muted).text(&placed.node_name, (node_x - NODE_ROOM, y - 11), Align::Right);
    canvas.pen(ink).bold_if(true).text(&placed.value, (node_x - NODE_ROOM, y + 11), Align::Right);
    draw_node(canvas, analysis.tree.nodes[node].kind, (node_x, y), placed.is_on_policy);
    if placed.is_folded {
        canvas.pen(ink).line([(node_x - 4, y), (node_x + 4, y)]);
        canvas.pen(ink).line([(node_x, y - 4), (node_x, y + 4)]);
    }
}
