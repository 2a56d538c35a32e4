//! The ways in which sheets work out RICE, ICE and WSJF.

use super::frame::{Frame, Input};
use super::parts::Part;
use crate::base::number::Number;
use crate::expression::Names;

/// Powers of ten by which a sheet's figures differ from the plain formula, as where a confidence of 80 means 80%.
const SHIFTS: [i32; 7] = [0, -2, -1, -3, -4, 1, 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Shape {
    ProductOverLast,
    SumOverLast,
    Product,
    Mean,
    Sum,
}

#[derive(Debug, Clone)]
pub struct Variant {
    pub method: &'static str,
    /// The effort, the ease or the size is the last.
    pub inputs: Vec<Input>,
    /// Whether its headings say what it is, with no figures to bear that out.
    pub is_usual: bool,
    shape: Shape,
    shift: i32,
}

impl Variant {
    /// Those that the headings allow, the likeliest first.
    pub fn all(frame: &Frame) -> Vec<Self> {
        let all =
            |parts: &[Part]| frame.inputs.iter().copied().filter(|it| parts.contains(&it.part)).collect::<Vec<_>>();
        // Of an Impact in words and an Impact score, the second counts.
        let one =
            |part: Part| all(&[part]).into_iter().rev().max_by_key(|it| (frame.has_figures(it.column), it.is_usual));
        let [reach, impact, confidence, ease, effort, urgency, delay, size] = [
            Part::Reach,
            Part::Impact,
            Part::Confidence,
            Part::Ease,
            Part::Effort,
            Part::Urgency,
            Part::CostOfDelay,
            Part::Size,
        ]
        .map(one);
        let is_usual = |input: Option<Input>| input.is_some_and(|input| input.is_usual);
        let is_percent = |input: Input| {
            frame.items.iter().filter_map(|&row| frame.value(row, input.column)).any(|value| value > Number::new(10, 0))
        };

        let mut variants = Vec::new();
        let mut add = |method, inputs: Vec<Input>, is_usual, shapes: &[Shape], shift: i32| {
            let shifts = || [shift].into_iter().chain(SHIFTS.into_iter().filter(move |other| *other != shift));
            let pairs = shapes.iter().flat_map(|shape| shifts().map(move |shift| (*shape, shift)));
            variants.extend(pairs.map(|(shape, shift)| Self {
                method,
                inputs: inputs.clone(),
                is_usual,
                shape,
                shift,
            }));
        };
        let factors: Vec<Input> = [reach, impact, confidence].into_iter().flatten().collect();
        let (method, shift) =
            (if reach.is_some() { "RICE" } else { "ICE" }, if confidence.is_some_and(is_percent) { -2 } else { 0 });
        let lasts = if reach.is_some() { [effort, ease] } else { [ease, effort] };
        for last in lasts.into_iter().flatten().filter(|_| factors.len() > 1) {
            let inputs = [&factors[..], &[last]].concat();
            let is_usual = inputs.iter().all(|input| input.is_usual) && impact.and(confidence).is_some();
            let shapes = match last.part {
                Part::Ease => [Shape::Product, Shape::Mean, Shape::Sum, Shape::ProductOverLast, Shape::SumOverLast],
                _ => [Shape::ProductOverLast, Shape::SumOverLast, Shape::Product, Shape::Mean, Shape::Sum],
            };
            add(method, inputs, is_usual, &shapes, shift);
        }
        let terms = all(&[Part::Value, Part::Urgency, Part::Risk]);
        for last in [size, effort].into_iter().flatten() {
            if terms.len() > 1 {
                let is_usual = last.is_usual && is_usual(urgency) && terms.iter().any(|it| it.part == Part::Value);
                add("WSJF", [&terms[..], &[last]].concat(), is_usual, &[Shape::SumOverLast, Shape::ProductOverLast], 0);
            }
            if let Some(delay) = delay {
                add("WSJF", vec![delay, last], delay.is_usual && last.is_usual, &[Shape::SumOverLast], 0);
            }
        }
        variants
    }

    /// Whether less of the last input is better.
    pub fn divides(&self) -> bool {
        matches!(self.shape, Shape::ProductOverLast | Shape::SumOverLast)
    }

    /// `figures` are those of its inputs.
    pub fn value(&self, figures: &[Number]) -> Option<Number> {
        let (last, others) = figures.split_last()?;
        let product = |figures: &[Number]| figures.iter().try_fold(Number::ONE, |so_far, next| so_far.times(*next));
        let sum = |figures: &[Number]| Number::sum(figures.iter().copied());
        let value = match self.shape {
            Shape::ProductOverLast => product(others).and_then(|top| top.over(*last)),
            Shape::SumOverLast => sum(others).and_then(|top| top.over(*last)),
            Shape::Product => product(figures),
            Shape::Mean => sum(figures).and_then(|top| top.over(figures.len().into())),
            Shape::Sum => sum(figures),
        };
        value.ok()?.shifted(self.shift).ok()
    }

    /// `names` are those of its inputs.
    pub fn formula(&self, names: &[&str]) -> String {
        let written = |name: &&str| if Names::is_valid(name) { (*name).to_owned() } else { format!("`{name}`") };
        let names: Vec<String> = names.iter().map(written).collect();
        let (last, others) = (&names[names.len() - 1], &names[..names.len() - 1]);
        let sum = |names: &[String]| if let [only] = names { only.clone() } else { format!("({})", names.join(" + ")) };
        let shift = match self.shift {
            0 => String::new(),
            shift => format!(" {} {}", if shift < 0 { '/' } else { '*' }, 10_u32.pow(shift.unsigned_abs())),
        };
        match self.shape {
            Shape::ProductOverLast => format!("{}{shift} / {last}", others.join(" * ")),
            Shape::SumOverLast => format!("{}{shift} / {last}", sum(others)),
            Shape::Product => format!("{}{shift}", names.join(" * ")),
            Shape::Mean => format!("{}{shift} / {}", sum(&names), names.len()),
            Shape::Sum if shift.is_empty() => names.join(" + "),
            Shape::Sum => format!("{}{shift}", sum(&names)),
        }
    }
}
