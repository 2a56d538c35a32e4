//! What some methods and some models report beside their ranking.

use serde_json::{Value, json};

use super::report::Ranked;
use crate::base::error::Result;
use crate::kinds::matrix::methods::Findings;
use crate::tools::Body;

impl Ranked {
    pub fn with_findings(&self, body: Body) -> Result<Body> {
        let (analysis, body) = (&self.analysis, self.with_those_of_the_method(body));
        let Some(unknowns) = analysis.unknowns()? else { return Ok(body) };
        let at_risk = unknowns.at_risk.iter().map(
            |&[option, node]| json!({"option": analysis.name(option), "criterion": analysis.ranked.name_of(node)}),
        );
        let inquiries = unknowns.worth_finding_out.iter().map(|inquiry| {
            json!({
                "option": analysis.name(inquiry.option),
                "criterion": analysis.ranked.name_of(inquiry.criterion),
                "gain": inquiry.gain.reported(),
                "swing": inquiry.swing.reported(),
            })
        });
        Ok(body
            .with(
                "possible_winners",
                unknowns.possible_winners.iter().map(|&option| analysis.name(option)).collect::<Value>(),
            )
            .with("necessary_winner", unknowns.necessary_winner().map(|option| analysis.name(option)))
            .with("at_risk", at_risk.collect::<Value>())
            .with("worth_finding_out", inquiries.collect::<Value>()))
    }

    /// What grows with the square of the options is left out of a summary.
    fn with_those_of_the_method(&self, body: Body) -> Body {
        let (analysis, is_full) = (&self.analysis, self.extent.is_full);
        let names = |options: &[usize]| options.iter().map(|&option| analysis.name(option)).collect::<Vec<_>>();
        match analysis.findings() {
            None => body,
            Some(Findings::Compromise(set)) => body.with("compromise_set", names(set)),
            Some(Findings::Outranking(arcs)) => body
                .with("kernel", names(&analysis.leaders().collect::<Vec<_>>()))
                .with_some("outranks", is_full.then(|| arcs.iter().map(|arc| names(arc)).collect::<Vec<_>>())),
            Some(Findings::Distilled(found)) => {
                let classes = |run| found.run(run).iter().map(|class| names(class)).collect::<Vec<_>>();
                let row = |(a, row): (usize, &Vec<_>)| {
                    let others = row.iter().enumerate().filter(|(b, _)| a != *b);
                    let cell = |(b, figure): (usize, &crate::base::number::Number)| {
                        (analysis.name(b), json!(figure.settled().reported()))
                    };
                    (analysis.name(a), others.map(cell).collect::<Value>())
                };
                body.with("descending", classes(0))
                    .with("ascending", classes(1))
                    .with_some(
                        "incomparable",
                        is_full.then(|| found.incomparable().map(|pair| names(&pair)).collect::<Vec<_>>()),
                    )
                    .with_some(
                        "credibility",
                        is_full.then(|| found.credibility.iter().enumerate().map(row).collect::<Value>()),
                    )
            }
        }
    }
}
