//! A person's answers to the guide's questions, and the ordinary matrix that they make.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::template::{TEMPLATE, Template};
use crate::base::json::Object;
use crate::base::number::typed::DecimalMark;
use crate::base::number::{Number, extremes};
use crate::base::words::quoted;
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::kinds::matrix::edit::elicitation::{self, Interview, Subject};
use crate::kinds::matrix::edit::{TABLE, enter_scale, enter_score, scales};
use crate::kinds::matrix::fields::{DIRECTION, HIGH, LOW, NOTE, UNIT, WEIGHT};
use crate::kinds::matrix::{Direction, leaning};

/// Beside the model, until the last question is answered.
const GUIDE: &str = "guide";
/// Worst first.
pub const WORDS: [&str; 5] = ["Bad", "Poor", "Fair", "Good", "Great"];
pub const NOT_SURE: &str = "?";
pub const MOST_OPTIONS: usize = 12;
pub const MOST_POINTS: usize = 30;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guide {
    pub question: String,
    pub template: String,
    /// What one option is called.
    pub noun: String,
    /// As typed. Blank ones do not count, and keep their answers.
    pub options: Vec<String>,
    pub points: Vec<Point>,
    /// The places of the points, the most important first.
    order: Vec<usize>,
    pub are_alike: bool,
    /// The place among `steps` of the one that is shown.
    pub step: usize,
}

/// Something that may matter. It keeps its answers when it is unpicked, and those in words beside those in figures.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Point {
    pub name: String,
    /// What a good score means, or what figure to give.
    pub note: String,
    pub is_picked: bool,
    pub is_by_figure: bool,
    /// Whether the template means it to be, and so its note is about the figure.
    is_a_figure: bool,
    pub is_less_better: Option<bool>,
    pub unit: String,
    /// The worst and the best figure that are usual.
    usual: Option<[String; 2]>,
    /// Each by its option's place.
    words: Vec<String>,
    figures: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Options,
    Points,
    /// Of the point at this place.
    Rating(usize),
    Order,
    Verdict,
}

impl Point {
    fn suggested(criterion: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let (scale, is_a_figure) = (&criterion["scale"], criterion["scale"]["levels"].is_null());
        Self {
            name: text(&criterion["name"]),
            note: text(&criterion[NOTE.key]),
            is_by_figure: is_a_figure,
            is_a_figure,
            is_less_better: is_a_figure.then(|| criterion[DIRECTION.key] == Direction::Cost.name()),
            unit: text(&criterion[UNIT.key]),
            usual: scale.get("worst").map(|worst| [worst.to_string(), scale["best"].to_string()]),
            ..Self::default()
        }
    }

    /// The note, if it is about the way in which the point is being rated.
    pub fn advice(&self) -> &str {
        if self.is_by_figure == self.is_a_figure { &self.note } else { "" }
    }

    pub fn answer(&self, option: usize) -> &str {
        if self.is_by_figure { &self.figures } else { &self.words }.get(option).map_or("", String::as_str)
    }

    pub fn set_answer(&mut self, option: usize, answer: &str) {
        let answers = if self.is_by_figure { &mut self.figures } else { &mut self.words };
        answers.resize(answers.len().max(option + 1), String::new());
        answers[option] = answer.into();
    }

    fn has_answers(&self) -> bool {
        self.words.iter().chain(&self.figures).any(|answer| !answer.is_empty())
    }
}

impl Guide {
    /// With no `question`, that of the template.
    pub fn new(question: &str, template: &Template) -> Self {
        let question = if question.trim().is_empty() { &template.question } else { question };
        let mut guide = Self {
            question: question.split_whitespace().collect::<Vec<_>>().join(" "),
            options: template.options.clone(),
            ..Self::default()
        };
        guide.options.resize(3, String::new());
        guide.suggest_from(template);
        guide
    }

