//! What the best policy may come to, and how likely each outcome is.

use crate::base::number::{Computed, Number, extremes};
use crate::kinds::tree::{Analysis, Prospect};
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS, text};
use crate::uncertain::{Figures, Unit};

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
    let amounts = amounts(analysis);
    let single = |&Prospect { payoff, probability }: &Prospect| Bar {
        label: amounts.write(payoff),
        probability,
        is_loss: payoff.is_negative(),
    };
    let bars = if profile.len() <= MOST_BARS {
        profile.iter().map(single).collect()
    } else {
        bands(profile, &analysis.tree.unit)?
    };
    let chances = Figures::chances(bars.iter().map(|bar| bar.probability));
    let left = (text::widest(bars.iter().map(|bar| &bar.label)) + 12).min(width / 2);
    let axis = Axis::new((Number::ZERO, extremes(bars.iter().map(|bar| bar.probability)).1), left, width - 64);
    let marks_losses = analysis.tree.attitude.objective == crate::uncertain::Objective::Maximize;

    let canvas = Canvas::new(width, ROW * bars.len() as i32);
    for (row, bar) in bars.iter().enumerate() {
        let (y, end) = (ROW * row as i32 + ROW / 2, axis.pixel(bar.probability));
        canvas.pen(Ink::Text).label(&bar.label, (left - 10, y), Align::Right, left - 10);
        canvas
            .pen(if bar.is_loss && marks_losses { Ink::Caution } else { Ink::Neutral })
            .rectangle((left, y - 11), (end, y + 11));
        canvas.pen(Ink::Text).label(&chances.write(bar.probability), (end + 8, y), Align::Left, width - end - 8);
    }
    canvas.pen(Ink::Muted).line([(left, 0), (left, ROW * bars.len() as i32)]);
    let finding = analysis.risk_in_words(&amounts)?;
    let guesses = if analysis.tree.has_guesses() { ", with every guess at its average" } else { "" };
    let caption = format!(
        "Each total that the best policy can end with, and its chance{guesses}. They average {}.",
        amounts.write(analysis.expected_value)
    );
    Ok(Chart {
        svg: canvas.finish(&finding),
        finding,
        table_caption: caption.clone(),
        caption,
        table: outcomes(analysis, MOST_TABLE_ROWS)?,
    })
}

fn amounts(analysis: &Analysis) -> Figures {
    let totals = analysis.risk_profile.iter().map(|prospect| prospect.payoff);
    Figures::new(&analysis.tree.unit, totals.chain([analysis.expected_value]))
}

fn bands(profile: &[Prospect], unit: &Unit) -> Computed<Vec<Bar>> {
    let (_, edges) = Axis::with_ticks(extremes(profile.iter().map(|outcome| outcome.payoff)), MOST_BARS, 0, 1)?;
    let band = |(index, pair): (usize, &[Number])| {
        let is_last = index + 2 == edges.len();
        let inside =
            profile.iter().filter(|outcome| outcome.payoff >= pair[0] && (outcome.payoff < pair[1] || is_last));
        let label = format!("{} to {}", unit.write(pair[0]), unit.write(pair[1]));
        Ok(Bar {
            label,
            probability: Number::sum(inside.map(|outcome| outcome.probability))?,
            is_loss: pair[0].is_negative(),
        })
    };
    edges.windows(2).enumerate().map(band).collect()
}

/// The lowest `most` outcomes.
pub fn outcomes(analysis: &Analysis, most: usize) -> Computed<DataTable> {
    let listed = &analysis.risk_profile[..most.min(analysis.risk_profile.len())];
    let mut sums: Vec<Number> = Vec::new();
    for prospect in listed {
        sums.push(sums.last().map_or(Ok(prospect.probability), |sum| sum.plus(prospect.probability))?);
    }
    sums.iter_mut().for_each(|sum| *sum = sum.rounded(18));
    let (amounts, so_far) = (amounts(analysis), Figures::chances(sums.iter().copied()));
    let chances = Figures::chances(listed.iter().map(|prospect| prospect.probability));
    let row = |(prospect, sum): (&Prospect, Number)| {
        vec![amounts.write(prospect.payoff), chances.write(prospect.probability), so_far.write(sum)]
    };
    Ok(DataTable {
        headings: ["Total", "Chance", "This or less"].map(String::from).into(),
        rows: listed.iter().zip(sums).map(row).collect(),
    })
}
