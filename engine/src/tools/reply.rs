//! A tool's result as compact JSON, written key by key in a fixed order.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::exact_numbers;
use super::stores::Change;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::warning::{self, Warning};
use crate::present::chart::Picture;

/// What a tool answered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The result: compact JSON, except from `explain_result`.
    /// The same arguments give the same bytes on every platform.
    pub text: String,
    /// Whether the text is an error, which for most tools is
    /// `{"status":"error","error":{"type","message","hint","path"}}`.
    pub is_error: bool,
    /// A chart for the host to turn into a PNG. Unstable.
    #[doc(hidden)]
    pub picture: Option<Picture>,
}

pub(super) fn envelope(error: Error) -> Value {
    json!({"status": "error", "error": error})
}

impl Reply {
    pub(super) fn refusal(refusal: Value) -> Self {
        Self::new(refusal.to_string(), true)
    }

    /// Unstable.
    #[doc(hidden)]
    pub fn new(text: String, is_error: bool) -> Self {
        Self { text, is_error, picture: None }
    }

    /// The text as MCP's `structuredContent`, if it is a JSON object. Unstable.
    #[doc(hidden)]
    pub fn structured(text: &str) -> Option<Cow<'_, str>> {
        text.starts_with('{').then(|| exact_numbers::beside(text))
    }
}

#[doc(hidden)]
impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        Self::refusal(envelope(error))
    }
}

/// A result being written.
#[derive(Default)]
pub struct Body {
    bytes: Vec<u8>,
    fault: Option<Error>,
    is_plain: bool,
    pub change: Option<Change>,
    pub picture: Option<Picture>,
}

impl Body {
    pub fn success() -> Self {
        Self::default().with("status", "success")
    }

    /// For the one tool whose contract is text, not JSON.
    pub fn plain(text: String) -> Self {
        Self { bytes: text.into_bytes(), is_plain: true, ..Self::default() }
    }

    pub fn storing(self, change: Option<Change>) -> Self {
        Self { change, ..self }
    }

    pub fn with(self, key: &str, value: impl Serialize) -> Self {
        self.with_written(key, |body| Ok(serde_json::to_writer(body, &value)?))
    }

    /// A list whose items are made as they are written, so that the limit holds before the memory is spent.
    pub fn with_list<T>(
        mut self,
        key: &str,
        items: impl Iterator<Item = T>,
        write: impl Fn(T, &mut Vec<u8>) -> Result<()>,
    ) -> Result<Self> {
        self.open_key(key);
        self.bytes.push(b'[');
        for (index, item) in items.enumerate() {
            self.bytes.extend((index > 0).then_some(b','));
            write(item, &mut self.bytes)?;
            limits::REPLY_BYTES.check(self.bytes.len(), "")?;
        }
        self.bytes.push(b']');
        Ok(self)
    }

    /// `write` must write one JSON value.
    pub fn with_written(mut self, key: &str, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Self {
        if self.fault.is_some() {
            return self;
        }
        self.open_key(key);
        match write(&mut self) {
            Err(fault) if fault.kind() == io::ErrorKind::FileTooLarge => {
                self.fault = Some(limits::REPLY_BYTES.exceeded())
            }
            Err(fault) => self.fault = Some(Error::internal(fault)),
            Ok(()) => {}
        }
        self
    }

    /// An object inside this one. `fill` must give it a key.
    pub fn with_object(mut self, key: &str, fill: impl FnOnce(Self) -> Self) -> Self {
        self.open_key(key);
        self = fill(self);
        self.bytes.push(b'}');
        self
    }

    fn open_key(&mut self, key: &str) {
        let is_first = self.bytes.last().is_none_or(|last| *last == b':');
        self.bytes.extend_from_slice(if is_first { b"{\"" } else { b",\"" });
        self.bytes.extend_from_slice(key.as_bytes());
        self.bytes.extend_from_slice(b"\":");
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.bytes.reserve(bytes);
    }

    /// Leaves the key out if there is no value.
    pub fn with_some(self, key: &str, value: Option<impl Serialize>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Puts the sentence and the notes first, since clients cut a long reply short.
    pub fn explained(self, explanation: impl ToString, notes: &Notes) -> Self {
        self.after(Self::default().with("explanation", explanation.to_string()).with("notes", notes))
    }

    /// The same with `warnings`, the first of which leads the explanation.
    pub fn warned(self, warnings: &[Warning], explanation: impl ToString, notes: &Notes) -> Self {
        let head = Self::default().with("explanation", warning::leading(warnings, explanation));
        self.after(head.with("warnings", warnings).with("notes", notes))
    }

    /// For a tool whose results have `warnings` only when there are some.
    pub fn warned_if_any(self, warnings: &[Warning], explanation: impl ToString, notes: &Notes) -> Self {
        if warnings.is_empty() { self.explained(explanation, notes) } else { self.warned(warnings, explanation, notes) }
    }

    /// Both must have a key.
    pub fn after(mut self, head: Self) -> Self {
        if self.fault.is_some() {
            return self;
        }
        self.bytes.splice(..1, head.bytes.into_iter().chain([b',']));
        Self { fault: self.fault.or(head.fault), ..self }
    }

    pub(super) fn finish(mut self) -> Result<Reply> {
        self.bytes.extend((!self.is_plain).then_some(b'}'));
        match self.fault {
            Some(fault) => Err(fault),
            None => Ok(Reply {
                text: String::from_utf8(self.bytes).map_err(Error::internal)?,
                is_error: false,
                picture: self.picture,
            }),
        }
    }
}

impl Write for Body {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > limits::REPLY_BYTES.most {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
