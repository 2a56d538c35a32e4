//! Scores read straight from their JSON text. Building a tree of them first takes longer than the maths.
//!
//! This takes only a full table in the order of the options and criteria, and leaves all else to `scores`.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::matrix::Criterion;
use crate::number::Number;

pub fn fill(criteria: &mut [Criterion], options: &[String], text: &str) -> Option<()> {
    let mut json = serde_json::Deserializer::from_str(text);
    criteria.iter_mut().for_each(|criterion| criterion.values.reserve_exact(options.len()));
    Level { options: Some(options), criteria }.deserialize(&mut json).and_then(|()| json.end()).ok()
}

/// The whole table, or with no options, one row of it.
struct Level<'a> {
    options: Option<&'a [String]>,
    criteria: &'a mut [Criterion],
}

impl<'de> DeserializeSeed<'de> for Level<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Level<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let irregular = || A::Error::custom("not a plain table");
        let expect = |map: &mut A, name: &str| (map.next_key()? == Some(name)).then_some(()).ok_or_else(irregular);
        let Some(options) = self.options else {
            for criterion in self.criteria {
                expect(&mut map, &criterion.name)?;
                let read = Number::read(map.next_value::<&RawValue>()?.get().trim_matches('"'));
                criterion.values.push(read.ok().filter(|read| !read.rounded).ok_or_else(irregular)?.value);
            }
            return Ok(());
        };
        for option in options {
            expect(&mut map, option)?;
            map.next_value_seed(Level { options: None, criteria: self.criteria })?;
        }
        Ok(())
    }
}
