//! The parts of a tree's reply that only some models have.

use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::number::Number;
use crate::kinds::tree::fields::{EFFECT, INCLUDE_TRACE};
use crate::kinds::tree::{Analysis, Cycles, Effectiveness, Information};

fn if_any(items: Vec<Value>) -> Option<Value> {
    (!items.is_empty()).then(|| items.into())
}

pub fn information(analysis: &Analysis) -> Option<Value> {
    let written = |asked: &Information| {
        let signals = asked.signals.iter().map(|signal| {
            let choice = signal.choice.map(|branch| analysis.name(branch));
            json!({"signal": signal.name, "probability": signal.probability.reported(), "choice": choice})
        });
        json!({
            "about": if asked.is_a_list { json!(asked.about) } else { json!(asked.about[0]) },
            "value": asked.value.reported(),
            "perfect_value": asked.perfect_value.reported(),
            "signals": signals.collect::<Value>(),
        })
    };
    if_any(analysis.information.iter().map(written).collect())
}

pub fn effectiveness(analysis: &Analysis, rows: &[Effectiveness]) -> Option<Value> {
    let name = |strategy: usize| &analysis.strategies[strategy].name;
    let written = |row: &Effectiveness| {
        json!({
            "strategy": name(row.strategy),
            "cost": row.cost.reported(),
            "effect": row.effect.reported(),
            "net_benefit": row.net_benefit.reported(),
            "status": row.status.name(),
            "compared_with": row.increment.map(|step| name(step.from)),
            "incremental_cost": row.increment.map(|step| step.cost.reported()),
            "incremental_effect": row.increment.map(|step| step.effect.reported()),
            "icer": row.increment.map(|step| step.ratio.reported()),
        })
    };
    if_any(rows.iter().map(written).collect())
}

pub fn cohorts(analysis: &Analysis, includes_trace: bool) -> Result<Option<Value>> {
    let tree = &analysis.tree;
    if includes_trace {
        let shares = tree.cohorts().map(|Cycles { cohort, .. }| (cohort.cycles + 1) * cohort.states.len());
        limits::TRACED_SHARES.check(shares.fold(0, usize::saturating_add), &INCLUDE_TRACE.path())?;
    }
    let mut base = analysis.exactly();
    let written = |cycles: Cycles| {
        let course = cycles.course(&mut base)?;
        let states = cycles.cohort.states.iter().zip(&course.times).zip(course.last_shares());
        let states = states.map(
            |((state, time), last)| json!({"name": state.name, "time": time.reported(), "final": last.reported()}),
        );
        let mut written = json!({"path": tree.route_names(cycles.node)});
        written[tree.money_field().key] = json!(course.totals.money.reported());
        if tree.price.is_some() {
            written[EFFECT.key] = json!(course.totals.effect.reported());
        }
        written["states"] = states.collect();
        if includes_trace {
            let row = |shares: &Vec<Number>| json!(shares.iter().map(|share| share.reported()).collect::<Vec<_>>());
            written["trace"] = course.trace.iter().map(row).collect();
        }
        Ok(written)
    };
    tree.cohorts().map(written).collect::<Result<_>>().map(if_any)
}
