//! One input through a rule set, with the reason that each rule tried did or did not match.

use serde_json::Value as Json;

use super::rule::Emit;
use super::schema::Checker;
use super::{Evaluation, HitPolicy, PROFILE, Rule, RuleSet, Status, Step, shown};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::Object;
use crate::base::limits;
use crate::base::number::Number;
use crate::base::words::{and_list, quoted, quoted_list};
use crate::expression::{Dialect, Evaluated, Evaluator, Fault, Value};

/// A rule set with the values of its names.
pub(super) struct Run<'a> {
    set: &'a RuleSet,
    pub slots: Vec<Value>,
    seen: Vec<Option<Value>>,
    checker: Checker,
    evaluator: Evaluator<'static>,
    result: Evaluation,
}

pub(super) type Failure = (Status, String);

impl RuleSet {
    /// `profile` takes the place of the default one. Only its absence is an error; all else is a status.
    pub(super) fn evaluate_table(&self, input: &Object, profile: Option<&Object>) -> Result<Evaluation> {
        self.check_has_a_profile(profile).map(|()| Run::new(self).finish(input, profile))
    }

    pub(super) fn check_has_a_profile(&self, profile: Option<&Object>) -> Result<()> {
        if profile.is_none() && self.profile.is_none() {
            let needed = self
                .profile_schema
                .fields()
                .iter()
                .filter(|property| property.is_required)
                .map(|property| &*property.name);
            let message = format!("The decision {} has no default profile, and none was given.", quoted(&self.id));
            let hint = format!("Give a profile with {}.", quoted_list(needed));
            return Err(Error::new(ErrorKind::MissingProfile, message, hint).at("/profile"));
        }
        Ok(())
    }

    /// Where an output stands in the order of priority: its place in each list of allowed values.
    pub(super) fn rank(&self, output: &Value) -> Vec<usize> {
        let place = |property: &super::schema::Property| {
            let allowed = property.schema.allowed.as_ref()?;
            Some(allowed.iter().position(|value| value.equals(output.field(&property.name))).unwrap_or(allowed.len()))
        };
        self.output.fields().iter().filter_map(place).collect()
    }
}

impl<'a> Run<'a> {
    pub fn new(set: &'a RuleSet) -> Self {
        let mut slots = vec![Value::Null; set.input.fields().len()];
        slots.push(set.profile.clone().unwrap_or_default());
        Self::with_slots(set, slots)
    }

    /// For values that are checked already.
    pub fn with_slots(set: &'a RuleSet, slots: Vec<Value>) -> Self {
        Self {
            set,
            slots,
            seen: vec![None; set.columns.len()],
            checker: Checker::default(),
            evaluator: Evaluator::new(Dialect::Own, &limits::STEPS),
            result: Evaluation::default(),
        }
    }

    pub fn finish(mut self, input: &Object, profile: Option<&Object>) -> Evaluation {
        let bound = self.bind(input, profile);
        self.conclude(bound)
    }

    pub fn conclude(mut self, bound: Result<(), Failure>) -> Evaluation {
        match bound.and_then(|()| self.try_rules()).and_then(|()| self.decide()) {
            Ok(data) => self.result.data = data,
            Err(failure) => {
                (self.result.status, self.result.explanation, self.result.winners) = (failure.0, failure.1, Vec::new())
            }
        }
        Evaluation {
            seen: self.seen,
            spent: self.evaluator.spent(),
            warnings: self.checker.warnings.to_vec(),
            ..self.result
        }
    }

    /// Fails if `work` finds problems.
    fn validated(&mut self, subject: &'static str, work: impl FnOnce(&mut Checker) -> Value) -> Result<Value, Failure> {
        self.checker.subject = subject;
        let value = work(&mut self.checker);
        let Err(explanation) = self.checker.verdict() else { return Ok(value) };
        self.result.problems = std::mem::take(&mut self.checker.problems);
        Err((if subject == "output" { Status::InvalidOutput } else { Status::InvalidInput }, explanation))
    }

    pub fn bind(&mut self, input: &Object, profile: Option<&Object>) -> Result<(), Failure> {
        let set = self.set;
        let input = self.validated("input", |checker| checker.record(&set.input, input))?;
        for (slot, property) in self.slots.iter_mut().zip(set.input.fields()) {
            *slot = input.field(&property.name).clone();
        }
        if let Some(profile) = profile {
            self.slots[set.input.fields().len()] =
                self.validated(PROFILE, |checker| checker.record(&set.profile_schema, profile))?;
        }
        Ok(())
    }

