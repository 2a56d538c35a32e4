use serde_json::{Value, json};

use super::matrix_schema;
use super::report::{Extent, weight_tree};
use crate::base::error::Result;
use crate::base::field;
use crate::base::keyword::Keyword;
use crate::base::number::{Exact, Number, Place};
use crate::base::work::Work;
use crate::compat::matrix::methodology;
use crate::kinds::matrix::edit::{self, panel};
use crate::kinds::matrix::fields;
use crate::kinds::matrix::group::{Aggregation, Disagreement, Group, MemberView, Pooled};
use crate::kinds::matrix::pool::Rating;
use crate::kinds::matrix::warnings;
use crate::tools::schema::{described, holding, list, one_of, or_text, record};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet};

pub static TOOL: Tool = Tool {
    name: "group_decision",
    title: "Decide as a group",
    description: "Combine several people's views of one decision matrix. Each member may override weights and scores. \
        Returns the joint ranking, each member's own, how far they agree, and the weights and scores on which they \
        differ most.",
    set: Some(ToolSet::Matrix),
    schema,
    takes: super::A_MATRIX,
    run,
    ..Tool::USUAL
};

fn schema() -> Value {
    let own = [
        (
            "members",
            described("What a member leaves out is as in the shared matrix.", or_text([list(record(&fields::MEMBER))])),
        ),
        (
            "aggregation",
            one_of(
                "mean (default) of the members' scores, borda points from their rankings, or pooled: each cell is \
                the mean of those who rated it.",
                &Aggregation::names(),
            ),
        ),
        (
            "agreed",
            described("For pooled: {option: {criterion: cell}}, in place of the mean.", holding(fields::AGREED.holds)),
        ),
    ];
    matrix_schema(own, &["options", "criteria", "members"])
}

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    let extent = Extent::read(&arguments)?;
    let (shared, settings) = super::shared_and_panel(&mut arguments, source.as_ref(), &mut notes);
    let mut warnings = warnings::unknown_keys(&arguments, &[&Extent::KEYS[..], &field::keys(&fields::PANEL)].concat());
    let group = panel::group(&shared, &settings, Work::FULL, &mut notes)?;
    if let Some(pooled) = &group.pooled {
        pooled.analysis.note_cautions(&mut notes);
    }
    warnings.extend(match &source {
        Some(document) => edit::warnings::unsettled_about(document, &group, Work::FULL),
        None => warnings::of_result(&group, Work::FULL),
    });

    let row = |place: &Place, score: Option<Number>| {
        json!({
            "rank": place.rank,
            "option": group.matrix().options[place.index],
            "score": score.map(Number::reported),
            "score_exact": score.map(Exact),
        })
    };
    let member = |MemberView { name, say, analysis }: &MemberView| {
        let ranking = analysis.places.iter().take(extent.top).map(|place| row(place, analysis.score(place.index)));
        let mut member = json!({
            "name": name,
            "influence_normalized": say.settled().reported(),
            "winner": analysis.name(analysis.winner()),
        });
        if extent.is_full {
            member["ranking"] = ranking.collect();
        }
        member
    };
    let ranking: Value =
        group.places.iter().take(extent.top).map(|place| row(place, group.score(place.index))).collect();
    let mut winner = ranking[0].clone();
    winner["tie"] = group.places.get(1).is_some_and(|second| second.rank == 1).into();
    let disputes =
        |all: &[Disagreement]| all.iter().map(|disagreement| dispute(&group, disagreement)).collect::<Value>();
    Ok(Body::success()
        .with("method", group.matrix().method.name)
        .with("aggregation", Aggregation::names()[group.aggregation as usize].0)
        .with("score_direction", group.runs().name())
        .with("winner", winner)
        .with("ranking", ranking)
        .with_some("rows_left_out", extent.rows_left_out(group.places.len(), &mut notes))
        .with("members", group.views.iter().map(member).collect::<Value>())
        .with("agreement", group.agreement.reported())
        .with("disagreements", json!({"weights": disputes(&group.on_weights), "scores": disputes(&group.on_scores)}))
        .with_some("ratings", group.pooled.as_ref().map(|pooled| ratings(&group, pooled)))
        .with_some("weight_tree", group.pooled.as_ref().and_then(|pooled| weight_tree(&pooled.analysis)))
        .with("excluded", super::joint_result::excluded(&group))
        .with("methodology", methodology(group.matrix()))
        .warned(&warnings, group.verdict(), &notes))
}

/// The cells that two members or more have rated.
fn ratings(group: &Group, Pooled { analysis, ratings, .. }: &Pooled) -> Value {
    let entry = |rating: &Rating| {
        let criterion = &analysis.whole.criteria[rating.criterion];
        let [low, high] = rating.extremes().filter(|_| rating.marks.len() > 1)?.map(|mark| {
            let value = criterion.level_in(&mark.cell).map_or(json!(mark.value), Value::from);
            json!({"member": group.views[mark.member].name, "value": value})
        });
        let mut entry = json!({
            "option": analysis.whole.options[rating.option],
            "criterion": criterion.name,
            "count": rating.marks.len(),
            "mean": rating.mean.settled().reported(),
            "low": low,
            "high": high,
        });
        if rating.is_agreed {
            entry["agreed"] = criterion
                .level_in(criterion.cell(rating.option))
                .map_or(json!(criterion.values[rating.option]), Value::from);
        }
        Some(entry)
    };
    ratings.iter().filter_map(entry).collect()
}

fn dispute(group: &Group, disagreement: &Disagreement) -> Value {
    let end = |(member, value): (usize, Number)| {
        json!({
            "member": group.views[member].name,
            "value": if disagreement.option.is_some() { value } else { value.reported() },
        })
    };
    let mut dispute = json!({
        "criterion": group.matrix().criteria[disagreement.criterion].name,
        "low": end(disagreement.low),
        "high": end(disagreement.high),
        "spread": disagreement.spread.reported(),
    });
    if let Some(option) = disagreement.option {
        dispute["option"] = group.matrix().options[option].as_str().into();
    }
    dispute
}
