//! What the parts of a reading hand back to be warned of.

use crate::document::Document;
use crate::kinds::matrix::edit::warnings::add_reading_doubt;

/// What may make the verdict on a reading wrong, in a sentence.
pub type Doubt = String;

/// Each is a warning until somebody settles it.
pub fn keep(document: &mut Document, doubts: impl IntoIterator<Item = Doubt>) {
    for message in doubts {
        add_reading_doubt(
            document,
            &message,
            "Compare the model with the sheet. If it is wrong, point at the right cells.",
        );
    }
}
