//! What Camunda runs and the standard does not: Camunda 7's JUEL, and columns of the wrong type.

use serde_json::Value as Json;

use crate::base::json;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::expression::Scanner;
use crate::kinds::rules::model::{column_key, items};

const SIGNS: [(&str, &str); 3] = [("==", "="), ("&&", "and"), ("||", "or")];
const WORDS: [(&str, &str); 7] =
    [("eq", "="), ("ne", "!="), ("lt", "<"), ("gt", ">"), ("le", "<="), ("ge", ">="), ("div", "/")];

/// Words, texts in either kind of quotes, runs of blanks, and signs.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let run = |is_part: fn(char) -> bool| text.find(|c| !is_part(c)).unwrap_or(text.len());
        // An apostrophe in a name follows a letter.
        let opens = first == '"'
            || (first == '\'' && !tokens.last().is_some_and(|last: &&str| last.ends_with(char::is_alphanumeric)));
        let mut is_escaped = false;
        let closes = |c| !std::mem::replace(&mut is_escaped, c == '\\') && c == first;
        let length = match opens.then(|| text[1..].find(closes)).flatten() {
            Some(end) => end + 2,
            None if first.is_alphanumeric() || first == '_' => run(|c| c.is_alphanumeric() || c == '_'),
            None if first.is_whitespace() => run(char::is_whitespace),
            None if ["==", "&&", "||", "!="].iter().any(|sign| text.starts_with(sign)) => 2,
            None => first.len_utf8(),
        };
        tokens.push(&text[..length]);
        text = &text[length..];
    }
    tokens
}

/// The same in FEEL, if it is JUEL. Camunda 7 takes that by default, so most files do not say.
pub fn as_feel(text: &str, is_juel: bool) -> String {
    let wrapped = text.strip_prefix(['$', '#']).and_then(|rest| rest.strip_prefix('{')?.strip_suffix('}'));
    let tokens = tokens(wrapped.unwrap_or(text).trim());
    let is_telling =
        |token: &&str| ["==", "&&", "||", "!"].contains(token) || (token.len() > 1 && token.starts_with('\''));
    let has_comments = tokens.windows(2).any(|pair| pair == ["/", "/"] || pair == ["/", "*"]);
    if is_juel || wrapped.is_some() || (tokens.iter().any(is_telling) && !has_comments) {
        translated(&tokens, 0)
    } else {
        text.into()
    }
}

/// The first place at which `is_it` holds outside all brackets.
fn outside_brackets(tokens: &[&str], mut is_it: impl FnMut(&str) -> bool) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        let is_found = depth == 0 && is_it(token);
        depth += i32::from(["(", "["].contains(token)) - i32::from([")", "]"].contains(token));
        is_found
    })
}

fn translated(tokens: &[&str], depth: usize) -> String {
    const DEEPEST: usize = 32;
    let inner = |tokens: &[&str]| if depth < DEEPEST { translated(tokens, depth + 1) } else { tokens.concat() };
    if let Some(question) = outside_brackets(tokens, |token| token == "?") {
        let mut open = 0;
        let is_its_colon = |token: &str| {
            open += i32::from(token == "?") - i32::from(token == ":");
            open == 0
        };
        if let Some(colon) = outside_brackets(&tokens[question..], is_its_colon).map(|at| question + at) {
            let [condition, yes, no] =
                [&tokens[..question], &tokens[question + 1..colon], &tokens[colon + 1..]].map(inner);
            return format!("if {} then {} else {}", condition.trim(), yes.trim(), no.trim());
        }
    }
    let (mut feel, mut rest) = (String::new(), tokens);
    while let Some((&token, after)) = rest.split_first() {
        rest = after;
        if let Some((_, sign)) = SIGNS.iter().chain(&WORDS).find(|(juel, _)| *juel == token) {
            feel = format!("{} {sign} ", feel.trim_end());
        } else if token == "("
            && let Some(end) = outside_brackets(after, |token| token == ")")
        {
            feel += &format!("({})", inner(&after[..end]));
            rest = &after[end + 1..];
        } else if ["!", "empty"].contains(&token) {
            let ends = |token: &str| {
                SIGNS.iter().chain(&WORDS).any(|(juel, _)| *juel == token)
                    || ["and", "or", "!=", "<", ">"].contains(&token)
            };
            let (operand, later) = after.split_at(outside_brackets(after, ends).unwrap_or(after.len()));
            let operand = inner(operand).trim().to_owned();
            feel += &if token == "!" {
                format!("not({operand}) ")
            } else {
                format!("list contains([null, \"\", []], {operand}) ")
            };
            rest = later;
        } else if let Some(text) = token.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            feel += &Json::from(text.replace("\\'", "'")).to_string();
        } else if !(token.trim().is_empty() && feel.ends_with(' ')) {
            feel += token;
        }
    }
    feel.trim_end().into()
}

