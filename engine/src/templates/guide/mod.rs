//! A person's answers to the guide's questions.

mod matrix;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::template::{TEMPLATE, Template};
use crate::base::number::typed::DecimalMark;
use crate::base::words::quoted;
use crate::document::Document;
use crate::kinds::matrix::fields::{DIRECTION, NOTE, UNIT};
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
    /// The name of one more, while it is being typed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub typed_point: String,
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
        let is_a_figure = criterion["scale"]["levels"].is_null();
        Self {
            name: text(&criterion["name"]),
            note: text(&criterion[NOTE.key]),
            is_by_figure: is_a_figure,
            is_a_figure,
            is_less_better: is_a_figure.then(|| criterion[DIRECTION.key] == Direction::Cost.name()),
            unit: text(&criterion[UNIT.key]),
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
    pub fn add_typed_point(&mut self) {
        let name = std::mem::take(&mut self.typed_point).split_whitespace().collect::<Vec<_>>().join(" ");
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
            Step::Options => {
                let names: Vec<&str> = self.named().into_iter().map(|at| self.options[at].trim()).collect();
                let twice =
                    (1..names.len()).find(|at| names[..*at].iter().any(|own| own.eq_ignore_ascii_case(names[*at])));
                let twice = twice.map(|at| format!("Two are called {}. Tell them apart.", quoted(names[at])));
                twice.or((names.len() < 2).then(|| "Name at least two.".into()))
            }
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

    /// Until the verdict the document keeps these answers, so that the guide can go on from it. Its notes stay.
    pub fn write(&self, document: &mut Document, mark: DecimalMark) {
        let matrix = self.matrix(mark);
        document.set_beside(TEMPLATE, Some(self.template.as_str().into()));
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

    /// Whether a document has answers that stop short of the verdict.
    pub fn is_under_way(document: &Document) -> bool {
        !document.beside(GUIDE).is_null()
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
}
