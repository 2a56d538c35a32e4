//! What the formulas cannot follow. A copy of each is kept, so that a change gives no result and never a wrong one.

use rust_xlsxwriter::utility::column_number_to_name as letters;

use super::page::{At, Style};
use super::plan::Plan;
use super::source::Input;
use crate::export::workbook::cells::MODEL_SHEET;
use crate::kinds::matrix::fields::PORTFOLIO;
use crate::kinds::matrix::sheet::columns::{AGGREGATION, BETTER, CRITERION, FORMULA, LEVEL};
use crate::present::sheet::{Cell, RATINGS_SHEET, SETTING};

/// Gives the cell that is 1 while all is as it was exported.
pub fn write(plan: &mut Plan) -> At {
    let (source, mut groups) = (&plan.source, Vec::new());
    let is_a_setting =
        |label: &str| label == AGGREGATION || label.strip_prefix(SETTING).is_some_and(|key| key != PORTFOLIO.key);
    for (row, pair) in (1..).zip(&source.sheet.preamble).filter(|(_, [label, _])| is_a_setting(label)) {
        groups.push(vec![Input::new(MODEL_SHEET, At::new(row, 1), &Cell::Text(pair[1].clone()))]);
    }
    for (line, &node) in plan.nodes.iter().enumerate() {
        let takes_a_direction = plan.model.criteria.get(node).is_some_and(|criterion| !criterion.has_fixed_scale());
        let headings = [LEVEL, CRITERION, FORMULA].into_iter().chain((!takes_a_direction).then_some(BETTER));
        groups.push(headings.filter_map(|heading| source.setting(line, heading)).collect());
    }
    let joined = |inputs: Vec<Input>| {
        let (cells, texts): (Vec<_>, Vec<_>) = inputs.into_iter().map(|input| (input.address, input.text)).unzip();
        (cells[0].clone(), cells.join(r#"&"|"&"#), texts.join("|"))
    };
    let checks: Vec<_> =
        counts(plan).into_iter().chain(groups.into_iter().chain(std::mem::take(&mut plan.fixed)).map(joined)).collect();
    let first = plan
        .take_rows(&["Fixed: what must stay as it was exported", "Is the same (1)", "As exported"], checks.len() + 1);
    let all = At::new(first, 1);
    plan.page.text(At::new(first, 0), "All of it", Style::Text);
    plan.page.formula(all, format!("MIN({})", At::new(first + 1, 1).down(checks.len())), 1, Style::Plain);
    for (row, (label, now, was)) in (first + 1..).zip(checks) {
        let copy = At::new(row, 2);
        plan.page.text(At::new(row, 0), label, Style::Text);
        plan.page.formula(At::new(row, 1), format!(r#"IF(EXACT({now}&"",{copy}&""),1,0)"#), 1, Style::Plain);
        plan.page.text(copy, was, Style::Text);
    }
    all
}

/// For rows and columns that are added: a label, a formula, and its value.
fn counts(plan: &Plan) -> Vec<(String, String, String)> {
    let (sheet, top) = (plan.source.sheet, plan.source.top);
    let names = letters(plan.source.column(CRITERION).unwrap_or_default() as u16);
    let above = format!("COUNTA({MODEL_SHEET}!{names}1:{names}{top})");
    let mut counts = vec![
        ("Rows of the model", format!("(COUNTA({MODEL_SHEET}!{names}:{names})-{above})"), sheet.rows.len()),
        ("Columns of the model", format!("COUNTA({MODEL_SHEET}!{top}:{top})"), sheet.headings.len()),
    ];
    if !sheet.ratings.is_empty() {
        let named = sheet.ratings.iter().flat_map(|row| &row[..3]).filter(|cell| **cell != Cell::EMPTY).count();
        counts.push(("Names among the ratings", format!("COUNTA({RATINGS_SHEET}!A:C)"), named));
    }
    counts.into_iter().map(|(label, formula, count)| (label.into(), formula, count.to_string())).collect()
}
