//! Finds which cells a sheet's formulas multiply and add up. Nothing is calculated.

use std::collections::BTreeMap;
use std::iter::Peekable;

use crate::base::limits;
use crate::import::content::WeightedSum;
use crate::import::{Area, At};

/// Formulas only help to find a matrix, so those past these bounds are passed over.
const MOST_FORMULAS: usize = 20_000;
const LONGEST: usize = 2_000;
const MOST_TERMS: usize = 200_000;
const DEEPEST: usize = 20;

pub fn kept(formulas: impl Iterator<Item = ((u32, u32), String)>) -> BTreeMap<At, String> {
    let short = formulas.take(MOST_FORMULAS).filter(|(_, text)| text.len() <= LONGEST);
    short.map(|((row, column), text)| (At::new(row as usize, column as usize), text)).collect()
}

/// A cell that adds up other cells has their products too, as a total has those of its subtotals.
pub fn weighted_sums(formulas: &BTreeMap<At, String>) -> Vec<WeightedSum> {
    let mut terms_left = MOST_TERMS;
    let mut parsed = BTreeMap::new();
    for (at, text) in formulas {
        let terms = Parser { tokens: tokens(text).into_iter().peekable() }.arguments(0).concat();
        let Some(left) = terms_left.checked_sub(terms.len()) else { break };
        terms_left = left;
        parsed.insert(*at, terms);
    }
    let mut steps_left = MOST_TERMS;
    let mut sums = Vec::new();
    for terms in parsed.values() {
        let (mut waiting, mut products) = (vec![(terms, 0)], Vec::new());
        while let Some((terms, depth)) = waiting.pop().filter(|(terms, _)| terms.len() <= steps_left) {
            steps_left -= terms.len();
            for term in terms {
                match term[..] {
                    [a, b] => products.push([a, b]),
                    [cell] if depth < 3 => waiting.extend(parsed.get(&cell).map(|terms| (terms, depth + 1))),
                    _ => {}
                }
            }
        }
        if products.len() > 1 {
            sums.push(WeightedSum { terms: products });
        }
    }
    sums
}

#[derive(Debug, PartialEq)]
enum Token {
    Cells(Area),
    Word(String),
    Sign(char),
}

/// Of Excel's `=$B$2*C2` and of ods's `of:=[.$B$2]*[.C2]`. A cell of another sheet is just a word.
fn tokens(formula: &str) -> Vec<Token> {
    let formula = formula.trim_start_matches("of:").replace("[.", "").replace(":.", ":").replace(']', "");
    let is_sign = |c: char| "+-*/^&=<>(),;".contains(c);
    let mut tokens = Vec::new();
    for piece in formula.split_inclusive(is_sign) {
        let word = piece.trim_end_matches(is_sign).trim();
        if !word.is_empty() {
            let area = Area::read(word).filter(|area| area.size() <= limits::CRITERIA.most && !piece.ends_with('('));
            tokens.push(area.map_or_else(|| Token::Word(word.to_uppercase()), Token::Cells));
        }
        tokens.extend(piece.chars().next_back().filter(|last| is_sign(*last)).map(Token::Sign));
    }
    tokens
}

/// What is added up: each term is the cells that are multiplied. Numbers, signs and divisors are left out.
type Terms = Vec<Vec<At>>;

struct Parser {
    tokens: Peekable<std::vec::IntoIter<Token>>,
}

impl Parser {
    fn takes(&mut self, signs: &str) -> bool {
        self.tokens.next_if(|token| matches!(token, Token::Sign(sign) if signs.contains(*sign))).is_some()
    }

    /// Up to the closing bracket. The sides of a comparison count as arguments too.
    fn arguments(&mut self, depth: usize) -> Vec<Terms> {
        let mut arguments = Vec::new();
        while depth < DEEPEST && self.tokens.peek().is_some() && !self.takes(")") {
            if !self.takes(",;=<>&^*/") {
                arguments.push(self.sum(depth));
            }
        }
        arguments
    }

    fn sum(&mut self, depth: usize) -> Terms {
        let mut terms = self.product(depth);
        while self.takes("+-") {
            terms.extend(self.product(depth));
        }
        terms
    }

    fn product(&mut self, depth: usize) -> Terms {
        let mut terms = self.factor(depth);
        loop {
            if self.takes("*") {
                terms = multiplied(terms, self.factor(depth));
            } else if self.takes("/") {
                self.factor(depth);
            } else {
                return terms;
            }
        }
    }

    fn factor(&mut self, depth: usize) -> Terms {
        while self.takes("+-") {}
        match self.tokens.next_if(|token| !matches!(token, Token::Sign(sign) if *sign != '(')) {
            Some(Token::Cells(area)) => area.cells().map(|at| vec![at]).collect(),
            Some(Token::Sign(_)) => self.arguments(depth + 1).concat(),
            Some(Token::Word(name)) if self.takes("(") => called(&name, self.arguments(depth + 1)),
            _ => Terms::new(),
        }
    }
}

fn called(function: &str, arguments: Vec<Terms>) -> Terms {
    match function {
        "SUM" | "AVERAGE" => arguments.concat(),
        "SUMPRODUCT" | "MMULT" => arguments.into_iter().fold(Terms::new(), multiplied),
        "PRODUCT" => vec![arguments.concat().concat()],
        // ROUND, IF, IFERROR and the like pass on one of theirs.
        _ => arguments.into_iter().max_by_key(|terms| terms.iter().map(Vec::len).sum::<usize>()).unwrap_or_default(),
    }
}

/// Ranges of one length multiply cell by cell, and one cell multiplies each term of the other side.
fn multiplied(a: Terms, b: Terms) -> Terms {
    let count = a.len().max(b.len());
    if a.is_empty() || b.is_empty() {
        return [a, b].concat();
    }
    let fits = [&a, &b].iter().all(|side| side.len() == count || side.len() == 1) && a[0].len() + b[0].len() <= 2;
    let term = |at: usize| [&a[at % a.len()][..], &b[at % b.len()][..]].concat();
    (0..if fits { count } else { 0 }).map(term).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_products_of_a_total_are_found_however_it_is_written() {
        for total in [
            "SUMPRODUCT($B$2:$B$3,C2:C3)",
            "ROUND(SUMPRODUCT(B2:B3*C2:C3)/SUM(B2:B3),2)",
            "IF(C2=\"\",\"\",(B2*C2+B3*C3)*100)",
            "SUM(D2:D3)/5",
            "of:=SUM([.D2:.D3])",
            "D2+D3+Other!D4",
        ] {
            let cells = [((1, 3), "$B2*C2"), ((2, 3), "PRODUCT(B3,C3)"), ((3, 3), total)];
            let sums = weighted_sums(&kept(cells.into_iter().map(|(at, text)| (at, text.to_owned()))));
            let mut terms: Vec<String> = sums[0].terms.iter().map(|[a, b]| format!("{a}*{b}")).collect();
            terms.sort();
            assert_eq!(terms, ["B2*C2", "B3*C3"], "{total}");
        }
    }
}
