//! The weighted sum of a flat matrix of numbers, as live formulas.

use rust_xlsxwriter::utility::column_number_to_name as letters;
use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};

use super::cells::{MODEL_SHEET, heading, is_cost, put};
use crate::kinds::matrix::{Analysis, Normalization};
use crate::present::sheet::WORKING_CORNER;

/// On the working sheet: the criterion, its share, and its least and greatest score.
const FIRST_OPTION: u16 = 4;
const FIRST_CRITERION: u32 = 6;

pub struct Working<'a> {
    pub analysis: &'a Analysis,
    /// The number of the model sheet's row of headings, and the index of its first column of scores.
    pub headings: u32,
    pub first_score: u16,
}

impl Working<'_> {
    pub fn write(&self, sheet: &mut Worksheet, remark: &str) -> Result<(), XlsxError> {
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
        let is_cost = is_cost(&format!("{MODEL_SHEET}!$C{source}"));
        match self.analysis.ranked.normalization {
            Normalization::None => format!("IF({is_cost},NA(),{score})"),
            Normalization::Ratio => format!("IF({is_cost},{least}/{score},{score}/{most})"),
            Normalization::MinMax => {
                format!("IF({most}={least},1,IF({is_cost},{most}-{score},{score}-{least})/({most}-{least}))")
            }
        }
    }
}
