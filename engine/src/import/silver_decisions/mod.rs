//! SilverDecisions files, in the layout of 0.7 and later or the one before.

mod criteria;
mod formula;
mod random;

use serde_json::{Value, json};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, counted, first_free, quoted};
use crate::document::{Document, Kind};
use crate::kinds::tree::fields::{EFFECT, WILLINGNESS_TO_PAY};
use crate::kinds::tree::{self, NodeKind};
use crate::uncertain::{Probability, Variables};
use criteria::Criteria;
use formula::{Refusal, Scope};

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
    let (data, mut own_notes) = (file.get("data").unwrap_or(file), notes.clone());
    // A distribution that we refuse, such as one with no spread, still has its saved value.
    let model = match model(file, data, true, &mut own_notes) {
        Ok(model) => {
            *notes = own_notes;
            model
        }
        Err(error) => model(file, data, false, notes).map_err(|_| error)?,
    };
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

fn model(file: &Value, data: &Value, may_draw: bool, notes: &mut Notes) -> Result<Object> {
    let criteria = Criteria::of(file, data, notes)?;
    let trees = data["trees"].as_array().map_or(&[][..], Vec::as_slice);
    let root = trees
        .first()
        .ok_or_else(|| Error::invalid("This SilverDecisions file has no tree.", "Draw one and save it again."))?;
    if trees.len() > 1 {
        notes.add(format!("The file has {} trees. Only the first was read.", trees.len()));
    }
    let mut reader =
        Reader { variables: Object::new(), criteria: &criteria, may_draw, renamed: 0, has_other_payoffs: false, notes };
    let scope = reader.define(data, &Scope::new())?;
    let root = reader.node(root, &scope, 1)?;
    let price = criteria
        .price
        .as_ref()
        .map(|price| reader.quantity("weight", "the first criterion", &price.as_str().into(), &scope));

    let Reader { variables, renamed, has_other_payoffs, .. } = reader;
    if renamed > 0 {
        notes.add(format!("Named {} whose names were empty or repeated.", counted(renamed, "branch", "branches")));
    }
    let shown =
        1 + criteria.fields.iter().position(|field| field.is_some_and(|(field, _)| field != EFFECT)).unwrap_or(0);
    if has_other_payoffs {
        notes.add(format!(
            "The file has two payoffs on its branches. Only payoff {shown}, the one it was showing, was read."
        ));
    }
    let money = [format!("payoff{shown}"), "payoff".into()].map(|key| &file["format"][key]);
    if let Some(money) = money.iter().find(|format| format["style"] == "currency") {
        notes.add(format!("The payoffs were shown in {}; here they have no unit.", label(&money["currency"])));
    }
    let rule = match price.transpose()? {
        Some(price) => (WILLINGNESS_TO_PAY.key.into(), price.into()),
        None => ("objective".into(), criteria.objective.name().into()),
    };
    let model = Object::from_iter([("tree".into(), root), ("variables".into(), variables.into()), rule]);
    if let Err(error) = tree::read::tree(&model, &mut Notes::default()).and_then(|tree| tree.roll_back(&[])) {
        return Err(Error { message: format!("This SilverDecisions tree is not valid. {}", error.message), ..error });
    }
    Ok(model)
}

struct Reader<'a> {
    variables: Object,
    criteria: &'a Criteria,
    may_draw: bool,
    renamed: usize,
    has_other_payoffs: bool,
    notes: &'a mut Notes,
}

impl Reader<'_> {
    /// Each random function in it becomes a variable, named after `owner`.
    fn translate(&mut self, source: &str, scope: &Scope, owner: &str) -> Result<(String, bool), Refusal> {
        let (count, variables) = (self.variables.len(), &mut self.variables);
        let mut declare = |distribution: String| {
            let name = first_free(&format!("{owner}_draw"), "_", |name| variables.contains_key(name));
            variables.insert(name.clone(), distribution.into());
            name
        };
        let may_draw = self.may_draw && count < limits::DRAWN_VARIABLES.most;
        let translated = formula::translate(source, scope, if may_draw { Some(&mut declare) } else { None });
        while translated.is_err() && self.variables.len() > count {
            self.take_last_variable();
        }
        translated
    }

    fn take_last_variable(&mut self) -> Option<Value> {
        let name = self.variables.keys().next_back()?.clone();
        self.variables.shift_remove(&name)
    }

    fn quantity(&mut self, field: &str, owner: &str, value: &Value, scope: &Scope) -> Result<String> {
        let translated = self.translate(formula::without_comment(text(value)), scope, field);
        translated.map(|(formula, _)| formula).map_err(|refusal| {
            let message = format!("The {field} of {owner}, {}, {refusal}.", json::shown(value));
            unsupported(message, "Replace it with a number or plain arithmetic, and save again.")
        })
    }

    /// Runs the `code` of the file or of a node. A name that is defined again becomes a new variable.
    fn define(&mut self, owner: &Value, outer: &Scope) -> Result<Scope> {
        let mut scope = outer.clone();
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
            let (base, count) =
                (if Variables::check_name(name).is_ok() { name } else { "variable" }, self.variables.len());
            let (value, is_drawn) =
                match (self.translate(source, &scope, base), json::text_of(&owner["expressionScope"][name])) {
                    // One that is only a draw needs no second variable.
                    (Ok((value, _)), _) if self.variables.len() > count && self.variables.contains_key(&value) => {
                        (self.take_last_variable().unwrap_or_default(), true)
                    }
                    (Ok((value, is_drawn)), _) => (value.into(), is_drawn),
                    (Err(Refusal::Random(function)), Some(saved)) => {
                        self.notes.add(format!(
                            "{} was drawn anew by {function}() each time. It is fixed at its saved value, {saved}.",
                            quoted(name)
                        ));
                        (saved.into(), false)
                    }
                    (Err(refusal), _) => return Err(refuse(&refusal.to_string())),
                };
            limits::VARIABLES.check(self.variables.len() + 1, "")?;
            let own = first_free(base, "_", |name| self.variables.contains_key(name));
            if own != name {
                self.notes.add(format!(
                    "A definition of {} is named {} here, since a tree has one list of variables.",
                    quoted(name),
                    quoted(&own)
                ));
            }
            self.variables.insert(own.clone(), value);
            scope.insert(name.to_owned(), (own, is_drawn));
        }
        Ok(scope)
    }

    fn node(&mut self, node: &Value, outer: &Scope, depth: usize) -> Result<Value> {
        limits::TREE_DEPTH.check(depth, "")?;
        let kind = [NodeKind::Decision, NodeKind::Chance]
            .into_iter()
            .find(|kind| node["type"] == kind.name())
            .ok_or_else(|| {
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
            let (mut branch, owner) = (json!({"name": name}), quoted(&name));
            if kind == NodeKind::Chance {
                branch["probability"] = match text(&edge["probability"]).trim() {
                    "#" => Probability::REST.into(),
                    _ => self.quantity("probability", &owner, &edge["probability"], scope)?.into(),
                };
            }
            let payoffs = edge["payoff"].as_array().map_or(std::slice::from_ref(&edge["payoff"]), Vec::as_slice);
            for (payoff, counted) in payoffs.iter().zip(self.criteria.fields) {
                match counted {
                    _ if ["", "0"].contains(&text(payoff).trim()) => {}
                    Some((field, is_negated)) => {
                        let amount = self.quantity("payoff", &owner, payoff, scope)?;
                        branch[field.key] = if is_negated { formula::negated(amount) } else { amount }.into();
                    }
                    None => self.has_other_payoffs = true,
                }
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
