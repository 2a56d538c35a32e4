//! What counts in a matrix, a tree or a payoff table that is being typed.

use std::borrow::Cow;

use super::{matrix, payoffs, tree};
use crate::base::error::{Error, ErrorKind};
use crate::base::number::typed::is_currency;
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::uncertain::Unit;

impl Document {
    /// The document as it is solved and exported: without the rows that have nothing in them yet, and with the
    /// units that only its typed text has.
    pub fn counted(&self) -> Cow<'_, Self> {
        let mut counted = Cow::Borrowed(self);
        match self.kind {
            Kind::Tree => tree::edit::drop_untouched(&mut counted),
            Kind::Payoffs => payoffs::edit::drop_untouched(&mut counted),
            Kind::Matrix => {
                matrix::edit::drop_untouched(&mut counted);
                return counted;
            }
            Kind::Rules => return counted,
        }
        let unit = self.unit();

        // A variable may be a price and not a payoff. An amount in another currency is for the reader to refuse.
        for (path, typed) in self.typed_units().filter(|(_, typed)| is_currency(typed)) {
            let says_more = path.starts_with("/variables/") || (typed != unit && is_currency(&unit));
            if let Some(number) = self.number(path).filter(|_| says_more) {
                counted.to_mut().set_text(path, &Unit::Named(typed).write(number));
            }
        }
        counted
    }

    /// An error about `counted`, as one about this document.
    pub fn own_error(&self, counted: &Self, mut error: Error) -> Error {
        let states = |document| payoffs::edit::TABLE.names(document, Axis::Columns);
        let state = error.path.strip_prefix("/states/").and_then(|rest| rest.strip_suffix("/probability"));
        if let Some(name) = state.and_then(|index| states(counted).into_iter().nth(index.parse().ok()?))
            && let Some(index) = states(self).iter().position(|own| *own == name)
        {
            error.path = payoffs::edit::probability_path(index);
        }
        let criteria = |document| matrix::edit::TABLE.names(document, Axis::Columns);
        if let Some((index, key)) = error.path.strip_prefix("/criteria/").and_then(|rest| rest.split_once('/'))
            && let Some(name) = index.parse().ok().and_then(|index| criteria(counted).into_iter().nth(index))
            && criteria(counted).len() < criteria(self).len()
            && let Some(index) = criteria(self).iter().position(|own| *own == name)
        {
            error.path = matrix::edit::criterion_path(index, key);
        }
        let rests = |document: &Self| document.root["model"].to_string().matches("\"rest\"").count();
        if error.kind == ErrorKind::InvalidProbability && rests(counted) < rests(self) {
            error.hint += " A blank row does not count until it has a name.";
        }
        error
    }
}
