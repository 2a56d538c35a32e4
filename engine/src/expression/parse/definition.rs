//! The formula of a variable, which alone may be a distribution.

use super::{Parsed, Parser};
use crate::base::error::ErrorKind;
use crate::base::keyword::Keyword;
use crate::expression::{Expression, Family, Fault, Names};

pub struct Definition {
    pub family: Option<Family>,
    /// The parameters of a distribution, or else the one expression.
    pub parts: Vec<Expression>,
}

impl Definition {
    pub fn parse(text: &str, names: &Names) -> Parsed<Self> {
        let mut parser = Parser { is_quantity: true, ..Parser::new(text, names)? };
        if let Some((family, after)) = Family::called(parser.scanner) {
            parser.scanner = after;
            return Ok(Self { family: Some(family), parts: parser.parameters(family)? });
        }
        let mut parts = vec![parser.part()?];
        let family = parser.scanner.eat("to").then_some(Family::To);
        if family.is_some() {
            parts.push(parser.part()?);
        }
        parser.finish("an operator such as + or *").map(|()| Self { family, parts })
    }

    /// Whether a text starts out as a distribution, finished or not.
    pub fn is_begun(text: &str, names: &Names) -> bool {
        let Ok(mut parser) = Parser::new(text, names) else { return false };
        parser.is_quantity = true;
        Family::called(parser.scanner).is_some() || (parser.part().is_ok() && parser.scanner.eat("to"))
    }

    /// `text`, which this was parsed from, with one name replaced wherever it is used.
    pub fn renamed(&self, text: &str, slot: usize, name: &str) -> String {
        self.parts.iter().rev().fold(text.to_owned(), |text, part| part.uses.renamed(&text, slot, name))
    }
}

impl Parser<'_> {
    fn part(&mut self) -> Parsed<Expression> {
        self.level(0).map(|root| self.expression(root))
    }

    fn parameters(&mut self, family: Family) -> Parsed<Vec<Expression>> {
        let is_empty = self.scanner.rest().starts_with(')');
        let parts =
            if is_empty { Vec::new() } else { self.part().and_then(|first| self.and_more(first, Self::part))? };
        self.expect(")")?;
        if !self.scanner.rest().is_empty() {
            return Err(family.misplaced());
        }
        if parts.len() != family.parameters().len() {
            let problem = format!("gives {} {} values", family.name(), parts.len());
            let hint = format!("Write it as {}, with no commas inside numbers.", family.written(family.parameters()));
            return Err(Fault::new(problem, hint).of_kind(ErrorKind::InvalidDistribution));
        }
        self.finish("nothing").map(|()| parts)
    }
}
