//! A rule's explanation: text with expressions in braces. `{{` and `}}` are braces themselves.

use crate::base::limits;
use crate::expression::{Evaluated, Evaluator, Expression, Fault, Names, Value};

#[derive(Debug)]
pub struct Template(Vec<Piece>);

#[derive(Debug)]
enum Piece {
    Text(String),
    /// With its bytes in the text.
    Computed(Expression, std::ops::Range<usize>),
}

impl Template {
    /// `text` as a template that says just that.
    pub fn escaped(text: &str) -> String {
        text.replace('{', "{{").replace('}', "}}")
    }

    pub fn parse(text: &str, names: &Names) -> Evaluated<Self> {
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some((plain, after)) = rest.split_once('{') {
            pieces.push(Piece::Text(plain.replace("}}", "}")));
            if let Some(after) = after.strip_prefix('{') {
                pieces.push(Piece::Text("{".into()));
                rest = after;
                continue;
            }
            let unclosed = || Fault::new("has a { that is never closed", "Close it, or write {{ for a brace itself.");
            let (start, length) = (text.len() - after.len(), closing_brace(after).ok_or_else(unclosed)?);
            pieces.push(Piece::Computed(Expression::parse(&after[..length], names)?, start..start + length));
            rest = &after[length + 1..];
        }
        pieces.push(Piece::Text(rest.replace("}}", "}")));
        Ok(Self(pieces))
    }

    pub fn render(&self, slots: &[Value], evaluator: &Evaluator) -> Evaluated<String> {
        self.0.iter().try_fold(String::new(), |text, piece| match piece {
            Piece::Text(plain) => Ok(text + plain),
            Piece::Computed(expression, _) => {
                Fault::unless_within(&limits::COMPUTED_LENGTH, text.len())?;
                Ok(text + &expression.evaluate_by(slots, evaluator)?.to_string())
            }
        })
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        let computed =
            self.0.iter().filter_map(|piece| if let Piece::Computed(own, _) = piece { Some(own) } else { None });
        computed.flat_map(|expression| expression.uses.slots())
    }

    /// `text`, which this was parsed from, with one name replaced wherever it is used.
    pub fn renamed(&self, text: &str, slot: usize, name: &str) -> String {
        let mut renamed = text.to_owned();
        for piece in self.0.iter().rev() {
            if let Piece::Computed(expression, bytes) = piece {
                renamed.replace_range(bytes.clone(), &expression.uses.renamed(&text[bytes.clone()], slot, name));
            }
        }
        renamed
    }
}

fn closing_brace(text: &str) -> Option<usize> {
    let (mut depth, mut in_string, mut is_escaped) = (1, false, false);
    text.bytes().position(|byte| {
        match byte {
            _ if std::mem::take(&mut is_escaped) => {}
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}
