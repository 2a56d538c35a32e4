//! SilverDecisions files, in the layout of 0.7 and later or the one before.

mod formula;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, counted, first_free, quoted};
use crate::document::{Document, Kind};
use crate::kinds::tree::{self, NodeKind};
use crate::uncertain::Variables;
use crate::uncertain::{Objective, Probability};
use formula::{Refusal, Scope};

const TWO_CRITERIA: [&str; 4] = ["max-max", "max-min", "min-max", "min-min"];
const OTHER_RULES: [&str; 4] = ["maxi-min", "maxi-max", "mini-min", "mini-max"];

pub fn is_one(file: &Object) -> bool {
    file.contains_key("SilverDecisions")
}

fn unsupported(message: String, hint: &str) -> Error {
    Error::new(ErrorKind::Unsupported, message, hint)
}

fn text(value: &Value) -> &str {
    json::text_of(value).unwrap_or_default()
}

/// Labels may run over several lines.
fn label(value: &Value) -> String {
    text(value).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn read(file: &Value, notes: &mut Notes) -> Result<Document> {
    let objective = objective(file, notes)?;
    let data = file.get("data").unwrap_or(file);
    let trees = data["trees"].as_array().map_or(&[][..], Vec::as_slice);
    let root = trees
        .first()
        .ok_or_else(|| Error::invalid("This SilverDecisions file has no tree.", "Draw one and save it again."))?;
    if trees.len() > 1 {
        notes.add(format!("The file has {} trees. Only the first was read.", trees.len()));
    }
    let criterion = usize::from(file["viewMode"] == "criterion2");
    let mut reader = Reader { variables: Object::new(), criterion, renamed: 0, has_other_payoffs: false, notes };
    let scope = reader.define(data, &Scope::new())?;
    let root = reader.node(root, &scope, 1)?;

    let Reader { variables, renamed, has_other_payoffs, .. } = reader;
    if renamed > 0 {
        notes.add(format!("Named {} whose names were empty or repeated.", counted(renamed, "branch", "branches")));
    }
    if has_other_payoffs {
        notes.add(format!(
            "The file has two payoffs on its branches. Only payoff {}, the one it was showing, was read.",
            criterion + 1
        ));
    }
    let money = [format!("payoff{}", criterion + 1), "payoff".into()].map(|key| &file["format"][key]);
    if let Some(money) = money.iter().find(|format| format["style"] == "currency") {
        notes.add(format!("The payoffs were shown in {}; here they have no unit.", label(&money["currency"])));
    }
    let model = Object::from_iter([
        ("tree".into(), root),
        ("variables".into(), variables.into()),
        ("objective".into(), objective.name().into()),
    ]);
    if let Err(error) = tree::read::tree(&model, &mut Notes::default()).and_then(|tree| tree.roll_back(&[])) {
        return Err(Error { message: format!("This SilverDecisions tree is not valid. {}", error.message), ..error });
    }
    let mut document = Document::new(Kind::Tree, &label(&file["title"]), model);
    let floating = data["texts"].as_array().into_iter().flatten().map(|note| text(&note["value"]));
    document.set_notes(
        &[text(&file["description"])]
            .into_iter()
            .chain(floating)
            .filter(|paragraph| !paragraph.is_empty())
            .collect::<Vec<_>>()
            .join("\n"),
    );
    Ok(document)
}

fn objective(file: &Value, notes: &mut Notes) -> Result<Objective> {
    let rule = text(&file["rule"]);
    let hint = "In SilverDecisions, show one criterion, choose expected value as the rule, and save again.";
    if TWO_CRITERIA.contains(&rule) || file["viewMode"] == "twoCriteria" {
        return Err(unsupported(
            format!("This file weighs two criteria, by the rule {}. A tree here has one payoff.", quoted(rule)),
            hint,
        ));
    }
    if OTHER_RULES.contains(&rule) {
        return Err(unsupported(
            format!("This file is solved by the rule {}. A tree here goes by expected value.", quoted(rule)),
            hint,
        ));
    }
    if !["", "expected-value-maximization", "expected-value-minimization"].contains(&rule) {
        notes.add(format!(
            "The rule {} is unknown, so the expected value is maximised, as SilverDecisions does.",
            quoted(rule)
        ));
    }
    Ok(if rule == "expected-value-minimization" { Objective::Minimize } else { Objective::Maximize })
}

struct Reader<'a> {
    variables: Object,
    criterion: usize,
    renamed: usize,
    has_other_payoffs: bool,
    notes: &'a mut Notes,
}

