//! One criterion of a matrix document, as editors read it. Any of it may be missing or unreadable.

use serde_json::Value;

use super::TABLE;
use crate::base::field::Field;
use crate::base::number::Number;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::{Direction, fields, notation, read};

/// Of a category, too.
#[derive(Clone)]
pub struct CriterionView<'a> {
    document: &'a Document,
    /// The path of its record.
    pub record: String,
}

impl Document {
    /// Counting only those that have scores.
    pub fn criterion(&self, index: usize) -> CriterionView<'_> {
        self.criterion_at(TABLE.item_path(self, Axis::Columns, index))
    }

    pub fn criterion_at(&self, record: String) -> CriterionView<'_> {
        CriterionView { document: self, record }
    }

    pub fn criteria(&self) -> impl Iterator<Item = CriterionView<'_>> {
        TABLE.outline(self).into_iter().filter(|item| !item.is_group).map(|item| self.criterion_at(item.path))
    }

    /// Each before those inside it.
    pub fn categories(&self) -> impl Iterator<Item = CriterionView<'_>> {
        TABLE.outline(self).into_iter().filter(|item| item.is_group).map(|item| self.criterion_at(item.path))
    }

    /// The name of the criterion that the method divides by, if it does so.
    pub fn price(&self) -> Option<String> {
        let takes_one = read::method(self.model()).is_ok_and(|method| method.takes_a_price);
        takes_one.then(|| self.text(&fields::PRICE.within(&fields::METHOD_OPTIONS.path())).trim().to_owned())
    }

    /// Of the criteria and the categories that have one.
    pub fn are_weights_percentages(&self) -> bool {
        let categories = self.categories().filter(|category| category.has(fields::WEIGHT));
        self.criteria().chain(categories).all(|weighed| weighed.is_weighed_in_percent())
    }
}

impl<'a> CriterionView<'a> {
    pub fn path(&self, field: Field) -> String {
        field.within(&self.record)
    }

    pub fn has(&self, field: Field) -> bool {
        !self.value(field).is_null()
    }

    /// Null if it has none.
    pub fn value(&self, field: Field) -> &'a Value {
        self.document.get(&self.path(field)).unwrap_or_default()
    }

    pub fn name(&self) -> String {
        self.text(fields::NAME)
    }

    pub fn weight(&self) -> Option<Number> {
        self.document.number(&self.path(fields::WEIGHT))
    }

    pub fn is_weighed_in_percent(&self) -> bool {
        self.document.typed_number(&self.path(fields::WEIGHT)).trim_end().ends_with('%')
    }

    /// `None` if it has a direction that is not one. Under a fixed scale, that decides and this does not.
    pub fn direction(&self) -> Option<Direction> {
        read::direction(self.document.get(&self.record)?.as_object()?)
    }

    pub fn has_fixed_scale(&self) -> bool {
        self.value(fields::SCALE).is_object()
    }

    /// Empty unless it is scored in levels.
    pub fn levels(&self) -> Vec<&'a str> {
        notation::levels_of(self.value(fields::SCALE))
    }

    pub fn unit(&self) -> String {
        self.text(fields::UNIT)
    }

    /// The model's own text for any field.
    pub fn text(&self, field: Field) -> String {
        self.document.text(&self.path(field))
    }
}
