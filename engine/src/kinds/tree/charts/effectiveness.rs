//! Each strategy's extra cost against its extra effect, with the frontier and some of the draws.

use crate::base::number::{Computed, Number, extremes};
use crate::kinds::tree::{Amounts, Analysis, Effectiveness, Status};
use crate::present::chart::ink::{Ink, MOST_SERIES};
use crate::present::chart::plot::{Plot, Side};
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS};
use crate::uncertain::{Figures, Unit};

/// So many draws are left out at each end of a scale, so that one far off does not crowd the rest.
const STRAYS_IN_100: usize = 1;

fn beyond(own: Amounts<Number>, cheapest: Amounts<Number>) -> Computed<Amounts<Number>> {
    Ok(Amounts { money: own.money.minus(cheapest.money)?, effect: own.effect.minus(cheapest.effect)? })
}

/// Those of the strategies themselves, and of nearly all the draws.
fn ends(own: impl Iterator<Item = Number>, mut drawn: Vec<Number>) -> (Number, Number) {
    drawn.sort_unstable();
    let strays = drawn.len() * STRAYS_IN_100 / 100;
    extremes(own.chain(drawn[strays..drawn.len() - strays].iter().copied()))
}

/// `None` unless the model has a price.
pub fn cost_effectiveness(analysis: &Analysis, width: i32) -> Computed<Option<Chart>> {
    let rows = analysis.advised_effectiveness();
    let (Some(cheapest), Some(price)) = (rows.first(), analysis.rollback.price) else { return Ok(None) };
    let name = |strategy: usize| analysis.strategies[strategy].name.clone();
    let amounts = |row: &Effectiveness| Amounts { money: row.cost, effect: row.effect };
    let places = rows.iter().map(|row| beyond(amounts(row), amounts(cheapest))).collect::<Computed<Vec<_>>>()?;

    let mut named: Vec<&Effectiveness> = rows.iter().collect();
    named.sort_by_key(|row| -row.net_benefit);
    let mut named: Vec<usize> = named.iter().take(MOST_SERIES).map(|row| row.strategy).collect();
    named.sort_unstable();
    let ink = |strategy: usize| named.iter().position(|own| *own == strategy).map_or(Ink::Muted, Ink::Option);
    let mut cloud = Vec::new();
    for samples in analysis.simulation.iter().map(|simulation| &simulation.samples) {
        for &strategy in named.iter().filter(|strategy| **strategy != cheapest.strategy) {
            for (own, other) in samples[strategy].iter().zip(&samples[cheapest.strategy]) {
                cloud.push((strategy, beyond(*own, *other)?));
            }
        }
    }
    let side = |of: fn(&Amounts<Number>) -> Number| {
        ends(places.iter().map(of), cloud.iter().map(|(_, draw)| of(draw)).collect())
    };
    let (effects, costs) = (side(|place| place.effect), side(|place| place.money));
    let per =
        if analysis.tree.effect_unit.is_empty() { String::new() } else { format!(" ({})", analysis.effect_unit()) };
    let across = Side { title: format!("Extra effect{per}"), ends: effects, write: &Number::grouped };
    let title = format!("Extra cost over {}", name(cheapest.strategy));
    let up = Side { title, ends: costs, write: &|cost| analysis.tree.unit.write(cost) };
    let legend: Vec<_> = named.iter().map(|&strategy| (ink(strategy), name(strategy))).collect();
    let plot = Plot::new(width, across, up, &legend)?;

    let point = |place: &Amounts<Number>| plot.point(place.effect, place.money);
    let is_inside = |draw: &Amounts<Number>| {
        (effects.0..=effects.1).contains(&draw.effect) && (costs.0..=costs.1).contains(&draw.money)
    };
    for (strategy, draw) in cloud.iter().filter(|(_, draw)| is_inside(draw)) {
        plot.canvas.pen(ink(*strategy)).ring(point(draw), 1);
    }
    let effect = costs.1.over(price).map_or(effects.1, |effect| effect.min(effects.1));
    let limit = Amounts { money: effect.times(price)?, effect };
    plot.canvas.pen(Ink::Muted).width(2).dashed().line([point(&places[0]), point(&limit)]);
    let frontier = rows.iter().zip(&places).filter(|(row, _)| row.status == Status::Frontier);
    plot.canvas.pen(Ink::Text).width(2).line(frontier.map(|(_, place)| point(place)).collect::<Vec<_>>());
    for (row, place) in rows.iter().zip(&places) {
        plot.canvas.pen(Ink::Paper).dot(point(place), 8);
        let pen = plot.canvas.pen(ink(row.strategy)).width(2).tooltip(name(row.strategy));
        if row.status == Status::Frontier { pen.dot(point(place), 6) } else { pen.ring(point(place), 5) }
    }

    let (best, price) = (name(analysis.best_strategy().unwrap_or_default()), analysis.prices().write(price));
    let finding = format!("At {price} for each {}, choose {best}", analysis.effect_unit());
    let draws = if cloud.is_empty() { "" } else { " The specks are some of the draws." };
    let caption = format!(
        "The solid line is the frontier: no strategy off it, drawn hollow, is best at any price. The dashed line \
         rises by {price} for each {}, and a step that is less steep is worth its cost.{draws}",
        analysis.effect_unit()
    );
    let table_caption =
        "The ICER is the extra cost of each extra unit of effect, from the row before on the frontier.".into();
    Ok(Some(Chart {
        svg: plot.canvas.finish(&finding),
        finding,
        caption,
        table_caption,
        table: icers(analysis, MOST_TABLE_ROWS),
    }))
}

/// The cheapest `most` strategies.
pub fn icers(analysis: &Analysis, most: usize) -> DataTable {
    let (rows, unit, prices) = (analysis.advised_effectiveness(), &analysis.tree.unit, analysis.prices());
    let money = Figures::new(unit, rows.iter().flat_map(|row| [row.cost, row.net_benefit]));
    let effects = Figures::new(&Unit::None, rows.iter().map(|row| row.effect));
    let row = |row: &Effectiveness| {
        let icer = match (row.increment, row.status) {
            (Some(step), _) => prices.write(step.ratio),
            (_, Status::Frontier) => "–".into(),
            (_, Status::Dominated) => "Dominated".into(),
            (_, Status::ExtendedDominated) => "Dominated by a mix".into(),
        };
        let name = analysis.strategies[row.strategy].name.clone();
        vec![name, money.write(row.cost), effects.write(row.effect), icer, money.write(row.net_benefit)]
    };
    DataTable {
        headings: ["Strategy", "Cost", "Effect", "ICER", "Net benefit"].map(String::from).into(),
        rows: rows.iter().take(most).map(row).collect(),
    }
}
