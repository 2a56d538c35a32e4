//! Enums whose variants are words in arguments and documents. Deriving `strum`'s two traits makes one.

use strum::VariantArray;

pub trait Keyword: VariantArray + Copy + Into<&'static str> {
    fn name(self) -> &'static str {
        self.into()
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Each with its name, for readers and schemas.
    fn names() -> Vec<(&'static str, Self)> {
        Self::all().map(|variant| (variant.name(), variant)).collect()
    }
}

impl<T: VariantArray + Copy + Into<&'static str>> Keyword for T {}
