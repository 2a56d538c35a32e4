//! One record as one line, written as Python's `json.dumps` writes it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{Formatter, Serializer};

use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::limits;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// ASCII only, since the original reads its log in the system's encoding.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        writer.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(writer, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        fragment.encode_utf16().try_for_each(|unit| match unit {
            ..0x7f => writer.write_all(&[unit as u8]),
            _ => write!(writer, "\\u{unit:04x}"),
        })
    }
}

/// Where the first line ends. A last carriage return ends nothing yet, since a line feed may follow it.
pub fn end(bytes: &[u8]) -> Option<usize> {
    let at = memchr::memchr2(b'\n', b'\r', bytes)?;
    Some(if bytes[at] == b'\r' && *bytes.get(at + 1)? == b'\n' { at + 1 } else { at })
}

/// With its newline.
pub fn write(record: &Value) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    record.serialize(&mut Serializer::with_formatter(&mut line, Spaced)).map_err(Error::internal)?;
    // What could not be read again must not be acknowledged.
    read(&line).ok_or_else(|| limits::JSON_DEPTH.exceeded())?;
    line.push(b'\n');
    Ok(line)
}

/// `None` unless the line is an object with a `type`.
pub fn read(line: &[u8]) -> Option<Object> {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let record: Object = serde_json::from_slice(line).ok().or_else(|| serde_json::from_str(&mended(line)?).ok())?;
    record.get("type")?.is_string().then_some(record)
}

/// Python writes half an emoji if it is given one, and Rust's text cannot hold that.
fn mended(line: &[u8]) -> Option<String> {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut rest, mut mended) = (str::from_utf8(line).ok()?, String::new());
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let (kept, length) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (&rest[..12], 12),
            (Some(0xd800..0xe000), _) => ("\\ufffd", 6),
            _ => (rest.get(..2)?, 2),
        };
        mended.push_str(kept);
        rest = &rest[length..];
    }
    Some(mended + rest)
}

/// The whole records within a damaged line, such as one that was glued to a torn one.
pub fn salvage(line: &[u8]) -> impl Iterator<Item = Object> {
    const START: &[u8] = b"{\"type\"";
    const MOST_TRIED: usize = 16;
    let starts = line.windows(START.len()).enumerate().filter(|(_, window)| *window == START).take(MOST_TRIED);
    starts.filter_map(|(at, _)| serde_json::Deserializer::from_slice(&line[at..]).into_iter().next()?.ok())
}
