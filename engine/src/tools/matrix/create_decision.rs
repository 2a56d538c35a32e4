use serde_json::{Value, json};

use super::report::{Extent, Ranked};
use super::select_portfolio::with_portfolio;
use super::{joint_result, matrix_schema};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::{Exact, Number};
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::edit::members;
use crate::kinds::matrix::fields::{MODEL, PANEL};
use crate::kinds::matrix::group_outline;
use crate::kinds::matrix::portfolio::OfDocument;
use crate::kinds::matrix::{self, Analysis};
use crate::tools::tool::Call;
use crate::tools::{Body, Reply, Tool, ToolSet};

pub static TOOL: Tool = Tool {
    name: "create_decision",
    title: "Choose with a decision matrix",
    description: "Choose among options scored on weighted criteria. Returns the winner, the ranking with its working, \
        and an explanation of why it wins and which change of weight would overturn it. With uncertain cells, it says \
        which to find out first. Arithmetic is exact, and nothing is stored.",
    set: Some(ToolSet::Matrix),
    schema: || matrix_schema([], &["options", "criteria"]),
    bulk: Some("scores"),
    takes: super::A_MATRIX,
    run,
    ..Tool::USUAL
};

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    // With a method or scores of its own, the call asks about another model than the group's.
    let is_as_kept = |document: &&Document| {
        let mut kept = MODEL.map(|field| (field.key, document.model().get(field.key))).to_vec();
        kept.extend(PANEL.map(|field| (field.key, document.whole().get(field.key))));
        kept.into_iter().all(|(key, kept)| arguments.get(key) == kept)
    };
    if let Some(document) = source.as_ref().filter(|document| ranks_apart(document)).filter(is_as_kept) {
        return result_of_group(document, Extent::read(&arguments)?, notes);
    }
    let matrix = super::read_model(&mut arguments, source.as_ref(), &mut notes)?;
    if matrix.has_budgets() {
        notes.add_first("This ranking takes no account of budgets. select_portfolio chooses a set within them.".into());
    }
    result(Ranked::new(Analysis::of(matrix, Work::FULL)?, &arguments, source.as_ref(), &[], notes)?, None)
}

/// The same result for a matrix document in its written form, with the warnings that it has and has not settled.
pub fn reply_for(document: &Document) -> Result<Reply> {
    let mut notes = Notes::default();
    if ranks_apart(document) {
        return result_of_group(&document.counted(), Extent::read(document.model())?, notes)?.finish();
    }
    let analysis = matrix::edit::analyze(&document.counted(), Work::FULL, &mut notes)?;
    let portfolio = OfDocument::solve(document, &analysis.whole, Work::FULL, &mut notes)?;
    result(Ranked { analysis, extent: Extent::read(document.model())?, notes, of_group: None }, portfolio)?.finish()
}

/// Whether it has members who each rank the options for themselves.
fn ranks_apart(document: &Document) -> bool {
    !members::all(document).is_empty() && !matrix::edit::is_pooled(document.whole())
}

fn result_of_group(document: &Document, extent: Extent, mut notes: Notes) -> Result<Body> {
    let (mut analysis, joint) = group_outline::solve(document, Work::FULL, &mut notes)?;
    let Ok(joint) = joint else {
        return result(Ranked { analysis, extent, notes, of_group: members::group_remark(document) }, None);
    };
    analysis.warnings = joint.warnings;
    let report = Ranked { analysis, extent, notes, of_group: None };
    let inputs_used = inputs_used(&report);
    Ok(joint_result::body(report, &joint.group, inputs_used)?)
}

/// Where a set is chosen, the explanation is of that.
fn result(mut report: Ranked, portfolio: Option<OfDocument>) -> Result<Body> {
    let analysis = &report.analysis;
    let (verdict, score) = (analysis.verdict()?, analysis.score(analysis.winner()));
    let verdict = portfolio.as_ref().map_or(verdict, OfDocument::verdict);
    let winner = json!({
        "option": analysis.name(analysis.winner()),
        "score": score.map(Number::reported),
        "score_exact": score.map(Exact),
        "rank": 1,
        "tie": analysis.is_tie(),
        "tied_with": analysis.leaders().skip(1).map(|option| analysis.name(option)).collect::<Value>(),
    });
    let inputs_used = inputs_used(&report);
    let body = match &portfolio {
        Some(OfDocument(Ok(chosen))) => report.opening().with_object("portfolio", |body| with_portfolio(body, chosen)),
        _ => report.opening(),
    };
    let body = report.with_ranking(body.with("winner", winner), "ranking")?;
    let body = report.note_rows_left_out(report.with_findings(body)?);
    Ok(report.closing(body, report.methodology(), inputs_used, verdict))
}

fn inputs_used(report: &Ranked) -> Value {
    let mut inputs_used = report.inputs_used();
    let criteria = report.analysis.whole.criteria.iter();
    inputs_used["criteria"] = criteria
        .map(|criterion| {
            json!({
                "name": criterion.name,
                "weight": Exact(criterion.weight),
                "direction": criterion.direction.name(),
            })
        })
        .collect();
    inputs_used
}