    pub fn step(&mut self, rule: &Rule) -> Result<Step, (Fault, String)> {
        if rule.is_blank {
            return Ok(Step::Blank);
        }
        for (cell, place) in rule.cells.iter().zip(0..) {
            let column = &self.set.columns[cell.column];
            let about = |fault| (fault, format!("the test of {}", quoted(&column.text)));
            let value = match &mut self.seen[cell.column] {
                Some(value) => value,
                unseen => unseen.insert(column.expression.evaluate_by(&self.slots, &self.evaluator).map_err(about)?),
            };
            if !cell.tests.admit_by(value, &self.slots, &self.evaluator).map_err(about)? {
                return Ok(Step::FailedCell(place));
            }
        }
        let Some(condition) = &rule.condition else { return Ok(Step::Matched) };
        match condition.1.evaluate_by(&self.slots, &self.evaluator).and_then(|value| value.truth()) {
            Ok(truth) => Ok(if truth == Some(true) { Step::Matched } else { Step::FailedCondition }),
            Err(fault) => Err((fault, "the condition".into())),
        }
    }

    fn try_rules(&mut self) -> Result<(), Failure> {
        let set = self.set;
        self.result.steps.reserve(set.rules.len());
        // A column that cannot be worked out has no rank, and is reported if a rule comes to need it.
        let rank = |column: usize| {
            self.seen[column] = set
                .sieve
                .ranks_column(column)
                .then(|| set.columns[column].expression.evaluate_by(&self.slots, &self.evaluator))?
                .ok();
            set.sieve.rank(column, self.seen[column].as_ref()?)
        };
        let ranks: Vec<Option<u32>> = (0..set.columns.len()).map(rank).collect();
        for (index, rule) in set.rules.iter().enumerate() {
            if let Some(rejection) = set.sieve.rejection(index, &ranks) {
                self.result.steps.push(rejection);
                continue;
            }
            let step = match self.step(rule) {
                Ok(Step::Matched) => {
                    self.explain(index).map(|()| Step::Matched).map_err(|fault| (fault, "the explanation".into()))
                }
                other => other,
            };
            let step = step.map_err(|(fault, what)| self.broken(Status::InvalidInput, Some(index), fault, &what))?;
            self.result.steps.push(step);
            if step == Step::Matched && set.policy == HitPolicy::First {
                break;
            }
        }
        Ok(())
    }

    fn broken(&mut self, status: Status, rule: Option<usize>, fault: Fault, what: &str) -> Failure {
        self.result.broken_rule = rule;
        let owner = rule.map_or("the default".into(), |rule| format!("rule {}", quoted(&self.set.rules[rule].id)));
        let error = fault.about(&format!("{what} in {owner}"));
        self.result.exceeded = (error.kind == ErrorKind::TooLarge).then(|| error.clone().into());
        (status, error.to_string())
    }

    fn explain(&mut self, index: usize) -> Evaluated<()> {
        let rule = &self.set.rules[index];
        let reason = |cell: &super::RuleCell| {
            let column = &self.set.columns[cell.column];
            let value =
                self.seen[cell.column].as_ref().map(|seen| shown::value(seen, &column.unit)).unwrap_or_default();
            let test = shown::test(&cell.text, &column.unit);
            // `format!` would grow its text several times, which is a tenth of a short evaluation.
            match test == value {
                true => [&column.text, " is ", &value].concat(),
                false => [&column.text, " is ", &value, " (", &test, ")"].concat(),
            }
        };
        let explanation = match &rule.explain {
            Some(template) => template.render(&self.slots, &self.evaluator)?,
            None => match and_list(
                rule.cells.iter().map(reason).chain(rule.condition.iter().map(|condition| condition.0.clone())),
            ) {
                reasons if reasons.is_empty() => format!("Rule {} has no conditions.", quoted(&rule.id)),
                reasons => ["Rule ", &quoted(&rule.id), " matched: ", &reasons, "."].concat(),
            },
        };
        self.evaluator.keep_text(&explanation)?;
        self.result.matches.push((index, explanation));
        Ok(())
    }

