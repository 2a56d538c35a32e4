//! Changes to a rule set. It makes no one choice, so what counts is whether any input may get another result.

use std::collections::BTreeSet;

use serde_json::Value;

use super::changes::{Changes, List};
use super::place::{Pair, Place};
use crate::base::json;
use crate::base::words::quoted;
use crate::kinds::rules::Rules;
use crate::kinds::rules::fields::{
    CONDITION, DEFAULT, EMIT, HIT_POLICY, ID, INPUT_SCHEMA, NAME, OUTPUT_SCHEMA, PROFILE, PROFILE_SCHEMA, RULES, TESTS,
    WHEN,
};

const SCHEMAS: [(&str, &str); 3] =
    [(INPUT_SCHEMA.key, "the input"), (OUTPUT_SCHEMA.key, "the output"), (PROFILE_SCHEMA.key, "the profile setting")];
/// Of a model of several decisions.
const LISTS: [(&str, &str); 5] = [
    ("types", "the type"),
    ("inputs", "the input"),
    ("decisions", "the decision"),
    ("knowledge", "the function"),
    ("services", "the service"),
];
const PROPERTIES: &str = "properties";
const REQUIRED: &str = "required";
/// The keywords of a schema that change no result.
const WORDING: [&str; 6] = ["title", "description", "examples", "$comment", "$schema", "x-shown-in"];

/// Gives whether anything changed that results depend on.
pub fn compare(models: &Pair, changes: &mut Changes) -> bool {
    for (key, noun) in SCHEMAS {
        compare_schema(&models.key(key), noun, changes);
    }
    compare_rules(models, "", changes);
    for (key, noun) in LISTS {
        for own in
            changes.list(List::of(noun), models.key(key).each(Place::items), |own| own.is_same_but_for_its_name())
        {
            let owner = format!(" of {noun} {}", own.name());
            compare_rules(&own.pair, &owner, changes);
            changes.settings(&owner, &own.pair, &[NAME.key, RULES.key]);
        }
    }
    let tests = models.key(TESTS.key).each(Place::items);
    for test in changes.list(List::of("the test"), tests, |test| test.is_same_but_for_its_name()) {
        changes.settings(&format!(" in the test {}", test.name()), &test.pair, &[NAME.key]);
    }
    changes.settings(
        "",
        models,
        &[&SCHEMAS.map(|(key, _)| key)[..], &LISTS.map(|(key, _)| key), &[RULES.key, TESTS.key]].concat(),
    );
    let others = LISTS.map(|(key, _)| key).into_iter().chain(["libraries", "imports", "dialect"]);
    !(decide_alike(models) && others.into_iter().all(|key| models.key(key).is_same()))
}

/// `owner` says whose they are, if they are those of one decision among several.
fn compare_rules(table: &Pair, owner: &str, changes: &mut Changes) {
    let (rules, first) = (table.key(RULES.key).each(|rules| rules.items_by(rule_name)), changes.lines.len());
    let kept = changes.list(List::ordered("the rule", "the rules"), rules, |rule| rule.is_same_but_for_its_name());
    changes.lines[first..].iter_mut().for_each(|line| line.insert_str(line.trim_end_matches('.').len(), owner));
    for rule in kept {
        changes.settings(&format!(" in the rule {}{owner}", rule.name()), &rule.pair, &[ID.key]);
    }
}

/// A rule with no id goes by what it asks for, since its number changes when another is put above it.
fn rule_name(rule: &Value) -> String {
    if let Some(id) = json::text_of(&rule[ID.key]) {
        return id.into();
    }
    let tests = rule[WHEN.key].as_object().into_iter().flatten();
    let tests = tests.map(|(input, test)| format!("{input} {}", json::written(test)));
    let asked: Vec<String> = tests.chain(rule[CONDITION.key].as_str().map(String::from)).collect();
    if asked.is_empty() { "otherwise".into() } else { format!("if {}", asked.join(" and ").replace('"', "")) }
}

fn required<'a>(schema: &Place<'a>) -> BTreeSet<&'a str> {
    schema.value[REQUIRED].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn compare_schema(schema: &Pair, noun: &str, changes: &mut Changes) {
    let (fields, [was_required, is_required]) = (schema.key(PROPERTIES).each(Place::entries), schema.each(required));
    for field in changes.list(List::of(noun), fields, |field| field.pair.is_same()) {
        let ([old, new], name) = (field.keys(), field.name());
        changes.settings(&format!(" of {noun} {name}"), &field.pair, &[]);
        if was_required.contains(old) != is_required.contains(new) {
            let now = if is_required.contains(new) { "required" } else { "optional" };
            changes.say(format!("Made {noun} {name} {now}."));
        }
    }
    changes.settings(&format!(" of {noun} schema"), schema, &[PROPERTIES, REQUIRED]);
}

fn decide_alike(models: &Pair) -> bool {
    let [old, new] = models.key(RULES.key).each(|rules| rules.items_by(rule_name));
    let does_the_same = |((_, old), (_, new))| {
        let rule = Pair([old, new]);
        [WHEN, CONDITION, EMIT].iter().all(|field| rule.key(field.key).is_same())
    };
    old.len() == new.len()
        && old.into_iter().zip(new).all(does_the_same)
        && [HIT_POLICY, DEFAULT, PROFILE].iter().all(|field| models.key(field.key).is_same())
        && SCHEMAS.iter().all(|(key, _)| admit_alike(&models.key(key)))
}

fn admit_alike(schema: &Pair) -> bool {
    let (fields, [was_required, is_required]) = (schema.key(PROPERTIES), schema.each(required));
    let [old_names, new_names] = fields.each(|fields| fields.keys().collect::<Vec<_>>());
    // The order of the outputs settles priority.
    old_names == new_names
        && was_required == is_required
        && schema.is_same_but_for(&[&WORDING[..], &[PROPERTIES, REQUIRED]].concat())
        && new_names.iter().all(|name| admit_alike(&fields.key(name)))
}

/// The saved tests of either version serve as examples of what changed.
pub fn effects(sets: [&Rules; 2], may_decide_otherwise: bool) -> Vec<String> {
    if !may_decide_otherwise {
        return vec!["Every input gets the same result as before.".into()];
    }
    let (mut effects, mut seen) = (vec!["Some inputs may get another result.".to_owned()], BTreeSet::new());
    for test in sets.iter().rev().flat_map(|set| &set.tests).filter(|test| seen.insert(&test.name)) {
        let [old, new] = sets.map(|set| {
            let result = test.run(set);
            result.status.outcome(&result.actual, &set.output)
        });
        if old != new {
            effects.push(format!("The input of the test {} gave {old}, and now gives {new}.", quoted(&test.name)));
        }
    }
    effects
}
