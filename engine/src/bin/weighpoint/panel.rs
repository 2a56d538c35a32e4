//! The flags with which `export` and `link` serve a panel: views to send out and take back, and what a report shows.

use std::path::PathBuf;

use clap::Args;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::export::Edition;
use weighpoint::unstable::import::Hints;
use weighpoint::unstable::kinds::matrix::edit::members;

use crate::{clock, source};

#[derive(Args)]
pub struct ViewFlags {
    /// First add the views that members sent back, as files or links
    #[arg(long, num_args = 1.., value_name = "VIEW")]
    add_views: Vec<PathBuf>,
    /// Make a copy for this evaluator to score, without any member's scores
    #[arg(long, value_name = "NAME", conflicts_with = "add_views")]
    view_of: Option<String>,
}

#[derive(Args)]
pub struct ReportFlags {
    /// Leave out the link of a report or decision record, which holds every score
    #[arg(long)]
    no_link: bool,
    /// Write a report for this bidder, with only their scores and the winner's
    #[arg(long, value_name = "OPTION", conflicts_with = "view_of")]
    debrief: Option<String>,
}

impl ViewFlags {
    pub fn apply(&self, document: &mut Document, notes: &mut Notes) -> Result<()> {
        for (count, view) in (1..).zip(&self.add_views) {
            let added = source::read(&view.to_string_lossy(), &Hints::default())
                .and_then(|view| members::add(document, view.document, notes));
            added.map_err(|error| Error { message: format!("View {count}: {}", error.message), ..error })?;
        }
        if let Some(name) = &self.view_of {
            members::check_can_ask(document, name)?;
            *document = members::as_view_of(document, name);
        }
        Ok(())
    }
}

impl ReportFlags {
    pub fn edition(self, address: &str) -> Edition {
        Edition { address: (!self.no_link).then(|| address.into()), now: Some(clock::now()), debrief: self.debrief }
    }
}