/// With `?` for the name that a column gives its value.
pub fn with_subject(feel: &str, name: &str) -> String {
    let tokens = tokens(feel);
    let is_it =
        |at: usize| tokens[at] == name && (at == 0 || tokens[at - 1] != "." || tokens[..at].ends_with(&[".", "."]));
    (0..tokens.len()).map(|at| if is_it(at) { "?" } else { tokens[at] }).collect()
}

/// The type of the literals in a cell, if it has only those of one.
fn type_in(cell: &Json) -> Option<&'static str> {
    let text = json::written(cell);
    let (mut scanner, mut found) = (Scanner::new(&text), None);
    while !scanner.rest().is_empty() {
        let own = match () {
            () if scanner.rest().starts_with('"') => scanner.string().map(|_| "string")?,
            () if scanner.number().is_some() => "number",
            () if scanner.eat("true") || scanner.eat("false") => "boolean",
            () if ["not", "null", "..", "<", ">", "=", "!", "[", "]", "(", ")", ",", "-"]
                .iter()
                .any(|sign| scanner.eat(sign)) =>
            {
                continue;
            }
            () => return None,
        };
        found = Some(own).filter(|own| found.is_none_or(|found| found == *own));
        found?;
    }
    found
}

/// Where a column's cells contradict its type, Camunda 8 goes by the cells. So do we, with a note.
pub fn settle_types(model: &mut Json, notes: &mut Notes) {
    let mut retyped = Vec::new();
    for table in model["decisions"].as_array_mut().into_iter().flatten().filter(|table| table["rules"].is_array()) {
        for (list, side) in [("columns", "when"), ("outputs", "emit")] {
            for place in 0..items(&table[list]).len() {
                let column = &table[list][place];
                let key = column["name"].as_str().unwrap_or(column_key(column)).to_owned();
                let declared = match column["type"].as_str() {
                    Some("integer" | "long" | "double" | "number") => "number",
                    Some("string") => "string",
                    Some("boolean") => "boolean",
                    _ => continue,
                };
                let mut found: Vec<&str> =
                    items(&table["rules"]).iter().filter_map(|rule| type_in(rule[side].get(&key)?)).collect();
                found.dedup();
                if found.iter().all(|own| *own == declared) {
                    continue;
                }
                let (actual, name) =
                    (if let [only] = found[..] { Some(only) } else { None }, json::written(&table["name"]));
                let held = actual.map_or("several types".into(), |actual| format!("the type {actual}"));
                notes.add(format!(
                    "In {}, the column {} has the type {declared}, but its cells have {held}. They count.",
                    quoted(&name),
                    quoted(&key)
                ));
                table[list][place]["type"] = actual.unwrap_or("Any").into();
                retyped.extend((list == "columns").then(|| (key, table[list][place]["type"].clone())));
            }
        }
    }
    for input in model.get_mut("inputs").and_then(Json::as_array_mut).into_iter().flatten() {
        if let Some((_, actual)) = retyped.iter().find(|(key, _)| input["name"] == **key) {
            input["type"] = actual.clone();
        }
    }
}
