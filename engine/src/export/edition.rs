//! What a report takes from its host and from whoever asks for it.

use serde::{Deserialize, Serialize};

use crate::document::{Document, link};
use crate::expression::Moment;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    /// That of the page, for the link. With none, the link is left out.
    pub address: Option<String>,
    /// The host's time, as RFC 3339 text. With none, there is no date.
    pub now: Option<String>,
    /// The option to write a debrief for, in place of the report.
    pub debrief: Option<String>,
}

/// From the address of the page.
impl From<&str> for Edition {
    fn from(address: &str) -> Self {
        Self { address: Some(address.into()), ..Self::default() }
    }
}

impl Edition {
    pub(super) fn day(&self) -> Option<String> {
        Some(Moment::day(Moment::read(self.now.as_deref()?)?.local.date()).to_string())
    }
}

/// It holds the whole decision, whatever the text around it shows.
pub(super) enum Link {
    To(String),
    TooLarge,
    LeftOut,
}

impl Link {
    pub fn of(document: &Document, address: Option<&str>) -> Self {
        address.map_or(Self::LeftOut, |address| link::encode(address, document).map_or(Self::TooLarge, Self::To))
    }
}
