//! What the best policy may come to, and how likely each outcome is.

use crate::chart::axis::Axis;
use crate::chart::canvas::{Align, Canvas};
use crate::chart::ink::Ink;
use crate::chart::{Chart, DataTable, MOST_TABLE_ROWS, text};
use crate::number::{Computed, Number, extremes};
use crate::tree::{Analysis, Prospect};

const ROW: i32 = 30;
/// More outcomes than this are gathered into bands of payoff.
const MOST_BARS: usize = 12;

struct Bar {
    label: String,
    probability: Number,
    is_loss: bool,
}

pub fn risk_profile(analysis: &Analysis, width: i32) -> Computed<Chart> {
    let profile = &analysis.risk_profile;
    let single =
        |it: &Prospect| Bar { label: it.payoff.brief(), probability: it.probability, is_loss: it.payoff.is_negative() };
    let bars = if profile.len() <= MOST_BARS { profile.iter().map(single).collect() } else { bands(profile)? };
    let left = (text::widest(bars.iter().map(|bar| &bar.label)) + 12).min(width / 2);
    let axis = Axis::new((Number::ZERO, extremes(bars.iter().map(|bar| bar.probability)).1), left, width - 64);
    let marks_losses = analysis.tree.attitude.objective == crate::chance::Objective::Maximize;

    let canvas = Canvas::new(width, ROW * bars.len() as i32);
    for (row, bar) in bars.iter().enumerate() {
        let (y, end) = (ROW * row as i32 + ROW / 2, axis.pixel(bar.probability));
        canvas.pen(Ink::Text).label(&bar.label, (left - 10, y), Align::Right, left - 10);
        canvas
            .pen(if bar.is_loss && marks_losses { Ink::Caution } else { Ink::Neutral })
            .rectangle((left, y - 11), (end, y + 11));
        canvas.pen(Ink::Text).label(&bar.probability.chance(), (end + 8, y), Align::Left, width - end - 8);
    }
    canvas.pen(Ink::Muted).line([(left, 0), (left, ROW * bars.len() as i32)]);
    let finding = analysis.risk_in_words()?;
    let caption = format!(
        "Each total that the best policy can end with, and its chance. They average {}.",
        analysis.expected_value.brief()
    );
    Ok(Chart { svg: canvas.finish(&finding), finding, caption, table: outcomes(analysis, MOST_TABLE_ROWS)? })
}

fn bands(profile: &[Prospect]) -> Computed<Vec<Bar>> {
    let (_, edges) = Axis::with_ticks(extremes(profile.iter().map(|it| it.payoff)), MOST_BARS, 0, 1)?;
    let band = |(index, pair): (usize, &[Number])| {
        let is_last = index + 2 == edges.len();
        let inside = profile.iter().filter(|it| it.payoff >= pair[0] && (it.payoff < pair[1] || is_last));
        let label = format!("{} to {}", pair[0].grouped(), pair[1].grouped());
        Ok(Bar { label, probability: Number::sum(inside.map(|it| it.probability))?, is_loss: pair[0].is_negative() })
    };
    edges.windows(2).enumerate().map(band).collect()
}

/// The lowest `most` outcomes.
pub fn outcomes(analysis: &Analysis, most: usize) -> Computed<DataTable> {
    let mut so_far = Number::ZERO;
    let row = |it: &Prospect| {
        so_far = so_far.plus(it.probability)?;
        Ok(vec![it.payoff.brief(), it.probability.chance(), so_far.rounded(18).chance()])
    };
    Ok(DataTable {
        headings: ["Total", "Chance", "This or less"].map(String::from).into(),
        rows: analysis.risk_profile.iter().take(most).map(row).collect::<Computed<_>>()?,
    })
}
