//! Worked examples, each named as the question that it answers.

use crate::base::error::Result;
use crate::document::Document;

pub struct Example {
    pub id: &'static str,
    /// That of its document.
    pub title: &'static str,
    /// What it shows.
    pub summary: &'static str,
}

/// The texts are kept apart from the list, so that the page's first screen can load without them.
macro_rules! examples {
    ($(($id:literal, $title:literal, $summary:literal)),* $(,)?) => {
        pub static EXAMPLES: [Example; [$($id),*].len()] = [$(Example { id: $id, title: $title, summary: $summary }),*];

        fn text(id: &str) -> &'static str {
            match id {
                $($id => include_str!(concat!("../assets/examples/", $id, ".weighpoint.json")),)*
                _ => "",
            }
        }
    };
}

examples![
    ("crm", "Which CRM should we buy?", "Ratings from 1 to 5, and a lead that one small change of weight overturns."),
    (
        "job",
        "Which job offer should I take?",
        "Salary, commute and holidays as they are, with no need to turn them into ratings."
    ),
    (
        "laptop",
        "Which laptop is best within budget?",
        "A budget as a must-have: the option over it stays in view, with the reason."
    ),
    ("flat", "Which flat should we rent?", "TOPSIS, which favours the balanced option over the lopsided ones."),
    (
        "database",
        "Which database should hold our orders?",
        "Categories, worded levels and two unknowns: see which one to find out first."
    ),
    (
        "backlog",
        "What should we build this quarter?",
        "Forty items in order of RICE, and the best set that fits the quarter."
    ),
    (
        "projects",
        "Which building projects should we fund?",
        "The best set of 200 projects under three budgets, and what more money would buy."
    ),
    (
        "tender",
        "Who should get the help desk contract?",
        "Five evaluators, a quality threshold that the cheapest bid misses, and an agreed score."
    ),
    (
        "oil",
        "Is the seismic test worth buying?",
        "A payoff table with a test: what to pay for information, and what to do with it."
    ),
    (
        "lawsuit",
        "Should we settle or go to trial?",
        "A decision tree with variables. Click a circle for what knowing its outcome is worth."
    ),
    (
        "build-or-buy",
        "Should we build, buy or wait?",
        "Five guesses such as 60k to 130k, how often each option wins, and what to find out."
    ),
    (
        "treatments",
        "Is the new treatment worth its cost?",
        "Cost against effect: the price of each year gained, and the chance that it is worth paying."
    ),
    (
        "pump",
        "Should we repair the pump or replace it?",
        "Ten years of wear and breakdowns, as a grid of the chances of each."
    ),
    ("pricing", "What does this customer pay?", "A rule table with a hole in it: find the customer who gets no price."),
    (
        "loan",
        "What rate does this borrower get?",
        "A score, then a band, then a price: follow one case along the chain."
    ),
];

impl Example {
    pub fn document(&self) -> Result<Document> {
        Document::parse(text(self.id))
    }
}
