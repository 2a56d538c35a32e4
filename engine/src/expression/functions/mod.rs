//! The built-in functions. To add one, add a row to the table of its kind.

mod arguments;
mod contexts;
mod dates;
mod finance;
mod function;
mod lists;
mod numbers;
mod patterns;
mod ranges;
mod text;

pub(super) use arguments::span;
pub use function::Function;
pub(super) use ranges::temporal;

use super::Scanner;

/// Those that the standard does not have. Camunda has most of them.
const OUR_OWN: [&str; 13] = [
    "annuity",
    "duplicate values",
    "extract",
    "get or else",
    "is blank",
    "is defined",
    "is empty",
    "last day of month",
    "npv",
    "partition",
    "put",
    "round",
    "trim",
];

pub fn all() -> impl Iterator<Item = &'static Function> {
    let tables = [
        &numbers::ALL[..],
        &finance::ALL,
        &text::ALL,
        &patterns::ALL,
        &lists::ALL,
        &contexts::ALL,
        &dates::ALL,
        &ranges::ALL,
    ];
    tables.into_iter().flatten()
}

pub fn named(name: &str) -> Option<&'static Function> {
    all().find(|function| function.signature.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')))
}

pub fn is_standard(function: &Function) -> bool {
    !OUR_OWN.contains(&function.name())
}

/// The function that the text goes on to call, and the text from its opening bracket.
pub fn called(start: Scanner<'_>) -> Option<(&'static Function, Scanner<'_>)> {
    let first = { start }.word()?;
    all().filter(|function| function.signature.starts_with(first)).find_map(|function| {
        let mut ahead = start;
        (ahead.eat_all(function.name()) && ahead.rest().starts_with('(')).then_some((function, ahead))
    })
}
