//! Gathering a model's faults, so that one call reports them all.
//!
//! A reader goes on past a fault, and leaves out only the checks that depend on the faulty part.

use super::error::{Error, ErrorKind, Result};

const MOST_OTHERS_LISTED: usize = 20;
/// Wording a fault can take a search through every name, so a model that is all faults is not read to its end.
const MOST_SOUGHT: usize = 100;

#[derive(Debug, Default)]
pub struct Faults {
    first: Option<Error>,
    is_enough: bool,
}

impl Faults {
    /// Takes the error's own others too.
    pub fn add(&mut self, mut error: Error) {
        let (others, left_out) = (error.others.take(), std::mem::take(&mut error.others_left_out));
        for fault in [error].into_iter().chain(others.into_iter().flat_map(|others| others.0)) {
            self.is_enough |= matches!(fault.kind, ErrorKind::TooLarge | ErrorKind::Cancelled);
            match &mut self.first {
                None => self.first = Some(fault),
                Some(first) if first.all().count() > MOST_OTHERS_LISTED => first.others_left_out += 1,
                Some(first) => first.others.get_or_insert_default().0.push(fault),
            }
        }
        if let Some(first) = &mut self.first {
            first.others_left_out += left_out;
            self.is_enough |= first.all().count() + first.others_left_out as usize >= MOST_SOUGHT;
        }
    }

    /// What `read` gives; `None` if it finds a fault, or if enough have been found for it not to be run.
    #[inline]
    pub fn read<T>(&mut self, read: impl FnOnce() -> Result<T>) -> Option<T> {
        if self.is_enough { None } else { read().map_err(|error| self.add(error)).ok() }
    }

    pub fn any(&self) -> bool {
        self.first.is_some()
    }

    /// Whether reading should stop: a limit was passed, or there are very many faults.
    pub fn is_enough(&self) -> bool {
        self.is_enough
    }

    pub fn finish(self) -> Result<()> {
        self.first.map_or(Ok(()), Err)
    }

    /// `build` puts together what `read` gave, all of which is there if there was no fault.
    pub fn finish_with<T>(self, build: impl FnOnce() -> Option<T>) -> Result<T> {
        self.finish()?;
        build().ok_or_else(|| Error::internal("a part of the model was neither read nor refused"))
    }
}

/// Like `collect`, but the error has the faults of all the items.
pub fn collect<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut results = results.into_iter();
    let (mut faults, mut values) = (Faults::default(), Vec::with_capacity(results.size_hint().0));
    while !faults.is_enough()
        && let Some(result) = results.next()
    {
        values.extend(faults.read(|| result));
    }
    faults.finish().map(|()| values)
}

/// The faults of all these checks.
pub fn all_of(checks: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    collect(checks).map(drop)
}

/// Both values, or the faults of both.
pub fn both<A, B>(a: Result<A>, b: Result<B>) -> Result<(A, B)> {
    let mut faults = Faults::default();
    let (a, b) = (faults.read(|| a), faults.read(|| b));
    faults.finish_with(|| a.zip(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_stays_small_since_every_result_has_room_for_one() {
        assert!(size_of::<Error>() <= 120);
    }
}
