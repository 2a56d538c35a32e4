use serde_json::{Value, json};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::words::{first_free, quoted, quoted_list};
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::import::Hints;
use crate::import::dmn::{self, Converted};
use crate::kinds::rules::{Analysis, Rules};
use crate::tools::stores::{Change, Store, StoredRules, Stores};
use crate::tools::tool::{Call, Effect};
use crate::tools::{Body, Tool, ToolSet, schema};

const DECISION: &str = concat!(
    r#"{"id": "shipping", "version": "1.0.0", "meta": {"description": "…"}, "inputSchema": {"type": "object", "#,
    r#""properties": {"total": {"type": "number"}, "zone": {"type": "string", "enum": ["EU", "US"]}}, "#,
    r#""required": ["total", "zone"]}, "outputSchema": {"type": "object", "#,
    r#""properties": {"fee": {"type": "number"}}}, "profileSchema": {…}, "profile": {"free_from": 50}, "#,
    r#""hitPolicy": "first", "rules": [{"id": "free", "when": {"total": ">= profile.free_from", "zone": "\"EU\""}, "#,
    r#""emit": {"fee": 0}, "explain": "Free from {profile.free_from}"}, {"id": "standard", "#,
    r#""emit": {"fee": "4.9 + total * 0.01"}}], "tests": [{"name": "big order", "input": {"total": 80, "#,
    r#""zone": "EU"}, "expect": {"fee": 0}}]}"#,
);

pub static TOOL: Tool = Tool {
    name: "define_rules",
    title: "Define, check or remove a rule set",
    description: "Check a decision table and store it for evaluate_decision. Returns its gaps, overlaps and \
        unreachable rules, each with an example input, and the results of its saved tests. Strings in when and emit \
        are DMN's FEEL, so text needs inner quotes. Tests look like: < 5 | [1..5) | \"a\", \"b\" | not(\"a\") | -. A \
        rule may also have a boolean condition, and the table a default emit. hitPolicy is first, unique, any, \
        priority, rule_order, output_order, collect, or collect_ with sum, min, max or count. To chain decisions, give in place of outputSchema and rules: decisions: [{name, formula} or \
        {name, rules, hitPolicy?, default?, outputSchema?}]. Each may use the inputs and the others by name, and data \
        then has each one's value. Give one of decision, dmn and remove.",
    set: Some(ToolSet::Rules),
    effect: Effect::Replaces,
    store: Some(Store::Rules),
    schema: || {
        let properties = [
            ("decision", schema::described(DECISION, schema::or_text([json!({"type": "object"})]))),
            (
                "dmn",
                schema::text("DMN 1.1 to 1.5 XML. It is kept whole as modelId, and each table becomes a rule set too."),
            ),
            (
                "imports",
                schema::described(
                    "The XML of each file that dmn imports.",
                    schema::or_text([schema::list(json!({"type": "string"}))]),
                ),
            ),
            ("remove", schema::text("The id of a rule set to delete.")),
            ("replace", schema::flag("Overwrite a rule set that has the same id.")),
            ("dry_run", schema::flag("Only check; store and remove nothing.")),
        ];
        schema::object(properties, &[])
    },
    run,
    ..Tool::USUAL
};

