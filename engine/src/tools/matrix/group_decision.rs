use serde_json::{Value, json};

use super::matrix_schema;
use super::report::Extent;
use crate::base::error::Result;
use crate::base::field::{Field, Holds};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::number::{Exact, Number, Place};
use crate::base::work::Work;
use crate::compat::matrix::methodology;
use crate::document::{Document, Kind};
use crate::kinds::matrix::edit::{self, members};
use crate::kinds::matrix::fields;
use crate::kinds::matrix::group::{Aggregation, Disagreement, Group, MemberView};
use crate::kinds::matrix::{read, warnings};
use crate::tools::schema::{described, list, one_of, or_text, record};
use crate::tools::tool::{Call, Takes};
use crate::tools::{Body, Tool, ToolSet};

const OWN_KEYS: [&str; 2] = ["members", "aggregation"];
const WITH_MEMBERS: [Field; 7] = {
    let [options, criteria, scores, method, method_options] = fields::MODEL;
    let [members, aggregation] = [Field::new(OWN_KEYS[0], Holds::Object), Field::new(OWN_KEYS[1], Holds::Text)];
    [options, criteria, scores, method, method_options, members, aggregation]
};

pub static TOOL: Tool = Tool {
    name: "group_decision",
    title: "Decide as a group",
    description: "Combine several people's views of one decision matrix. Each member may override weights and scores. \
        Returns the joint ranking, each member's own, how far they agree, and the weights and scores on which they \
        differ most.",
    set: Some(ToolSet::Matrix),
    schema,
    takes: Takes::Model(Kind::Matrix, &WITH_MEMBERS),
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
                "mean (default) of the members' scores, or borda points from their rankings.",
                &Aggregation::names(),
            ),
        ),
    ];
    let mut schema = matrix_schema(own, &["options", "criteria", "members"]);
    schema["properties"]["criteria"]["anyOf"][0]["items"]["required"] = json!(["name"]);
    schema
}

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    let extent = Extent::read(&arguments)?;
    read::unpack(&mut arguments);
    arguments.get_mut("members").map(json::unpack);
    let mut warnings = warnings::unknown_keys(&arguments, &[Extent::KEYS, OWN_KEYS].concat());
    let settings: Object = OWN_KEYS.into_iter().filter_map(|key| arguments.shift_remove_entry(key)).collect();
    let mut shared = Document::new(Kind::Matrix, "", arguments);
    shared.tidy_noting(&mut notes);
    let group = members::group(&shared, &settings, Work::FULL, &mut notes)?;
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
        group.places.iter().take(extent.top).map(|place| row(place, Some(group.scores[place.index]))).collect();
    let mut winner = ranking[0].clone();
    winner["tie"] = group.places.get(1).is_some_and(|second| second.rank == 1).into();
    let disputes =
        |all: &[Disagreement]| all.iter().map(|disagreement| dispute(&group, disagreement)).collect::<Value>();
    let excluded = group.exclusions.iter().map(|[member, option, criterion, reason]| {
        json!({
            "option": option,
            "criterion": criterion,
            "reason": reason,
            "member": member,
        })
    });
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
        .with("excluded", excluded.collect::<Value>())
        .with("methodology", methodology(group.matrix()))
        .warned(&warnings, group.verdict(), &notes))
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
