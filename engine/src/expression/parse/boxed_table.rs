//! A decision table of a DMN model. Its rules are written as those of a rule set are.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::boxed::{items, name_of};
use super::{Parsed, Parser};
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::words::{quoted, quoted_list};
use crate::expression::term::{Check, Column, Output, Row, Table, Term, Test};
use crate::expression::{Fault, HitPolicy, Shape};

impl<'a> Parser<'a> {
    pub(super) fn table(&mut self, json: &'a Json, owner: &str) -> Parsed {
        let (rules, written) = (items(&json["rules"]), json["hitPolicy"].as_str().unwrap_or("unique"));
        Fault::unless_within(&limits::RULES, rules.len())?;
        let policy = HitPolicy::all().find(|policy| policy.name().eq_ignore_ascii_case(written)).ok_or_else(|| {
            let hint = format!("Use one of {}.", quoted_list(HitPolicy::all().map(HitPolicy::name)));
            Fault::new(format!("has the unknown hit policy {}", quoted(written)), hint)
        })?;
        let mut table =
            Table { name: owner.into(), policy, columns: Vec::new(), outputs: Vec::new(), rows: Vec::new() };
        let mut places = BTreeMap::new();
        let declared = items(&json["columns"])
            .iter()
            .filter_map(|column| Some((column["input"].as_str().or(column.as_str())?, &column["values"])));
        let used = rules.iter().filter_map(|rule| rule["when"].as_object()).flat_map(|when| when.keys());
        for (text, values) in declared.chain(used.map(|key| (&**key, &Json::Null))) {
            if *places.entry(text).or_insert(table.columns.len()) == table.columns.len() {
                let within = |fault: Fault| fault.within(&format!("the column {}", quoted(text)));
                table.columns.push(self.column(text, values).map_err(within)?);
            }
        }
        for output in items(&json["outputs"]) {
            let default = json["default"].get(name_of(output)).map(|default| self.boxed(default, owner)).transpose()?;
            table.outputs.push(Output {
                name: name_of(output).into(),
                allowed: self.allowed(&output["values"]),
                default,
            });
        }
        Fault::unless_within(&limits::CELLS, rules.len().saturating_mul(table.outputs.len()))?;
        if table.outputs.is_empty() || (policy.aggregates() && policy != HitPolicy::Count && table.outputs.len() > 1) {
            return Err(Fault::new("has a table with no output, or several to add up", "Give it one output."));
        }
        for (rule, number) in rules.iter().zip(1..) {
            let row = self.row(rule, number, &places, &table.outputs);
            table.rows.extend(row.map_err(|fault| fault.within(&format!("rule {number}")))?);
        }
        Ok(Term::Table(Arc::new(table)))
    }

    fn column(&mut self, text: &'a str, values: &'a Json) -> Parsed<Column> {
        let value = self.start_on(text).and_then(|()| self.level(0))?;
        self.finish("an operator such as + or *")?;
        Ok(Column { text: text.into(), value, allowed: self.allowed(values) })
    }

    /// Editors also keep lists there that are no FEEL, which then allow anything.
    fn allowed(&mut self, values: &'a Json) -> Option<Check> {
        let (text, free) = (values.as_str()?, self.lexicon.free.len());
        let check = self.start_on(text).and_then(|()| self.cell(&Shape::Any)).ok();
        check.filter(|_| self.lexicon.free.split_off(free).is_empty())
    }

    fn row(
        &mut self,
        rule: &'a Json,
        number: usize,
        places: &BTreeMap<&str, usize>,
        outputs: &[Output],
    ) -> Parsed<Option<Row>> {
        let mut cells = Vec::new();
        for (key, test) in rule["when"].as_object().into_iter().flatten() {
            let check = match test {
                Json::String(text) => self.start_on(text).and_then(|()| self.cell(&Shape::Any))?,
                value => Check { any_of: vec![Test::Is(self.boxed(value, "")?)], is_negated: false },
            };
            if !check.is_negated || !check.any_of.is_empty() {
                cells.push((places[&**key], json::written(test), check));
            }
        }
        let results =
            outputs.iter().map(|output| self.boxed(&rule["emit"][&*output.name], "")).collect::<Parsed<_>>()?;
        let id = json::text_of(&rule["id"]).map_or_else(|| number.to_string().into(), Arc::from);
        let remark = rule["explain"].as_str().unwrap_or_default().replace("{{", "{").replace("}}", "}");
        // A row that an editor has just added never matches.
        let is_blank = rule.get("when").is_none() && rule.get("emit").is_none();
        Ok((!is_blank).then_some(Row { place: number - 1, id, cells, results, remark }))
    }
}
