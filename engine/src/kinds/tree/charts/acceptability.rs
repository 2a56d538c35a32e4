//! The chance that each strategy is best, as the willingness to pay rises.

use crate::base::number::{Computed, Number, extremes};
use crate::kinds::tree::simulation::Acceptability;
use crate::kinds::tree::{Analysis, Simulation};
use crate::present::chart::ink::{Ink, MOST_SERIES};
use crate::present::chart::plot::{Plot, Side};
use crate::present::chart::{Chart, DataTable};
use crate::uncertain::Figures;
use crate::uncertain::draws::Measured;

/// `None` unless the model has a price.
pub fn acceptability(analysis: &Analysis, simulation: &Simulation, width: i32) -> Computed<Option<Chart>> {
    let Some(price) = analysis.rollback.price else { return Ok(None) };
    let mut curve: Vec<&Acceptability> = simulation.acceptability.iter().collect();
    curve.sort_by_key(|at| at.price);
    let name = |strategy: usize| analysis.strategies[strategy].name.clone();
    let mut shown: Vec<usize> = (0..analysis.strategies.len()).collect();
    shown.sort_by_key(|&strategy| -extremes(curve.iter().map(|at| at.chances_best[strategy])).1);
    shown.truncate(MOST_SERIES);
    shown.sort_unstable();

    let (unit, effect) = (&analysis.tree.unit, analysis.effect_unit());
    let ends = extremes(curve.iter().map(|at| at.price).chain([price]));
    let across =
        Side { title: format!("Willingness to pay for each {effect}"), ends, write: &|price| unit.write(price) };
    let up = Side {
        title: "Chance of being best".into(),
        ends: (Number::ZERO, Number::ONE),
        write: &|share| share.percent(0),
    };
    let legend: Vec<_> =
        shown.iter().enumerate().map(|(place, &strategy)| (Ink::Option(place), name(strategy))).collect();
    let plot = Plot::new(width, across, up, &legend)?;
    let own = [Number::ZERO, Number::ONE].map(|share| plot.point(price, share));
    plot.canvas.pen(Ink::Muted).width(2).dashed().line(own);
    for (place, &strategy) in shown.iter().enumerate() {
        let point = |at: &&Acceptability| plot.point(at.price, at.chances_best[strategy]);
        plot.canvas
            .pen(Ink::Option(place))
            .width(2)
            .tooltip(name(strategy))
            .line(curve.iter().map(point).collect::<Vec<_>>());
        for at in curve.iter().filter(|at| at.best == strategy) {
            plot.canvas.pen(Ink::Option(place)).dot(point(at), 4);
        }
    }

    let (best, prices) = (simulation.best(), Figures::new(unit, curve.iter().map(|at| at.price).chain([price])));
    let chance = simulation.strategies[best].chance_best.as_chance();
    let finding = format!("At {} for each {effect}, {} is best in {chance} of cases", prices.write(price), name(best));
    let table_caption = "The share of the draws in which each has the greatest net benefit.";
    let caption =
        format!("{table_caption} Dots mark the one that is best on average, and the dashed line is your price.");
    let row = |at: &&Acceptability| {
        let chances =
            shown.iter().map(|&strategy| Measured { value: at.chances_best[strategy], se: Number::ZERO }.as_chance());
        [prices.write(at.price)].into_iter().chain(chances).chain([name(at.best)]).collect()
    };
    let headings =
        ["Price".into()].into_iter().chain(shown.iter().copied().map(name)).chain(["Best on average".into()]);
    let table = DataTable { headings: headings.collect(), rows: curve.iter().map(row).collect() };
    Ok(Some(Chart { svg: plot.canvas.finish(&finding), finding, caption, table_caption: table_caption.into(), table }))
}
