//! The charts and tables of a payoff table.

use super::{Analysis, Judgment, Reading, Rule};
use crate::base::number::{Computed, Number, extremes};
use crate::base::words::{and_list, or_list};
use crate::present::chart::heat::HeatMap;
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS};
use crate::uncertain::Figures;

pub fn regrets(analysis: &Analysis, width: i32) -> Computed<Chart> {
    let table = &analysis.table;
    let options = &table.options[..table.options.len().min(MOST_TABLE_ROWS)];
    let row = |option| (0..table.states.len()).map(|state| analysis.regret(option, state)).collect();
    let regrets = (0..options.len()).map(row).collect::<Computed<Vec<Vec<Number>>>>()?;
    let most = extremes(regrets.iter().flatten().copied()).1;
    let figures = Figures::new(&table.unit, regrets.iter().flatten().copied());
    let cell = |state: usize, option: usize| {
        let regret = regrets[option][state];
        (figures.write(regret), 1.0 - regret.over(most).map_or(0.0, Number::to_f64))
    };
    let columns = options.iter().enumerate().map(|(option, name)| (name.as_str(), Ink::Option(option))).collect();
    let (canvas, drawn) = HeatMap { rows: &table.states, columns, cell: &cell }.draw(width);

    let least = analysis.judgment(Rule::MinimaxRegret).unwrap_or(&analysis.judgments[0]);
    let finding = format!(
        "{} risks the least regret: {}",
        or_list(analysis.names(&least.best)),
        figures.write(least.values[least.best[0]])
    );
    let left_out =
        if drawn < table.options.len() { format!(" The first {drawn} options are drawn.") } else { String::new() };
    let table_caption = "Regret is how much better the best option would have done in that state.".to_owned();
    let caption = format!("{table_caption} Darker is better.{left_out}");
    let rows = options
        .iter()
        .zip(&regrets)
        .map(|(name, row)| [name.clone()].into_iter().chain(row.iter().map(|regret| figures.write(*regret))).collect());
    let table = DataTable {
        headings: ["Option".to_owned()].into_iter().chain(table.states.iter().cloned()).collect(),
        rows: rows.collect(),
    };
    Ok(Chart { svg: canvas.finish(&finding), finding, caption, table_caption, table })
}

/// What each rule picks, and its figure for each option.
pub fn rules(analysis: &Analysis) -> DataTable {
    let options = analysis.table.options.iter().take(MOST_TABLE_ROWS);
    let row = |judgment: &Judgment| {
        let (Judgment { rule, values, best }, written) = (judgment, analysis.figures(judgment));
        let figures = values.iter().take(MOST_TABLE_ROWS).map(|value| written.write(*value));
        [rule.title().to_owned(), and_list(analysis.names(best))].into_iter().chain(figures).collect()
    };
    DataTable {
        headings: ["Rule", "Picks"].map(String::from).into_iter().chain(options.cloned()).collect(),
        rows: analysis.judgments.iter().map(row).collect(),
    }
}

/// The chance of each of the test's results, and of each state once it is known.
pub fn readings(analysis: &Analysis) -> Option<DataTable> {
    let (table, information) = (&analysis.table, analysis.information.as_ref()?);
    let all = information.readings.iter().flat_map(|reading| reading.posterior.iter().chain([&reading.probability]));
    let chances = Figures::chances(all.copied());
    let row = |(signal, Reading { probability, posterior, .. }): (&String, &Reading)| {
        let states = (0..table.states.len())
            .map(|state| posterior.get(state).map_or("–".into(), |chance| chances.write(*chance)));
        [signal.clone(), chances.write(*probability)].into_iter().chain(states).collect()
    };
    Some(DataTable {
        headings: ["Result", "Its chance"]
            .map(String::from)
            .into_iter()
            .chain(table.states.iter().map(|state| format!("Then {state}")))
            .collect(),
        rows: table.test.as_ref()?.signals.iter().zip(&information.readings).map(row).collect(),
    })
}
