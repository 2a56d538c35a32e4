//! Changes to a payoff table.

use super::changes::{Changes, List};
use super::place::{Pair, Place};
use super::table::{Table, compare_cells};
use crate::kinds::payoffs::fields::{NAME, OPTIONS, PAYOFFS, SIGNALS, STATES};

pub fn compare(models: &Pair, changes: &mut Changes) {
    let [options, columns, cells] = [OPTIONS, STATES, PAYOFFS].map(|field| models.key(field.key));
    let table = Table { options, columns: columns.each(Place::items), cells };
    let options = table.kept_options(changes);
    let states = table.kept_columns(List::ordered("the state", "the states"), &options, changes);
    states.iter().for_each(|state| changes.settings(&format!(" of {}", state.name()), &state.pair, &[NAME.key]));
    compare_cells(&options, &states, |option, state| format!("the payoff of {option} in {state}"), changes);

    let signals = models.key(SIGNALS.key).each(Place::entries);
    let signals = changes.list(List::of("the signal"), signals, |signal| signal.pair.is_same());
    compare_cells(&signals, &states, |signal, state| format!("the chance of {signal} in {state}"), changes);
    changes.settings("", models, &[OPTIONS.key, STATES.key, PAYOFFS.key, SIGNALS.key]);
}