    /// Takes another template's suggestions. What is picked or answered stays.
    pub fn suggest_from(&mut self, template: &Template) {
        let ordered: Vec<String> = self.ordered().into_iter().map(|at| self.points[at].name.clone()).collect();
        self.points.retain(|point| point.is_picked || point.has_answers());
        self.order = ordered.iter().filter_map(|name| self.place_of(name)).collect();
        for point in template.criteria.iter().map(Point::suggested) {
            self.points.extend(self.place_of(&point.name).is_none().then_some(point));
        }
        (self.template, self.noun) = (template.id.into(), template.option.clone());
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.points.iter().position(|point| point.name.to_lowercase() == name.to_lowercase())
    }

    /// Picks a point of the person's own, or the suggestion of that name.
    pub fn add_point(&mut self, name: &str) {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        match self.place_of(&name) {
            Some(place) => self.points[place].is_picked = true,
            None if name.is_empty() || self.points.len() >= MOST_POINTS => {}
            None => {
                let is_less_better = leaning::says_less_is_better(&name, "").then_some(true);
                self.points.push(Point { name, is_picked: true, is_less_better, ..Point::default() });
            }
        }
    }

    /// The places of the options that have names.
    pub fn named(&self) -> Vec<usize> {
        (0..self.options.len()).filter(|at| !self.options[*at].trim().is_empty()).collect()
    }

    pub fn picked(&self) -> Vec<usize> {
        (0..self.points.len()).filter(|at| self.points[*at].is_picked).collect()
    }

    /// The picked points that have been put in order. The last needs no putting.
    pub fn ordered(&self) -> Vec<usize> {
        let (mut rest, mut ordered) = (self.picked(), Vec::new());
        for place in &self.order {
            ordered.extend(rest.iter().position(|own| own == place).map(|at| rest.remove(at)));
        }
        if rest.len() == 1 {
            ordered.append(&mut rest);
        }
        ordered
    }

    /// Gives a point the next place, or if it has one takes that away, with those after it.
    pub fn place(&mut self, point: usize) {
        (self.order, self.are_alike) = (self.ordered(), false);
        match self.order.iter().position(|own| *own == point) {
            // The last would only fall back into its place, so the one before it goes too.
            Some(at) => self.order.truncate(at.min(self.picked().len().saturating_sub(2))),
            None => self.order.push(point),
        }
    }

    pub fn steps(&self) -> Vec<Step> {
        let picked = self.picked();
        let order = (picked.len() != 1).then_some(Step::Order);
        let ratings = picked.into_iter().map(Step::Rating);
        [Step::Options, Step::Points].into_iter().chain(ratings).chain(order).chain([Step::Verdict]).collect()
    }

    pub fn shown(&self) -> Step {
        self.steps().get(self.step).copied().unwrap_or(Step::Verdict)
    }

    /// Goes to a step, or to an earlier one that still lacks something.
    pub fn go_to(&mut self, step: usize, mark: DecimalMark) {
        let (steps, matrix) = (self.steps(), self.matrix(mark));
        let unfinished = steps.iter().position(|step| self.lack(*step, &matrix).is_some());
        self.step = step.min(unfinished.unwrap_or(steps.len() - 1));
    }

    /// What a step still needs, as a sentence. `matrix` is that of these answers.
    pub fn lack(&self, step: Step, matrix: &Document) -> Option<String> {
        match step {
            Step::Options => (self.named().len() < 2).then(|| "Name at least two.".into()),
            Step::Points => self.picked().is_empty().then(|| "Pick at least one.".into()),
            Step::Rating(at) => {
                let point = &self.points[at];
                let of_option = |option: usize| match point.answer(option).trim() {
                    "" if point.is_by_figure => Some(format!("Give a figure for {}.", self.options[option].trim())),
                    "" => Some(format!("Choose a word for {}.", self.options[option].trim())),
                    _ => self.remark(at, option, matrix).err(),
                };
                let way = point.is_by_figure && point.is_less_better.is_none();
                let way = way.then(|| "Say whether more or less is better.".into());
                self.named().into_iter().find_map(of_option).or(way)
            }
            Step::Order => (!self.are_alike && self.ordered().len() < self.picked().len())
                .then(|| "Put them all in order, or say that they matter alike.".into()),
            Step::Verdict => None,
        }
    }

