//! What a change to the rules would do to a file of cases: whose result changes, and by how much in total.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cases::{Cases, Output, Reading};
use super::{Decider, Evaluation, Status, shown};
use crate::base::error::{Error, Result};
use crate::base::number::Number;
use crate::base::words::{and_list, counted, quoted, quoted_list};
use crate::expression::Value;

const MOST_MOVES_TOLD: usize = 5;
const MOST_MOVES_COUNTED: usize = 1_000;

/// A case that gets another result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Changed {
    /// Among the cases, from 1.
    pub number: usize,
    /// Its first cell that is no input, which is usually an id. Otherwise its inputs.
    pub case: String,
    pub before: String,
    pub after: String,
    /// The earlier decisions that changed too, or else the rules that now decide.
    pub because: String,
}

/// Of one answer, over all the cases.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Total {
    pub name: String,
    unit: String,
    /// Over the cases in which both versions give a number.
    pub before: Number,
    pub after: Number,
    pub counted: usize,
    pub rises: usize,
    pub falls: usize,
    /// How often any other value became another.
    pub moves: BTreeMap<[String; 2], usize>,
}

pub struct Impact<'a> {
    /// The old version and the new.
    pub versions: [Cases<'a>; 2],
    /// The places of the outputs that both have, with the total of each that is an answer.
    shared: Vec<([usize; 2], Option<Total>)>,
    label: Option<usize>,
    pub cases: usize,
    pub changed: usize,
    /// The cases that neither version can decide, with the first reason.
    pub undecided: (usize, String),
    pub spent: usize,
}

impl Total {
    pub fn difference(&self) -> Number {
        self.after.minus(self.before).unwrap_or_default()
    }

    fn add(&mut self, [before, after]: &[Value; 2], words: impl Fn() -> [String; 2]) -> Result<()> {
        if let (Value::Number(before), Value::Number(after)) = (before, after) {
            (self.before, self.after) = (self.before.plus(*before)?, self.after.plus(*after)?);
            self.counted += 1;
            self.rises += usize::from(after > before);
            self.falls += usize::from(after < before);
        } else if !before.equals(after) {
            let is_full = self.moves.len() >= MOST_MOVES_COUNTED;
            let key = Some(words()).filter(|key| !is_full || self.moves.contains_key(key));
            *self.moves.entry(key.unwrap_or(["one value".into(), "another".into()])).or_default() += 1;
        }
        Ok(())
    }

    fn sentences(&self) -> Vec<String> {
        let (name, mut sentences) = (quoted(&self.name), Vec::new());
        if self.rises + self.falls > 0 {
            let figure = |number: Number| {
                if self.unit.is_empty() {
                    number.reported().grouped()
                } else {
                    shown::number(number.reported(), &self.unit)
                }
            };
            let way = match self.difference() {
                none if none.is_zero() => "no change".into(),
                change => format!("{} {}", if change.is_negative() { "down" } else { "up" }, figure(change.abs())),
            };
            let moves = [("rises", self.rises), ("falls", self.falls)].into_iter().filter(|(_, count)| *count > 0);
            let moves = and_list(moves.map(|(verb, count)| format!("{verb} in {}", counted(count, "case", "cases"))));
            let scope =
                if self.moves.is_empty() { "In total" } else { "Over the cases that have it in both versions," };
            sentences.push(format!(
                "{name} {moves}. {scope} it goes from {} to {}: {way}.",
                figure(self.before),
                figure(self.after)
            ));
        }
        let mut moves: Vec<_> = self.moves.iter().collect();
        moves.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let told = moves
            .iter()
            .take(MOST_MOVES_TOLD)
            .map(|([from, to], count)| format!("from {from} to {to} in {}", counted(**count, "case", "cases")));
        let rest: usize = moves.iter().skip(MOST_MOVES_TOLD).map(|(_, count)| **count).sum();
        let told: Vec<String> = told.chain((rest > 0).then(|| format!("in other ways in {rest}"))).collect();
        sentences.extend((!told.is_empty()).then(|| format!("{name} goes {}.", told.join("; "))));
        sentences
    }
}

impl<'a> Impact<'a> {
    pub fn new(versions: [Decider<'a>; 2], reading: Reading<'a>) -> Result<Self> {
        let [old, new] = versions.map(|decider| Cases::new(decider, reading));
        let about = |version: &'static str| {
            move |mut error: Error| {
                error.message.insert_str(0, &format!("For the {version} version: "));
                error
            }
        };
        let versions = [old.map_err(about("old"))?, new.map_err(about("new"))?];
        let [old, new] = versions.each_ref().map(|version| &version.outputs);
        let finals = |outputs: &[Output]| (0..outputs.len()).filter(|at| outputs[*at].is_final).collect::<Vec<_>>();
        let namesake = |at: usize| Some([old.iter().position(|own| own.heading == new[at].heading)?, at]);
        let mut pairs: Vec<[usize; 2]> = (0..new.len()).filter_map(namesake).collect();
        // An only answer is the same one under another name.
        if let ([before], [after]) = (&finals(old)[..], &finals(new)[..])
            && pairs.iter().all(|pair| pair[0] != *before && pair[1] != *after)
        {
            pairs.push([*before, *after]);
        }
        let total = |[before, after]: [usize; 2]| {
            (old[before].is_final || new[after].is_final).then(|| Total {
                name: new[after].heading.clone(),
                unit: new[after].unit.clone(),
                ..Total::default()
            })
        };
        let shared: Vec<_> = pairs.into_iter().map(|pair| (pair, total(pair))).collect();
        if shared.iter().all(|(_, total)| total.is_none()) {
            let [old, new] = [old, new].map(|outputs| quoted_list(outputs.iter().map(|output| &output.heading)));
            let message = format!("The two versions have no result in common: one gives {old}, and the other {new}.");
            return Err(Error::invalid(
                message,
                "Give two versions of the same rules, whose results have the same names.",
            ));
        }
        let label =
            (0..reading.headings.len()).find(|column| versions.iter().all(|version| !version.is_an_input(*column)));
        Ok(Self { versions, shared, label, cases: 0, changed: 0, undecided: (0, String::new()), spent: 0 })
    }

