//! Two ways of writing one unit. Case counts, since a Mb is not a MB.

use crate::base::number::typed::{is_currency, sign_of};

/// `$` goes with `USD`, and `seat` with `seats`.
pub fn are_alike(a: &str, b: &str) -> bool {
    let is_plural_of = |long: &str, short: &str| short.len() > 2 && long.strip_suffix('s') == Some(short);
    let is_same = |(a, b): (&str, &str)| a == b || is_plural_of(a, b) || is_plural_of(b, a) || are_one_currency(a, b);
    a.split('/').count() == b.split('/').count() && a.split('/').zip(b.split('/')).all(is_same)
}

pub fn are_one_currency(a: &str, b: &str) -> bool {
    is_currency(a) && is_currency(b) && (a.eq_ignore_ascii_case(b) || sign_of(a) == b || sign_of(b) == a)
}

/// Whether a model's unit, which is free text, is a longer way to say `own`: `USD per month` for `$` or `$/month`.
pub fn is_stated_by(own: &str, stated: &str) -> bool {
    let stated = stated.replace(" per ", "/").replace(" / ", "/");
    let (measure, divisor) = stated.split_at(stated.find('/').unwrap_or(stated.len()));
    let measure = match measure.to_lowercase().as_str() {
        "dollar" | "dollars" => "$",
        "euro" | "euros" => "€",
        "percent" | "per cent" => "%",
        _ => measure,
    };
    are_alike(own, measure) || are_alike(own, &format!("{measure}{divisor}"))
}
