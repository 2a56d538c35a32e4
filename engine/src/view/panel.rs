//! What the editor shows of pooled scores. All goes by name, since the result may be of an earlier model.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::base::error::Result;
use crate::base::words::capitalized;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::outline::Solution;
use crate::present::solved::Solved;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskRatings;

/// By option and then by criterion, the cells that somebody rated or that were agreed.
pub type Ratings = BTreeMap<String, BTreeMap<String, RatedCell>>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RatedCell {
    /// The one that counts.
    pub score: String,
    pub mean: Option<String>,
    pub is_agreed: bool,
    /// If it is disputed, a sentence on what hangs on that.
    pub dispute: Option<String>,
}

impl Question for AskRatings {
    type Answer = Ratings;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<Ratings> {
        let mut ratings = Ratings::new();
        let group = solved.as_kind().and_then(Solution::group);
        let Some(pooled) = group.and_then(|joint| joint.group.pooled.as_ref()) else { return Ok(ratings) };
        let model = &pooled.analysis.whole;
        let upsets: BTreeMap<_, _> = pooled.disputes.found.iter().map(|found| (found.rating, &found.upset)).collect();
        for (index, rating) in pooled.ratings.iter().enumerate() {
            let criterion = &model.criteria[rating.criterion];
            let dispute = upsets.get(&index).map(|upset| match upset {
                Some(upset) => format!("Disputed. {}.", capitalized(upset)),
                None => "Disputed: the raters are far apart.".into(),
            });
            let (score, mean) = (criterion.shown_at(rating.option), pooled.shown_mean(rating));
            let row = ratings.entry(model.options[rating.option].clone()).or_default();
            row.insert(criterion.name.clone(), RatedCell { score, mean, is_agreed: rating.is_agreed, dispute });
        }
        Ok(ratings)
    }
}
