//! SHA-256 fingerprints of a matrix in its written form, finished or not. See `docs/details/groups.md`.
//!
//! Auditors compare them across years, so what is hashed must never change for a matrix that can be written today.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::canonical::{self, SETTINGS, figures, sorted};
use super::{TABLE, members, panel};
use crate::base::field::Field;
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields::{
    AGREED, CRITERIA, INFLUENCE, INNER, NAME, NOTE, PORTFOLIO, SCORES, UNIT, WEIGHED_AMONG, WEIGHT,
};
use crate::kinds::matrix::group::Aggregation;

/// Of how options are judged, whichever they are and however they score.
pub fn of_weights_and_scales(document: &Document) -> String {
    hashed(&rules(document))
}

pub fn of_model(document: &Document) -> String {
    let model = document.model();
    let mut options = TABLE.names(document, Axis::Rows);
    options.sort();
    let words =
        |record: &Value, field: Field| json!(record[field.key].as_str().map(str::trim).filter(|own| !own.is_empty()));
    let outline = TABLE.outline(document);
    let described = outline.iter().filter_map(|item| {
        Some((item.value[NAME.key].as_str()?, sorted([UNIT, NOTE].map(|field| (field.key, words(item.value, field))))))
    });
    let raters = members::all(document).iter().map(|member| {
        (members::name_of(member), sorted([("say", say(member)), (SCORES.key, cells(&member[SCORES.key]))]))
    });
    hashed(&sorted([
        ("rules", rules(document)),
        ("options", options.into()),
        ("described", sorted(described)),
        (SCORES.key, cells(model.get(SCORES.key).unwrap_or_default())),
        (PORTFOLIO.key, figures(model.get(PORTFOLIO.key).unwrap_or_default())),
        ("members", sorted(raters)),
        (AGREED.key, cells(document.beside(AGREED.key))),
    ]))
}

fn hashed(canonical: &Value) -> String {
    Sha256::digest(canonical.to_string()).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Raters who only score leave this as it was before they came.
fn rules(document: &Document) -> Value {
    let members = members::all(document);
    let mut says: Vec<Value> = members.iter().map(say).collect();
    says.sort_by_cached_key(Value::to_string);
    let any_weighs = says.iter().any(|say| !say["weights"].is_null());
    let aggregation = panel::aggregation(document.whole()).ok();
    let aggregation = aggregation.filter(|way| *way != Aggregation::Pooled && !members.is_empty());
    sorted([
        (CRITERIA.key, criteria(document.model().get(CRITERIA.key).unwrap_or_default())),
        ("method", canonical::method(document.model())),
        ("aggregation", json!(aggregation.map(Aggregation::name))),
        ("members", json!(any_weighs.then_some(says))),
    ])
}

fn criteria(list: &Value) -> Value {
    let entry = |record: &Value| {
        let own = [(WEIGHT.key, figures(&record[WEIGHT.key])), (INNER.key, criteria(&record[INNER.key]))];
        sorted(SETTINGS.map(|(field, _)| (field.key, canonical::setting(record, field))).into_iter().chain(own))
    };
    let records = list.as_array().into_iter().flatten();
    sorted(records.map(|record| (json::text_of(&record[NAME.key]).unwrap_or_default(), entry(record))))
}

/// What a member does to the weights.
fn say(member: &Value) -> Value {
    let influence = Some(figures(&member[INFLUENCE.key])).filter(|given| !given.is_null()).unwrap_or("1".into());
    let seen = member[WEIGHED_AMONG.key].as_array().into_iter().flatten().filter_map(Value::as_str);
    let seen = sorted(seen.map(|name| (name, true.into())));
    sorted([(INFLUENCE.key, influence), ("weights", figures(&member["weights"])), (WEIGHED_AMONG.key, seen)])
}

fn cells(scores: &Value) -> Value {
    fn each(object: &Value, form: fn(&Value) -> Value) -> Value {
        sorted(object.as_object().into_iter().flatten().map(|(name, part)| (name.as_str(), form(part))))
    }
    each(scores, |row| each(row, |cell| canonical::cell(cell, &[])))
}
