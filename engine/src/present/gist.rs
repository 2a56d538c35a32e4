//! The few facts of a result that an agent acts on, whatever its kind.

use serde::Serialize;

use crate::base::number::Number;

/// No list in it is longer than this.
pub const MOST_ITEMS: usize = 10;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Gist {
    /// Best first.
    pub ranking: Vec<Standing>,
    /// How many options are ranked in all, and how many of them come first.
    pub ranked: usize,
    pub leaders: usize,
    /// What is chosen together, however many, where the choice is a set. `leaders` then counts these.
    pub set: Option<Vec<String>>,
    /// Those that fail a must-have.
    pub ruled_out: Vec<String>,
    pub policy: Vec<PolicyStep>,
    /// A sentence for each change that would overturn the choice, the nearest first.
    pub would_change: Vec<String>,
    /// What the checks of a rule set found.
    pub to_look_at: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Standing {
    pub rank: usize,
    pub option: String,
    /// Some methods only order.
    pub score: Option<Number>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PolicyStep {
    /// The branches that lead to the decision.
    pub path: Vec<String>,
    pub choice: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tied_with: Vec<String>,
}

impl Gist {
    /// From the rank, name and score of every option, best first.
    pub fn of_ranking<'a>(places: impl Iterator<Item = (usize, &'a str, Option<Number>)>) -> Self {
        let mut gist = Self::default();
        for (rank, option, score) in places {
            gist.ranked += 1;
            gist.leaders += usize::from(rank == 1);
            if gist.ranking.len() < MOST_ITEMS {
                gist.ranking.push(Standing { rank, option: option.into(), score: score.map(Number::reported) });
            }
        }
        gist
    }

    /// Several in a tie, and none where there is nothing to choose at first.
    pub fn choice(&self) -> Vec<&str> {
        if let Some(set) = &self.set {
            return set.iter().map(String::as_str).collect();
        }
        self.ranking.iter().filter(|standing| standing.rank == 1).map(|standing| standing.option.as_str()).collect()
    }
}
