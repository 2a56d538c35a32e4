//! The sheet of ratings, read into numbers that can be pooled.

use std::collections::BTreeMap;

use super::page::{At, FIRST_OPTION, Style};
use super::plan::Plan;
use super::scales::ScaleRows;
use super::source::Input;
use super::text::{bare_score, number_or};
use crate::base::number::Number;
use crate::kinds::matrix::pool::Pool;
use crate::kinds::matrix::sheet::columns::{AGREED, CRITERION, INFLUENCE, OPTION, RATER, SCORE, WEIGHT};
use crate::present::sheet::Cell;

pub struct Raters<'a> {
    pub pool: &'a Pool,
    /// The first of a row with one for each member.
    pub influences: At,
    /// By member and node, the cell of a weight.
    pub weights: BTreeMap<[usize; 2], String>,
    /// By option and criterion: the ranges of its marks and of what each counts for,
    pub marks: BTreeMap<[usize; 2], [String; 2]>,
    /// and the cell of its agreed score.
    pub agreed: BTreeMap<[usize; 2], Input>,
}

fn places<'a>(names: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, usize> {
    names.zip(0..).collect()
}

impl<'a> Raters<'a> {
    pub fn write(plan: &mut Plan, pool: &'a Pool, scales: &[Option<ScaleRows>]) -> Self {
        let influences = At::new(plan.take_rows(&["Raters"], 1), FIRST_OPTION);
        let (weights, marks, agreed) = Default::default();
        let mut raters = Self { pool, influences, weights, marks, agreed };
        raters.name_members(plan, influences.row - 1);
        plan.page.text(At::new(influences.row, 0), INFLUENCE, Style::Text);
        for (index, member) in pool.members.iter().enumerate() {
            // The table opens with a row for each.
            let formula = number_or(&plan.source.rating(index + 1, INFLUENCE).address, "1");
            plan.page.formula(raters.influence(index), formula, member.influence, Style::Plain);
        }
        let scored = raters.find_cells(plan);
        raters.write_marks(plan, scored, scales);
        raters
    }

    fn influence(&self, member: usize) -> At {
        At::new(self.influences.row, FIRST_OPTION + member)
    }

    pub fn name_members(&self, plan: &mut Plan, row: usize) {
        for (index, member) in self.pool.members.iter().enumerate() {
            plan.page.text(At::new(row, FIRST_OPTION + index), &member.name, Style::Heading);
        }
    }

    /// Notes the weights and the agreed scores, and gives each rated cell with its members and their cells.
    fn find_cells(&mut self, plan: &mut Plan) -> BTreeMap<[usize; 2], Vec<(usize, Input)>> {
        let members = places(self.pool.members.iter().map(|member| member.name.as_str()));
        let options = places(plan.model.options.iter().map(String::as_str));
        let nodes = places((0..plan.nodes.len()).map(|node| plan.model.name_of(node)));
        let mut scored: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (line, row) in plan.source.sheet.ratings.iter().enumerate().skip(1) {
            let find = |column: usize, known: &BTreeMap<&str, usize>| known.get(&*Cell::shown(&row[column])).copied();
            let input = |heading| plan.source.rating(line, heading);
            let figure = match (find(0, &members), find(1, &options), find(2, &nodes)) {
                (Some(member), Some(option), Some(leaf)) => {
                    scored.entry([option, leaf]).or_default().push((member, input(SCORE)));
                    SCORE
                }
                (None, Some(option), Some(leaf)) => {
                    self.agreed.insert([option, leaf], input(AGREED));
                    AGREED
                }
                (Some(member), None, Some(node)) => {
                    self.weights.insert([member, node], input(WEIGHT).address);
                    WEIGHT
                }
                _ => INFLUENCE,
            };
            let others = [RATER, OPTION, CRITERION, SCORE, WEIGHT, INFLUENCE, AGREED]
                .into_iter()
                .filter(|other| *other != figure);
            plan.fixed.push(others.map(input).collect());
        }
        scored
    }

    fn write_marks(
        &mut self,
        plan: &mut Plan,
        scored: BTreeMap<[usize; 2], Vec<(usize, Input)>>,
        scales: &[Option<ScaleRows>],
    ) {
        let headings = ["Ratings", "As typed", "Counts for", "As a number"];
        let (mut row, model) = (plan.take_rows(&headings, scored.values().map(Vec::len).sum()), plan.model);
        for (cell @ [option, leaf], inputs) in scored {
            let criterion = &model.criteria[leaf];
            let found = self.pool.ratings.binary_search_by_key(&cell, |rating| [rating.option, rating.criterion]);
            let marks = found.map_or(&[][..], |index| &self.pool.ratings[index].marks);
            self.marks.insert(cell, [3, 2].map(|column| At::new(row, column).down(inputs.len())));
            for (index, input) in inputs {
                let (member, mark) = (&self.pool.members[index], marks.iter().find(|mark| mark.member == index));
                let [name, typed, say, number] = [0, 1, 2, 3].map(|column| At::new(row, column));
                plan.page.text(
                    name,
                    format!("{}, {}: {}", model.options[option], criterion.name, member.name),
                    Style::Text,
                );
                let shown =
                    mark.map(|mark| criterion.level_in(&mark.cell).map_or(mark.value.to_string(), String::from));
                let bare = bare_score(plan, input, criterion.levels());
                plan.page.formula(typed, bare, shown.unwrap_or("?".into()), Style::Plain);
                let counts = format!(r#"IF(OR({typed}="",{typed}="?"),0,{})"#, self.influence(index));
                plan.page.formula(say, counts, mark.map_or(Number::ZERO, |_| member.influence), Style::Plain);
                let read = match scales[leaf].filter(|_| !criterion.levels().is_empty()) {
                    Some(scale) => scale.level_value(&typed.to_string()),
                    None => number_or(&typed.to_string(), "NA()"),
                };
                let value = mark.filter(|_| member.influence.is_positive()).map_or(Number::ZERO, |mark| mark.value);
                plan.page.formula(number, format!("IF({say}=0,0,{read})"), value, Style::Plain);
                row += 1;
            }
        }
    }
}
