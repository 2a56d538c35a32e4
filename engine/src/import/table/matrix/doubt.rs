//! What the parts of a reading hand back to be warned of.

/// What may make the verdict on a reading wrong, in a sentence.
pub type Doubt = String;
