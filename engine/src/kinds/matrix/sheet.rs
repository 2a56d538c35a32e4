//! A criterion in each row, with its settings, and then a column for each option.

use serde_json::Value;

use super::edit::TABLE;
use super::{Direction, read, score_path};
use crate::base::error::Result;
use crate::base::field::{self, Field};
use crate::base::json::Object;
use crate::base::limits;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields;
use crate::present::sheet::{Cell, Layout, MORE, Others, Sheet, SheetBody, at, check_names, invalid};

pub const OPENING: [&str; 7] =
    ["Criterion", "Weight", "Better when", "Unit", "Must be at least", "Must be at most", "Note"];
/// Any other field of a criterion goes under `MORE`.
const WITH_COLUMNS: [Field; 6] =
    [fields::NAME, fields::WEIGHT, fields::DIRECTION, fields::UNIT, fields::REQUIRE, fields::NOTE];
pub(crate) const LAYOUT: Layout = Layout {
    opening: &OPENING,
    needed: &["Criterion", "Weight", "Better when"],
    telling: &["Must be at least", "Must be at most"],
    own_row_has: Some("Better when"),
    others: Others::Figures("an option"),
    about_others: "It holds no option's scores.",
    write,
    read,
};

fn write(document: &Document, rest: &mut Object) -> Option<Sheet> {
    TABLE.fits_a_grid(document).then_some(())?;
    let options = TABLE.names(document, Axis::Rows);
    let [_, criteria, scores] = ["options", "criteria", "scores"].map(|key| rest.shift_remove(key).unwrap_or_default());
    let row = |(criterion, name): (&Value, String)| {
        let better = match criterion.as_object().and_then(read::direction) {
            Some(direction) => Cell::Text(if direction == Direction::Cost { "lower" } else { "higher" }.into()),
            None => Cell::text(&criterion["direction"]),
        };
        let [min, max] = ["min", "max"].map(|key| Cell::figure(&criterion["require"][key]));
        let more = Cell::rest(criterion, &field::keys(&WITH_COLUMNS));
        let [unit, note] = ["unit", "note"].map(|key| Cell::text(&criterion[key]));
        let own = [Cell::Text(name.clone()), Cell::figure(&criterion["weight"]), better, unit, min, max, note, more];
        own.into_iter().chain(options.iter().map(|option| Cell::figure(&scores[option][&name]))).collect()
    };
    let rows = criteria.as_array()?.iter().zip(TABLE.names(document, Axis::Columns)).map(row).collect();
    let headings = OPENING.into_iter().chain([MORE]).map(String::from).chain(options).collect();
    Some(Sheet { headings, rows, ..Sheet::default() }.with_more_at(OPENING.len()))
}

fn read(table: &SheetBody, document: &mut Document) -> Result<()> {
    let first = OPENING.len() + usize::from(at(table.headings, OPENING.len()) == MORE);
    let options = table.names(first);
    limits::CRITERIA.check(table.rows.len(), "")?;
    check_names(options.iter().copied(), "option")?;
    check_names(table.rows.iter().map(|(_, row)| at(row, 0).trim()), "criterion")?;
    document.set("/options", Some(options.iter().copied().collect()));
    document.set("/criteria", Some(table.rows.iter().map(|_| Object::new()).collect()));
    for (index, &(number, row)) in table.rows.iter().enumerate() {
        let record = document.criterion(index).record;
        let (name, unit, path) = (at(row, 0).trim(), at(row, 3), |field: Field| field.within(&record));
        let direction = match at(row, 2).trim().to_lowercase().as_str() {
            "" => Direction::Benefit,
            word => Direction::from_word(word)
                .ok_or_else(|| invalid(number, "does not say which is better", "Write higher or lower."))?,
        };
        document.set_text(&path(fields::NAME), name);
        document.enter_number(&path(fields::WEIGHT), at(row, 1), "", table.mark);
        document.set_text(&path(fields::DIRECTION), direction.name());
        document.set_text(&path(fields::UNIT), unit);
        document.enter_number(&fields::MIN.within(&path(fields::REQUIRE)), at(row, 4), unit, table.mark);
        document.enter_number(&fields::MAX.within(&path(fields::REQUIRE)), at(row, 5), unit, table.mark);
        document.set_text(&path(fields::NOTE), at(row, 6));
        let more = table.more((number, row), OPENING.len())?;
        document
            .get_mut(&record)
            .and_then(Value::as_object_mut)
            .into_iter()
            .for_each(|criterion| criterion.extend(more.clone()));
        for (option, column) in options.iter().zip(first..) {
            document.enter_number(&score_path(option, name), at(row, column), unit, table.mark);
        }
    }
    Ok(())
}
