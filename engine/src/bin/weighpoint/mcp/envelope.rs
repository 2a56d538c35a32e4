//! Finds the id and method of a message that is too long or too broken to parse, so that it can be answered.

use serde_json::Value;

/// No id or method that we could answer is longer.
const LONGEST_MEMBER: usize = 256;

/// Takes a line in pieces, and keeps only the short members of its outer object.
#[derive(Default)]
pub struct Envelope {
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    member: Vec<u8>,
    id: Value,
    method: Value,
}

impl Envelope {
    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let outer_depth = self.depth;
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' if self.in_string => self.is_escaped = true,
                b'"' => self.in_string = !self.in_string,
                _ if self.in_string => {}
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if outer_depth == 1 && (self.depth == 0 || (byte == b',' && !self.in_string)) {
                self.end_member();
            } else if outer_depth == 1 && self.member.len() < LONGEST_MEMBER {
                self.member.push(byte);
            }
        }
    }

    fn end_member(&mut self) {
        let object = [b"{", std::mem::take(&mut self.member).as_slice(), b"}"].concat();
        let mut object: Value = serde_json::from_slice(&object).unwrap_or_default();
        if let Some(id) = object.get_mut("id").filter(|id| id.is_string() || id.is_number()) {
            self.id = id.take();
        } else if let Some(method) = object.get_mut("method") {
            self.method = method.take();
        }
    }

    /// The id and the method; null where the line shows none.
    pub fn finish(mut self) -> (Value, Value) {
        self.end_member();
        (self.id, self.method)
    }

    pub fn id_of(line: &[u8]) -> Value {
        let mut envelope = Self::default();
        envelope.feed(line);
        envelope.finish().0
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_outer_id_counts_wherever_it_stands() {
        for (line, id) in [
            (r#"{"id":7,"params":{"id":1,"#, json!(7)),
            (r#"{"params":{"id":1,"text":"\"}, \"id\":2"},"id":"a,b"}"#, json!("a,b")),
            (r#"{"method":oops, "id": 9"#, json!(9)),
            (r#"{"params":{"id":1}}"#, Value::Null),
            ("}}nonsense", Value::Null),
        ] {
            assert_eq!(Envelope::id_of(line.as_bytes()), id, "{line}");
        }
    }
}
