//! What `create_decision` says of a document whose members each rank the options: the group's result, under its keys.

use serde_json::{Value, json};

use super::report::Ranked;
use crate::base::keyword::Keyword;
use crate::base::number::{Computed, Exact, Number, Place};
use crate::compat::matrix::weights_used;
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::group::Group;
use crate::tools::Body;

const OF_THE_GROUP: &str = "This is the result of the document's members. Each figure in a breakdown is the mean \
    of theirs, by influence. weights_used and inputs_used are the shared ones.";

pub fn body(mut report: Ranked, group: &Group, inputs_used: Value) -> Computed<Body> {
    let name = |place: &Place| &group.matrix().options[place.index];
    let row = |place: &Place| {
        let score = group.score(place.index);
        json!({"rank": place.rank, "option": name(place), "score": score.map(Number::reported), "score_exact": score.map(Exact)})
    };
    let tied: Vec<_> = group.places[1..].iter().take_while(|place| place.rank == 1).map(name).collect();
    let mut winner = row(&group.places[0]);
    (winner["tie"], winner["tied_with"]) = (json!(!tied.is_empty()), json!(tied));
    let mut ranking: Vec<Value> = group.places.iter().take(report.extent.top).map(row).collect();
    for (row, place) in ranking.iter_mut().zip(&group.places).filter(|_| report.extent.is_full) {
        let cells = (0..group.matrix().criteria.len()).map(|criterion| mean_cell(group, place.index, criterion));
        row["breakdown"] = cells.collect::<Computed<_>>()?;
    }
    report.notes.add_first(OF_THE_GROUP.into());
    Ok(Body::success()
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
        .warned(&report.analysis.warnings, group.verdict(), &report.notes))
}

fn mean_cell(group: &Group, option: usize, criterion: usize) -> Computed<Value> {
    let mean = |figure: &dyn Fn(&Analysis) -> Computed| {
        let parts = group.views.iter().map(|view| Ok((view.say, figure(&view.analysis)?)));
        Ok(Number::dot(parts.collect::<Computed<Vec<_>>>()?)?.significant(24))
    };
    let shared = &group.matrix().criteria[criterion];
    Ok(json!({
        "criterion": shared.name,
        "direction": shared.direction.name(),
        "weight": mean(&|own| Ok(own.shares[criterion]))?.reported(),
        "weight_raw": Exact(mean(&|own| Ok(own.ranked.criteria[criterion].weight))?),
        "raw_score": Exact(mean(&|own| Ok(own.ranked.criteria[criterion].values[option]))?),
        "normalized_score": mean(&|own| Ok(own.cell(option, criterion)?.normalized))?.reported(),
        "weighted_contribution": mean(&|own| Ok(own.cell(option, criterion)?.contribution))?.reported(),
    }))
}

pub fn excluded(group: &Group) -> Value {
    let entry = |[member, option, criterion, reason]: &[String; 4]| {
        let member = Some(member).filter(|member| !member.is_empty());
        json!({"option": option, "criterion": criterion, "reason": reason, "member": member})
    };
    group.exclusions.iter().map(entry).collect()
}
