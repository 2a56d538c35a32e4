//! JSON into a `RuleSet`. Every expression is parsed here, and an error names its rule and cell.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value as Json;

use super::bare_values::BareValues;
use super::fields::{
    self, CONDITION, DEFAULT, EMIT, EXPLAIN, HIT_POLICY, ID, INPUT_SCHEMA, META, OUTPUT_SCHEMA, PROFILE_SCHEMA, RULES,
    VERSION, WHEN,
};
use super::rule::Emit;
use super::schema::{Checker, Schema};
use super::sieve::Sieve;
use super::{Column, HitPolicy, PROFILE, Rule, RuleCell, RuleSet, SavedTest, Template};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::{self, Faults};
use crate::base::field::{self, Field};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::expression::{Expression, Fault, Fields, Names, Shape, Tests, Value};

const RULE_SHAPE: &str = r#"{"id": "free", "when": {"total": ">= 50"}, "emit": {"fee": 0}}"#;

/// Reads in place the parts that a client sent as JSON text.
pub fn unpack(model: &mut Object) {
    field::unpack_parts(model, &fields::MODEL);
    field::unpack_parts(model, &[fields::DECISIONS]);
}

fn invalid(message: impl Into<String>, hint: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidRules, message, hint)
}

fn read_schema(model: &Cursor, field: Field, notes: &mut Notes) -> Result<Option<Schema>> {
    let Some(json) = model.get(field) else { return Ok(None) };
    let schema = Schema::read(json, notes).map_err(|error| error.under(&field.path()))?;
    if !schema.shape().may_equal(&Shape::Record(Arc::default())) {
        let hint = r#"Write it as {"type": "object", "properties": {"total": {"type": "number"}}}."#;
        return Err(model.fault(field, invalid(format!("{} must describe an object.", field.key), hint)));
    }
    Ok(Some(schema))
}

fn required_schema(model: &Cursor, field: Field, notes: &mut Notes) -> Result<Schema> {
    let hint = r#"Give one such as {"type": "object", "properties": {"total": {"type": "number"}}}."#;
    read_schema(model, field, notes)?
        .ok_or_else(|| model.fault(field, Error::missing(format!("There is no {}.", field.key), hint)))
}

/// The inputs and the profile, as far as they can be read.
pub fn input_names(model: &Object) -> Names {
    let inputs = model.get(INPUT_SCHEMA.key).and_then(|schema| schema["properties"].as_object());
    Names::new(inputs.into_iter().flat_map(Object::keys).map(String::as_str).chain([PROFILE]))
}

