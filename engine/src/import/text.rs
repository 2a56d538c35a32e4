//! Bytes as text, for a whole file or a stream. `chardetng` tells the encoding, and `encoding_rs` decodes it.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::notes::Notes;
use crate::base::words::capitalized;

/// A country whose usual code page is Windows-1252. Without one, a lone £5 is taken for the Polish Ł5.
const WESTERN: &[u8] = b"fr";

/// Decodes the pieces of one file, and learns its encoding as they come.
pub struct Decoder(EncodingDetector);

impl Default for Decoder {
    fn default() -> Self {
        Self(EncodingDetector::new(Iso2022JpDetection::Deny))
    }
}

impl Decoder {
    fn guess(&mut self, bytes: &[u8]) -> &'static Encoding {
        self.0.feed(bytes, false);
        // Ends the piece, so that its last byte does not join the next one's first.
        self.0.feed(b"\n", false);
        self.0.guess(Some(WESTERN), Utf8Detection::Allow)
    }

    /// One cell or line of a `stream`.
    pub fn piece<'a>(&mut self, bytes: &'a [u8], notes: &mut Notes) -> Cow<'a, str> {
        match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => decode_as(self.guess(bytes), bytes, notes).0,
        }
    }
}

/// The text, and whether any of it was damaged. A byte-order mark overrules the guess.
fn decode_as<'a>(guess: &'static Encoding, bytes: &'a [u8], notes: &mut Notes) -> (Cow<'a, str>, bool) {
    let (text, encoding, is_damaged) = guess.decode(bytes);
    if ![UTF_8, UTF_16BE, UTF_16LE].contains(&encoding) {
        let name = capitalized(encoding.name());
        notes.add(format!(
            "The file is not UTF-8, so it was read as {name}. If names look wrong, save it as \"CSV UTF-8\"."
        ));
    }
    (text, is_damaged)
}

/// `chardetng` does not look for UTF-16. With no byte-order mark, it shows in the zero bytes of Latin letters.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    [(UTF_16BE, 0), (UTF_16LE, 1)].into_iter().find(|(_, first)| zeros(*first) * 4 > bytes.len()).map(|found| found.0)
}

/// `None` if the bytes are no text in any encoding.
pub fn whole(bytes: &[u8], notes: &mut Notes) -> Option<String> {
    let guess = unmarked_utf16(bytes).unwrap_or_else(|| Decoder::default().guess(bytes));
    let (text, is_damaged) = decode_as(guess, bytes, notes);
    let is_binary = text.contains(|c: char| c < ' ' && !c.is_whitespace());
    (!is_damaged && !is_binary).then(|| text.into_owned())
}

/// `source` with no byte-order mark and no UTF-16, so that it can be cut at ASCII separators into pieces.
pub fn stream(mut source: impl BufRead) -> io::Result<impl Read> {
    let wide = unmarked_utf16(source.fill_buf()?);
    let mut builder = DecodeReaderBytesBuilder::new();
    Ok(builder.encoding(wide).bom_override(true).utf8_passthru(true).strip_bom(true).build(source))
}
