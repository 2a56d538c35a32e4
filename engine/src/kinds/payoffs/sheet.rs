//! A state in each column, and rows for the probabilities, the options and the signals.

use serde_json::{Value, json};

use super::edit::{self, SIGNALS, TABLE, probability_path};
use crate::base::error::{Result, pointer};
use crate::base::json::Object;
use crate::base::limits;
use crate::document::Document;
use crate::document::table::Axis;
use crate::present::sheet::{Cell, Layout, Others, Sheet, SheetBody, at, check_names, invalid};

const OPENING: [&str; 2] = ["Row holds", "Name"];
const HOLDS: [&str; 3] = ["Probability", "Payoff", "Signal"];
pub(crate) const LAYOUT: Layout = Layout {
    opening: &OPENING,
    optional: &[],
    needed: &OPENING,
    telling: &["Row holds"],
    own_row_has: &[],
    others: Others::Figures("a state"),
    about_others: "It holds no state's payoffs.",
    beside: &[],
    write,
    read: |table, document, _| read(table, document),
};

fn write(document: &Document, rest: &mut Object) -> Option<Sheet> {
    edit::fits_a_grid(document).then_some(())?;
    let names = TABLE.names(document, Axis::Columns);
    let [_, states, payoffs, signals] =
        ["options", "states", "payoffs", "signals"].map(|key| rest.shift_remove(key).unwrap_or_default());
    let row = |holds: &str, name: &str, cell: &dyn Fn(usize) -> Cell| {
        [holds, name].map(|text| Cell::Text(text.into())).into_iter().chain((0..names.len()).map(cell)).collect()
    };
    let mut rows = vec![row(HOLDS[0], "", &|state| Cell::figure(&states[state]["probability"]))];
    for (holds, own, cells) in
        [(HOLDS[1], TABLE.names(document, Axis::Rows), payoffs), (HOLDS[2], edit::signals(document), signals)]
    {
        rows.extend(own.iter().map(|name| row(holds, name, &|state| Cell::figure(&cells[name][&names[state]]))));
    }
    Some(Sheet { headings: OPENING.map(String::from).into_iter().chain(names).collect(), rows, ..Sheet::default() })
}

fn read(table: &SheetBody, document: &mut Document) -> Result<()> {
    let states = table.names(OPENING.len());
    limits::STATES.check(states.len(), "")?;
    let holding =
        |holds: &'static str| table.rows.iter().filter(move |(_, row)| at(row, 0).trim().eq_ignore_ascii_case(holds));
    let names = |holds| holding(holds).map(|(_, row)| at(row, 1).trim());
    check_names(states.iter().copied(), "state")?;
    check_names(names(HOLDS[1]), "option")?;
    check_names(names(HOLDS[2]), "signal")?;
    document.set("/options", Some(names(HOLDS[1]).collect()));
    document.set("/states", Some(states.iter().map(|name| json!({"name": name})).collect::<Value>()));
    for &(number, row) in &table.rows {
        let holds = HOLDS.iter().position(|holds| at(row, 0).trim().eq_ignore_ascii_case(holds));
        let holds = holds.ok_or_else(|| {
            invalid(number, "does not say what it holds", "Begin it with Probability, Payoff or Signal.")
        })?;
        for (index, state) in states.iter().enumerate() {
            let path = match holds {
                0 => probability_path(index),
                _ => pointer(&pointer(if holds == 1 { TABLE.cells } else { SIGNALS }, at(row, 1).trim()), state),
            };
            document.enter_formula(&path, at(row, OPENING.len() + index), table.mark);
        }
    }
    Ok(())
}
