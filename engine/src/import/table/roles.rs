//! What a line is, where its cells say more than its heading.

use std::collections::BTreeSet;

use super::frame::Line;
use super::grid::Grid;
use super::labels::{self, Role, is_number};
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::number::{Number, extremes};

pub fn with_role(lines: &[Line], role: Role) -> impl Iterator<Item = &Line> + Clone {
    lines.iter().filter(move |line| line.role == role)
}

pub fn figure(line: &Line, other: &Line, grid: &Grid) -> Option<Number> {
    Typed::read(line.cell(other, grid)).map(|typed| typed.value(DecimalMark::Point))
}

/// Whether a line's figures are shares of a whole.
pub fn adds_to_a_whole(line: &Line, crossing: &[Line], grid: &Grid) -> bool {
    let figures = with_role(crossing, Role::Data).filter_map(|other| figure(line, other, grid));
    Number::sum(figures).is_ok_and(|sum| [Number::ONE, Number::HUNDRED].contains(&sum.rounded(12)))
}

/// Directions go by many headings, and weights by none at all. A Weight may be in kilograms, and an Area in m².
pub fn mark_by_cells(lines: &mut [Line], crossing: &[Line], grid: &Grid) {
    let names: BTreeSet<String> = lines.iter().map(|line| line.label.clone()).collect();
    let first_total = with_role(lines, Role::Derived).next().map_or(usize::MAX, |line| line.index);
    let is_of_notes = |line: &Line| {
        let name = labels::before_notes(&line.label);
        name.is_some_and(|name| {
            names.range(name.to_owned()..).take(2).any(|other| other.starts_with(name) && *other != line.label)
        })
    };
    let has_data = with_role(lines, Role::Data).any(|line| !line.label.is_empty());
    for (position, line) in lines.iter_mut().enumerate() {
        let cells = with_role(crossing, Role::Data).map(|other| line.cell(other, grid)).filter(|cell| !cell.is_empty());
        let typed = || cells.clone().filter_map(Typed::read);
        let is_measured =
            typed().count() > 1 && typed().filter(|figure| !figure.is_yes_or_no).count() == cells.clone().count();
        line.role = match line.role {
            Role::Weight if typed().any(|figure| !["", "%", "x"].contains(&figure.unit.as_str())) => Role::Data,
            Role::Derived if !has_data && labels::is_generic(&line.label) => Role::Data,
            // After a total, a percentage is of full marks.
            Role::Weight if line.label == "%" && line.index > first_total && !adds_to_a_whole(line, crossing, grid) => {
                Role::Derived
            }
            Role::Unit | Role::Group | Role::Note if is_measured && labels::may_be_measured(&line.label) => Role::Data,
            Role::Data if position == 0 && line.label.is_empty() && adds_to_a_whole(line, crossing, grid) => {
                Role::Weight
            }
            Role::Data | Role::Derived if are_directions(line, cells.clone().collect()) => Role::Direction,
            Role::Data
                if is_of_notes(line)
                    && typed().filter(|figure| figure.unit.is_empty()).count() * 2 < cells.clone().count() =>
            {
                Role::Group
            }
            Role::Data
                if labels::heads_the_choice(&line.label, line.index > first_total)
                    && typed().all(|figure| figure.is_yes_or_no) =>
            {
                Role::Derived
            }
            Role::Data
                if labels::is_backlog_score(&line.label) && names.iter().any(|name| labels::is_backlog_part(name)) =>
            {
                Role::Derived
            }
            Role::Data if labels::before_scaling(&line.label).is_some_and(|name| names.contains(name)) => Role::Derived,
            role => role,
        };
    }
}

fn are_directions(line: &Line, cells: Vec<&str>) -> bool {
    if labels::heads_directions(&line.label)
        && cells.iter().any(|cell| !is_number(cell) && *cell != "-" && labels::coded_direction(cell).is_some())
    {
        return true;
    }
    // Dashes alone are placeholders, and High or Low alone are ratings.
    let is_telling = |word: &&str| !["-", "–", "high", "low"].contains(&word.to_lowercase().as_str());
    let are_spelt_out = cells.iter().any(is_telling) && cells.iter().all(|cell| labels::direction(cell).is_some());
    are_spelt_out || (line.label.is_empty() && labels::are_directions(cells.into_iter()))
}

/// The lines such as Best, which only repeat the highest or the lowest figure of the others at each crossing.
pub fn repeating_extremes(lines: &[Line], crossing: &[Line], grid: &Grid) -> BTreeSet<usize> {
    let (mut suspects, others): (Vec<&Line>, Vec<&Line>) =
        lines.iter().partition(|line| line.label.is_empty() || labels::is_yardstick(&line.label));
    for across in crossing {
        if suspects.is_empty() {
            break;
        }
        let (least, most) = extremes(others.iter().filter_map(|other| figure(other, across, grid)));
        suspects.retain(|line| others.len() > 1 && [Some(least), Some(most)].contains(&figure(line, across, grid)));
    }
    suspects.into_iter().map(|line| line.index).collect()
}

/// The divisor of TOPSIS: each of its figures is the root of the sum of the squares of the others.
pub fn is_vector_length(own: &Line, others: &[Line], criteria: &[Line], grid: &Grid) -> bool {
    let is_length = |criterion: &Line| {
        let squares =
            Number::dot(others.iter().filter_map(|other| figure(other, criterion, grid)).map(|score| (score, score)));
        let length = figure(own, criterion, grid)?;
        Some(length.times(length).ok()?.over(squares.ok()?).ok()?.rounded(2) == Number::ONE)
    };
    others.len() > 2 && criteria.len() > 1 && criteria.iter().all(|criterion| is_length(criterion) == Some(true))
}

/// "Acme wtd" after "Acme": each of its figures is that one's times the weight.
pub fn is_weighted_copy([own, before]: [&Line; 2], criteria: &[Line], weights: Option<&Line>, grid: &Grid) -> bool {
    let is_product = |criterion: &Line, places: i32| {
        let product = figure(before, criterion, grid)?.times(figure(weights?, criterion, grid)?).ok()?;
        let own = figure(own, criterion, grid)?;
        Some(product.shifted(places).ok()?.rounded(own.places()) == own)
    };
    own.label != before.label
        && own.label.contains(&before.label)
        // Any small product rounds to nothing.
        && criteria.iter().any(|criterion| figure(own, criterion, grid) != Some(Number::ZERO))
        && [0, -2]
            .into_iter()
            .any(|places| criteria.iter().all(|criterion| is_product(criterion, places) == Some(true)))
}

/// Delta, or "Oak - Birch", after two options: each of its figures is the gap between theirs, perhaps weighted.
pub fn is_difference([a, b, own]: &[Line; 3], criteria: &[Line], weights: Option<&Line>, grid: &Grid) -> bool {
    let is_gap = |criterion: &Line, weights: Option<&Line>, places: i32| {
        let gap = figure(a, criterion, grid)?.minus(figure(b, criterion, grid)?).ok()?;
        let weight = weights.map_or(Some(Number::ONE), |line| figure(line, criterion, grid))?;
        Some(gap.times(weight).ok()?.shifted(places).ok()?.abs() == figure(own, criterion, grid)?.abs())
    };
    labels::may_head_a_difference(&own.label)
        && [(None, 0), (weights, 0), (weights, -2)]
            .into_iter()
            .any(|(weights, places)| criteria.iter().all(|criterion| is_gap(criterion, weights, places) == Some(true)))
}
