//! What each criterion does for one option against another, as bars either side of a line.

use std::cmp::Ordering;

use super::options::ink;
use super::tables::weights;
use crate::base::number::{Computed, Number};
use crate::kinds::matrix::{Analysis, Duel};
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, text};

const TOP: i32 = 28;
const ROW: i32 = 30;

pub fn head_to_head(analysis: &Analysis, a: usize, b: usize, width: i32) -> Computed<Chart> {
    let mut found = analysis.head_to_head(a, b)?;
    let criteria = &analysis.ranked.criteria;
    let price = analysis.ranked.price();
    found.duels.retain(|duel| price == Some(duel.criterion) || !analysis.ranked.is_only_a_figure(duel.criterion));
    let value = |duel: &Duel, option: usize| criteria[duel.criterion].shown_at(option);
    let left = (text::widest(criteria.iter().map(|criterion| &criterion.name)) + 12).min(width / 3);
    let margin =
        (text::widest(found.duels.iter().flat_map(|duel| [value(duel, a), value(duel, b)])) + 10).min(width / 5);
    let (middle, half) = ((left + width) / 2, (width - left) / 2);
    let largest = found.duels.iter().map(|duel| duel.advantage.abs()).max().unwrap_or_default();
    let length = Axis::new((Number::ZERO, largest), 0, half - margin);

    let height = TOP + ROW * found.duels.len() as i32;
    let canvas = Canvas::new(width, height);
    let sides = [(a, -1, Align::Right), (b, 1, Align::Left)];
    for (option, sign, align) in sides {
        canvas.pen(ink(analysis, option)).bold_if(true).label(
            analysis.name(option),
            (middle + 8 * sign, 10),
            align,
            half - 10,
        );
    }
    for (row, duel) in found.duels.iter().enumerate() {
        let y = TOP + ROW * row as i32 + ROW / 2;
        canvas.pen(Ink::Rule).line([(0, y - ROW / 2), (width, y - ROW / 2)]);
        canvas.pen(Ink::Text).label(&criteria[duel.criterion].name, (0, y), Align::Left, left - 6);
        for (option, sign, align) in sides {
            let gain = if option == a { duel.advantage } else { -duel.advantage };
            let end = middle + sign * length.pixel(gain.max(Number::ZERO));
            if end != middle {
                canvas.pen(ink(analysis, option)).rectangle((middle.min(end), y - 9), (middle.max(end), y + 9));
            }
            let pen = canvas.pen(if gain.is_positive() { Ink::Text } else { Ink::Muted });
            pen.label(&value(duel, option), (end + 8 * sign, y), align, half - (end - middle).abs() - 8);
        }
    }
    canvas.pen(Ink::Muted).line([(middle, 0), (middle, height)]);

    let shares = weights(analysis);
    let row = |duel: &Duel| {
        let better = match duel.outcome {
            Ordering::Greater => analysis.name(a),
            Ordering::Less => analysis.name(b),
            Ordering::Equal => "Neither",
        };
        let share = shares[duel.criterion].clone();
        vec![criteria[duel.criterion].name.clone(), share, value(duel, a), value(duel, b), better.to_owned()]
    };
    let table = DataTable {
        headings: ["Criterion", "Weight", analysis.name(a), analysis.name(b), "Better"].map(String::from).into(),
        rows: found.duels.iter().map(row).collect(),
    };
    let caption =
        format!("A bar is how much a difference counts, given the weight of its criterion. {}", found.reasons);
    Ok(Chart {
        svg: canvas.finish(&found.summary),
        finding: found.summary,
        caption,
        table_caption: found.reasons,
        table,
    })
}
