//! Worked examples, each named as the question that it answers.

use crate::base::error::Result;
use crate::document::Document;

pub struct Example {
    pub id: &'static str,
    /// What it shows.
    pub summary: &'static str,
    text: &'static str,
}

macro_rules! example {
    ($id:literal, $summary:literal) => {
        Example {
            id: $id,
            summary: $summary,
            text: include_str!(concat!("../assets/examples/", $id, ".weighpoint.json")),
        }
    };
}

pub static EXAMPLES: [Example; 9] = [
    example!("crm", "Ratings from 1 to 5, and a lead that one small change of weight overturns."),
    example!("job", "Salary, commute and holidays as they are, with no need to turn them into ratings."),
    example!("laptop", "A budget as a must-have: the option over it stays in view, with the reason."),
    example!("flat", "TOPSIS, which favours the balanced option over the lopsided ones."),
    example!("database", "Categories, worded levels and two unknowns: see which one to find out first."),
    example!("backlog", "Forty items in order of RICE, and the best set that fits the quarter."),
    example!("oil", "A payoff table with a test: what to pay for information, and what to do with it."),
    example!("lawsuit", "A decision tree with variables, and the odds at which the advice turns."),
    example!("pricing", "A rule table with a hole in it: find the customer who gets no price."),
];

impl Example {
    pub fn document(&self) -> Result<Document> {
        Document::parse(self.text)
    }
}
