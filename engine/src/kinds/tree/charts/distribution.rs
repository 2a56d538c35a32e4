//! How each strategy's value is spread over the draws.

use crate::base::number::{Computed, Number, extremes};
use crate::kinds::tree::simulation::{Drawn, Guess};
use crate::kinds::tree::{Analysis, Simulation};
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::{Ink, MOST_SERIES};
use crate::present::chart::plot::write_ticks;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS, text};
use crate::uncertain::Objective;
use crate::uncertain::draws::{Histogram, Measured};

const ROW: i32 = 84;
const TALLEST_BAR: i32 = 40;
const MARGIN: i32 = 8;

pub fn distribution(analysis: &Analysis, simulation: &Simulation, width: i32) -> Computed<Chart> {
    let shown = &simulation.order[..simulation.order.len().min(MOST_SERIES)];
    let reach = shown.iter().map(|&strategy| &simulation.strategies[strategy].spread);
    let ends = extremes(reach.flat_map(|spread| spread.histogram.ends.into_iter().chain([spread.mean.value])));
    let (axis, ticks) = Axis::with_ticks(ends, (width / 70).clamp(4, 12) as usize, MARGIN, width - MARGIN)?;
    let bottom = ROW * shown.len() as i32;
    let canvas = Canvas::new(width, bottom + 22);
    for (row, &strategy) in shown.iter().enumerate() {
        let (own, top) = (&simulation.strategies[strategy], ROW * row as i32);
        let share = match simulation.order.len() {
            1 => String::new(),
            _ => format!("best in {} of cases", own.chance_best.as_chance()),
        };
        for &tick in &ticks {
            let x = axis.pixel(tick);
            canvas.pen(if tick.is_zero() { Ink::Faint } else { Ink::Rule }).line([(x, top + 22), (x, top + ROW - 4)]);
        }
        let is_best = row < simulation.leaders;
        let name = canvas.pen(if is_best { Ink::Recommended } else { Ink::Text }).bold_if(is_best);
        name.label(&analysis.strategies[strategy].name, (0, top + 10), Align::Left, width - text::width(&share) - 16);
        canvas.pen(Ink::Muted).text(&share, (width, top + 10), Align::Right);
        draw_bars(&canvas, &axis, &own.spread.histogram, Ink::Option(strategy), top + 26 + TALLEST_BAR);
        draw_range(&canvas, &axis, analysis, own, top + ROW - 11);
    }
    let ticks: Vec<_> = ticks.into_iter().map(|tick| (tick, analysis.tree.unit.write(tick))).collect();
    write_ticks(&canvas, &axis, &ticks, bottom + 10, width);

    let finding = analysis.choice_in_draws(simulation).trim_end_matches('.').to_owned();
    let measure = match (analysis.tree.price.is_some(), analysis.tree.attitude.objective) {
        (true, _) => "net benefit",
        (_, Objective::Minimize) => "cost",
        (_, Objective::Maximize) => "payoff",
    };
    let averaged = if analysis.tree.has_chances() { ", averaged over the chance nodes," } else { "" };
    let cases = format!(
        "The {measure}{averaged} in {} cases drawn from the guesses.",
        Number::from(simulation.iterations).grouped()
    );
    let left_out = if shown.len() < simulation.order.len() {
        format!(" The best {MOST_SERIES} are drawn.")
    } else {
        String::new()
    };
    let caption =
        format!("{cases} Taller is likelier. The dot is the average, and the line holds 9 cases in 10.{left_out}");
    let table = spreads(analysis, simulation, MOST_TABLE_ROWS);
    Ok(Chart { svg: canvas.finish(&finding), finding, caption, table_caption: cases, table })
}

fn draw_bars(canvas: &Canvas, axis: &Axis, Histogram { ends, counts }: &Histogram, ink: Ink, floor: i32) {
    let [left, right] = ends.map(|end| axis.pixel(end));
    // Bars under three pixels wide are merged.
    let merged = (3 * counts.len()).div_ceil((right - left).max(1) as usize).next_power_of_two();
    let counts: Vec<u32> = counts.chunks(merged).map(|bars| bars.iter().sum()).collect();
    let (most, bars) = (counts.iter().copied().max().unwrap_or(0).max(1), counts.len() as i32);
    for (count, bar) in counts.into_iter().zip(0..).filter(|(count, _)| *count > 0) {
        let [from, to] = [bar, bar + 1].map(|edge| left + (right - left) * edge / bars);
        let height = (count * TALLEST_BAR as u32).div_ceil(most) as i32;
        canvas.pen(ink).rectangle((from, floor - height), ((to - 1).max(from + 2), floor));
    }
}

fn draw_range(canvas: &Canvas, axis: &Axis, analysis: &Analysis, own: &Drawn, y: i32) {
    let ([low, high], mean) = (own.spread.usual_range(), own.spread.mean);
    let range = format!("{} to {}", analysis.write_measured(low), analysis.write_measured(high));
    canvas.pen(Ink::Text).width(2).tooltip(range).line([(axis.pixel(low.value), y), (axis.pixel(high.value), y)]);
    canvas.pen(Ink::Text).tooltip(analysis.write_measured(mean)).dot((axis.pixel(mean.value), y), 4);
}

/// The best `most` strategies.
pub fn spreads(analysis: &Analysis, simulation: &Simulation, most: usize) -> DataTable {
    let has_utility = analysis.tree.attitude.risk_tolerance.is_some();
    let has_losses =
        simulation.strategies.iter().any(|own| own.chance_negative.is_positive() && own.chance_negative < Number::ONE);
    let row = |&strategy: &usize| {
        let own = &simulation.strategies[strategy];
        let amounts = own.certainty_equivalent.into_iter().chain([own.spread.mean]).chain(own.spread.usual_range());
        let loss = has_losses.then_some(Measured { value: own.chance_negative, se: Number::ZERO });
        let chances = [own.chance_best].into_iter().chain(loss).map(Measured::as_chance);
        let name = analysis.strategies[strategy].name.clone();
        [name].into_iter().chain(amounts.map(|amount| analysis.write_measured(amount))).chain(chances).collect()
    };
    let headings = [
        Some(if analysis.is_flat_estimate() { "Option" } else { "Strategy" }),
        has_utility.then_some("Allowing for risk"),
        Some("Average"),
        Some("Low (5%)"),
        Some("High (95%)"),
        Some("Best in"),
        has_losses.then_some("Below 0 in"),
    ];
    let rows = simulation.order.iter().take(most).map(row).collect();
    DataTable { headings: headings.into_iter().flatten().map(String::from).collect(), rows }
}

/// The `most` drawn variables that are most worth learning.
pub fn guesses(analysis: &Analysis, simulation: &Simulation, most: usize) -> DataTable {
    let row = |guess: &Guess| {
        let unit = analysis.unit_of(guess.column.slot);
        let own = [guess.spread.mean].into_iter().chain(guess.spread.usual_range());
        let own = own.map(|figure| unit.write(figure.supported()));
        [analysis.guess_label(guess)].into_iter().chain(own).chain([analysis.write_measured(guess.evppi)]).collect()
    };
    DataTable {
        headings: ["Guess", "Average", "Low (5%)", "High (95%)", "Worth finding out"].map(String::from).into(),
        rows: simulation.by_worth().into_iter().take(most).map(row).collect(),
    }
}
