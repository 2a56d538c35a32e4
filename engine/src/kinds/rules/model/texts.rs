//! Every piece of FEEL in a table or a formula, for whatever has to find or rewrite its names.

use serde_json::Value as Json;

use crate::expression::{Expression, Names, Shape, Tests, Uses};
use crate::kinds::rules::Template;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    /// A key under `when`, which is a name as it is or else an expression.
    Column,
    Tests,
    Formula,
    Explanation,
}

/// Gives each piece to `rewrite`, and takes any text that it returns in its place.
pub fn rewrite_each(table: &mut Json, rewrite: &mut dyn FnMut(Piece, &str) -> Option<String>) {
    let Json::Object(parts) = table else { return };
    for (key, part) in parts {
        match (key.as_str(), part) {
            ("rules", Json::Array(rules)) => rules.iter_mut().for_each(|rule| rewrite_each(rule, rewrite)),
            ("columns", Json::Array(keys)) => keys.iter_mut().for_each(|key| rewrite_one(key, Piece::Column, rewrite)),
            ("when", Json::Object(cells)) => {
                cells.values_mut().for_each(|cell| rewrite_one(cell, Piece::Tests, rewrite));
                let rekeyed = |(old, cell): (String, Json)| (rewrite(Piece::Column, &old).unwrap_or(old), cell);
                *cells = std::mem::take(cells).into_iter().map(rekeyed).collect();
            }
            ("emit" | "default", Json::Object(cells)) => {
                cells.values_mut().for_each(|cell| rewrite_one(cell, Piece::Formula, rewrite));
            }
            ("condition" | "formula", formula) => rewrite_one(formula, Piece::Formula, rewrite),
            ("explain", explanation) => rewrite_one(explanation, Piece::Explanation, rewrite),
            _ => {}
        }
    }
}

fn rewrite_one(value: &mut Json, piece: Piece, rewrite: &mut dyn FnMut(Piece, &str) -> Option<String>) {
    if let Some(text) = value.as_str().and_then(|text| rewrite(piece, text)) {
        *value = text.into();
    }
}

impl Piece {
    /// The names that it uses. `None` if it cannot be read.
    pub fn slots(self, text: &str, names: &Names) -> Option<Vec<usize>> {
        Some(match (self, names.slot(text)) {
            (Self::Column, Some(slot)) => vec![slot],
            (Self::Column | Self::Formula, _) => Expression::parse(text, names).ok()?.uses.slots().collect(),
            (Self::Tests, _) => Tests::parse(text, &Shape::Any, names).ok()?.uses.slots().collect(),
            (Self::Explanation, _) => Template::parse(text, names).ok()?.slots().collect(),
        })
    }

    /// With one name replaced wherever it is used. `None` for an explanation that cannot be read.
    pub fn renamed(self, text: &str, names: &Names, slot: usize, new: &str) -> Option<String> {
        let uses = match (self, names.slot(text)) {
            (Self::Column, Some(own)) => return Some(if own == slot { new } else { text }.into()),
            (Self::Explanation, _) => return Some(Template::parse(text, names).ok()?.renamed(text, slot, new)),
            (Self::Column | Self::Formula, _) => Expression::parse(text, names).map(|read| read.uses),
            (Self::Tests, _) => Tests::parse(text, &Shape::Any, names).map(|read| read.uses),
        };
        Some(uses.unwrap_or_else(|_| Uses::guessed(text, names)).renamed(text, slot, new))
    }
}
