//! What `create_decision` says of a document whose members each rank the options: the group's result, under its keys.

use serde_json::{Value, json};

use super::report::Ranked;
use crate::base::keyword::Keyword;
use crate::base::number::{Exact, Number, Place};
use crate::compat::matrix::weights_used;
use crate::kinds::matrix::group::Group;
use crate::tools::Body;

const OF_THE_GROUP: &str = "This is the result of the document's members, so it has no breakdown; group_decision has \
    each one's own. The weights and inputs are the shared ones.";

pub fn body(mut report: Ranked, group: &Group, inputs_used: Value) -> Body {
    let name = |place: &Place| &group.matrix().options[place.index];
    let row = |place: &Place| {
        let score = group.score(place.index);
        json!({"rank": place.rank, "option": name(place), "score": score.map(Number::reported), "score_exact": score.map(Exact)})
    };
    let tied: Vec<_> = group.places[1..].iter().take_while(|place| place.rank == 1).map(name).collect();
    let mut winner = row(&group.places[0]);
    (winner["tie"], winner["tied_with"]) = (json!(!tied.is_empty()), json!(tied));
    let mut ranking: Vec<Value> = group.places.iter().take(report.extent.top).map(row).collect();
    ranking.iter_mut().filter(|_| report.extent.is_full).for_each(|row| row["breakdown"] = json!([]));
    report.notes.add_first(OF_THE_GROUP.into());
    Body::success()
        .with("method", group.matrix().method.name)
        .with("aggregation", group.aggregation.name())
        .with("score_direction", group.runs().name())
        .with("winner", winner)
        .with("ranking", ranking)
        .with_some("rows_left_out", report.extent.rows_left_out(group.places.len(), &mut report.notes))
        .with("excluded", excluded(group))
        .with("methodology", report.methodology())
        .with("weights_used", weights_used(&report.analysis))
        .with("inputs_used", inputs_used)
        .warned(&report.analysis.warnings, group.verdict(), &report.notes)
}

pub fn excluded(group: &Group) -> Value {
    let entry = |[member, option, criterion, reason]: &[String; 4]| {
        let member = Some(member).filter(|member| !member.is_empty());
        json!({"option": option, "criterion": criterion, "reason": reason, "member": member})
    };
    group.exclusions.iter().map(entry).collect()
}
