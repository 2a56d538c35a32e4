//! The ways in which one language is read.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Weighpoint's own documents, in which a mistake is an error.
    #[default]
    Own,
    /// The standard, in which a mistake gives null and a message.
    Dmn,
    /// The same, except that a value of another type than was declared is kept.
    Camunda,
}

impl Dialect {
    pub fn is_dmn(self) -> bool {
        self != Self::Own
    }
}
