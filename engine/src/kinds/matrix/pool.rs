//! Pooling: the members' scores and weights are averaged into one model, which is then ranked as any other.

use std::collections::BTreeMap;

use super::Model;
use super::cell::{Cell, Span};
use crate::base::error::{Error, Result};
use crate::base::number::{Computed, Number, Scale};
use crate::base::words::quoted;

/// Every member's matrix has the same options, criteria and method.
pub struct Member {
    pub name: String,
    pub influence: Number,
    pub matrix: Model,
}

/// Some cells of a draft, each as `[option, criterion]`, that somebody has scored.
pub type Scored = Vec<[usize; 2]>;

pub struct Pool {
    pub model: Model,
    /// Each with their own scores and weights, and the pooled score wherever they gave none.
    pub members: Vec<Member>,
    /// For each cell that was rated or agreed, option by option.
    pub ratings: Vec<Rating>,
}

/// Indices are those of the whole model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rating {
    pub option: usize,
    pub criterion: usize,
    /// In the order of the members.
    pub marks: Vec<Mark>,
    /// Of the marks, by influence. If none has any, the shared score.
    pub mean: Number,
    /// Whether an agreed score stands in the model in place of the mean.
    pub is_agreed: bool,
    /// The score that the marks replace, if there is one and some member left it alone.
    pub shared: Option<(Number, Cell)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mark {
    pub member: usize,
    pub value: Number,
    pub cell: Cell,
}

impl Rating {
    /// The first of the lowest marks, and the first of the highest.
    pub fn extremes(&self) -> Option<[&Mark; 2]> {
        let value = |mark: &&Mark| mark.value;
        Some([self.marks.iter().min_by_key(value)?, self.marks.iter().rev().max_by_key(value)?])
    }
}

impl Pool {
    /// Each draft is the shared model with some cells scored anew. Needs a member with some influence.
    pub fn of(drafts: Vec<(Member, Scored)>, agreed: Option<(Model, Scored)>) -> Result<Self> {
        // Where no member with influence has scored, any of their drafts has the shared score.
        let first = drafts.iter().find(|(member, _)| member.influence.is_positive()).unwrap_or(&drafts[0]);
        let mut model = first.0.matrix.clone();
        let scale = Scale::of(drafts.iter().map(|(member, _)| member.influence));
        let says = drafts.iter().map(|(member, _)| scale.down(member.influence)).collect::<Computed<Vec<_>>>()?;
        let mut ratings = gather(&drafts, agreed.as_ref().map_or(&[], |(_, cells)| cells));
        for rating in &mut ratings {
            let silent =
                (0..drafts.len()).find(|&member| rating.marks.get(member).is_none_or(|mark| mark.member != member));
            let shared = silent.map(|member| &drafts[member].0.matrix.criteria[rating.criterion]);
            let shared = shared.map(|own| (own.values[rating.option], own.cell(rating.option).clone()));
            rating.shared = shared.filter(|(_, cell)| cell.span != Span::Empty && !cell.is_uncertain());
            let criterion = &mut model.criteria[rating.criterion];
            if let Some((mean, cell)) = mean_of(&rating.marks, &says)? {
                criterion.set(rating.option, mean, cell);
                criterion.is_computed = true;
            }
            if !rating.is_agreed {
                let counting =
                    rating.marks.iter().filter(|mark| says[mark.member].is_positive()).map(|mark| mark.value);
                let marks = criterion.marks.iter().copied().chain(counting);
                criterion.marks = marks.clone().min().into_iter().chain(marks.max()).collect();
            }
            rating.mean = criterion.values[rating.option];
            if let Some((draft, _)) = agreed.as_ref().filter(|_| rating.is_agreed) {
                let own = &draft.criteria[rating.criterion];
                criterion.set(rating.option, own.values[rating.option], own.cell(rating.option).clone());
            }
        }
        pool_weights(&mut model, &drafts, &says)?;
        model.finish()?;
        let members = drafts.into_iter().map(|(member, scored)| filled(member, &scored, &model));
        Ok(Self { members: members.collect::<Result<_>>()?, model, ratings })
    }
}

