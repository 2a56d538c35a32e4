//! Every size limit. `docs/formats.md` lists them for users.

use crate::error::{Error, ErrorKind, Result};
use crate::number::Number;

const MIB: usize = 1 << 20;

pub struct Limit {
    pub most: usize,
    unit: &'static str,
    hint: &'static str,
}

pub const INPUT_BYTES: Limit = Limit {
    most: 16 * MIB,
    unit: "bytes (16 MiB) in a message, a file or an unpacked link",
    hint: "Send less at a time: leave out options or notes that the decision does not need.",
};

pub const REPLY_BYTES: Limit = Limit {
    most: 256 * MIB,
    unit: "bytes (256 MiB) in a reply",
    hint: "Ask for less with detail \"summary\" or top, or shorten the names.",
};

/// The JSON parser's own limit.
pub const JSON_DEPTH: Limit =
    Limit { most: 127, unit: "levels of nested JSON", hint: "Flatten the most deeply nested part." };

pub const OPTIONS: Limit =
    Limit { most: 20_000, unit: "options", hint: "Shortlist the options first, or split them into groups." };

pub const CRITERIA: Limit =
    Limit { most: 500, unit: "criteria", hint: "Merge related criteria, or drop those that weigh least." };

pub const CELLS: Limit =
    Limit { most: 500_000, unit: "cells (options times criteria)", hint: "Use fewer options or fewer criteria." };

/// A unit is about one multiplication and addition.
pub const WORK: Limit =
    Limit { most: 30_000_000, unit: "units of work in one call", hint: "Ask for fewer steps, or use a smaller model." };

impl Limit {
    pub fn check(&self, count: usize, path: &str) -> Result<()> {
        if count <= self.most { Ok(()) } else { Err(self.exceeded().at(path)) }
    }

    pub fn exceeded(&self) -> Error {
        let most = Number::from(self.most).grouped();
        Error::new(ErrorKind::TooLarge, format!("This is over the limit of {most} {}.", self.unit), self.hint)
    }
}