    /// The outputs of a rule, or of the default, checked.
    pub fn output(&mut self, rule: Option<usize>, emit: &Emit) -> Result<Value, Failure> {
        let (schema, mut fields) = (&self.set.output, Object::new());
        for (name, expression) in emit {
            let value = expression.evaluate_by(&self.slots, &self.evaluator);
            let value = value.and_then(|value| self.evaluator.weigh_result(&value).map(|()| value));
            let value = value.map_err(|fault| {
                self.broken(Status::InvalidOutput, rule, fault, &format!("the output {}", quoted(name)))
            })?;
            // FEEL has no other way to leave an optional output out.
            let is_left_out = value.is_null()
                && schema
                    .field(name)
                    .is_some_and(|property| !property.is_required && property.schema.valid(&Json::Null).is_none());
            fields.extend((!is_left_out).then(|| (name.to_string(), value.to_json())));
        }
        self.validated("output", |checker| checker.record(schema, &fields))
            .inspect_err(|_| self.result.broken_rule = rule)
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.checker.warnings).to_vec()
    }

    fn decide(&mut self) -> Result<Value, Failure> {
        let (set, policy) = (self.set, self.set.policy);
        let matched: Vec<usize> = self.result.matches.iter().map(|(rule, _)| *rule).collect();
        if matched.is_empty() {
            let default = set.default.as_ref().ok_or((Status::NoMatch, "No rule matches this input.".into()))?;
            self.result.explanation = "No rule matches this input, so the default applies.".into();
            return self
                .output(None, default)
                .map(|output| if policy.gives_a_list() { Value::List([output].into()) } else { output });
        }
        let clash = |problem: &str| {
            let ids = quoted_list(matched.iter().map(|rule| &set.rules[*rule].id));
            (Status::InvalidOutput, format!("Rules {ids} match at once, {problem}."))
        };
        if policy == HitPolicy::Unique && matched.len() > 1 {
            return Err(clash("and only one may"));
        }
        let output = |&rule: &usize| match policy {
            HitPolicy::Count => Ok((rule, Value::Null)),
            _ => Ok((rule, self.output(Some(rule), &set.rules[rule].emit)?)),
        };
        let mut hits = matched.iter().map(output).collect::<Result<Vec<_>, Failure>>()?;
        if policy == HitPolicy::Any && hits.iter().any(|(_, output)| !output.equals(&hits[0].1)) {
            return Err(clash("with different outputs"));
        }
        if policy.ranks_outputs() {
            hits.sort_by_cached_key(|(_, output)| set.rank(output));
        }
        let data = self.combine(&mut hits)?;
        self.result.winners = hits.iter().map(|(rule, _)| *rule).collect();
        let explanation = |rule: &usize| matched.binary_search(rule).map_or("", |at| &self.result.matches[at].1);
        self.result.explanation =
            self.result.winners.iter().map(explanation).collect::<Vec<_>>().join("; ").replace(".; ", ". ");
        Ok(data)
    }

    /// Leaves in `hits` those that count.
    fn combine(&mut self, hits: &mut Vec<(usize, Value)>) -> Result<Value, Failure> {
        let policy = self.set.policy;
        if policy.gives_a_list() {
            return Ok(Value::List(hits.iter().map(|(_, output)| output.clone()).collect()));
        }
        let Some(only) = self.set.output.fields().first().filter(|_| policy.aggregates()) else {
            hits.truncate(1);
            return Ok(hits[0].1.clone());
        };
        let failure = |fault: Fault| (Status::InvalidOutput, fault.about(policy.in_words()).to_string());
        let values: Vec<&Value> = hits.iter().map(|(_, output)| output.field(&only.name)).collect();
        let total = match policy {
            HitPolicy::Count => Value::Number(values.len().into()),
            HitPolicy::Sum => {
                let add = |sum: Number, value: &&Value| {
                    if value.is_null() { Ok(sum) } else { Ok(sum.plus(value.number()?)?) }
                };
                let sum = values.iter().try_fold(Number::ZERO, add).map_err(failure)?;
                self.validated("output", |checker| {
                    checker.under(&only.name, |checker| checker.check_number(&only.schema, sum));
                    Value::Number(sum)
                })?
            }
            _ => {
                let mut best = 0;
                for (place, value) in values.iter().enumerate() {
                    let is_better = |order: std::cmp::Ordering| {
                        if policy == HitPolicy::Min { order.is_lt() } else { order.is_gt() }
                    };
                    if values[best].is_null() || value.order(values[best]).map_err(failure)?.is_some_and(is_better) {
                        best = place;
                    }
                }
                let extreme = values[best].clone();
                *hits = vec![hits.swap_remove(best)];
                extreme
            }
        };
        Ok(Value::Record([(only.name.clone(), total)].into()))
    }
}
