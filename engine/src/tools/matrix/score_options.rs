use serde::Serialize;
use serde_json::{Value, json};

use super::matrix_schema;
use super::report::Ranked;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::{Exact, Number};
use crate::base::work::Work;
use crate::compat::matrix::{More, Row};
use crate::document::Document;
use crate::kinds::matrix::read::{self, Options, Reader};
use crate::kinds::matrix::{Analysis, Model};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet};

pub static TOOL: Tool = Tool {
    name: "score_options",
    title: "Score options",
    description: "Score one or more options on weighted criteria, and show what each criterion contributes. To pick a \
        winner, use create_decision.",
    set: Some(ToolSet::Matrix),
    schema: || matrix_schema([], &["options", "criteria"]),
    takes: super::A_MATRIX,
    run,
    ..Tool::USUAL
};

#[derive(Serialize)]
struct Scored<'a> {
    option: &'a str,
    rank: usize,
    total_score: Option<Number>,
    total_score_exact: Option<Exact>,
    #[serde(flatten)]
    more: More<'a>,
}

impl<'a> From<Row<'a>> for Scored<'a> {
    fn from(Row { rank, option, score, score_exact, more, .. }: Row<'a>) -> Self {
        Self { option, rank, total_score: score, total_score_exact: score_exact, more }
    }
}

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    read::unpack(&mut arguments);
    let pooled = super::pooled_model(&mut arguments, source.as_ref(), &mut notes)?;
    let matrix = pooled.map_or_else(|| read_any_options(&arguments, source.as_ref(), &mut notes), Ok)?;
    let mut report = Ranked::new(Analysis::of(matrix, Work::FULL)?, &arguments, source.as_ref(), &[], notes)?;

    let rows = report.rows()?;
    let ranking: Value =
        rows.iter().map(|row| json!({"rank": row.rank, "option": row.option, "score": row.score})).collect();
    let scored = rows.into_iter().map(|row| (row.index, Scored::from(row)));
    let body = report.with_rows(report.opening(), ["scored", "criteria"], scored)?.with("ranking", ranking);
    let body = report.note_rows_left_out(report.with_findings(body)?);
    Ok(report.closing(body, report.methodology(), report.inputs_used(), report.analysis.verdict()?))
}

fn read_any_options(arguments: &Object, source: Option<&Document>, notes: &mut Notes) -> Result<Model> {
    let reader =
        Reader { options: |model, notes, faults| Options::from_list(model, notes, faults), ..Reader::DECISION };
    let matrix =
        reader.read(arguments, notes).map_err(|error| error.map_each(|fault| name_absent_scores(fault, arguments)))?;
    Ok(super::as_typed(matrix, source))
}

/// This tool's contract tells no scores at all from too few.
fn name_absent_scores(fault: Error, arguments: &Object) -> Error {
    let is_empty = |scores: &Value| *scores == json!({}) || *scores == json!([]);
    let mut options = arguments.get("options").and_then(Value::as_array).into_iter().flatten();
    let has_none =
        json::given(arguments, "scores").is_none_or(is_empty) && options.all(|option| option["scores"].is_null());
    if fault.kind != ErrorKind::IncompleteScores || !has_none {
        return fault;
    }
    let hint = r#"Give scores as {"Oak": {"Price": 48}}, or with each option."#;
    Error::missing("There are no scores.", hint).at("/scores")
}
