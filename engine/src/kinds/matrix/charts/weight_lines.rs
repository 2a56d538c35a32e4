//! Each option's score as one criterion takes more or less of the weight, with the crossings marked.

use super::options::ink;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::{Number, extremes, places_to_tell_all_apart};
use crate::base::work::Work;
use crate::kinds::matrix::figures::percentages;
use crate::kinds::matrix::methods::Runs;
use crate::kinds::matrix::{Analysis, Switch, exact_percentage};
use crate::present::chart::axis::{Axis, spread};
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, text};

const HEIGHT: i32 = 320;
const TOP: i32 = 30;
const BOTTOM: i32 = HEIGHT - 46;
const MOST_LINES: usize = 6;
/// The whole weight would take an infinite one.
const NEARLY_ALL: Number = Number::new(999_999, 6);

pub fn weight_lines(analysis: &Analysis, node: usize, width: i32, work: Work) -> Result<Chart> {
    let name = analysis.ranked.name_of(node);
    let mut switches: Vec<Switch> = analysis.break_evens[node].switches().collect();
    switches.sort_by_key(|switch| analysis.shift(switch).abs());
    let mut drawn: Vec<usize> = analysis.places.iter().take(MOST_LINES).map(|place| place.index).collect();
    for switch in &switches {
        if !drawn.contains(&switch.rival) {
            drawn.push(switch.rival);
        }
    }
    let present = analysis.dials[node].present.settled();
    // A sum gives straight lines, which more points would only make ragged.
    let step = if analysis.ranked.method.is_additive { 25 } else { 5 };
    let mut shares: Vec<Number> = (0..=100).step_by(step).map(|percent| Number::new(percent, 2)).collect();
    shares.extend(switches.iter().map(|switch| switch.share).chain([present]));
    shares.iter_mut().for_each(|share| *share = NEARLY_ALL.min(*share));
    shares.sort();
    shares.dedup();
    limits::WORK.check(analysis.ranked.work_to_reweigh().saturating_mul(shares.len()), "/method")?;
    let scores = analysis.scores_along(node, &shares, &drawn, work)?;

    let right = width - (text::widest(drawn.iter().map(|&option| analysis.name(option))) * 8 / 7 + 12).min(width / 4);
    let range = extremes(scores.iter().flatten().map(|score| score.significant(6)));
    let (y_axis, ticks) = Axis::with_ticks(range, 6, BOTTOM, TOP)?;
    let tick_places = ticks.iter().map(|tick| tick.places()).max().unwrap_or(0);
    let left = (text::widest(ticks.iter().map(|tick| tick.fixed(tick_places))) + 10).min(width / 4);
    let x_axis = Axis::new((Number::ZERO, Number::ONE), left, right);

    let canvas = Canvas::new(width, HEIGHT);
    for tick in ticks {
        let y = y_axis.pixel(tick);
        canvas.pen(Ink::Rule).line([(left, y), (right, y)]);
        canvas.pen(Ink::Muted).label(&tick.fixed(tick_places), (left - 8, y), Align::Right, left - 8);
    }
    for share in [0, 25, 50, 75, 100].map(|percent| Number::new(percent, 2)) {
        canvas.pen(Ink::Muted).text(&share.percent(0), (x_axis.pixel(share), BOTTOM + 14), Align::Center);
    }
    canvas.pen(Ink::Muted).label(
        &match analysis.dials[node].pool.node {
            Some(_) => format!("Share of {name} in {}", analysis.pool_name(node)),
            None => format!("Share of the weight on {name}"),
        },
        (width / 2, HEIGHT - 10),
        Align::Center,
        width,
    );
    let now = x_axis.pixel(present);
    canvas.pen(Ink::Muted).dashed().line([(now, TOP - 10), (now, BOTTOM)]);
    let stated = switches.iter().filter_map(|switch| Some(analysis.share_past(switch)?.figure));
    let now_label = percentages(&[present].into_iter().chain(stated).collect::<Vec<_>>()).remove(0);
    canvas.pen(Ink::Text).text(&format!("Now {now_label}"), (now.max(34), 9), Align::Center);

    let point = |sample: usize, line: usize| (x_axis.pixel(shares[sample]), y_axis.pixel(scores[sample][line]));
    let ends: Vec<i32> = (0..drawn.len()).map(|line| point(shares.len() - 1, line).1).collect();
    for (line, y) in spread(&ends, 16, BOTTOM).into_iter().enumerate().rev() {
        let (option, is_winner) = (drawn[line], line == 0);
        let points: Vec<_> = (0..shares.len()).map(|sample| point(sample, line)).collect();
        canvas.pen(ink(analysis, option)).width(2 + u32::from(is_winner)).tooltip(analysis.name(option)).line(points);
        canvas.pen(ink(analysis, option)).bold_if(is_winner).label(
            analysis.name(option),
            (right + 8, y),
            Align::Left,
            width - right - 8,
        );
    }
    for (order, switch) in switches.iter().enumerate() {
        let (x, y) = point(shares.partition_point(|share| *share < NEARLY_ALL.min(switch.share)), 0);
        canvas.pen(Ink::Paper).dot((x, y), 5);
        canvas.pen(Ink::Caution).width(3).tooltip(analysis.describe_as_share(switch)).ring((x, y), 5);
        // Over a crossing both lines are at their lowest, so a label there is clear of them.
        let lift = if order == 0 { -20 } else { 20 };
        let offset = if (x - now).abs() < 22 { now - x + if x >= now { 22 } else { -22 } } else { 0 };
        let label = analysis.share_past(switch).map(|stated| exact_percentage(stated.figure)).unwrap_or_default();
        canvas.pen(Ink::Caution).bold_if(true).text(&label, (x + offset, y + lift), Align::Center);
    }

    let finding = match switches.first() {
        Some(nearest) => analysis.describe_as_share(nearest),
        None if !analysis.knows_break_evens => format!("The scores as the weight on {name} changes"),
        None if !analysis.has_exact_break_evens() => {
            format!("{} stays first at every weight tried for {name}", analysis.name(analysis.winner()))
        }
        None => format!("{} stays first whatever the weight on {name}", analysis.name(analysis.winner())),
    };
    let left_out = if drawn.len() < analysis.places.len() {
        " Only the leaders and their nearest challengers are drawn."
    } else {
        ""
    };
    let way = match analysis.ranked.method.runs {
        Runs::Up => "",
        Runs::Down => " Lower is better.",
        Runs::Unscored => " This method gives no scores, so the lines only show who is placed above whom.",
    };
    let table_way = match analysis.ranked.method.runs {
        Runs::Unscored => " This method gives no scores, so the figures only show who is placed above whom.",
        _ => way,
    };
    let caption = format!(
        "The other weights keep their proportions. A ring marks where another option draws level, and its figure \
         is just past that.{way}{left_out}"
    );
    let (fewest_places, share_places) = (
        analysis.lead_places(),
        places_to_tell_all_apart(shares[..shares.len() - 1].iter().map(|share| share.rounded(6)), 3),
    );
    let remark = |share: Number| match switches.iter().any(|switch| switch.share == share) {
        _ if share == present => Some(" (now)"),
        true => Some(" (level)"),
        false => (share == NEARLY_ALL || share.times(Number::new(4, 0)).is_ok_and(|quarters| quarters.places() == 0))
            .then_some(""),
    };
    let row = |(share, scores): (&Number, &Vec<Number>)| {
        let heading = format!("{}{}", share.percent(share_places - 2), remark(*share)?);
        // At a crossing, the scores differ only by how exactly it is known.
        let places =
            places_to_tell_all_apart(scores.iter().map(|score| score.rounded(fewest_places.max(6))), fewest_places);
        Some(
            std::iter::once(heading)
                .chain(scores.iter().map(|score| analysis.ranked.shown_score(*score, places)))
                .collect(),
        )
    };
    let table = DataTable {
        headings: std::iter::once("Share of the weight")
            .chain(drawn.iter().map(|&option| analysis.name(option)))
            .map(String::from)
            .collect(),
        rows: shares.iter().zip(&scores).filter_map(row).collect(),
    };
    let table_caption = format!("The other weights keep their proportions.{table_way}");
    Ok(Chart { svg: canvas.finish(&finding), finding, caption, table_caption, table })
}
