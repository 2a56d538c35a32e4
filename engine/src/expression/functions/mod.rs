//! The built-in functions. To add one, add a row to the table of its kind.

mod arguments;
mod dates;
mod finance;
mod function;
mod lists;
mod numbers;
mod text;

pub(super) use arguments::span;
pub use function::Function;

use super::Scanner;

pub fn all() -> impl Iterator<Item = &'static Function> {
    [&numbers::ALL[..], &finance::ALL, &text::ALL, &lists::ALL, &dates::ALL].into_iter().flatten()
}

/// The function that the text goes on to call, and what follows its opening bracket.
pub fn called(start: Scanner<'_>) -> Option<(&'static Function, Scanner<'_>)> {
    let first = { start }.word()?;
    all().filter(|function| function.signature.starts_with(first)).find_map(|function| {
        let mut ahead = start;
        function.name().split(' ').chain(["("]).all(|token| ahead.eat(token)).then_some((function, ahead))
    })
}
