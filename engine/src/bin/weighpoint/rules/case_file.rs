//! A CSV file of cases, with the options that say how to read it.

use std::io::{self, Read, StdoutLock};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::json::{self, Object};
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::kinds::rules::cases::Reading;
use weighpoint::unstable::kinds::rules::edit::typed::amount;
use weighpoint::unstable::present::sheet;

use super::rows::Rows;
use crate::{clock, files, terminal};

#[derive(Args)]
pub struct CaseOptions {
    /// The one decision to run, if there are several
    #[arg(long, value_name = "ID")]
    pub decision: Option<String>,
    /// A JSON file to use in place of the default profile
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Settles numbers such as 1.250, and is used in the results
    #[arg(long, value_parser = [".", ","], value_name = "MARK")]
    pub decimal_mark: Option<String>,
}

/// What is known before the first case is read.
pub struct Opening {
    pub headings: Vec<String>,
    pub mark: DecimalMark,
    is_mark_known: bool,
    profile: Option<Object>,
    pub progress: ProgressBar,
}

impl CaseOptions {
    pub fn open(&self, path: &Path) -> Result<(Opening, Rows)> {
        let read_profile = |path| {
            json::object(&json::parse(&files::read_text(path)?)?, "the profile", r#"{"free_from": 50}"#).cloned()
        };
        let profile = self.profile.as_deref().map(read_profile).transpose()?;
        let (source, size) = files::open(path)?;
        let progress = terminal::progress(size);
        let mut rows = Rows::new(Box::new(progress.wrap_read(source)) as Box<dyn Read>)?;
        let empty = || Error::missing("The file is empty.", "Give a row of input names, then a row for each case.");
        let headings = rows.next()?.ok_or_else(empty)?;
        let mark = if self.decimal_mark.as_deref() == Some(",") { DecimalMark::Comma } else { DecimalMark::Point };
        let is_mark_known = self.decimal_mark.is_some() || rows.separator != b';';
        Ok((Opening { headings, mark, is_mark_known, profile, progress }, rows))
    }
}

impl Opening {
    pub fn reading(&self) -> Reading<'_> {
        let (profile, now) = (self.profile.as_ref(), Moment::read(&clock::now()));
        Reading { headings: &self.headings, mark: self.mark, is_mark_known: self.is_mark_known, profile, now }
    }

    /// Its own headings, and then these. One that it has already is marked as a result.
    pub fn with_headings<'a>(&self, added: impl Iterator<Item = &'a str>) -> Vec<String> {
        let free = |name: &str| {
            if self.headings.iter().any(|own| own == name) { format!("result {name}") } else { name.into() }
        };
        self.headings.iter().cloned().chain(added.map(free)).collect()
    }
}

/// Rows of results on standard output.
pub struct Output(csv::Writer<StdoutLock<'static>>);

impl Output {
    pub fn new(separator: u8) -> Self {
        Self(csv::WriterBuilder::new().delimiter(separator).from_writer(io::stdout().lock()))
    }

    pub fn write(&mut self, cells: &[String]) -> io::Result<()> {
        // Signed amounts and lone dashes are no formulas, and pass through as they came.
        let is_plain = |cell: &str| cell.starts_with(char::is_alphanumeric) || cell == "-" || amount(cell).is_some();
        let inert = |cell: &String| {
            if is_plain(cell) { terminal::harmless_lines(cell) } else { terminal::harmless_lines(&sheet::inert(cell)) }
        };
        self.0.write_record(cells.iter().map(inert)).map_err(|fault| match fault.into_kind() {
            csv::ErrorKind::Io(fault) => fault,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn finish(mut self, written: io::Result<()>) -> Result<()> {
        terminal::unless_unwanted(written.and_then(|()| self.0.flush()))
    }
}
