//! The payoff, or the cost and effect, of a branch, a state or a transition.

use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::faults;
use crate::base::field::Field;
use crate::base::notes::Notes;
use crate::base::words::{capitalized, quoted};
use crate::expression::Formula;
use crate::kinds::tree::fields::{EFFECT, PAYOFF, WILLINGNESS_TO_PAY};
use crate::kinds::tree::{Amounts, Tree};
use crate::uncertain::{UnitReader, Variables};

/// For a formula that is not a state's or a transition's.
pub(super) fn check_untimed(formula: &Formula, variables: &Variables, what: impl Fn() -> String) -> Result<()> {
    let Some(name) = variables.timed_in(formula) else { return Ok(()) };
    let through = if name == Variables::CYCLE { String::new() } else { format!(" through {}", quoted(name)) };
    let message = format!("{} uses cycle{through}, but has no cycle of its own.", capitalized(&what()));
    Err(Error::invalid(message, "Use cycle only in the amounts of states, and in transitions."))
}

/// Reads into `amounts`, where whatever has a fault stays as it was. `what` names a field.
pub(super) fn fill(
    amounts: &mut Amounts<Formula>,
    record: &Cursor,
    tree: &Tree,
    what: impl Fn(Field) -> String,
    unit: &mut UnitReader,
    notes: &mut Notes,
) -> Result<()> {
    let (scope, money) = (&tree.variables.scope, tree.money_field());
    let given = |field| record.get(field).filter(|value| *value != "");
    if tree.price.is_some() && given(PAYOFF).is_some() {
        let message = format!("{} cannot count in a model with a willingness to pay.", capitalized(&what(PAYOFF)));
        return Err(
            record.fault(PAYOFF, Error::invalid(message, "Give it as cost and effect. An income is a negative cost."))
        );
    }
    let is_a_name = |text: &str| scope.slot(text.trim_start_matches('-').trim()).is_some();
    let of_money = given(money).map_or(Ok(()), |value| {
        amounts.money = Formula::read(value, scope, || what(money), notes)?;
        if value.as_str().is_some_and(is_a_name) { Ok(()) } else { unit.see(value, || what(money)) }
    });
    let of_effect = given(EFFECT).map_or(Ok(()), |value| {
        let effect = Formula::read(value, scope, || what(EFFECT), notes).map_err(|error| record.fault(EFFECT, error));
        match effect {
            Ok(effect) if tree.price.is_some() => amounts.effect = effect,
            Ok(_) => return Err(no_price(&what(EFFECT))),
            Err(error) if tree.price.is_some() => return Err(error),
            // A remark, which is ignored as any other key is.
            Err(_) => {}
        }
        Ok(())
    });
    faults::all_of([of_money.map_err(|error| record.fault(money, error)), of_effect])
}

fn no_price(effect: &str) -> Error {
    let message = format!("{} is given, but there is no willingness_to_pay.", capitalized(effect));
    Error::missing(message, "Give the most that you would pay for one unit of effect.").at(WILLINGNESS_TO_PAY.path())
}

/// Places the faults of a record under its path, other than a missing price, which is the model's.
pub(super) fn placed(error: Error, record: &str) -> Error {
    error.map_each(|fault| if fault.path == WILLINGNESS_TO_PAY.path() { fault } else { fault.under(record) })
}