    fn cell_path(&self, point: usize, option: usize, matrix: &Document) -> Option<String> {
        let place = |all: Vec<usize>, own| all.iter().position(|at| *at == own);
        Some(TABLE.cell_path(matrix, place(self.named(), option)?, place(self.picked(), point)?))
    }

    /// How a typed figure was read, if that needs saying, or why it cannot be.
    pub fn remark(&self, point: usize, option: usize, matrix: &Document) -> Result<Option<String>, String> {
        let (own, typed) = (&self.points[point], self.points[point].answer(option).trim());
        let Some(path) = self.cell_path(point, option, matrix).filter(|_| own.is_by_figure && !typed.is_empty()) else {
            return Ok(None);
        };
        if !figures_at(matrix, &path).is_empty() {
            return Ok(matrix.reading(&path));
        }
        let column = self.picked().iter().position(|at| *at == point).unwrap_or_default();
        Err(match matrix.criterion(column).unit() {
            unit if unit.is_empty() => format!("{} is not a figure. Try 1200, or 10 to 15 if unsure.", quoted(typed)),
            unit => format!("{} is not a figure in {unit}. Type the number alone.", quoted(typed)),
        })
    }

    /// From the worst answer on a point to the best, as in "55 min to 10 min".
    pub fn span(&self, point: usize, matrix: &Document) -> String {
        let own = &self.points[point];
        let worth = |option: usize| match own.is_by_figure {
            true => figures_at(matrix, &self.cell_path(point, option, matrix)?).first().copied(),
            false => WORDS.iter().position(|word| *word == own.answer(option)).map(Number::from),
        };
        let mut known: Vec<_> = self.named().into_iter().filter_map(|at| Some((worth(at)?, at))).collect();
        known.sort();
        if own.is_by_figure && own.is_less_better == Some(true) {
            known.reverse();
        }
        let shown = |option: usize| match own.answer(option).trim() {
            bare if own.is_by_figure && bare.ends_with(|c: char| c.is_ascii_digit()) => format!("{bare} {}", own.unit),
            typed => typed.into(),
        };
        match known[..] {
            [(least, worst), .., (most, best)] if least != most => {
                format!("from {} to {}", shown(worst).trim(), shown(best).trim())
            }
            _ if known.len() == self.named().len() => "the same for all".into(),
            _ => "not sure".into(),
        }
    }

    /// Until the verdict the document keeps these answers, so that the guide can go on from it. Its notes stay.
    pub fn write(&self, document: &mut Document, mark: DecimalMark) {
        let matrix = self.matrix(mark);
        for key in [TEMPLATE, "elicitation"] {
            document.set_beside(key, Some(matrix.beside(key).clone()).filter(|value| !value.is_null()));
        }
        document.take_model(matrix);
        document.set_beside(GUIDE, serde_json::to_value(self).ok().filter(|_| self.shown() != Step::Verdict));
    }

    pub fn document(&self, mark: DecimalMark) -> Document {
        let mut document = self.matrix(mark);
        self.write(&mut document, mark);
        document
    }

    /// The answers that a document keeps, unless it has been changed in some other way since.
    pub fn of(document: &Document, mark: DecimalMark) -> Option<Self> {
        serde_json::from_value::<Self>(document.beside(GUIDE).clone()).ok()?.if_it_made(document, mark)
    }

