use serde::Serialize;
use serde_json::{Value, json};

use super::matrix_schema;
use super::report::Ranked;
use crate::base::error::{Error, Result};
use crate::base::json;
use crate::base::number::{Exact, Number};
use crate::base::work::Work;
use crate::compat::matrix::{Breakdown, Row};
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::read::{self, Options, Yardstick};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    criteria: Option<Vec<Breakdown<'a>>>,
}

impl<'a> From<Row<'a>> for Scored<'a> {
    fn from(Row { rank, option, score, score_exact, breakdown }: Row<'a>) -> Self {
        Self { option, rank, total_score: score, total_score_exact: score_exact, criteria: breakdown }
    }
}

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    read::unpack(&mut arguments);
    let options = Options::from_list(&arguments, &mut notes)?;
    let yardstick = Yardstick::read(&arguments, &mut notes)?;
    let is_empty = |scores: &Value| *scores == json!({}) || *scores == json!([]);
    if !options.bring_scores() && json::given(&arguments, "scores").is_none_or(is_empty) {
        let hint = r#"Give scores as {"Oak": {"Price": 48}}, or with each option."#;
        return Err(Error::missing("There are no scores.", hint).at("/scores"));
    }
    let matrix = super::as_typed(yardstick.apply_to(options, &arguments, &mut notes)?, source.as_ref());
    let mut report = Ranked::new(Analysis::of(matrix, Work::FULL)?, &arguments, source.as_ref(), &[], notes)?;

    let rows = report.rows()?;
    let ranking: Value =
        rows.iter().map(|row| json!({"rank": row.rank, "option": row.option, "score": row.score})).collect();
    let scored: Vec<Scored> = rows.into_iter().map(Scored::from).collect();
    let body = report.opening().with("scored", scored).with("ranking", ranking);
    let body = report.note_rows_left_out(report.with_findings(body));
    Ok(report.closing(body, report.methodology(), report.inputs_used(), report.analysis.verdict()?))
}
