use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::worked;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::words::{and_list, counted, first_free, quoted};
use crate::expression;
use crate::import::{Hints, dmn};
use crate::kinds::rules::model::{self, Asked, Body as Logic, Case, Graph, Role};
use crate::kinds::rules::{Evaluation, Rules, Status};
use crate::tools::stores::{Store, StoredRules};
use crate::tools::tool::Call;
use crate::tools::{Body, Session, Tool, ToolSet, schema};

const MOST_RESULTS_TOLD: usize = 5;

pub static TOOL: Tool = Tool {
    name: "evaluate_model",
    title: "Run a DMN model or a chain of decisions",
    description: "Run a whole DMN 1.1 to 1.5 model, with all of FEEL, or a stored chain of decisions. Returns results \
        by decision, a trace with each decision's value, the rules that fired and why, and messages for each mistake \
        that gave null. Dates, times and durations are ISO 8601 text. Give dmn or modelId.",
    set: Some(ToolSet::Rules),
    store: Some(Store::Rules),
    schema: || {
        let texts = |about| schema::described(about, schema::or_text([schema::list(json!({"type": "string"}))]));
        let properties = [
            ("dmn", schema::text("The model's XML.")),
            ("imports", texts("The XML of each file that it imports.")),
            ("modelId", schema::text("In place of dmn: an id that define_rules or list_decisions gave.")),
            ("input", schema::document("The inputs by name. A decision that is given here is not worked out.")),
            ("decisions", texts("The names of those to work out. By default, those that no other requires.")),
            ("service", schema::text("In place of decisions: the name of a decision service.")),
        ];
        schema::object(properties, &[])
    },
    run,
    ..Tool::USUAL
};