    /// These answers, if the document has nothing but what they make.
    pub fn if_it_made(mut self, document: &Document, mark: DecimalMark) -> Option<Self> {
        if self.options.len() > MOST_OPTIONS || self.points.len() > 2 * MOST_POINTS {
            return None;
        }
        self.question = document.title().into();
        self.go_to(self.step, mark);
        (self.matrix(mark).model() == document.model()).then_some(self)
    }

    pub fn matrix(&self, mark: DecimalMark) -> Document {
        let mut matrix = Document::new(Kind::Matrix, &self.question, Object::new());
        let (options, points) = (self.named(), self.picked());
        TABLE.extend(&mut matrix, Axis::Rows, options.iter().map(|at| self.options[*at].trim().to_owned()));
        TABLE.extend(&mut matrix, Axis::Columns, points.iter().map(|at| self.points[*at].name.clone()));
        for (column, point) in points.iter().map(|at| &self.points[*at]).enumerate() {
            write_point(&mut matrix, column, point, &options, mark);
        }
        // What is left has figures, which get round ends just beyond them. A scale that cannot be had stays out.
        let proposals = scales::proposals(&matrix, None);
        let _ = scales::apply(&mut matrix, &proposals, mark);
        self.write_weights(&mut matrix);
        matrix.set_beside(TEMPLATE, Some(self.template.as_str().into()));
        matrix.tidy();
        matrix
    }

    fn write_weights(&self, matrix: &mut Document) {
        let (points, ordered) = (self.picked(), self.ordered());
        if self.are_alike || ordered.len() < points.len().max(2) {
            return;
        }
        let order = ordered.iter().filter_map(|place| points.iter().position(|own| own == place)).collect();
        let names = TABLE.names(matrix, Axis::Columns);
        let interview = Interview { names, is_by_order: true, pairs: Vec::new(), order };
        if interview.weights().and_then(|weights| elicitation::adopt(matrix, &Subject::Weights, &weights)).is_ok() {
            elicitation::keep_answers(matrix, &Subject::Weights, &interview);
        }
    }
}

/// The number at `path`, or the ends of the range there. None if it is neither.
fn figures_at(matrix: &Document, path: &str) -> Vec<Number> {
    let ends = [LOW, HIGH].map(|end| matrix.number(&end.within(path)));
    matrix.number(path).map(|only| vec![only]).or_else(|| ends.into_iter().collect()).unwrap_or_default()
}

fn write_point(matrix: &mut Document, column: usize, point: &Point, options: &[usize], mark: DecimalMark) {
    let path = |matrix: &Document, field| matrix.criterion(column).path(field);
    matrix.set_text(&path(matrix, WEIGHT), "1");
    matrix.set_text(&path(matrix, NOTE), point.advice());
    if point.is_by_figure {
        matrix.set_text(&path(matrix, UNIT), &point.unit);
    } else {
        enter_scale(matrix, column, &WORDS.join(" < "), mark);
    }
    for (row, option) in options.iter().enumerate().filter(|(_, option)| !point.answer(**option).trim().is_empty()) {
        enter_score(matrix, [row, column], point.answer(*option), mark);
    }
    let Some(is_less_better) = point.is_less_better.filter(|_| point.is_by_figure) else { return };
    let direction = if is_less_better { Direction::Cost } else { Direction::Benefit };
    matrix.set_text(&path(matrix, DIRECTION), direction.name());
    let figures = (0..options.len()).flat_map(|row| figures_at(matrix, &TABLE.cell_path(matrix, row, column)));
    let (least, most) = extremes(figures);
    let suits = |[worst, best]: &&[String; 2]| {
        let [low, high] = if is_less_better { [best, worst] } else { [worst, best] }.map(|end| Number::read(end).ok());
        low.zip(high).is_some_and(|(low, high)| low.value <= least && most <= high.value)
    };
    if let Some([worst, best]) = point.usual.as_ref().filter(suits) {
        enter_scale(matrix, column, &format!("{worst}..{best}"), DecimalMark::Point);
    }
}
