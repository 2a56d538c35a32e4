//! One case through a model.

use std::sync::Arc;

use super::dmn_input;
use super::graph::{Body, Graph, Node, Role, output_of};
use crate::base::error::ErrorKind;
use crate::base::json::Object;
use crate::base::limits;
use crate::base::words::{and_list, capitalized, quoted};
use crate::expression::{Evaluated, Evaluator, Expression, Fault, Hit, Moment, Parameters, Value};
use crate::kinds::rules::evaluate::{Failure, Run};
use crate::kinds::rules::evaluation::Worked;
use crate::kinds::rules::schema::{Checker, Problem};
use crate::kinds::rules::{Evaluation, PROFILE, RuleSet, Status, shown};

/// A longer formula is not repeated in its reason.
const LONGEST_SHOWN: usize = 120;

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub input: &'a Object,
    /// In place of the default one.
    pub profile: Option<&'a Object>,
    pub now: Option<Moment>,
}

#[derive(Clone, Copy)]
pub enum Asked<'a> {
    Decisions(&'a [usize]),
    Service(usize),
}

/// `data` has each decision of the model's own file that it took to answer. `frame` has the model's inputs.
pub fn run(frame: &RuleSet, graph: &Arc<Graph>, case: Case, asked: Asked) -> Evaluation {
    let (targets, parameters) = match asked {
        Asked::Decisions(targets) => (targets, &[][..]),
        Asked::Service(service) => match &graph.nodes[service].body {
            Body::Service { inputs, outputs } => (&outputs[..], &inputs[..]),
            _ => (&[service][..], &[][..]),
        },
    };
    let is_given = |index: usize| {
        let node = &graph.nodes[index];
        let is_an_input =
            || graph.nodes.iter().any(|other| other.role == Role::Input && other.own_name == node.own_name);
        let is_passed = || {
            node.role == Role::Decision
                && case.input.contains_key(&*node.name)
                && !targets.contains(&index)
                && !is_an_input()
        };
        node.is_asked_for() || parameters.contains(&index) || is_passed()
    };
    let is_needed = graph.needed_for(targets, is_given);
    let mut running = Running {
        graph,
        values: vec![Value::Null; graph.nodes.len()],
        profile: Value::Null,
        result: Evaluation::default(),
    };
    let mut evaluator = Evaluator::new(graph.dialect, &limits::STEPS);
    (evaluator.now, evaluator.types) = (case.now, &graph.types);
    let bound = match graph.dialect.is_dmn() {
        true => dmn_input::read(graph, case.input, &mut running.result.warnings).map(|all| evaluator.undeclared = all),
        false => running.check_inputs(frame, case, &is_needed, &is_given),
    };
    let mut needed = graph.order.iter().copied().filter(|node| is_needed[*node]);
    let outcome = bound.and_then(|()| {
        needed.try_for_each(|node| running.visit(node, is_given(node).then_some(case.input), &evaluator))
    });
    if let (Asked::Service(service), &[only]) = (asked, targets) {
        running.convert_result(&graph.nodes[service], only, &evaluator);
    }
    let is_ignored = |target: &&usize| case.input.contains_key(&*graph.nodes[**target].name) && !is_given(**target);
    for node in targets.iter().filter(is_ignored).map(|target| &graph.nodes[*target]) {
        let has_a_namesake = graph.own(Role::Input).any(|(_, input)| input.name == node.name);
        let warning = format!("{} is asked for, so it was worked out, and not taken as given.", quoted(&node.name));
        running.result.warnings.extend((!has_a_namesake && graph.dialect.is_dmn()).then_some(warning));
    }
    running.result.spent += evaluator.spent();
    running.finish(outcome, targets)
}

/// The table of one node once more, as the rule set `set`, on the values that it had. This tells why each rule failed.
pub fn retrace(graph: &Graph, set: &RuleSet, evaluation: &Evaluation, node: usize) -> Evaluation {
    let mut values = vec![Value::Null; graph.nodes.len()];
    evaluation.trace.iter().for_each(|worked| values[worked.node] = worked.value.clone());
    let value = |name: &Arc<str>| match graph.nodes[node].sources.iter().rfind(|source| source.name == *name) {
        Some(source) => source.value(&values),
        None => graph.nodes.iter().position(|own| own.name == *name).map(|own| values[own].clone()).unwrap_or_default(),
    };
    let slots =
        set.input.fields().iter().map(|input| value(&input.name)).chain([set.profile.clone().unwrap_or_default()]);
    Run::with_slots(set, slots.collect()).conclude(Ok(()))
}

