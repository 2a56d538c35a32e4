//! The result of a group whose members each rank the options.

use super::options::MOST_OPTIONS_DRAWN;
use crate::base::number::{Number, Place, extremes};
use crate::kinds::matrix::group::{Aggregation, Group};
use crate::kinds::matrix::methods::Runs;
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, text};

const ROW: i32 = 58;
const BAR: i32 = 26;

pub fn group_ranking(group: &Group, width: i32) -> Chart {
    let (drawn, scores) = (&group.places[..group.places.len().min(MOST_OPTIONS_DRAWN)], group.shown_scores());
    let name = |option: usize| &group.matrix().options[option];
    let axis = Axis::new(extremes(group.scores.iter().copied().chain([Number::ZERO])), 0, width);
    let canvas = Canvas::new(width, ROW * drawn.len() as i32);
    for (row, &Place { index, rank }) in (0..).zip(drawn) {
        let (top, score, ink) = (ROW * row + 22, &scores[index], if rank == 1 { Ink::Recommended } else { Ink::Muted });
        let pen = || canvas.pen(if rank == 1 { Ink::Recommended } else { Ink::Text }).bold_if(rank == 1);
        pen().label(&format!("{rank}. {}", name(index)), (0, top - 12), Align::Left, width - text::width(score) - 24);
        pen().text(score, (width, top - 12), Align::Right);
        canvas.pen(Ink::Rule).line([(0, top + BAR), (width, top + BAR)]);
        let (left, right) = extremes([group.scores[index], Number::ZERO]);
        canvas.pen(ink).rectangle((axis.pixel(left), top), (axis.pixel(right), top + BAR));
    }
    let finding = match drawn.iter().filter(|place| place.rank == 1).count() {
        1 => format!("The group puts {} first", name(drawn[0].index)),
        _ => "The group is tied for first place".into(),
    };
    let table_caption = match (group.aggregation, group.runs()) {
        (Aggregation::Borda, _) => "A score is the mean number of options that members rank lower, by influence.",
        (_, Runs::Down) => "A score is the mean of the members' own, by influence. Lower is better.",
        _ => "A score is the mean of the members' own, by influence.",
    };
    let cut = (drawn.len() < scores.len()).then(|| format!(" The best {} of {} are drawn.", drawn.len(), scores.len()));
    let row = |&Place { index, rank }: &Place| vec![name(index).clone(), rank.to_string(), scores[index].clone()];
    Chart {
        svg: canvas.finish(&finding),
        finding,
        caption: format!("{table_caption}{}", cut.unwrap_or_default()),
        table_caption: table_caption.into(),
        table: DataTable {
            headings: ["Option", "Rank", "Score"].map(String::from).into(),
            rows: group.places.iter().map(row).collect(),
        },
    }
}
