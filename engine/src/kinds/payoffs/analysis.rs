//! A payoff table, solved by every rule that applies to it.

use super::gains::Gains;
use super::{Information, Judgment, Rule, Table};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::Computed;
use crate::base::work::Work;
use crate::kinds::tree;

pub struct Analysis {
    pub table: Table,
    /// In the order of `Rule::ALL`.
    pub judgments: Vec<Judgment>,
    /// If the states have probabilities.
    pub information: Option<Information>,
    /// The same decision as a tree, once `add_tree` has found that it can be one.
    pub tree: Option<tree::Analysis>,
    pub(super) gains: Gains,
}

impl Analysis {
    pub fn of(table: Table) -> Computed<Self> {
        let gains = Gains::of(&table)?;
        let judgments =
            Rule::ALL.iter().filter_map(|rule| rule.judge(&table, &gains).transpose()).collect::<Computed<_>>()?;
        let information = table
            .probabilities
            .as_ref()
            .map(|prior| gains.value_information(&prior.chances, table.test.as_ref()))
            .transpose()?;
        Ok(Self { table, judgments, information, tree: None, gains })
    }

    /// The budget is for the tree's sensitivity analysis.
    pub fn add_tree(&mut self, work: Work, notes: &mut Notes) -> Result<()> {
        match self.table.to_even_handed_tree() {
            Ok((tree, model)) => {
                // The tree's own notes are about names that the user never wrote.
                let analysis =
                    self.tree.insert(tree::Analysis::of_base_case(tree, &model, work, &mut Notes::default())?);
                if analysis.coverage == tree::Coverage::LeftOut {
                    notes.add(
                        "The sensitivity analysis was left out, because it would take too long on a table of this \
                         size. Make it a tree, and give ranges to the few variables that matter.",
                    );
                }
            }
            Err(_) if self.table.probabilities.is_none() => {}
            Err(error) => {
                notes.add(format!("The risk profile and the sensitivity analysis were left out. {}", error.message))
            }
        }
        Ok(())
    }

    pub fn judgment(&self, rule: Rule) -> Option<&Judgment> {
        self.judgments.iter().find(|judgment| judgment.rule == rule)
    }

    /// How much better the best option does than this one in a state.
    pub fn regret(&self, option: usize, state: usize) -> Computed {
        self.gains.scale.result(self.gains.best[state].minus(self.gains.rows[option][state])?)
    }
}
