//! An enum's own value written without its inner quotes: `EU` for `"EU"`. Only for a cell that is not valid FEEL.

use serde_json::Value as Json;

use super::schema::Schema;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::expression::Names;

pub struct BareValues<'a> {
    /// The input or output, and its schema.
    pub field: &'a str,
    pub schema: &'a Schema,
    pub names: &'a Names,
}

impl BareValues<'_> {
    /// The FEEL for one allowed value.
    pub fn output(&self, text: &str, notes: &mut Notes) -> Option<String> {
        self.literal(text).inspect(|_| self.note(notes))
    }

    /// The FEEL for one, for several with commas between, or for `not(…)` of those.
    pub fn tests(&self, text: &str, notes: &mut Notes) -> Option<String> {
        let list = |text: &str| {
            let items = || text.split(',').map(|item| self.literal(item)).collect::<Option<Vec<_>>>();
            self.literal(text).or_else(|| Some(items()?.join(", ")))
        };
        let negated = || Some(format!("not({})", list(text.trim().strip_prefix("not(")?.strip_suffix(')')?)?));
        list(text).or_else(negated).inspect(|_| self.note(notes))
    }

    fn literal(&self, text: &str) -> Option<String> {
        let text = text.trim();
        let is_allowed = self.schema.allowed.iter().flatten().any(|value| value.text().is_ok_and(|own| own == text));
        (is_allowed && self.names.slot(text).is_none()).then(|| Json::from(text).to_string())
    }

    fn note(&self, notes: &mut Notes) {
        notes.add(format!(
            "Took allowed values of {} as text where they have no inner quotes. Any other text needs those.",
            quoted(self.field)
        ));
    }
}
