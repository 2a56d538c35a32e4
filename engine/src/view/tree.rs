//! What a tree's editor shows from its result.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::base::error::{Error, Result};
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::tree::edit::information::read_accuracy;
use crate::kinds::tree::fields::{PAYOFF, PROBABILITY};
use crate::kinds::tree::{Analysis, Information, NodeKind, charts};
use crate::present::chart::{DataTable, MOST_TABLE_ROWS};
use crate::present::solved::Solved;

/// About the variables with these names, in their order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskVariables(pub Vec<String>);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct VariableFigures {
    pub name: String,
    /// Whether it is one number, and so can have a range.
    pub can_move: bool,
    /// What its formula comes to, if it has one.
    pub worked_out: Option<String>,
    /// The ends of the range that it was moved through, if it was.
    pub low: Option<String>,
    pub high: Option<String>,
}

fn figures(analysis: &Analysis, name: &str) -> Option<VariableFigures> {
    let variables = &analysis.tree.variables;
    let slot = variables.scope.slot(name)?;
    let written = analysis.figures_of(slot, []);
    let span = analysis.swings.iter().find(|swing| swing.slot == slot).map(|swing| swing.span);
    Some(VariableFigures {
        name: name.into(),
        can_move: variables.can_move(slot),
        worked_out: (variables.can_move(slot) && !variables.is_plain(slot))
            .then(|| written.write(analysis.rollback.variable(slot))),
        low: span.map(|span| written.write(span.low)),
        high: span.map(|span| written.write(span.high)),
    })
}

impl Question for AskVariables {
    type Answer = Vec<VariableFigures>;

    fn answer(&self, solved: &Solved, _: &Document, work: Work) -> Result<Self::Answer> {
        let Some(analysis) = solved.as_kind() else { return Ok(Vec::new()) };
        let of_name = |(done, name): (usize, &String)| {
            work.reach(done, self.0.len())?;
            Ok(figures(analysis, name).unwrap_or_default())
        };
        self.0.iter().enumerate().map(of_name).collect()
    }
}

/// About each drawn variable that is one number.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskGuesses;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GuessShape {
    pub name: String,
    /// How many draws fall in each of some even steps.
    pub counts: Vec<u32>,
    pub in_words: String,
}

impl Question for AskGuesses {
    type Answer = Vec<GuessShape>;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<Self::Answer> {
        let Some(analysis) = solved.as_kind::<Analysis>() else { return Ok(Vec::new()) };
        let guesses = analysis.simulation.iter().flat_map(|simulation| &simulation.variables);
        let shapes = guesses.filter(|guess| guess.column.item.is_none()).map(|guess| {
            let (unit, [low, high]) = (analysis.unit_of(guess.column.slot), guess.spread.usual_range());
            let [mean, low, high] = [guess.spread.mean, low, high].map(|figure| unit.write(figure.supported()));
            GuessShape {
                name: analysis.tree.variables.names[guess.column.slot].clone(),
                counts: guess.spread.histogram.counts.clone(),
                in_words: format!("Average {mean}; 9 draws in 10 are from {low} to {high}"),
            }
        });
        Ok(shapes.collect())
    }

    fn rests_on_draws(&self) -> bool {
        true
    }
}

/// What the chance node at a path is worth knowing, and from an expert who is right as often as is typed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskKnowing {
    pub node: String,
    pub accuracy: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Knowing {
    pub perfect: String,
    /// With what to do on each thing that the expert may say.
    pub expert: Result<(String, DataTable)>,
}

impl Question for AskKnowing {
    type Answer = Knowing;

    fn answer(&self, solved: &Solved, _: &Document, work: Work) -> Result<Knowing> {
        let unfinished = || Error::missing("This chance node has no outcomes yet.", "Give it some.");
        let analysis = solved.as_kind::<Analysis>().ok_or_else(unfinished)?;
        let tree = &analysis.tree;
        let is_it = |&node: &usize| tree.nodes[node].kind == NodeKind::Chance && tree.node_path(node) == self.node;
        let node = (0..tree.nodes.len()).find(is_it).ok_or_else(unfinished)?;
        let ask = |accuracy| Information::of_node(node, accuracy, tree, &analysis.rollback, work);
        let in_words = |subject: &str, asked: &Information| analysis.worth_in_words(subject, asked);
        let expert = read_accuracy(&self.accuracy).and_then(|accuracy| ask(Some(accuracy)));
        Ok(Knowing {
            perfect: in_words("Knowing it for sure, before you choose,", &ask(None)?),
            expert: expert
                .map(|asked| (in_words("That advice", &asked), charts::signals(analysis, &asked, MOST_TABLE_ROWS))),
        })
    }
}

/// What the formulas of the first branches come to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskWorkedOut;

/// Each by its path.
pub type WorkedOut = BTreeMap<String, String>;

impl Question for AskWorkedOut {
    type Answer = WorkedOut;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<WorkedOut> {
        const MOST_BRANCHES: usize = 500;
        let Some(analysis) = solved.as_kind::<Analysis>() else { return Ok(WorkedOut::new()) };
        let (tree, amounts, chances) = (&analysis.tree, analysis.amounts(), analysis.chances());
        let mut all = WorkedOut::new();
        for (index, branch) in tree.branches.iter().enumerate().take(MOST_BRANCHES) {
            let path = tree.branch_path(index);
            if tree.nodes[branch.node].kind == NodeKind::Chance {
                all.insert(PROBABILITY.within(&path), chances.write(analysis.rollback.probabilities[index]));
            }
            // With a price, the rollback has net benefits, which no field holds.
            if tree.price.is_none() {
                all.insert(PAYOFF.within(&path), amounts.write(analysis.rollback.payoffs[index]));
            }
        }
        Ok(all)
    }
}
