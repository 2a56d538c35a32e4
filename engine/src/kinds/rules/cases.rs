//! A file of cases: which of its columns are inputs, and which columns the results take.

use std::sync::Arc;

use super::edit::typed::{Reader, amount, nested};
use super::model::{Body, Case, Role, output_of};
use super::schema::Property;
use super::{Decider, Evaluation, Status};
use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::number::typed::DecimalMark;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::expression::{Moment, Value};

/// How the rows of a file are read.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub headings: &'a [String],
    pub mark: DecimalMark,
    /// False where 1.250 could be either number.
    pub is_mark_known: bool,
    pub profile: Option<&'a Object>,
    pub now: Option<Moment>,
}

/// Where one column of the file goes in an input.
struct Target<'a> {
    column: usize,
    path: Vec<&'a str>,
    reader: Reader,
}

/// A column of results: an output of a rule set, or a decision of a model or one of its outputs.
pub struct Output {
    pub heading: String,
    decision: Option<usize>,
    field: Option<Arc<str>>,
    /// Whether it is an answer, and not a step towards one.
    pub is_final: bool,
    pub unit: String,
}

pub struct Cases<'a> {
    decider: Decider<'a>,
    reading: Reading<'a>,
    targets: Vec<Target<'a>>,
    pub outputs: Vec<Output>,
    /// Of the optional inputs that have no column.
    pub warnings: Vec<String>,
}

impl<'a> Cases<'a> {
    pub fn new(decider: Decider<'a>, reading: Reading<'a>) -> Result<Self> {
        let plain = |name: &str| name.trim().to_lowercase().replace(['_', '\u{a0}'], " ");
        let (headings, mut targets, mut warnings) = (reading.headings, Vec::new(), Vec::new());
        for (path, schema, is_required) in decider.inputs() {
            let name = path.join(".");
            let is_exact = headings.contains(&name);
            let mut columns = (0..headings.len())
                .filter(|at| if is_exact { headings[*at] == name } else { plain(&headings[*at]) == plain(&name) });
            let (message, near) = (
                format!("No column is headed {}.", quoted(&name)),
                did_you_mean(&name, headings.iter().map(String::as_str)),
            );
            match (columns.next(), columns.next()) {
                (Some(_), Some(_)) => {
                    return Err(Error::invalid(format!("Two columns are headed {}.", quoted(&name)), "Rename one."));
                }
                (Some(column), None) => {
                    targets.push(Target { column, path, reader: Reader { kind: schema.kind(), mark: reading.mark } })
                }
                (None, _) if is_required => {
                    let hint = format!("{near}The first row must name the inputs; it has {}.", quoted_list(headings));
                    return Err(Error::missing(message, hint));
                }
                (None, _) => warnings.push(format!("{message} That input is left out. {near}").trim_end().into()),
            }
        }
        Ok(Self { decider, reading, targets, outputs: outputs(decider), warnings })
    }

    pub fn is_an_input(&self, column: usize) -> bool {
        self.targets.iter().any(|target| target.column == column)
    }

    fn input(&self, cells: &[String]) -> Result<Object, String> {
        let (mut leaves, extra) = (Vec::new(), cells.get(self.reading.headings.len()..).unwrap_or_default());
        if extra.iter().any(|cell| !cell.is_empty()) {
            return Err(format!("The row has more cells than headings: {}.", quoted_list(extra)));
        }
        for Target { column, path, reader } in &self.targets {
            let cell = cells.get(*column).map_or("", String::as_str);
            if !self.reading.is_mark_known
                && reader.kind.is_numeric()
                && amount(cell).is_some_and(|typed| typed.is_ambiguous())
            {
                let (cell, name) = (quoted(cell), path.join("."));
                return Err(format!("{cell} in {name} can be read in two ways. Settle it with --decimal-mark."));
            }
            leaves.extend(reader.value(cell).map(|value| (path.clone(), value)));
        }
        Ok(nested(leaves))
    }

    pub fn evaluate(&self, cells: &[String]) -> Result<Evaluation> {
        match self.input(cells) {
            Ok(input) => {
                self.decider.evaluate(Case { input: &input, profile: self.reading.profile, now: self.reading.now })
            }
            Err(explanation) => Ok(Evaluation { status: Status::InvalidInput, explanation, ..Evaluation::default() }),
        }
    }

    /// The ids of the rules that decided a case, or broke on it.
    pub fn rules(&self, evaluation: &Evaluation) -> String {
        let own = evaluation
            .winners
            .iter()
            .chain(&evaluation.broken_rule)
            .map(|rule| self.decider.rules.rules[*rule].id.clone());
        evaluation.fired().chain(own).collect::<Vec<_>>().join(", ")
    }
}

fn outputs(decider: Decider) -> Vec<Output> {
    let (set, mut outputs) = (decider.rules, Vec::new());
    let Some(graph) = &set.graph else {
        let output = |own: &Property| Output {
            heading: own.name.to_string(),
            decision: None,
            field: Some(own.name.clone()),
            is_final: true,
            unit: own.schema.unit.clone(),
        };
        return set.output.fields().iter().map(output).collect();
    };
    let is_needed = graph.needed_for(decider.targets(), |_| false);
    for &index in graph.order.iter().filter(|index| is_needed[**index]) {
        let node = &graph.nodes[index];
        if node.role != Role::Decision || node.is_imported || node.is_asked_for() {
            continue;
        }
        let schema = set.output.field(&node.name).map(|own| &own.schema);
        let parts = match &node.body {
            Body::Logic(logic, ..) if node.outputs.is_empty() => logic.entry_names(),
            _ => node.outputs.clone(),
        };
        let fields = parts.iter().map(Some).chain(parts.is_empty().then_some(None));
        outputs.extend(fields.map(|field| {
            Output {
                heading: field.map_or(node.name.to_string(), |field| format!("{}.{field}", node.name)),
                decision: Some(index),
                field: field.cloned(),
                is_final: decider.targets().contains(&index),
                unit: field
                    .map_or(schema, |field| Some(&schema?.field(field)?.schema))
                    .map(|own| own.unit.clone())
                    .unwrap_or_default(),
            }
        }));
    }
    outputs
}

impl Output {
    pub fn of(&self, evaluation: &Evaluation) -> Value {
        let worked = |node| {
            evaluation.trace.iter().find(|worked| worked.node == node).map_or(&Value::Null, |worked| &worked.value)
        };
        output_of(self.decision.map_or(&evaluation.data, worked), self.field.as_deref())
    }
}