struct Running<'a> {
    graph: &'a Arc<Graph>,
    values: Vec<Value>,
    profile: Value,
    result: Evaluation,
}

impl Running<'_> {
    /// For a chain of our own, whose schema must hold for all that is needed.
    fn check_inputs(
        &mut self,
        frame: &RuleSet,
        case: Case,
        is_needed: &[bool],
        is_given: &dyn Fn(usize) -> bool,
    ) -> Result<(), Failure> {
        let (mut checker, first_decision) = (Checker::of("input"), frame.input.fields().len());
        let is_a_result = |key: &String| frame.output.field(key).is_some();
        let others = case.input.keys().any(is_a_result).then(|| {
            case.input
                .iter()
                .filter(|(key, _)| !is_a_result(key))
                .map(|(key, json)| (key.clone(), json.clone()))
                .collect()
        });
        let input = checker.record(&frame.input, others.as_ref().unwrap_or(case.input));
        let is_partial = others.is_some() || is_needed[first_decision..].contains(&false);
        let is_spared = |problem: &Problem| {
            let node = self.graph.nodes.iter().position(|node| *node.name == *problem.path);
            problem.reason == "is required" && is_partial && node.is_some_and(|node| !is_needed[node])
        };
        checker.problems.retain(|problem| !is_spared(problem));
        for (index, node) in self.graph.nodes.iter().enumerate() {
            if index < first_decision {
                self.values[index] = input.field(&node.name).clone();
            } else if let Some(json) = case.input.get(&*node.name).filter(|_| is_given(index)) {
                let schema = &frame.output.fields()[index - first_decision].schema;
                self.values[index] = checker.under(&node.name, |checker| checker.check(schema, json));
            }
        }
        self.profile = match case.profile.filter(|_| checker.problems.is_empty()) {
            Some(profile) => {
                checker.subject = PROFILE;
                checker.record(&frame.profile_schema, profile)
            }
            None => frame.profile.clone().unwrap_or_default(),
        };
        let verdict = checker.verdict();
        (self.result.problems, self.result.warnings) = (checker.problems, checker.warnings.to_vec());
        verdict.map_err(|explanation| (Status::InvalidInput, explanation))
    }

    /// `input` is there if the node's value comes from it.
    fn visit(&mut self, index: usize, input: Option<&Object>, evaluator: &Evaluator) -> Result<(), Failure> {
        let node = &self.graph.nodes[index];
        let mut worked = Worked {
            node: index,
            name: node.name.clone(),
            is_a_decision: node.role == Role::Decision,
            is_given: input.is_some(),
            ..Worked::default()
        };
        let value = match (&node.body, input) {
            (_, Some(_)) if !self.graph.dialect.is_dmn() => Ok(self.values[index].clone()),
            (_, Some(input)) => evaluator.or_null(dmn_input::given(node, input, evaluator)),
            (Body::Table(set), _) => return self.visit_table(set, worked),
            _ => value_of(self.graph, index, &self.values, &self.profile, evaluator),
        };
        let about = |fault: Fault| fault.about(&node.described()).at(&node.path);
        let (mistakes, hits) = evaluator.take_record();
        (worked.mistakes, worked.hits) = (mistakes.into_iter().map(about).collect(), hits);
        let outcome = match value.map_err(about) {
            Ok(value) => self.checked(node, value).map(|value| worked.value = value),
            Err(error) => {
                self.result.exceeded = (error.kind == ErrorKind::TooLarge).then(|| error.clone().into());
                Err((Status::InvalidOutput, error.to_string()))
            }
        };
        if worked.is_a_decision {
            worked.reason = outcome.as_ref().map_or_else(|(_, why)| why.clone(), |()| self.reason(node, &worked));
        }
        self.values[index] = worked.value.clone();
        self.result.trace.push(worked);
        outcome
    }

    /// By the schema that a chain's formula may have.
    fn checked(&mut self, node: &Node, value: Value) -> Result<Value, Failure> {
        let Body::Logic(_, Some(_), Some(schema)) = &node.body else { return Ok(value) };
        let mut checker = Checker::of("output");
        let value = if value.is_null() {
            value
        } else {
            checker.under(&node.name, |checker| checker.check(schema, &value.to_json()))
        };
        let verdict = checker.verdict();
        self.result.problems = checker.problems;
        verdict.map(|()| value).map_err(|explanation| (Status::InvalidOutput, explanation))
    }

    fn visit_table(&mut self, set: &RuleSet, mut worked: Worked) -> Result<(), Failure> {
        let slots = slots(&self.graph.nodes[worked.node], &self.values, &self.profile);
        let own = Run::with_slots(set, slots).conclude(Ok(()));
        let only = set.output.fields().first().filter(|_| set.output.fields().len() == 1);
        worked.value = output_of(&own.data, only.map(|only| &*only.name));
        let rules = own
            .winners
            .iter()
            .chain(&own.broken_rule)
            .map(|&rule| (rule, set.rules[rule].id.as_str().into()))
            .collect();
        worked.hits = vec![Hit { rules, reason: String::new(), table: Arc::default() }];
        let failure = (own.status != Status::Ok)
            .then(|| (own.status, format!("In {}: {}", quoted(&worked.name), own.explanation)));
        (worked.reason, self.values[worked.node]) = (own.explanation, worked.value.clone());
        (self.result.problems, self.result.exceeded) = (own.problems, own.exceeded);
        self.result.spent += own.spent;
        self.result.warnings.extend(own.warnings);
        self.result.trace.push(worked);
        if self.result.spent > limits::STEPS.most && self.result.exceeded.is_none() {
            self.result.exceeded = Some(limits::STEPS.exceeded().into());
            return Err((Status::InvalidOutput, limits::STEPS.exceeded().to_string()));
        }
        failure.map_or(Ok(()), Err)
    }

    fn reason(&self, node: &Node, worked: &Worked) -> String {
        let of_a_table = |hit: &Hit| {
            if hit.table.is_empty() { hit.reason.clone() } else { format!("In {}: {}", quoted(&hit.table), hit.reason) }
        };
        let mut sentences: Vec<String> = worked.mistakes.iter().map(|mistake| mistake.message.clone()).collect();
        match &node.body {
            _ if worked.is_given && sentences.is_empty() => sentences.push("It was given.".into()),
            Body::Logic(logic, text, _) if !worked.is_given && worked.hits.iter().all(|hit| !hit.table.is_empty()) => {
                let how = match text.as_ref().filter(|text| text.len() <= LONGEST_SHOWN) {
                    Some(text) => format!("It is {}", text.split_whitespace().collect::<Vec<_>>().join(" ")),
                    None => "It is worked out by its logic".into(),
                };
                let seen = self.values_used(node, logic);
                sentences.push(if seen.is_empty() { format!("{how}.") } else { format!("{how}, where {seen}.") });
            }
            _ => {}
        }
        sentences.extend(worked.hits.iter().map(of_a_table));
        sentences.join(" ")
    }

    fn values_used(&self, node: &Node, logic: &Expression) -> String {
        let mut slots: Vec<usize> = logic.uses.slots().collect();
        slots.sort_unstable();
        slots.dedup();
        let declared = slots
            .into_iter()
            .filter_map(|slot| node.sources.get(slot))
            .map(|source| (&source.name, source.value(&self.values)));
        let others = node.needs.iter().filter(|need| node.undeclared.contains(&self.graph.nodes[**need].name));
        let others = others.map(|&need| (&self.graph.nodes[need].name, self.values[need].clone()));
        let plain = declared.chain(others).filter(|(_, value)| !matches!(value, Value::Function(_)));
        and_list(plain.map(|(name, value)| format!("{name} is {}", value.shown())))
    }

    /// A service's type is that of its one result.
    fn convert_result(&mut self, service: &Node, only: usize, evaluator: &Evaluator) {
        if let Some(worked) = self.result.trace.iter_mut().find(|worked| worked.node == only) {
            let converted = evaluator.typed(worked.value.clone(), &service.declared, &|| "a result".into());
            worked.mistakes.extend(converted.as_ref().err().map(|fault| fault.clone().about(&service.described())));
            worked.value = converted.unwrap_or_default();
        }
    }

    fn finish(self, outcome: Result<(), Failure>, targets: &[usize]) -> Evaluation {
        let (graph, mut result) = (self.graph, self.result);
        let mistakes = || result.trace.iter().flat_map(|worked| worked.mistakes.iter().map(move |own| (worked, own)));
        let asked = || result.trace.iter().filter(|worked| targets.contains(&worked.node));
        let is_unmatched =
            |worked: &&Worked| worked.value.is_null() && worked.hits.iter().any(|hit| hit.rules.is_empty());
        let unmatched = || result.trace.iter().filter(is_unmatched).filter(|_| graph.dialect.is_dmn());
        let why_unmatched = |worked: &Worked| format!("In {}: {}", quoted(&worked.name), worked.reason);
        // A DMN model goes on past a mistake, and has failed only if nothing that was asked for has a value.
        let failure = outcome.err().or_else(|| match mistakes().next() {
            _ if !graph.dialect.is_dmn() || asked().any(|worked| !worked.value.is_null()) => None,
            Some((worked, first)) if worked.is_given => {
                // An input that is missing may not be what made it fail.
                let later = mistakes().find(|(worked, _)| !worked.is_given).map(|(_, own)| format!(" {own}"));
                Some((Status::InvalidInput, format!("{first}{}", later.unwrap_or_default())))
            }
            Some((_, first)) => Some((Status::InvalidOutput, first.to_string())),
            None => unmatched().next().map(|worked| (Status::NoMatch, why_unmatched(worked))),
        });
        let handed_on = unmatched().filter(|worked| failure.is_none() && !targets.contains(&worked.node));
        let handed_on = handed_on.map(|worked| format!("{} The others went on with null.", why_unmatched(worked)));
        let warnings: Vec<String> = mistakes().map(|(_, mistake)| mistake.to_string()).chain(handed_on).collect();
        result.warnings.extend(warnings);
        if let Some(failure) = failure {
            (result.status, result.explanation) = failure;
            return result;
        }
        let decided =
            || result.trace.iter().filter(|worked| worked.is_a_decision && !graph.nodes[worked.node].is_imported);
        for worked in decided() {
            let unit = graph.nodes[worked.node].schema[shown::UNIT_KEYWORD].as_str().unwrap_or_default();
            let gap = if result.explanation.is_empty() { "" } else { " " };
            result.explanation.extend([
                gap,
                &capitalized(&worked.name),
                " is ",
                &shown::value(&worked.value, unit),
                ". ",
                &worked.reason,
            ]);
        }
        result.data = Value::Record(decided().map(|worked| (worked.name.clone(), worked.value.clone())).collect());
        result
    }
}