/// The ratings, before their means are known.
fn gather(drafts: &[(Member, Scored)], agreed: &[[usize; 2]]) -> Vec<Rating> {
    let blank = |[option, criterion]: [usize; 2]| Rating {
        option,
        criterion,
        marks: Vec::new(),
        mean: Number::ZERO,
        is_agreed: false,
        shared: None,
    };
    let mut ratings = BTreeMap::new();
    for (member, (Member { matrix, .. }, scored)) in drafts.iter().enumerate() {
        for &at @ [option, criterion] in scored {
            let own = &matrix.criteria[criterion];
            let mark = Mark { member, value: own.values[option], cell: own.cell(option).clone() };
            ratings.entry(at).or_insert_with(|| blank(at)).marks.push(mark);
        }
    }
    agreed.iter().for_each(|&at| ratings.entry(at).or_insert_with(|| blank(at)).is_agreed = true);
    ratings.into_values().collect()
}

/// `None` if no mark has any influence. A level that all of those chose stays that level.
fn mean_of(marks: &[Mark], says: &[Number]) -> Computed<Option<(Number, Cell)>> {
    let counted: Vec<&Mark> = marks.iter().filter(|mark| says[mark.member].is_positive()).collect();
    Ok(match counted[..] {
        [] => None,
        [only] => Some((only.value, only.cell.clone())),
        [first, ..] if counted.iter().all(|mark| (mark.value, mark.cell.span) == (first.value, first.cell.span)) => {
            Some((first.value, Cell::of(first.cell.span)))
        }
        _ => Some((weighted_mean(counted.iter().map(|mark| (says[mark.member], mark.value)))?, Cell::of(Span::Point))),
    })
}

/// Divided last, so that a mean that is exactly a must-have's bound meets it.
fn weighted_mean(pairs: impl Iterator<Item = (Number, Number)> + Clone) -> Computed {
    Number::dot(pairs.clone())?.over(Number::sum(pairs.map(|(say, _)| say))?)
}

/// If the members with influence all weigh alike, the weights stay as they were typed.
fn pool_weights(model: &mut Model, drafts: &[(Member, Scored)], says: &[Number]) -> Computed<()> {
    let counted = drafts.iter().zip(says).filter(|(_, say)| say.is_positive());
    let dials = counted.map(|((member, _), say)| Ok((*say, member.matrix.dials()?))).collect::<Computed<Vec<_>>>()?;
    let (nodes, first) = (0..dials[0].1.len(), &dials[0].1);
    if dials.iter().all(|(_, own)| nodes.clone().all(|node| own[node].weight == first[node].weight)) {
        return Ok(());
    }
    model.weights_are_percentages = false;
    for node in nodes {
        let local = weighted_mean(dials.iter().map(|(say, own)| (*say, own[node].local)))?;
        match node.checked_sub(model.criteria.len()) {
            Some(category) => model.categories[category].weight = Some(local),
            None => model.criteria[node].weight = local,
        }
    }
    Ok(())
}

fn filled(mut member: Member, scored: &[[usize; 2]], pooled: &Model) -> Result<Member> {
    let draft = std::mem::replace(&mut member.matrix.criteria, pooled.criteria.clone());
    member.matrix.criteria.iter_mut().zip(&draft).for_each(|(criterion, own)| criterion.weight = own.weight);
    for &[option, criterion] in scored {
        let own = &draft[criterion];
        member.matrix.criteria[criterion].set(option, own.values[option], own.cell(option).clone());
    }
    let about = |error: Error| Error { message: format!("For {}: {}", quoted(&member.name), error.message), ..error };
    member.matrix.finish().map_err(about)?;
    Ok(member)
}