fn run(Call { mut arguments, mut notes, session, .. }: Call) -> Result<Body> {
    ["input", "decisions"].iter().for_each(|key| _ = arguments.get_mut(*key).map(json::unpack));
    let (stored, read) = subject(&arguments, session, &mut notes)?;
    let (rules, nothing) = (read.as_ref().or(stored.map(|stored| &stored.set)), Object::new());
    let Some((rules, graph)) = rules.and_then(|rules| Some((rules, rules.graph.as_deref()?))) else {
        return Err(Error::internal("a model has no graph"));
    };
    let input =
        json::given(&arguments, "input").map(|input| json::object(input, "input", r#"{"Age": 30}"#)).transpose();
    let case = Case {
        input: input.map_err(|error| error.at("/input"))?.unwrap_or(&nothing),
        profile: None,
        now: Some(session.host.moment()?),
    };
    let (service, targets) = asked(&arguments, graph)?;
    let evaluation = rules.evaluate_part(case, service.map_or(Asked::Decisions(&targets), Asked::Service))?;
    if let Some(exceeded) = evaluation.exceeded {
        return Err(exceeded.at(""));
    }
    // Only a DMN model goes on past a mistake, and one that got no further than its input has nothing to show.
    if matches!(evaluation.status, Status::InvalidInput | Status::InvalidOutput)
        && (!graph.dialect.is_dmn() || evaluation.trace.is_empty())
    {
        let kind =
            if evaluation.status == Status::InvalidInput { ErrorKind::InvalidInput } else { ErrorKind::InvalidRules };
        return Err(Error::new(kind, evaluation.explanation, "Mend that, and run it again.").at("/input"));
    }
    let messages = messages(&evaluation);
    let is_a_message = |warning: &String| {
        evaluation.trace.iter().flat_map(|worked| &worked.mistakes).any(|own| own.to_string() == *warning)
    };
    notes.extend(evaluation.warnings.iter().filter(|warning| !is_a_message(warning)).cloned());
    notes.extend(
        stored
            .into_iter()
            .flat_map(|model| session.stores.disagreements(model, evaluation.decisions().map(|worked| &*worked.name))),
    );
    let value =
        |target: usize| evaluation.trace.iter().find(|worked| worked.node == target).map(|worked| worked.value.clone());
    let results: Vec<_> =
        targets.iter().map(|&target| (graph.nodes[target].name.clone(), value(target).unwrap_or_default())).collect();
    let explanation = explanation(&results, &evaluation, &messages);
    Ok(Body::success()
        .with("results", expression::Value::Record(results.into()))
        .with("messages", messages)
        .with("trace", worked::trace(&evaluation))
        .explained(explanation, &notes))
}

/// The stored model, and one that was read for this call. A rule set is read as a chain of one decision.
fn subject<'a>(
    arguments: &Object,
    session: &'a Session,
    notes: &mut Notes,
) -> Result<(Option<&'a StoredRules>, Option<Rules>)> {
    match (json::optional_text(arguments, "dmn")?, json::optional_text(arguments, "modelId")?) {
        (Some(text), None) => {
            let model = dmn::read_model(text, &Hints::imports(arguments)?, notes)?;
            Rules::read(model.model(), notes).map(|rules| (None, Some(rules))).map_err(|error| error.at("/dmn"))
        }
        (None, Some(id)) => {
            let stored = session.stores.model(id).map_err(|error| error.at("/modelId"))?;
            let name = first_free(id, " ", |name| stored.set.input.field(name).is_some());
            let chain = stored
                .set
                .graph
                .is_none()
                .then(|| Rules::read(&model::as_a_chain(stored.document.model(), &name), notes));
            Ok((Some(stored), chain.transpose()?))
        }
        (None, None) => Err(Error::missing("There is no model.", "Give dmn or modelId.").at("/dmn")),
        _ => Err(Error::invalid("Both dmn and modelId were given.", "Give one of them.").at("/modelId")),
    }
}

/// The service if one is asked for, and the decisions whose values are wanted.
fn asked(arguments: &Object, graph: &Graph) -> Result<(Option<usize>, Vec<usize>)> {
    let names = json::given(arguments, "decisions")
        .map(|given| given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice));
    match (json::optional_text(arguments, "service")?, names.filter(|names| !names.is_empty())) {
        (Some(_), Some(_)) => {
            Err(Error::invalid("Both decisions and service were given.", "Give one of them.").at("/service"))
        }
        (Some(name), None) => {
            let service = graph.find(Role::Service, name).map_err(|error| error.at("/service"))?;
            match &graph.nodes[service].body {
                Logic::Service { outputs, .. } => Ok((Some(service), outputs.clone())),
                Logic::Broken(fault) => Err(fault.clone().about(&graph.nodes[service].described()).at("/service")),
                _ => Err(Error::internal("a service has logic of its own")),
            }
        }
        (None, Some(names)) => {
            let find = |(at, name): (usize, &Value)| {
                graph
                    .find(Role::Decision, json::written(name).trim())
                    .map_err(|error| error.at(format!("/decisions/{at}")))
            };
            let (mut found, mut seen) =
                (names.iter().enumerate().map(find).collect::<Result<Vec<_>>>()?, BTreeSet::new());
            found.retain(|decision| seen.insert(*decision));
            Ok((None, found))
        }
        (None, None) if graph.tops.is_empty() => Err(Error::new(
            ErrorKind::InvalidDocument,
            "The model has no decisions with any logic.",
            "Give one a table or a formula.",
        )
        .at("/dmn")),
        (None, None) => Ok((None, graph.tops.clone())),
    }
}

fn messages(evaluation: &Evaluation) -> Vec<Value> {
    let mistakes =
        evaluation.trace.iter().flat_map(|worked| worked.mistakes.iter().map(move |mistake| (worked, mistake)));
    mistakes
        .map(|(worked, own)| json!({"name": &*worked.name, "type": own.kind, "message": own.message, "hint": own.hint}))
        .collect()
}

fn explanation(results: &[(Arc<str>, expression::Value)], evaluation: &Evaluation, messages: &[Value]) -> String {
    let told =
        results.iter().take(MOST_RESULTS_TOLD).map(|(name, value)| format!("{} is {}", quoted(name), value.shown()));
    let more = results
        .len()
        .checked_sub(MOST_RESULTS_TOLD)
        .filter(|more| *more > 0)
        .map(|more| format!("results has {more} more"));
    let why = match (messages.first(), results) {
        (Some(first), _) => format!(
            " Do not rely on this before reading {}. {}",
            if messages.len() == 1 {
                "the message".into()
            } else {
                format!("the {}", counted(messages.len(), "message", "messages"))
            },
            json::written(&first["message"])
        ),
        _ if evaluation.status == Status::NoMatch => format!(" {}", evaluation.explanation),
        (_, [_]) => evaluation.decisions().last().map(|worked| format!(" {}", worked.reason)).unwrap_or_default(),
        _ => String::new(),
    };
    format!("{}.{why}", and_list(told.chain(more)))
}
