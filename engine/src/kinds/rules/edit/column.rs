//! A column of the table: where its cells are in the model, and how they are typed.

use serde_json::Value;

use super::typed::{self, Reader, Reading};
use super::unit_words;
use crate::base::error::pointer;
use crate::base::number::typed::DecimalMark;
use crate::document::Document;
use crate::kinds::rules::fields::{CONDITION, DEFAULT, EMIT, EXPLAIN, ID, WHEN};
use crate::kinds::rules::schema::Kind;
use crate::kinds::rules::shown::UNIT_KEYWORD;

pub const RULES: &str = "/rules";
pub const TESTS: &str = "/tests";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Column {
    Id,
    /// By its key under `when`.
    Input(String, Kind),
    Condition,
    Output(String, Kind),
    Explanation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Input,
    Output,
}

/// Where an output has its value for when no rule matches.
pub fn default_path(output: &str) -> String {
    pointer(&DEFAULT.path(), output)
}

pub fn rules(document: &Document) -> &[Value] {
    document.get(RULES).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Input, Self::Output];

    pub fn noun(self) -> &'static str {
        ["input", "output"][self as usize]
    }

    pub fn path(self) -> &'static str {
        ["/inputSchema", "/outputSchema"][self as usize]
    }

    pub(super) fn rule_key(self) -> &'static str {
        [WHEN, EMIT][self as usize].key
    }

    pub fn field_path(self, name: &str) -> String {
        pointer(&format!("{}/properties", self.path()), name)
    }

    pub fn column(self, name: &str, kind: Kind) -> Column {
        if self == Self::Input { Column::Input(name.into(), kind) } else { Column::Output(name.into(), kind) }
    }

    /// Every cell that a field has, and for an output its default.
    pub(super) fn cell_paths(self, document: &Document, name: &str) -> Vec<String> {
        let column = self.column(name, Kind::Other);
        let default = (self == Self::Output).then(|| default_path(name));
        (0..rules(document).len()).map(|rule| column.path(rule)).chain(default).collect()
    }
}

impl Column {
    pub fn heading(&self) -> &str {
        match self {
            Self::Id => "Rule",
            Self::Input(name, _) | Self::Output(name, _) => name,
            Self::Condition => "And also",
            Self::Explanation => "Because",
        }
    }

    pub fn path(&self, rule: usize) -> String {
        let rule = format!("{RULES}/{rule}");
        match self {
            Self::Id => ID.within(&rule),
            Self::Input(key, _) => pointer(&WHEN.within(&rule), key),
            Self::Condition => CONDITION.within(&rule),
            Self::Output(name, _) => pointer(&EMIT.within(&rule), name),
            Self::Explanation => EXPLAIN.within(&rule),
        }
    }

    fn reading(&self) -> Option<(Kind, Reading)> {
        match self {
            Self::Input(_, kind) => Some((*kind, Reader::test)),
            Self::Output(_, kind) => Some((*kind, Reader::output)),
            _ => None,
        }
    }

    /// What the model holds for `typed`, in a column of this unit.
    fn read(&self, typed: &str, unit: &str, mark: DecimalMark) -> Option<Value> {
        let (kind, read) = self.reading()?;
        let reader = Reader { kind, mark };
        read(reader, &unit_words::spelled_out(reader, typed, unit))
    }

    /// What was typed at `path`, if the model still holds what it means.
    pub(super) fn entered(&self, document: &Document, path: &str) -> Option<String> {
        let (typed, unit) = (document.entered(path)?, self.unit(document));
        let means = |mark| typed::are_the_same(self.read(typed, &unit, mark).as_ref(), document.get(path));
        Some(typed.to_owned()).filter(|_| means(DecimalMark::Point) || means(DecimalMark::Comma))
    }

    /// The cell of this column at `path`, as it was typed or would be.
    pub fn typed(&self, document: &Document, path: &str, mark: DecimalMark) -> String {
        let Some((kind, read)) = self.reading() else { return document.text(path) };
        let plainest = || {
            let stored = document.beside("model").pointer(path)?;
            let percentages =
                unit_words::as_percentages(&document.text(path), mark).filter(|_| self.unit(document) == "%");
            Some(percentages.unwrap_or_else(|| Reader { kind, mark }.shown(stored, None, read)))
        };
        self.entered(document, path).or_else(plainest).unwrap_or_default()
    }

    /// Reads `typed` in the column's unit. After a batch of these, call `settle_unit`.
    pub fn enter(&self, document: &mut Document, path: &str, typed: &str, mark: DecimalMark) {
        if self.reading().is_none() {
            return document.set_text(path, typed);
        }
        document.set(path, self.read(typed, &self.unit(document), mark));
        let has_a_sign = unit_words::sign_in(typed).is_some() && document.text(path) != typed;
        if self.typed(document, path, mark) != typed || (has_a_sign && self.numeric_field().is_some()) {
            document.remember(path, Some(typed));
        }
    }

    pub(crate) fn numeric_field(&self) -> Option<(Side, &str)> {
        match self {
            Self::Input(name, kind) if kind.is_numeric() => Some((Side::Input, name)),
            Self::Output(name, kind) if kind.is_numeric() => Some((Side::Output, name)),
            _ => None,
        }
    }

    fn unit_path(&self, document: &Document) -> Option<String> {
        let (side, name) = self.numeric_field()?;
        let field = side.field_path(name);
        document.get(&field).map(|_| pointer(&field, UNIT_KEYWORD))
    }

    /// Empty if it has none.
    pub fn unit(&self, document: &Document) -> String {
        self.unit_path(document).map(|path| document.text(&path)).unwrap_or_default()
    }

    pub fn set_unit(&self, document: &mut Document, unit: &str) {
        if let Some(path) = self.unit_path(document) {
            document.set_text(&path, unit);
        }
    }
}
