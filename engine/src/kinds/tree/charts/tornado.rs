//! How far each variable swings the tree's value, widest first, with the points at which the policy changes.

use crate::base::number::{Computed, extremes};
use crate::base::words::counted;
use crate::kinds::tree::{Analysis, Swing};
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, text};
use crate::uncertain::Figures;

const TOP: i32 = 24;
const ROW: i32 = 50;
const MOST_BARS: usize = 14;

pub fn tornado(analysis: &Analysis, width: i32) -> Computed<Chart> {
    let names = &analysis.tree.variables.labels;
    let base = analysis.rollback.value()?;
    let amounts = amounts(analysis);
    let is_idle =
        |swing: &&Swing| swing.switch_points.is_empty() && [swing.value_at_low, swing.value_at_high] == [base; 2];
    // If none matters, their flat bars say so.
    let idle = Some(analysis.swings.iter().filter(is_idle).count()).filter(|idle| *idle < analysis.swings.len());
    let shown = analysis.swings.iter().filter(|swing| idle.is_none() || !is_idle(swing));
    let drawn: Vec<&Swing> = shown.clone().take(MOST_BARS).collect();
    let values = || drawn.iter().flat_map(|swing| [swing.value_at_low, swing.value_at_high]);
    let margin = (text::widest(values().map(|value| amounts.write(value))) + 10).min(width / 4);
    let switches = drawn.iter().flat_map(|swing| &swing.switch_points).map(|point| point.value);
    let axis = Axis::new(extremes(values().chain(switches).chain([base])), margin, width - margin);

    let canvas = Canvas::new(width, TOP + ROW * drawn.len() as i32);
    let now = axis.pixel(base);
    canvas.pen(Ink::Text).text(&format!("Now {}", amounts.write(base)), (now, 8), Align::Center);
    for (row, swing) in drawn.iter().enumerate() {
        let (y, name) = (TOP + ROW * row as i32 + 32, &names[swing.slot]);
        let ends = [(swing.value_at_low, swing.span.low), (swing.value_at_high, swing.span.high)];
        let [worse, better] = if ends[0].0 <= ends[1].0 { ends } else { [ends[1], ends[0]] };
        let (left, right) = (axis.pixel(worse.0), axis.pixel(better.0));
        let own = analysis.figures_of(swing.slot, [swing.span.low, swing.span.high]);
        let range = format!("{} to {}", own.write(worse.1), own.write(better.1));
        canvas.pen(Ink::Rule).line([(0, y - 32), (width, y - 32)]);
        canvas.pen(Ink::Text).label(name, (0, y - 20), Align::Left, width - text::width(&range) - 16);
        canvas.pen(Ink::Muted).text(&range, (width, y - 20), Align::Right);
        canvas.pen(Ink::Neutral).tooltip(name).rectangle((left, y - 8), (right.max(left + 1), y + 8));
        canvas.pen(Ink::Text).line([(now, y - 11), (now, y + 11)]);
        canvas.pen(Ink::Muted).label(&amounts.write(worse.0), (left - 9, y), Align::Right, left - 8);
        canvas.pen(Ink::Muted).label(&amounts.write(better.0), (right + 9, y), Align::Left, width - right - 8);
        for point in &swing.switch_points {
            canvas.pen(Ink::Paper).dot((axis.pixel(point.value), y), 5);
            canvas
                .pen(Ink::Caution)
                .width(3)
                .tooltip(analysis.describe(swing.slot, point))
                .ring((axis.pixel(point.value), y), 5);
        }
    }

    let finding = match drawn.first().filter(|swing| swing.value_at_low != swing.value_at_high) {
        Some(widest) => format!("The result is most sensitive to {}", names[widest.slot]),
        None => "No variable moves the result".into(),
    };
    let left_out = match idle {
        _ if drawn.len() < shown.count() => format!(" The widest {MOST_BARS} are drawn."),
        Some(idle @ 1..) => format!(" {} nothing.", counted(idle, "other variable changes", "other variables change")),
        _ => String::new(),
    };
    let caption = format!(
        "The {} as one variable goes through its range, read from left to right, with the best policy chosen again. A \
         ring marks a change of policy.{left_out}",
        analysis.tree.measure(),
    );
    let table_caption = "Each variable goes through its range alone, with the best policy chosen again.".into();
    Ok(Chart { svg: canvas.finish(&finding), finding, caption, table_caption, table: swings(analysis) })
}

fn amounts(analysis: &Analysis) -> Figures {
    let ends = analysis.swings.iter().flat_map(|swing| [swing.value_at_low, swing.value_at_high]);
    Figures::new(&analysis.tree.unit, ends.chain(analysis.rollback.value()))
}

pub fn swings(analysis: &Analysis) -> DataTable {
    let amounts = amounts(analysis);
    let row = |swing: &Swing| {
        let Swing { slot, span, value_at_low, value_at_high, .. } = swing;
        let (own, unit) = (analysis.figures_of(*slot, [span.low, span.high]), analysis.unit_of(*slot));
        let points: Vec<String> = swing.all_points().iter().map(|point| unit.write(point.stated)).collect();
        let figures =
            [own.write(span.low), own.write(span.high), amounts.write(*value_at_low), amounts.write(*value_at_high)];
        let points = if points.is_empty() { "–".into() } else { points.join("; ") };
        [analysis.label(*slot).to_owned()].into_iter().chain(figures).chain([points]).collect()
    };
    let [at_low, at_high] = ["low", "high"].map(|end| format!("{} at {end}", analysis.tree.value_heading()));
    DataTable {
        headings: ["Variable", "Low", "High", &at_low, &at_high, "Policy changes at"].map(String::from).into(),
        rows: analysis.swings.iter().map(row).collect(),
    }
}
