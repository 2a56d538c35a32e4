use serde_json::{Value, json};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{quoted, quoted_list};
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::import::dmn;
use crate::kinds::rules::Analysis;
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
        priority, rule_order, output_order, collect, or collect_ with sum, min, max or count. Give one of decision, \
        dmn and remove.",
    set: Some(ToolSet::Rules),
    effect: Effect::Replaces,
    store: Some(Store::Rules),
    schema: || {
        let properties = [
            ("decision", schema::described(DECISION, schema::or_text([json!({"type": "object"})]))),
            ("dmn", schema::text("DMN 1.1 to 1.5 XML. Each decision table becomes a rule set.")),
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
    let given: Vec<&str> =
        ["decision", "dmn", "remove"].into_iter().filter(|key| json::given(&arguments, key).is_some()).collect();
    let (documents, path) = match given[..] {
        ["decision"] => read_decision(&mut arguments).map(|(document, path)| (vec![document], path))?,
        ["dmn"] => {
            let text = json::optional_text(&arguments, "dmn")?.unwrap_or_default();
            (dmn::read(text, &mut notes).map_err(|error| error.at("/dmn"))?, "/dmn")
        }
        ["remove"] => return remove(&arguments, is_dry, &session.stores, &notes),
        [] => {
            return Err(Error::missing("There is nothing to define.", "Give decision, dmn or remove.").at("/decision"));
        }
        _ => return Err(Error::invalid(format!("{} cannot go together.", quoted_list(&given)), "Give one of them.")),
    };
    let locate = |error: Error| if path == "/dmn" { error.at(path) } else { error.under(path) };
    let (mut report, mut saved, budget) = (Checked::default(), Vec::new(), limits::WORK.most / documents.len());
    let mut last_position = session.stores.rules.iter().map(|stored| stored.document.position()).max().unwrap_or(0);
    for mut document in documents {
        let analysis =
            Analysis::of_model(document.model(), Work::FULL.with_budget(budget), &mut notes).map_err(locate)?;
        report.add(&analysis);
        match session.stores.rules(&analysis.set.id) {
            Ok(_) if !may_replace => {
                let message = format!("There is a decision {} already.", quoted(&analysis.set.id));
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
        saved.push(StoredRules::new(document, analysis.set));
    }
    let opening =
        format!("{} {}.", if is_dry { "Checked, but did not store," } else { "Stored" }, quoted_list(&report.ids));
    Ok(report.body(!is_dry, &opening, &notes).storing((!is_dry).then_some(Change::SaveRules(saved))))
}

/// A bare rule set or a whole document, and where its model is in the arguments.
fn read_decision(arguments: &mut Object) -> Result<(Document, &'static str)> {
    let mut value = arguments["decision"].take();
    json::unpack(&mut value);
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
    verdicts: Vec<String>,
}

impl Checked {
    fn add(&mut self, analysis: &Analysis) {
        let set = &analysis.set;
        for finding in &analysis.findings {
            let mut entry = json!({"type": finding.flaw.name(), "decisionId": set.id, "message": finding.message});
            for (key, rules) in [("rules", &finding.rules), ("caughtBy", &finding.caught_by)] {
                if !rules.is_empty() {
                    entry[key] = rules.iter().map(|rule| set.rules[*rule].id.as_str()).collect();
                }
            }
            finding.example.iter().for_each(|example| entry["example"] = example.clone().into());
            self.findings.push(entry);
        }
        self.tests.extend(set.tests.iter().zip(&analysis.tests).map(|(test, result)| {
            json!({
                "decisionId": set.id, "name": test.name, "passed": result.passed, "status": result.status.name(),
                "expected": test.expect, "actual": result.actual, "message": result.message,
            })
        }));
        self.ids.push(set.id.clone());
        self.verdicts.push(analysis.verdict().to_string());
    }

    fn body(self, has_changed: bool, opening: &str, notes: &Notes) -> Body {
        let named = |(id, verdict): (&String, &String)| {
            if self.ids.len() > 1 { format!(" {}: {verdict}", quoted(id)) } else { format!(" {verdict}") }
        };
        let verdicts: String = self.ids.iter().zip(&self.verdicts).map(named).collect();
        Body::success()
            .with("decisionIds", &self.ids)
            .with("changed", has_changed)
            .with("findings", &self.findings)
            .with("tests", &self.tests)
            .explained(format!("{opening}{verdicts}"), notes)
    }
}
