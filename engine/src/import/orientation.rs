//! Which way a table runs.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Orientation {
    CriteriaInRows,
    CriteriaInColumns,
}

impl Orientation {
    pub fn swapped(self) -> Self {
        if self == Self::CriteriaInRows { Self::CriteriaInColumns } else { Self::CriteriaInRows }
    }
}
