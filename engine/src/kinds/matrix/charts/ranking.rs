//! A bar for each option, made of what each criterion adds to it.

use super::options::{MOST_OPTIONS_DRAWN, ink, shown_of};
use super::{contributions, outranking};
use crate::base::number::{Computed, Number, Place, extremes};
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::methods::Runs;
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS, text};

const ROW: i32 = 58;
const RULED_OUT_ROW: i32 = 44;
const BAR: i32 = 26;
/// Narrower than this, a part has no room for a name.
const NARROWEST_LABEL: i32 = 44;

const WHISKERS: &str = " A line under a bar runs from its worst case to its best.";

/// A stretch of a bar; `criterion` is `None` where the score is not a sum.
struct Part {
    criterion: Option<usize>,
    from: Number,
    to: Number,
}

pub fn ranking(analysis: &Analysis, width: i32) -> Computed<Chart> {
    let (table, table_caption) = (ranking_table(analysis)?, table_caption(analysis));
    Ok(Chart { table, table_caption, ..ranking_alone(analysis, width)? })
}

/// It also says why options are ruled out, which the picture does and the table does not.
fn table_caption(analysis: &Analysis) -> String {
    let (method, count) = (analysis.ranked.method, analysis.places.len());
    let ruled_out =
        analysis.exclusions.iter().take(MOST_OPTIONS_DRAWN).map(|exclusion| {
            format!("{} is ruled out: {}.", analysis.whole.options[exclusion.option], exclusion.reason)
        });
    let reading = [
        method.is_additive.then(|| "Under each criterion is what it adds to the score.".to_owned()),
        method.takes_a_price.then(|| "Under each criterion is what it adds to the quality.".to_owned()),
        (method.runs == Runs::Down).then(|| "Lower is better.".to_owned()),
        (count > MOST_TABLE_ROWS).then(|| format!("The best {MOST_TABLE_ROWS} of {count} options are listed.")),
    ];
    reading.into_iter().flatten().chain(ruled_out).collect::<Vec<_>>().join(" ")
}

fn ranking_table(analysis: &Analysis) -> Computed<DataTable> {
    let mut table = outranking::table(analysis).map_or_else(|| contributions(analysis, MOST_TABLE_ROWS), Ok)?;
    let (cases, places) = (cases(analysis), analysis.score_places(MOST_TABLE_ROWS));
    if !cases.is_empty() {
        table.headings.extend(["Worst case", "Best case"].map(String::from));
        for (row, place) in table.rows.iter_mut().zip(&analysis.places) {
            row.extend(cases[place.index].map(|case| analysis.ranked.shown_score(case, places)));
        }
    }
    Ok(table)
}

/// By option, its worst case and its best. Empty if it has no such, or if they cannot be worked out.
fn cases(analysis: &Analysis) -> Vec<[Number; 2]> {
    analysis.unknowns().ok().flatten().map(|unknowns| unknowns.cases).unwrap_or_default()
}

