//! The names that an expression may use, and the shape of each. A record's shape has names in turn.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::ops::{Bound, Range};
use std::sync::Arc;

use super::scan::{KEYWORDS, Scanner, is_word_character};

/// Each name's slot is its place in the list that it was made from.
#[derive(Debug, Clone, Default)]
pub struct Names {
    declared: Vec<(String, Shape)>,
    slots: BTreeMap<String, usize>,
    /// By each name's tokens, one space apart, so that the spacing in an expression does not matter.
    spellings: BTreeMap<String, usize>,
    /// Whether they are variables, any of which could be a distribution.
    pub(super) may_be_drawn: bool,
}

impl Names {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::with_shapes(names.into_iter().map(|name| (name.to_owned(), Shape::Any)).collect())
    }

    pub fn of_variables<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { may_be_drawn: true, ..Self::new(names) }
    }

    pub fn with_shapes(declared: Vec<(String, Shape)>) -> Self {
        let mut names = Self::default();
        declared.into_iter().for_each(|(name, shape)| names.push(name, shape));
        names
    }

    /// It takes the next slot, and hides any earlier one of the same name.
    pub fn push(&mut self, name: String, shape: Shape) {
        let (slot, mut scanner) = (self.declared.len(), Scanner::new(&name));
        if Self::can_stand_bare(&name) {
            self.spellings.insert(std::iter::from_fn(|| scanner.token()).collect::<Vec<_>>().join(" "), slot);
        }
        self.slots.insert(name.clone(), slot);
        self.declared.push((name, shape));
    }

    /// Words of letters, digits and underscores, one space apart, not starting with a digit.
    pub fn is_valid(name: &str) -> bool {
        name.split(' ').all(|word| !word.is_empty() && word.chars().all(is_word_character))
            && Self::can_stand_bare(name)
    }

    fn can_stand_bare(name: &str) -> bool {
        name.starts_with(|c: char| is_word_character(c) && !c.is_ascii_digit()) && !KEYWORDS.contains(&name)
    }

    /// A name as an expression must write it.
    pub fn written(name: &str) -> String {
        if Self::can_stand_bare(name) { name.to_owned() } else { format!("`{name}`") }
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.slots.get(name).copied()
    }

    pub fn name(&self, slot: usize) -> &str {
        &self.declared[slot].0
    }

    pub fn shape(&self, slot: usize) -> Shape {
        self.declared[slot].1.clone()
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.slots.keys().map(String::as_str)
    }

    /// Those that a text has outside its quotes, even if it is no expression.
    pub fn within(&self, text: &str) -> Vec<usize> {
        self.places_in(text).into_iter().map(|(slot, _)| slot).collect()
    }

    /// The same, each with its bytes.
    pub(super) fn places_in(&self, text: &str) -> Vec<(usize, Range<usize>)> {
        let (mut scanner, mut found) = (Scanner::new(text), Vec::new());
        loop {
            if let Some((slot, after)) = self.longest(scanner) {
                found.push((slot, scanner.offset..after.end_of_last));
                scanner = after;
            } else if scanner.string().is_none() && scanner.token().is_none() {
                return found;
            }
        }
    }

    /// The longest of these names that the text goes on with, and what follows it.
    pub(super) fn longest<'a>(&self, ahead: Scanner<'a>) -> Option<(usize, Scanner<'a>)> {
        self.longest_of(ahead, &|_| true)
    }

    /// The same among the names that `counts`.
    pub(super) fn longest_of<'a>(
        &self,
        mut ahead: Scanner<'a>,
        counts: &dyn Fn(&str) -> bool,
    ) -> Option<(usize, Scanner<'a>)> {
        if self.declared.is_empty() {
            return None;
        }
        if let Some(name) = ahead.backquoted() {
            return Some((self.slot(name).filter(|_| counts(name))?, ahead));
        }
        let (mut spelling, mut found) = (String::new(), None);
        while let Some(token) = ahead.token() {
            spelling.push_str(token);
            found = self
                .spellings
                .get(&spelling)
                .filter(|slot| counts(self.name(**slot)))
                .map(|slot| (*slot, ahead))
                .or(found);
            spelling.push(' ');
            let mut later = self.spellings.range::<str, _>((Bound::Included(spelling.as_str()), Bound::Unbounded));
            if !later.next().is_some_and(|(longer, _)| longer.starts_with(&spelling)) {
                break;
            }
        }
        found
    }
}

#[derive(Debug, Clone, Default)]
pub enum Shape {
    #[default]
    Any,
    Null,
    Boolean,
    Number,
    Text,
    Date,
    Time,
    Duration,
    Range,
    Function,
    List(Arc<Shape>),
    Record(Arc<Fields>),
}

#[derive(Debug, Clone, Default)]
pub struct Fields {
    pub known: Names,
    /// Whether it may have others.
    pub is_open: bool,
}

impl Shape {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Any => "a value",
            Self::Null => "null",
            Self::Boolean => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Date => "a date",
            Self::Time => "a time of day",
            Self::Duration => "a duration",
            Self::Range => "a range",
            Self::Function => "a function",
            Self::List(_) => "a list",
            Self::Record(_) => "an object",
        }
    }

    /// Whether values of the two can ever be equal.
    pub fn may_equal(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any | Self::Null, _) | (_, Self::Any | Self::Null) => true,
            (Self::Date | Self::Time | Self::Duration, Self::Text)
            | (Self::Text, Self::Date | Self::Time | Self::Duration) => true,
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// The fields of a record, or of each record in a list.
    pub(super) fn fields(&self) -> Option<&Fields> {
        match self {
            Self::Record(fields) => Some(fields),
            Self::List(item) => item.fields(),
            _ => None,
        }
    }
}
