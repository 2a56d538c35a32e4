//! What a tree's amounts are: gains, costs, or costs and effects.

use strum::{IntoStaticStr, VariantArray};

use super::formulas::for_each_record;
use super::guesses;
use super::outline::all_records;
use crate::base::field::Field;
use crate::base::keyword::Keyword;
use crate::document::Document;
use crate::document::edit::rename_in_place;
use crate::kinds::tree::fields::{
    COST, EFFECT, EFFECT_DISCOUNT_RATE, EFFECT_UNIT, PAYOFF, THRESHOLDS, WILLINGNESS_TO_PAY,
};
use crate::uncertain::Objective;
use crate::uncertain::fields::OBJECTIVE;

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    Maximize,
    Minimize,
    CostAndEffect,
}

impl Measure {
    pub fn of(document: &Document) -> Self {
        match document.text(&OBJECTIVE.path()).trim().eq_ignore_ascii_case(Objective::Minimize.name()) {
            _ if document.get(&WILLINGNESS_TO_PAY.path()).is_some() => Self::CostAndEffect,
            true => Self::Minimize,
            false => Self::Maximize,
        }
    }

    /// The fields of a branch that hold its amounts, each with its heading.
    pub fn fields(self) -> &'static [(Field, &'static str)] {
        if self == Self::CostAndEffect { &[(COST, "Cost"), (EFFECT, "Effect")] } else { &[(PAYOFF, "Payoff")] }
    }

    /// Payoffs become costs as they are typed, and back. Gives what was lost or changed, if that needs saying.
    pub fn set(self, document: &mut Document) -> Option<&'static str> {
        let (was_priced, is_priced) = (Self::of(document) == Self::CostAndEffect, self == Self::CostAndEffect);
        document.set_text(&OBJECTIVE.path(), if is_priced { "" } else { self.name() });
        if was_priced == is_priced {
            return None;
        }
        let (from, to) = if is_priced { (PAYOFF, COST) } else { (COST, PAYOFF) };
        let mut has_moved = false;
        let has_effects = all_records(document).any(|record| !record[EFFECT.key].is_null());
        guesses::release_each(document, EFFECT);
        for_each_record(document.model_mut(), &mut |record| {
            if record.contains_key(from.key) {
                record.shift_remove(to.key);
                rename_in_place(record, from.key, Some(to.key));
                has_moved = true;
            }
            for field in [EFFECT, EFFECT_DISCOUNT_RATE, EFFECT_UNIT, THRESHOLDS].iter().filter(|_| was_priced) {
                record.shift_remove(field.key);
            }
        });
        let is_of_a_record = |record: &&str| record.ends_with(|c: char| c.is_ascii_digit());
        document.move_entered(|path| {
            Some(path.strip_suffix(&from.path()).filter(is_of_a_record).map_or(path.into(), |record| to.within(record)))
        });
        guesses::follow_names(document);
        document.set(&WILLINGNESS_TO_PAY.path(), is_priced.then(|| "".into()));
        match is_priced {
            true => {
                has_moved.then_some("The payoffs are now the costs, as they were typed. An income is a negative cost.")
            }
            false => {
                has_effects.then_some("The costs are now the payoffs, and the effects are gone. Undo brings them back.")
            }
        }
    }
}
