//! A decision as xlsx: its table on one sheet, and for a matrix its weighted sum as live formulas on another.

use rust_xlsxwriter::utility::column_number_to_name as letters;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Formula, Workbook, Worksheet, XlsxError,
};

use crate::base::error::{Error, Result};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::kinds::matrix::methods::DEFAULT;
use crate::kinds::matrix::{self, Analysis, Direction, Model, Normalization};
use crate::present::sheet::{Cell, WORKING_CORNER, WORKING_SHEET, inert};

const MODEL_SHEET: &str = "Model";
/// A spreadsheet's numbers hold no more digits, so longer ones are kept as text.
const MOST_DIGITS: i32 = 15;
/// On the working sheet: the criterion, its share, and its least and greatest score.
const FIRST_OPTION: u16 = 4;
const FIRST_CRITERION: u32 = 6;

pub fn write(document: &Document, notes: &mut Notes) -> Result<Vec<u8>> {
    let sheet = document.to_sheet()?;
    let (lines, top) = sheet.lines();
    let summed = (document.kind() == Kind::Matrix).then(|| weighted_sum(document, notes)).flatten();
    let written = || {
        let mut workbook = Workbook::new();
        // A fixed time, so that the same decision gives the same file.
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
        write_model(workbook.add_worksheet().set_name(MODEL_SHEET)?, &lines, top)?;
        if let Some((analysis, remark)) = &summed {
            let first_score =
                (sheet.headings.len() - analysis.whole.options.len()).max(matrix::sheet::OPENING.len()) as u16;
            Working { analysis, headings: top as u32 + 1, first_score }
                .write(workbook.add_worksheet().set_name(WORKING_SHEET)?, remark)?;
        }
        workbook.save_to_buffer()
    };
    written().map_err(|fault| {
        Error::invalid(format!("This decision does not fit in a workbook: {fault}"), "Export it as CSV.")
    })
}

/// The matrix under the weighted sum, and a line that says what that is worth.
fn weighted_sum(document: &Document, notes: &mut Notes) -> Option<(Analysis, String)> {
    let solve = || {
        let own = matrix::edit::analyze(&document.counted(), Work::FULL, &mut Notes::default())?;
        let summed = Analysis::of_places(Model { method: DEFAULT, ..Model::clone(&own.whole) }, Work::FULL)?;
        let method = own.ranked.method;
        let other = format!(" The decision itself uses {}: {}", method.title, own.verdict()?.choice);
        let remark = format!(
            "These formulas follow changes to the {MODEL_SHEET} sheet, but not new rows or columns. {}",
            summed.ranked.scaling()
        );
        Ok((summed, remark + if method.name == DEFAULT.name { "" } else { &other }))
    };
    solve()
        .inspect_err(|error: &Error| {
            notes.add(format!("The workbook has no formulas, since there is no result. {}", error.message))
        })
        .ok()
}

fn heading() -> Format {
    Format::new().set_bold().set_border_bottom(FormatBorder::Thin)
}

fn write_model(sheet: &mut Worksheet, lines: &[Vec<Cell>], top: usize) -> Result<(), XlsxError> {
    let (plain, heading) = (Format::new(), heading());
    for (row, line) in (0..).zip(lines) {
        for (column, cell) in line.iter().enumerate() {
            let (column, format) =
                (column.try_into().unwrap_or(u16::MAX), if row as usize == top { &heading } else { &plain });
            match cell {
                Cell::Text(text) if text.is_empty() => continue,
                // A string is never run, so only a leading apostrophe needs what the reader will take off.
                Cell::Text(text) => sheet.write_string_with_format(
                    row,
                    column,
                    if text.starts_with('\'') { inert(text) } else { text.clone() },
                    format,
                ),
                Cell::Figure(number) if fits(*number) => {
                    sheet.write_number(row, column, number.to_string().parse::<f64>().unwrap_or_default())
                }
                Cell::Figure(number) => sheet.write_string(row, column, number.to_string()),
            }?;
        }
    }
    for column in 0..lines[top].len() {
        let widest = lines[top..].iter().map(|line| line[column].shown().chars().count()).max().unwrap_or(0);
        sheet.set_column_width(column as u16, (widest + 2).clamp(if column == 0 { 24 } else { 8 }, 40) as f64)?;
    }
    sheet.set_freeze_panes(0, 1).map(drop)
}

fn fits(number: Number) -> bool {
    number.to_string().replace(['-', '.'], "").trim_matches('0').len() <= MOST_DIGITS as usize
}

struct Working<'a> {
    analysis: &'a Analysis,
    /// The number of the model sheet's row of headings, and the index of its first column of scores.
    headings: u32,
    first_score: u16,
}

/// A formula with the value that it has now, for programs that do not calculate.
fn put(
    sheet: &mut Worksheet,
    (row, column): (u32, u16),
    formula: String,
    value: impl ToString,
    format: &Format,
) -> Result<(), XlsxError> {
    // An empty result would be saved as 0.
    let value = Some(value.to_string()).filter(|value| !value.is_empty()).unwrap_or(" ".into());
    sheet.write_formula_with_format(row, column, Formula::new(formula).set_result(value), format).map(drop)
}