fn run(Call { mut arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let (may_replace, is_dry) = (json::flag(&arguments, "replace")?, json::flag(&arguments, "dry_run")?);
    let mut may_replace_model = may_replace;
    let given: Vec<&str> =
        ["decision", "dmn", "remove"].into_iter().filter(|key| json::given(&arguments, key).is_some()).collect();
    let (documents, path) = match given[..] {
        ["decision"] => read_decision(&mut arguments).map(|(document, path)| (vec![document], path))?,
        ["dmn"] => {
            let text = json::optional_text(&arguments, "dmn")?.unwrap_or_default();
            let mut converted = dmn::read(text, &Hints::imports(&arguments)?, &mut notes)?;
            may_replace_model |= claim_id(&mut converted, &session.stores);
            (converted.into_all(), "/dmn")
        }
        ["remove"] => return remove(&arguments, is_dry, &session.stores, &notes),
        [] => {
            return Err(Error::missing("There is nothing to define.", "Give decision, dmn or remove.").at("/decision"));
        }
        _ => return Err(Error::invalid(format!("{} cannot go together.", quoted_list(&given)), "Give one of them.")),
    };
    let locate = |error: Error| if path == "/dmn" { error.at(path) } else { error.under(path) };
    let (mut report, mut saved, count) = (Checked::default(), Vec::new(), documents.len());
    let mut last_position = session.stores.rules.iter().map(|stored| stored.document.position()).max().unwrap_or(0);
    for (mut document, number) in documents.into_iter().zip(1..) {
        // The last is the only one, or the DMN model, whose checks cover its tables.
        let set = if number == count {
            let analysis = Analysis::of_model(document.model(), Work::FULL, &mut notes).map_err(locate)?;
            report.add(&analysis, path == "/dmn");
            analysis.set
        } else {
            report.ids.push(document.rule_set_id());
            Rules::read(document.model(), &mut Notes::default()).map_err(locate)?
        };
        let may_replace = if number == count { may_replace_model } else { may_replace };
        match session.stores.rules(&set.id) {
            Ok(_) if !may_replace => {
                let message = format!("There is a decision {} already.", quoted(&set.id));
                let error =
                    Error::new(ErrorKind::DuplicateDecision, message, "Set replace to true, or choose another id.");
                if !is_dry {
                    return Err(locate(error.at("/id")));
                }
                notes.add(error.to_string());
            }
            Ok(earlier) => document = replacing(&earlier.document, document),
            Err(_) => {
                last_position = last_position.saturating_add(1);
                document.set_position(last_position);
            }
        }
        saved.push(StoredRules::new(document, set));
    }
    let stored = match (report.model_id.as_ref().filter(|_| path == "/dmn"), quoted_list(&report.ids)) {
        (Some(model), tables) if tables.is_empty() => format!("the model {}", quoted(model)),
        (Some(model), tables) => format!("the model {}, with {tables}", quoted(model)),
        (None, ids) => ids,
    };
    let opening = format!("{} {stored}.", if is_dry { "Checked, but did not store," } else { "Stored" });
    Ok(report.body(!is_dry, &opening, &notes).storing((!is_dry).then_some(Change::SaveRules(saved))))
}

/// Gives a DMN model an id that no other file's has. Says whether what has that id is left over from a model whose
/// tables were all removed, and so may go without a word.
fn claim_id(converted: &mut Converted, stores: &Stores) -> bool {
    let names = |model: &Document| model.items("/decisions").iter().map(|own| own["name"].clone()).collect::<Vec<_>>();
    let own = names(&converted.model);
    let is_another = |stored: &StoredRules| {
        !stored.is_a_dmn_model() || !names(&stored.document).iter().any(|name| own.contains(name))
    };
    let id = first_free(&converted.model.rule_set_id(), "-", |id| stores.rules(id).is_ok_and(is_another));
    converted.model.set_text("/id", &id);
    !converted.tables.is_empty() && stores.rules.iter().all(|stored| stored.document.model_id() != id)
}

/// A bare rule set or a whole document, and where its model is in the arguments.
fn read_decision(arguments: &mut Object) -> Result<(Document, &'static str)> {
    let mut value = arguments["decision"].take();
    json::unpack(&mut value);
    dmn::check_is_not_gorules(&value).map_err(|error| error.at("/decision"))?;
    json::object(
        &value,
        "the decision",
        r#"{"id": "shipping", "inputSchema": {…}, "outputSchema": {…}, "rules": […]}"#,
    )
    .map_err(|error| error.at("/decision"))?;
    let (mut document, path) = match value {
        Value::Object(model) if !model.contains_key("weighpoint") => {
            (Document::new(Kind::Rules, "", model), "/decision")
        }
        whole => (Document::from_value(whole).map_err(|error| error.under("/decision"))?, "/decision/model"),
    };
    if document.kind() != Kind::Rules {
        return Err(
            Error::invalid("This document is not a rule set.", "Give one of the kind \"rules\".").at("/decision/kind")
        );
    }
    document.tidy();
    if document.title().is_empty() && path == "/decision" {
        document.set_title(&document.rule_set_id());
    }
    Ok((document, path))
}

/// A new model keeps the title, notes and place of the document that it replaces, unless it brings its own.
fn replacing(earlier: &Document, new: Document) -> Document {
    let mut document = earlier.clone();
    if !new.title().is_empty() && new.title() != new.rule_set_id() {
        document.set_title(new.title());
    }
    if !new.notes().is_empty() {
        document.set_notes(new.notes());
    }
    if !new.model_id().is_empty() {
        document.set_model_id(new.model_id());
    }
    document.take_model(new);
    document
}

fn remove(arguments: &Object, is_dry: bool, stores: &Stores, notes: &Notes) -> Result<Body> {
    let id = json::optional_text(arguments, "remove")?.unwrap_or_default();
    stores.rules(id).map_err(|error| Error { choices: Box::default(), ..error }.at("/remove"))?;
    let opening = format!("{} {}.", if is_dry { "Would remove" } else { "Removed" }, quoted(id));
    let report = Checked { ids: vec![id.into()], ..Checked::default() };
    Ok(report.body(!is_dry, &opening, notes).storing((!is_dry).then(|| Change::RemoveRules(id.into()))))
}

#[derive(Default)]
struct Checked {
    ids: Vec<String>,
    findings: Vec<Value>,
    tests: Vec<Value>,
    model_id: Option<String>,
    verdict: String,
}

impl Checked {
    fn add(&mut self, analysis: &Analysis, is_from_dmn: bool) {
        let set = &analysis.set;
        for (table, finding) in
            analysis.tables.iter().flat_map(|table| table.findings.iter().map(move |own| (table, own)))
        {
            let own = analysis.rules_of(table);
            let id = if is_from_dmn { &own.id } else { &set.id };
            let mut entry = json!({"type": finding.flaw.name(), "decisionId": id, "message": finding.message});
            if table.node.is_some() {
                entry["decision"] = own.id.as_str().into();
            }
            for (key, rules) in [("rules", &finding.rules), ("caughtBy", &finding.caught_by)] {
                if !rules.is_empty() {
                    entry[key] = rules.iter().map(|rule| own.rules[*rule].id.as_str()).collect();
                }
            }
            finding.example.iter().for_each(|example| entry["example"] = example.clone().into());
            self.findings.push(entry);
        }
        for (node, message) in &analysis.broken {
            let name = set.graph.as_ref().map(|graph| &*graph.nodes[*node].name);
            self.findings.push(json!({"type": "broken", "decisionId": set.id, "decision": name, "message": message}));
        }
        self.tests.extend(set.tests.iter().zip(&analysis.tests).map(|(test, result)| {
            json!({
                "decisionId": set.id, "name": test.name, "passed": result.passed, "status": result.status.name(),
                "expected": test.expect, "actual": result.actual, "message": result.message,
            })
        }));
        self.ids.extend((!is_from_dmn).then(|| set.id.clone()));
        self.model_id = set.graph.is_some().then(|| set.id.clone());
        self.verdict = format!(" {}", analysis.verdict());
    }

    fn body(self, has_changed: bool, opening: &str, notes: &Notes) -> Body {
        Body::success()
            .with("decisionIds", &self.ids)
            .with_some("modelId", self.model_id)
            .with("changed", has_changed)
            .with("findings", &self.findings)
            .with("tests", &self.tests)
            .explained(format!("{opening}{}", self.verdict), notes)
    }
}