/// A chain has its profile in the last.
fn slots(node: &Node, values: &[Value], profile: &Value) -> Vec<Value> {
    node.sources.iter().map(|source| source.value(values)).chain([profile.clone()]).collect()
}

/// Of a formula, boxed logic or a service, given the values of what it needs.
fn value_of(graph: &Arc<Graph>, index: usize, values: &[Value], profile: &Value, evaluator: &Evaluator) -> Evaluated {
    let node = &graph.nodes[index];
    let value = match &node.body {
        Body::Logic(logic, ..) => logic.evaluate_by(&slots(node, values, profile), evaluator),
        Body::Service { inputs, .. } => {
            let parameters =
                inputs.iter().map(|input| &graph.nodes[*input]).map(|own| (own.own_name.clone(), own.declared.clone()));
            let (graph, parameters): (_, Parameters) = (graph.clone(), parameters.collect());
            Ok(Value::function(0, move |mut invocation| {
                let arguments = invocation.bind(&parameters)?.into_iter().map(|(_, value)| value).collect();
                // It takes more of the stack than a plain function does.
                let evaluator = invocation.evaluator;
                evaluator.deeper(|| evaluator.deeper(|| serve(&graph, index, arguments, evaluator)))
            }))
        }
        Body::Broken(fault) => Err(fault.clone()),
        Body::Given | Body::Table(_) => Ok(evaluator.undeclared.field(&node.own_name).clone()),
    };
    evaluator.or_null(value).and_then(|value| evaluator.weigh_result(&value).map(|()| value))
}

/// A service that an expression calls.
fn serve(graph: &Arc<Graph>, service: usize, arguments: Vec<Value>, evaluator: &Evaluator) -> Evaluated {
    let Body::Service { inputs, outputs } = &graph.nodes[service].body else { return Ok(Value::Null) };
    evaluator.spend(graph.nodes.iter().map(|node| 1 + node.needs.len() + inputs.len()).sum())?;
    let (is_needed, mut values) =
        (graph.needed_for(outputs, |node| inputs.contains(&node)), vec![Value::Null; graph.nodes.len()]);
    inputs.iter().zip(arguments).for_each(|(input, argument)| values[*input] = argument);
    for &node in graph.order.iter().filter(|node| is_needed[**node] && !inputs.contains(node)) {
        values[node] = value_of(graph, node, &values, &Value::Null, evaluator)?;
    }
    let result = match outputs[..] {
        [only] => values[only].clone(),
        _ => Value::Record(
            outputs.iter().map(|&output| (graph.nodes[output].own_name.clone(), values[output].clone())).collect(),
        ),
    };
    evaluator.typed(result, &graph.nodes[service].declared, &|| "a result".into())
}