impl Working<'_> {
    fn write(&self, sheet: &mut Worksheet, remark: &str) -> Result<(), XlsxError> {
        let (analysis, matrix) = (self.analysis, &self.analysis.whole);
        let (options, criteria) = (matrix.options.len() as u16, matrix.criteria.len() as u32);
        let (plain, figure) = (Format::new().set_align(FormatAlign::Right), Format::new().set_num_format("0.000"));
        let (total, heading) = (figure.clone().set_bold(), heading().set_align(FormatAlign::Right));
        sheet.write_string(0, 0, remark)?.set_column_width(0, 28)?.set_column_range_width(
            1,
            FIRST_OPTION + options,
            14,
        )?;
        for (row, label) in (2..).zip(["Score", "Rank", "Meets the must-haves (1)"]) {
            sheet.write_string(row, 0, label)?;
        }
        sheet.write_string_with_format(5, 0, WORKING_CORNER, &self::heading())?;
        sheet.write_row_with_format(5, 1, ["Share", "Least score", "Greatest score"], &heading)?;

        let (from, to) = (self.headings + 1, self.headings + criteria);
        let model_column = |column: &str| format!("{MODEL_SHEET}!${column}${from}:${column}${to}");
        let own_row =
            |row: u32| format!("${}${row}:${}${row}", letters(FIRST_OPTION), letters(FIRST_OPTION + options - 1));
        let ranks = analysis.ranks();
        for (option, name) in (0..).zip(&matrix.options) {
            let (column, ranked) = (FIRST_OPTION + option, analysis.positions.binary_search(&option.into()).ok());
            let (own, source) = (letters(column), letters(self.first_score + option));
            let or_blank = |value: Option<String>| value.unwrap_or_default();
            for row in [1, 5] {
                put(sheet, (row, column), format!("{MODEL_SHEET}!{source}{}", self.headings), name, &heading)?;
            }
            let sum =
                format!(r#"IF({own}5=1,SUM({own}{}:{own}{}),"")"#, FIRST_CRITERION + 1, FIRST_CRITERION + criteria);
            put(sheet, (2, column), sum, or_blank(ranked.map(|option| analysis.scores[option].to_string())), &total)?;
            // The margin keeps the noise of binary fractions from splitting a tie.
            let rank =
                format!(r#"IF({own}5=1,1+SUMPRODUCT({}*({}>{own}3+ABS({own}3)*1E-12)),"")"#, own_row(5), own_row(3));
            put(sheet, (3, column), rank, or_blank(ranked.map(|option| ranks[option].to_string())), &plain)?;
            let (scores, least, most) = (model_column(&source), model_column("E"), model_column("F"));
            let meets = format!(
                r#"IF(SUMPRODUCT(({least}<>"")*({scores}*1<{least}*1)+({most}<>"")*({scores}*1>{most}*1))=0,1,0)"#
            );
            put(sheet, (4, column), meets, u8::from(ranked.is_some()), &plain)?;
        }

        for (index, criterion) in analysis.ranked.criteria.iter().enumerate() {
            let (row, source) = (FIRST_CRITERION + index as u32, from + index as u32);
            let (worst, best) = criterion.worst_and_best();
            let scores = format!(
                "{MODEL_SHEET}!{}{source}:{}{source}",
                letters(self.first_score),
                letters(self.first_score + options - 1)
            );
            let ruled_out = format!("(1-{})*1E+99", own_row(5));
            put(sheet, (row, 0), format!("{MODEL_SHEET}!A{source}"), &criterion.name, &Format::new())?;
            let share = format!("{MODEL_SHEET}!B{source}/SUMPRODUCT({}*1)", model_column("B"));
            put(sheet, (row, 1), share, analysis.shares[index], &Format::new().set_num_format("0.0%"))?;
            put(sheet, (row, 2), format!("SUMPRODUCT(MIN({scores}+{ruled_out}))"), worst.min(best), &plain)?;
            put(sheet, (row, 3), format!("SUMPRODUCT(MAX({scores}-{ruled_out}))"), worst.max(best), &plain)?;
            for option in 0..options {
                let ranked = analysis.positions.binary_search(&option.into()).ok();
                let value = ranked
                    .and_then(|option| analysis.cell(option, index).ok())
                    .map(|cell| cell.contribution.to_string());
                let formula = format!(
                    r#"IF({}$5=1,IF({MODEL_SHEET}!{}{source}="",NA(),$B{}*{}),"")"#,
                    letters(FIRST_OPTION + option),
                    letters(self.first_score + option),
                    row + 1,
                    self.scaled(option, row + 1, source)
                );
                put(sheet, (row, FIRST_OPTION + option), formula, value.unwrap_or_default(), &figure)?;
            }
        }
        sheet.set_freeze_panes(2, 1).map(drop)
    }

    /// An option's normalised score, given the numbers of its criterion's rows here and in the model.
    fn scaled(&self, option: u16, row: u32, source: u32) -> String {
        let (score, least, most) = (
            format!("{MODEL_SHEET}!{}{source}", letters(self.first_score + option)),
            format!("$C{row}"),
            format!("$D{row}"),
        );
        let is_cost = format!(r#"OR(TRIM({MODEL_SHEET}!$C{source})={{"{}"}})"#, Direction::COST.join(r#"",""#));
        match self.analysis.ranked.normalization {
            Normalization::None => format!("IF({is_cost},NA(),{score})"),
            Normalization::Ratio => format!("IF({is_cost},{least}/{score},{score}/{most})"),
            Normalization::MinMax => {
                format!("IF({most}={least},1,IF({is_cost},{most}-{score},{score}-{least})/({most}-{least}))")
            }
        }
    }
}