impl Reader<'_> {
    /// Runs the `code` of the file or of a node. A name that is defined again becomes a new variable.
    fn define(&mut self, owner: &Value, outer: &Scope) -> Result<Scope> {
        let mut scope: BTreeMap<String, String> = outer.clone();
        let statements = text(&owner["code"]).lines().flat_map(|line| formula::without_comment(line).split(';'));
        for statement in statements.map(str::trim).filter(|statement| !statement.is_empty()) {
            let refuse = |why: &str| {
                unsupported(
                    format!("The definition {} {why}.", quoted(statement)),
                    "Replace it with a number or plain arithmetic, and save again.",
                )
            };
            let (name, source) = statement.split_once('=').ok_or_else(|| refuse("is not of the form name = value"))?;
            let name = name.trim();
            if name.contains('(') {
                return Err(refuse("makes a function, which is not supported"));
            }
            let value = match (formula::translate(source, &scope), json::text_of(&owner["expressionScope"][name])) {
                (Ok(value), _) => value,
                (Err(Refusal::Random(function)), Some(saved)) => {
                    self.notes.add(format!(
                        "{} was drawn anew by {function}() each time. It is fixed at its saved value, {saved}.",
                        quoted(name)
                    ));
                    saved.to_owned()
                }
                (Err(refusal), _) => return Err(refuse(&refusal.to_string())),
            };
            limits::VARIABLES.check(self.variables.len() + 1, "")?;
            let base = if Variables::check_name(name).is_ok() { name } else { "variable" };
            let own = first_free(base, "_", |name| self.variables.contains_key(name));
            if own != name {
                self.notes.add(format!(
                    "A definition of {} is named {} here, since a tree has one list of variables.",
                    quoted(name),
                    quoted(&own)
                ));
            }
            self.variables.insert(own.clone(), value.into());
            scope.insert(name.to_owned(), own);
        }
        Ok(scope)
    }

    fn node(&mut self, node: &Value, outer: &Scope, depth: usize) -> Result<Value> {
        limits::TREE_DEPTH.check(depth, "")?;
        let kind = NodeKind::all().find(|kind| node["type"] == kind.name()).ok_or_else(|| {
            unsupported(
                format!("A node of the type {} cannot have branches or begin a tree.", json::shown(&node["type"])),
                "Begin with a decision or a chance node.",
            )
        })?;
        let own_scope = (!text(&node["code"]).is_empty()).then(|| self.define(node, outer)).transpose()?;
        let scope = own_scope.as_ref().unwrap_or(outer);
        let (mut names, mut branches) = (UniqueNames::default(), Vec::new());
        for (edge, number) in node["childEdges"].as_array().into_iter().flatten().zip(1..) {
            let given = label(&edge["name"]);
            let name =
                names.claim(&if given.is_empty() { format!("{} {number}", kind.branch_noun()) } else { given.clone() });
            self.renamed += usize::from(name != given);
            let translate = |field: &str, value: &Value| {
                formula::translate(formula::without_comment(text(value)), scope).map_err(|refusal| {
                    let message = format!("The {field} of {}, {}, {refusal}.", quoted(&name), json::shown(value));
                    unsupported(message, "Replace it with a number or plain arithmetic, and save again.")
                })
            };
            let mut branch = json!({"name": name});
            if kind == NodeKind::Chance {
                let is_rest = text(&edge["probability"]).trim() == "#";
                branch["probability"] =
                    if is_rest { Probability::REST.into() } else { translate("probability", &edge["probability"])? }
                        .into();
            }
            let payoffs = edge["payoff"].as_array().map_or(std::slice::from_ref(&edge["payoff"]), Vec::as_slice);
            let counts = |index: usize| payoffs.get(index).filter(|payoff| !["", "0"].contains(&text(payoff).trim()));
            self.has_other_payoffs |= counts(1 - self.criterion).is_some();
            if let Some(payoff) = counts(self.criterion) {
                branch["payoff"] = translate("payoff", payoff)?.into();
            }
            if edge["childNode"]["type"] != "terminal" {
                branch["then"] = self.node(&edge["childNode"], scope, depth + 1)?;
            }
            branches.push(branch);
        }
        let mut written = json!({"type": kind.name(), "name": label(&node["name"])});
        written["branches"] = branches.into();
        Ok(written)
    }
}