    pub fn add(&mut self, cells: &[String]) -> Result<Option<Changed>> {
        let results = [self.versions[0].evaluate(cells)?, self.versions[1].evaluate(cells)?];
        self.cases += 1;
        self.spent += results[0].spent + results[1].spent;
        let (mut answers, mut causes) = ([Vec::new(), Vec::new()], Vec::new());
        let has_one_answer = self.totals().count() == 1;
        for (places, total) in &mut self.shared {
            let outputs = [0, 1].map(|side| &self.versions[side].outputs[places[side]]);
            let values = [0, 1].map(|side| outputs[side].of(&results[side]));
            let words = || [0, 1].map(|side| in_words(&values[side], outputs[side], &results[side]));
            total.as_mut().map(|total| total.add(&values, words)).transpose()?;
            if values[0].equals(&values[1]) {
                continue;
            }
            let ([before, after], name) = (words(), &outputs[1].heading);
            match total {
                Some(_) if has_one_answer => answers = [vec![before], vec![after]],
                Some(_) => {
                    answers.iter_mut().zip([before, after]).for_each(|(all, own)| all.push(format!("{name} {own}")))
                }
                None => causes.push(format!("{name} goes from {before} to {after}")),
            }
        }
        let label = self.label.and_then(|column| cells.get(column)).filter(|label| !label.trim().is_empty());
        if answers[0].is_empty() && results[0].status == results[1].status {
            if results[1].status != Status::Ok {
                let (count, first) = &mut self.undecided;
                *count += 1;
                if first.is_empty() {
                    let label = label.map(|label| format!(" ({label})")).unwrap_or_default();
                    *first = format!("Case {}{label}: {}", self.cases, results[1].explanation);
                }
            }
            return Ok(None);
        }
        self.changed += 1;
        let [before, after] = [0, 1].map(|side| {
            if answers[side].is_empty() {
                results[side].status.outcome(&Value::Null, &Default::default())
            } else {
                answers[side].join(", ")
            }
        });
        let because = match self.versions[1].rules(&results[1]) {
            _ if results[1].status != Status::Ok => results[1].explanation.clone(),
            _ if !causes.is_empty() => causes.join("; "),
            rules if rules.is_empty() => results[1].explanation.clone(),
            rules => format!("now by {rules}"),
        };
        let case = label.cloned().unwrap_or_else(|| cells.join(", "));
        Ok(Some(Changed { number: self.cases, case, before, after, because }))
    }

    pub fn totals(&self) -> impl Iterator<Item = &Total> {
        self.shared.iter().filter_map(|(_, total)| total.as_ref())
    }

    /// The count first, then each answer that moves, then what was not compared.
    pub fn sentences(&self) -> Vec<String> {
        let all = counted(self.cases, "case", "cases");
        let mut sentences = vec![match self.changed {
            _ if self.undecided.0 == self.cases => {
                format!("Nothing was compared: neither version decides any of the {all}.")
            }
            0 => format!("No result changes in {all}."),
            changed => format!("The result changes in {} of {all}.", Number::from(changed).grouped()),
        }];
        sentences.extend(self.totals().flat_map(Total::sentences));
        for (side, version) in ["old", "new"].into_iter().enumerate() {
            let is_alone = |(at, own): &(usize, &Output)| {
                own.is_final && self.shared.iter().all(|(places, _)| places[side] != *at)
            };
            let alone = quoted_list(
                self.versions[side].outputs.iter().enumerate().filter(is_alone).map(|(_, own)| &own.heading),
            );
            sentences.extend(
                (!alone.is_empty())
                    .then(|| format!("Only the {version} version gives {alone}, which is not compared.")),
            );
        }
        if let (count @ 1.., first) = &self.undecided {
            sentences.push(format!("Neither version has a result for {}. {first}", counted(*count, "case", "cases")));
        }
        sentences
    }
}

fn in_words(value: &Value, output: &Output, evaluation: &Evaluation) -> String {
    match evaluation.status {
        _ if !value.is_null() => shown::value(value, &output.unit),
        Status::Ok => "nothing".into(),
        status => status.outcome(value, &Default::default()),
    }
}
