//! One criterion of a matrix document, as editors read it. Any of it may be missing or unreadable.

use super::TABLE;
use crate::base::field::Field;
use crate::base::number::Number;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::{Direction, fields, read};

pub fn criterion_path(index: usize, field: Field) -> String {
    field.within(&TABLE.item_path(Axis::Columns, index))
}

#[derive(Clone, Copy)]
pub struct CriterionView<'a> {
    document: &'a Document,
    index: usize,
}

impl Document {
    pub fn criterion(&self, index: usize) -> CriterionView<'_> {
        CriterionView { document: self, index }
    }

    pub fn criteria(&self) -> impl Iterator<Item = CriterionView<'_>> {
        (0..TABLE.count(self, Axis::Columns)).map(|index| self.criterion(index))
    }
}

impl CriterionView<'_> {
    pub fn name(self) -> String {
        TABLE.name(self.document, Axis::Columns, self.index)
    }

    pub fn weight(self) -> Option<Number> {
        self.document.number(&criterion_path(self.index, fields::WEIGHT))
    }

    pub fn is_weighed_in_percent(self) -> bool {
        self.document.typed_number(&criterion_path(self.index, fields::WEIGHT)).trim_end().ends_with('%')
    }

    /// `None` if it has a direction that is not one.
    pub fn direction(self) -> Option<Direction> {
        read::direction(self.document.get(&TABLE.item_path(Axis::Columns, self.index))?.as_object()?)
    }

    pub fn unit(self) -> String {
        self.text(fields::UNIT)
    }

    /// The model's own text for any field.
    pub fn text(self, field: Field) -> String {
        self.document.text(&criterion_path(self.index, field))
    }
}