/// The profile's schema, its default, and its shape.
fn read_profile(model: &Cursor, notes: &mut Notes) -> Result<(Schema, Option<Value>, Shape)> {
    let declared = read_schema(model, PROFILE_SCHEMA, notes)?;
    let given = model.inner(fields::PROFILE, "the profile", r#"{"free_from": 50}"#)?.map(|profile| profile.object);
    // Without a schema, the default profile says which names there are.
    let undeclared = || {
        let known = Names::new(given.into_iter().flat_map(Object::keys).map(String::as_str));
        Shape::Record(Arc::new(Fields { known, is_open: false }))
    };
    let shape = declared.as_ref().map_or_else(undeclared, Schema::shape);
    let schema = declared.unwrap_or_default();
    let mut checker = Checker::of(PROFILE);
    let profile = checker.record(&schema, given.unwrap_or(&Object::new()));
    notes.extend(checker.warnings.to_vec());
    match checker.problems.first() {
        Some(problem) if given.is_some() => {
            let path = problem.path.split('.').fold(fields::PROFILE.path(), |path, key| pointer(&path, key));
            Err(invalid(format!("The profile does not fit its schema: {problem}."), "Change one of the two.").at(path))
        }
        problem => Ok((schema, problem.is_none().then_some(profile), shape)),
    }
}

/// The inputs in the schema's order, and then the profile.
fn names_of(model: &Cursor, input: &Schema, profile_schema: &Schema, profile_shape: &Shape) -> Result<Names> {
    let mut names = input.field_shapes();
    if input.field(PROFILE).is_none() {
        names.push((PROFILE.into(), profile_shape.clone()));
    } else if !profile_schema.fields().is_empty() || model.get(fields::PROFILE).is_some() {
        let error = invalid("An input is called \"profile\", which hides the profile.", "Rename the input.");
        return Err(error.at("/inputSchema/properties/profile"));
    }
    Ok(Names::with_shapes(names))
}

/// A misspelt `when` would make a rule match everything.
fn check_keys(rule: &Cursor, id: &str) -> Result<()> {
    let known = fields::RULE.map(|field| field.key);
    let unknown = rule.object.keys().filter(|key| !known.contains(&key.as_str()) && !key.starts_with("x-"));
    faults::all_of(unknown.map(|key| {
        let hint = format!("{}A rule has {}.", did_you_mean(key, known), quoted_list(known));
        let message = format!("Rule {} has the unknown key {}.", quoted(id), quoted(key));
        Err(Error::new(ErrorKind::UnknownName, message, hint).at(pointer("", key)))
    }))
}

fn read_id(record: &Cursor, what: &str) -> Result<Option<String>> {
    record.read(ID, |id| json::text_of(id).filter(|id| !id.is_empty()).map(str::to_owned).ok_or_else(|| nameless(what)))
}

fn nameless(what: &str) -> Error {
    Error::missing(format!("{what} has no name."), "Give any text as its id.").at(ID.path())
}

impl RuleSet {
    pub fn read(model: &Object, notes: &mut Notes) -> Result<Self> {
        let model = &Cursor::root(model);
        model.note_all_but(&fields::MODEL, "the rule set", notes);
        let mut faults = Faults::default();
        let id = faults.read(|| read_id(model, "The rule set")?.ok_or_else(|| nameless("The rule set")));
        let version = faults.read(|| match model.get(VERSION) {
            Some(Json::Number(digits)) => Ok(Some(digits.as_str())),
            _ => model.optional_text(VERSION),
        });
        faults.read(|| model.inner(META, "meta", r#"{"description": "Shipping fee"}"#));
        let input = faults.read(|| required_schema(model, INPUT_SCHEMA, notes));
        let output = faults.read(|| required_schema(model, OUTPUT_SCHEMA, notes));
        let profile = faults.read(|| read_profile(model, notes));
        let names = input.as_ref().zip(profile.as_ref());
        let names = names.and_then(|(input, (schema, _, shape))| faults.read(|| names_of(model, input, schema, shape)));
        let policy = faults.read(|| model.keyword(HIT_POLICY, &HitPolicy::names()));
        let tests = faults.read(|| SavedTest::read_all(model, notes));
        // Without these, every cell would seem to have a fault.
        let (Some(input), Some(output), Some((profile_schema, profile, _)), Some(names)) =
            (input, output, profile, names)
        else {
            return faults.finish_with(|| None);
        };
        let mut set = Self {
            id: id.unwrap_or_default(),
            version: version.flatten().unwrap_or("1.0.0").into(),
            input,
            output,
            profile_schema,
            profile,
            policy: policy.flatten().unwrap_or(HitPolicy::First),
            names,
            columns: Vec::new(),
            rules: Vec::new(),
            sieve: Sieve::default(),
            default: None,
            tests: tests.unwrap_or_default(),
        };
        faults.read(|| set.check_policy());
        if set.policy == HitPolicy::Count {
            set.output.properties.iter_mut().flatten().for_each(|output| output.schema.unit.clear());
        }
        set.rules = faults.read(|| set.read_rules(model, notes)).unwrap_or_default();
        set.default = model.get(DEFAULT).and_then(|emit| {
            faults.read(|| set.read_emit(emit, "the default", notes).map_err(|error| error.under(&DEFAULT.path())))
        });
        faults.finish()?;
        set.sieve = Sieve::of(&set.rules, set.columns.len());
        Ok(set)
    }

    fn check_policy(&self) -> Result<()> {
        let (outputs, name) = (self.output.fields(), self.policy.name());
        let (problem, hint) = if self.policy.aggregates() && outputs.len() != 1 {
            (
                format!("needs exactly one output, and there are {}", outputs.len()),
                "Keep one output, or list all matches.",
            )
        } else if self.policy == HitPolicy::Sum && !outputs[0].schema.shape().may_equal(&Shape::Number) {
            (format!("cannot add up {}", quoted(&outputs[0].name)), "Make the output a number.")
        } else if self.policy.ranks_outputs() && outputs.iter().all(|output| output.schema.allowed.is_none()) {
            ("needs an order of outputs".into(), "List an output's allowed values (its enum), highest priority first.")
        } else {
            return Ok(());
        };
        Err(invalid(format!("The hit policy {name} {problem}."), hint).at(HIT_POLICY.path()))
    }

    fn read_rules(&mut self, model: &Cursor, notes: &mut Notes) -> Result<Vec<Rule>> {
        let listed = match model.get(RULES) {
            Some(Json::Array(listed)) => listed,
            _ => model.list(RULES, &format!("[{RULE_SHAPE}]"))?,
        };
        limits::RULES.check(listed.len(), &RULES.path())?;
        let (mut ids, mut columns) = (BTreeSet::new(), BTreeMap::new());
        faults::collect(listed.iter().enumerate().map(|(index, json)| {
            let rule = self.read_rule(json, index, &mut ids, &mut columns, notes);
            rule.map_err(|error| error.under(&format!("/rules/{index}")))
        }))
    }

    fn read_rule(
        &mut self,
        json: &Json,
        index: usize,
        ids: &mut BTreeSet<String>,
        columns: &mut BTreeMap<String, usize>,
        notes: &mut Notes,
    ) -> Result<Rule> {
        let given = Cursor::unplaced(json, "a rule", RULE_SHAPE)?;
        let mut faults = Faults::default();
        let id = faults.read(|| read_id(&given, &format!("Rule {}", index + 1))).flatten();
        let id = id.unwrap_or_else(|| (index + 1).to_string());
        let rule = format!("rule {}", quoted(&id));
        faults.read(|| check_keys(&given, &id));
        let cells = faults.read(|| self.read_cells(&given, &rule, columns, notes));
        let condition = faults.read(|| match given.value(CONDITION) == "" {
            true => Ok(None),
            false => given.read(CONDITION, |condition| self.read_condition(condition, &rule)),
        });
        let explain = faults.read(|| {
            let explain = given.optional_text(EXPLAIN)?.map(|text| Template::parse(text, &self.names)).transpose();
            explain.map_err(|error| given.fault(EXPLAIN, error.about(&format!("the explanation of {rule}"))))
        });
        let emit = faults.read(|| {
            let emit = self.read_emit(given.get(EMIT).unwrap_or(&Object::new().into()), &rule, notes);
            emit.map_err(|error| error.under(&EMIT.path()))
        });
        if !ids.insert(id.clone()) {
            faults.add(invalid(format!("Two rules are called {}.", quoted(&id)), "Rename one.").at(ID.path()));
        }
        let is_blank = [WHEN, CONDITION, EMIT].iter().all(|field| given.get(*field).is_none());
        faults.finish_with(|| {
            Some(Rule { id, is_blank, cells: cells?, condition: condition?, emit: emit?, explain: explain? })
        })
    }

    fn read_cells(
        &mut self,
        given: &Cursor,
        rule: &str,
        columns: &mut BTreeMap<String, usize>,
        notes: &mut Notes,
    ) -> Result<Vec<RuleCell>> {
        let Some(when) = given.inner(WHEN, &format!("the when of {rule}"), r#"{"total": ">= 50"}"#)? else {
            return Ok(Vec::new());
        };
        let mut cells = faults::collect(when.object.iter().map(|(key, test)| {
            self.read_cell(key, test, rule, columns, notes).map_err(|error| error.at(pointer(&when.path, key)))
        }))?;
        cells.retain(|cell| !cell.tests.is_anything());
        Ok(cells)
    }

    /// The schema of the input that an expression names, if it does no more than that.
    fn input_named_by(&self, expression: &Expression) -> Option<&Schema> {
        let (slot, inner) = expression.as_path()?;
        let outer = &self.input.fields().get(slot)?.schema;
        inner.into_iter().try_fold(outer, |schema, name| Some(&schema.field(name)?.schema))
    }

    fn read_cell(
        &mut self,
        key: &str,
        test: &Json,
        rule: &str,
        columns: &mut BTreeMap<String, usize>,
        notes: &mut Notes,
    ) -> Result<RuleCell> {
        if !columns.contains_key(key) {
            let text = if self.names.slot(key).is_some() { &format!("`{key}`") } else { key };
            let expression = Expression::parse(text, &self.names);
            let expression =
                expression.map_err(|fault| fault.about(&format!("the input {} of {rule}", quoted(key))))?;
            columns.insert(key.into(), self.columns.len());
            let unit = self.input_named_by(&expression).map(|schema| schema.unit.clone()).unwrap_or_default();
            self.columns.push(Column { text: key.into(), unit, expression });
        }
        let (column, names) = (columns[key], &self.names);
        let subject = &self.columns[column].expression;
        let parse = |text: String| {
            Tests::parse(&text, &subject.shape(names), names).map(|tests| RuleCell { column, text, tests })
        };
        // Any other JSON value reads in FEEL as itself.
        let cell = parse(json::written(test)).or_else(|fault| {
            let bare = self.input_named_by(subject).map(|schema| BareValues { field: key, schema, names });
            bare.and_then(|bare| bare.tests(test.as_str()?, notes)).map_or(Err(fault), parse)
        });
        cell.map_err(|fault| fault.about(&format!("the test of {} in {rule}", quoted(key))))
    }

    fn read_condition(&self, json: &Json, rule: &str) -> Result<Box<(String, Expression)>> {
        let text = json::written(json);
        let condition =
            Expression::parse(&text, &self.names).map_err(|error| error.about(&format!("the condition of {rule}")))?;
        match condition.shape(&self.names) {
            shape if shape.may_equal(&Shape::Boolean) => Ok(Box::new((text, condition))),
            shape => {
                let message = format!("The condition of {rule} is {}, not true or false.", shape.noun());
                Err(invalid(message, "Compare it with something, as in total > 0."))
            }
        }
    }

    fn read_emit(&self, json: &Json, rule: &str, notes: &mut Notes) -> Result<Emit> {
        let given = json::object(json, &format!("the outputs of {rule}"), r#"{"fee": 0}"#)?;
        let output = |(name, json): (&String, &Json)| {
            let what = || format!("the output {} of {rule}", quoted(name));
            let expression = match json {
                Json::String(text) => self.read_output(name, text, notes).map_err(|fault| fault.about(&what())),
                Json::Number(_) => {
                    json::number(json, what, notes).map(|number| Expression::constant(Value::Number(number)))
                }
                other => Value::from_json(other).map(Expression::constant).map_err(|_| {
                    invalid(format!("A number in {} cannot be held.", what()), "Keep numbers between 1e-28 and 7.9e28.")
                }),
            };
            Ok((name.as_str().into(), expression.map_err(|error| error.at(pointer("", name)))?))
        };
        faults::collect(given.iter().map(output))
    }

    fn read_output(&self, field: &str, text: &str, notes: &mut Notes) -> Result<Expression, Fault> {
        let names = &self.names;
        Expression::parse(text, names).or_else(|fault| {
            let bare = self.output.field(field).map(|output| BareValues { field, schema: &output.schema, names });
            bare.and_then(|bare| bare.output(text, notes)).map_or(Err(fault), |text| Expression::parse(&text, names))
        })
    }
}
