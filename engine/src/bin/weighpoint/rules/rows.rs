//! The rows of a CSV file of any length, with any usual separator and encoding.

use std::io::{self, Cursor, Read, Take};

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits::INPUT_BYTES;
use weighpoint::unstable::import;

const SAMPLE_BYTES: u64 = 1 << 16;

pub struct Rows {
    /// Its allowance is renewed for each row, so that a quotation mark left open cannot fill the memory.
    reader: csv::Reader<Take<Box<dyn Read>>>,
    pub separator: u8,
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("The inputs cannot be read: {cause}."), "Save them again as \"CSV UTF-8\".")
}

impl Rows {
    pub fn new(source: Box<dyn Read>) -> Result<Self> {
        let mut source =
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut sample = Vec::new();
        source.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(unreadable)?;
        let (skipped, separator) = import::separator(&String::from_utf8_lossy(&sample));
        let whole: Box<dyn Read> = Box::new(Cursor::new(sample.split_off(skipped)).chain(source));
        let mut builder = csv::ReaderBuilder::new();
        Ok(Self {
            reader: builder.delimiter(separator).has_headers(false).flexible(true).from_reader(whole.take(0)),
            separator,
        })
    }

    /// The next row that is not blank.
    pub fn next(&mut self) -> Result<Option<Vec<String>>> {
        let mut record = csv::ByteRecord::new();
        while record.iter().all(|cell| cell.trim_ascii().is_empty()) {
            self.reader.get_mut().set_limit(INPUT_BYTES.most as u64);
            if !self.reader.read_byte_record(&mut record).map_err(unreadable)? {
                return Ok(None);
            }
            if self.reader.get_ref().limit() == 0 {
                let line = record.position().map_or(0, csv::Position::line);
                return Err(unreadable(io::Error::other(format!(
                    "the row at line {line} is over {}",
                    INPUT_BYTES.described()
                ))));
            }
        }
        // What is not UTF-8 is what Excel writes on Windows.
        let text = |cell: &[u8]| {
            str::from_utf8(cell).map_or_else(|_| encoding_rs::WINDOWS_1252.decode(cell).0.into_owned(), str::to_owned)
        };
        Ok(Some(record.iter().map(text).collect()))
    }
}