/// Without its table.
pub fn ranking_alone(analysis: &Analysis, width: i32) -> Computed<Chart> {
    // Methods that give no scores have no bars.
    if let Some(graph) = outranking::graph(analysis, width) {
        return Ok(graph);
    }
    let drawn = &analysis.places[..analysis.places.len().min(MOST_OPTIONS_DRAWN)];
    let bars = drawn.iter().map(|place| parts(analysis, place.index)).collect::<Computed<Vec<_>>>()?;
    let cases = cases(analysis);
    let whiskers = drawn.iter().filter_map(|place| cases.get(place.index)).flatten().copied();
    let range = extremes(bars.iter().flatten().map(|part| part.to).chain(whiskers).chain([Number::ZERO]));
    let axis = Axis::new(range, 0, width);
    let mut ruled_out: Vec<_> = analysis.exclusions.iter().collect();
    ruled_out.dedup_by_key(|exclusion| exclusion.option);
    ruled_out.truncate(MOST_OPTIONS_DRAWN - drawn.len());
    let bottom = ROW * drawn.len() as i32;
    let canvas = Canvas::new(width, bottom + RULED_OUT_ROW * ruled_out.len() as i32);
    for (row, exclusion) in (0..).zip(ruled_out) {
        let (y, name) = (bottom + RULED_OUT_ROW * row + 10, &analysis.whole.options[exclusion.option]);
        canvas.pen(Ink::Muted).bold_if(true).label(&format!("{name} is ruled out"), (0, y), Align::Left, width);
        canvas.pen(Ink::Muted).label(&exclusion.reason, (0, y + 18), Align::Left, width);
    }
    let places = analysis.score_places(MOST_OPTIONS_DRAWN);
    for (row, (&Place { index, rank }, parts)) in drawn.iter().zip(&bars).enumerate() {
        let (top, name, score) = (ROW * row as i32 + 22, analysis.name(index), analysis.shown_score(index, places));
        let score = match analysis.quality(index)? {
            Some(quality) => format!("{score} at quality {}", quality.fixed(1)),
            None => score,
        };
        let pen = || canvas.pen(if rank == 1 { Ink::Recommended } else { Ink::Text }).bold_if(rank == 1);
        pen().label(&format!("{rank}. {name}"), (0, top - 12), Align::Left, width - text::width(&score) - 24);
        pen().text(&score, (width, top - 12), Align::Right);
        canvas.pen(Ink::Rule).line([(0, top + BAR), (width, top + BAR)]);
        for part in parts {
            let (left, right) = (axis.pixel(part.from.min(part.to)), axis.pixel(part.from.max(part.to)));
            let label = part.criterion.map_or("", |criterion| &analysis.ranked.criteria[criterion].name);
            let tooltip = format!("{name}: {label} {}", analysis.ranked.shown_score(part.to.minus(part.from)?, places));
            let gap = ((right - left) / 4).min(2);
            canvas.pen(ink(analysis, index)).tooltip(tooltip).rectangle((left, top), (right - gap, top + BAR));
            if right - left >= NARROWEST_LABEL && !label.is_empty() {
                canvas.pen(Ink::OnOption).label(label, (left + 6, top + BAR / 2), Align::Left, right - left - 10);
            }
        }
        if let Some(ends) = cases.get(index).filter(|[worst, best]| worst != best) {
            let [worst, best] = ends.map(|case| analysis.ranked.shown_score(case, places));
            let ([left, right], y) = (ends.map(|case| axis.pixel(case)), top + BAR + 5);
            let whisker = [(left, y - 4), (left, y + 4), (left, y), (right, y), (right, y + 4), (right, y - 4)];
            canvas.pen(Ink::Text).width(2).tooltip(format!("{name}: from {worst} to {best}")).line(whisker);
        }
        if range.0.is_negative() {
            let zero = axis.pixel(Number::ZERO);
            canvas.pen(Ink::Text).width(2).line([(zero, top - 2), (zero, top + BAR + 2)]);
        }
    }

    let method = analysis.ranked.method;
    let reading = if method.is_additive {
        "Each part of a bar is what one criterion adds to the score.".to_owned()
    } else {
        format!("{} scores are not sums, so the bars have no parts.", method.title)
    };
    let finding = finding(analysis)?;
    Ok(Chart {
        svg: canvas.finish(&finding),
        finding,
        caption: reading
            + if cases.iter().any(|[worst, best]| worst != best) { WHISKERS } else { "" }
            + if method.runs == Runs::Down { " Lower is better." } else { "" }
            + &shown_of(analysis, drawn.len()),
        ..Chart::default()
    })
}

fn parts(analysis: &Analysis, option: usize) -> Computed<Vec<Part>> {
    if !analysis.ranked.method.is_additive {
        return Ok(vec![Part { criterion: None, from: Number::ZERO, to: analysis.scores[option] }]);
    }
    // Gains stack to the right of zero, and losses to the left.
    let mut ends = [Number::ZERO; 2];
    let mut parts = Vec::new();
    for criterion in 0..analysis.shares.len() {
        let contribution = analysis.cell(option, criterion)?.contribution;
        let end = &mut ends[usize::from(contribution.is_negative())];
        let from = std::mem::replace(end, end.plus(contribution)?);
        parts.extend((from != *end).then_some(Part { criterion: Some(criterion), from, to: *end }));
    }
    Ok(parts)
}

fn finding(analysis: &Analysis) -> Computed<String> {
    let (winner, name) = (analysis.winner(), analysis.name(analysis.winner()));
    Ok(match analysis.runner_up() {
        None => format!("{name} is the only option ranked"),
        Some(_) if analysis.is_tie() => format!("{} options share first place", analysis.leaders().count()),
        Some(second) => {
            // The lead between the scores as they are printed, so that the reader's subtraction agrees.
            let places = analysis.score_places(MOST_OPTIONS_DRAWN);
            let lead = analysis.scores[winner].rounded(places).minus(analysis.scores[second].rounded(places))?;
            format!("{name} comes first, by {}", analysis.ranked.shown_score(lead.abs(), places))
        }
    })
}
