//! Each score as it is typed, pooled or worked out, and the two ends of what it may be.

use super::page::Style;
use super::plan::{Block, Plan};
use super::raters::Raters;
use super::scales::ScaleRows;
use super::text::{bare_score, decimal, sides};
use crate::kinds::matrix::Criterion;
use crate::kinds::matrix::cell::Span;

pub fn write(plan: &mut Plan, scales: &[Option<ScaleRows>], raters: Option<&Raters>) {
    let title = if raters.is_some() { "Each score, pooled or as agreed" } else { "Each score, without its note" };
    plan.open(Block::Typed, [title, "", "", ""]);
    plan.open(Block::Low, ["The least that it may be (a level's value)", "", "", ""]);
    plan.open(Block::High, ["The most that it may be (a level's value)", "", "", ""]);
    for (leaf, criterion) in plan.model.criteria.iter().enumerate() {
        for option in plan.options() {
            let [typed, low, high] =
                [Block::Typed, Block::Low, Block::High].map(|block| plan.cell(block, leaf, option));
            let formula = match criterion.formula {
                Some(_) => worked_out(plan, criterion, option),
                None => given(plan, [option, leaf], raters),
            };
            plan.page.formula(typed, formula, as_typed(criterion, option), Style::Plain);
            let has_levels = !criterion.levels().is_empty();
            let unknown = scales[leaf]
                .map_or(["NA()"; 2].map(String::from), |scale| scale.ends(has_levels).map(|end| end.to_string()));
            let [first, second] = sides(&typed.to_string()).map(|side| match scales[leaf].filter(|_| has_levels) {
                Some(scale) => scale.level_value(&side),
                None => decimal(&side),
            });
            let [least, most] = criterion.ends(option);
            let formula =
                format!(r#"IF(ISNUMBER({typed}),{typed},IF({typed}="",NA(),IF({typed}="?",{},{first})))"#, unknown[0]);
            plan.page.formula(low, formula, least, Style::Plain);
            let formula = format!(r#"IF({typed}="?",{},IF(ISERROR(FIND("..",{typed})),{low},{second}))"#, unknown[1]);
            plan.page.formula(high, formula, most, Style::Plain);
        }
    }
}

fn as_typed(criterion: &Criterion, option: usize) -> String {
    let cell = criterion.cell(option);
    match cell.span {
        _ if cell.is_unknown => "?".into(),
        Span::Levels([low, high]) if low == high => criterion.levels()[low].name.clone(),
        Span::Levels(ends) => ends.map(|end| criterion.levels()[end].name.as_str()).join(".."),
        Span::Range([low, high]) => format!("{low}..{high}"),
        Span::Point | Span::Empty => criterion.values[option].to_string(),
    }
}

/// The agreed score, or else the raters' mean, or else the model's own.
fn given(plan: &mut Plan, cell @ [option, leaf]: [usize; 2], raters: Option<&Raters>) -> String {
    let (levels, own) = (plan.model.criteria[leaf].levels(), plan.source.score(plan.line(leaf), option));
    let mut formula = bare_score(plan, own, levels);
    if let Some([marks, says]) = raters.and_then(|raters| raters.marks.get(&cell)) {
        formula = format!("IF(SUM({says})>0,SUMPRODUCT({marks},{says})/SUM({says}),{formula})");
    }
    if let Some(agreed) = raters.and_then(|raters| raters.agreed.get(&cell)) {
        let agreed = bare_score(plan, agreed.clone(), levels);
        formula = format!(r#"IF(OR({agreed}="",{agreed}="?"),{formula},{agreed})"#);
    }
    formula
}

/// A formula that a spreadsheet cannot do keeps its figure only while what it reads stays as it is.
fn worked_out(plan: &Plan, criterion: &Criterion, option: usize) -> String {
    let input = |leaf: usize| {
        let [low, high] = [Block::Low, Block::High].map(|block| plan.cell(block, leaf, option));
        format!("IF({low}={high},{low},NA())")
    };
    let live = criterion.formula.as_ref().and_then(|formula| formula.for_a_spreadsheet(&input));
    live.unwrap_or_else(|| {
        let is_same = |leaf: usize| {
            let value = plan.model.criteria[leaf].values[option];
            format!("(ABS({}-({value}))<=ABS({value})*1E-12)", input(leaf))
        };
        format!(
            "IF({},{},NA())",
            criterion.reads().map(is_same).collect::<Vec<_>>().join("*"),
            criterion.values[option]
        )
    })
}
