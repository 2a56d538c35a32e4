//! An estimate: a model with options in place of a tree.

use serde_json::{Value, json};

use super::outline::{branch_path, insert, root};
use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::words::quoted;
use crate::document::{Document, Kind};
use crate::kinds::tree::fields::{COST, EFFECT, PAYOFF, THEN};
use crate::kinds::tree::read::has_price;
use crate::kinds::tree::{NodeKind, OPTIONS_PATH, ROOT_PATH, list_path};

/// What `entered` holds for options that a person is typing in.
const BY_HAND: &str = "by hand";

pub fn blank_estimate() -> Document {
    let mut document = Document::new(Kind::Tree, "", Object::new());
    document.set(OPTIONS_PATH, Some(json!([])));
    (0..3).for_each(|_| drop(add_option(&mut document)));
    document
}

/// Adds an empty one at the end, and gives its path.
pub fn add_option(document: &mut Document) -> String {
    document.remember(OPTIONS_PATH, Some(BY_HAND));
    insert(document, OPTIONS_PATH, document.items(OPTIONS_PATH).len(), json!({}))
}

/// To a tool no payoff is 0. A person has more likely not got to it yet, and among costs it would win.
pub(crate) fn check_options_are_filled(counted: &Document) -> Result<()> {
    let money = if has_price(counted.model()) { COST } else { PAYOFF };
    let mut options = counted.items(OPTIONS_PATH).iter().filter(|_| counted.entered(OPTIONS_PATH) == Some(BY_HAND));
    let is_blank =
        |option: &Value| !option.is_null() && [money, EFFECT, THEN].iter().all(|field| option[field.key].is_null());
    let Some(index) = options.position(is_blank) else { return Ok(()) };
    let option = branch_path(OPTIONS_PATH, index);
    let message = format!("{} has no {} yet.", quoted(&counted.branch(&option).name()), money.key);
    Err(Error::missing(message, "Type 0 if it comes to nothing.").at(money.within(&option)))
}

/// Whether it is only options, with nothing after any.
pub fn is_flat_estimate(document: &Document) -> bool {
    root(document) == OPTIONS_PATH && document.items(OPTIONS_PATH).iter().all(|option| option[THEN.key].is_null())
}

/// Makes an estimate's options the first decision of a tree.
pub fn into_tree(document: &mut Document) {
    let Some(options) = document.model_mut().shift_remove(&OPTIONS_PATH[1..]) else { return };
    document.set(ROOT_PATH, Some(json!({"type": NodeKind::Decision.name(), "branches": options})));
    document.move_entered(|path| {
        Some(path.strip_prefix(OPTIONS_PATH).map_or(path.into(), |rest| list_path(ROOT_PATH) + rest))
    });
}
