//! The rows of a CSV file of any length, with any usual separator and encoding.

use std::io::{BufReader, Cursor, Read, Take};

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits::INPUT_BYTES;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::import::text::{self, Decoder};
use weighpoint::unstable::import::{self};

const SAMPLE_BYTES: u64 = 1 << 16;

pub struct Rows {
    /// Its allowance is renewed for each row, so that a quotation mark left open cannot fill the memory.
    reader: csv::Reader<Take<Box<dyn Read>>>,
    decoder: Decoder,
    pub separator: u8,
    /// How the text was read.
    pub notes: Notes,
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("The inputs cannot be read: {cause}."), "Save them again as \"CSV UTF-8\".")
}

impl Rows {
    pub fn new(source: Box<dyn Read>) -> Result<Self> {
        let mut source = text::stream(BufReader::new(source)).map_err(unreadable)?;
        let mut sample = Vec::new();
        source.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(unreadable)?;
        let (skipped, separator) = import::separator(&String::from_utf8_lossy(&sample));
        let whole: Box<dyn Read> = Box::new(Cursor::new(sample.split_off(skipped)).chain(source));
        let mut builder = csv::ReaderBuilder::new();
        Ok(Self {
            reader: builder.delimiter(separator).has_headers(false).flexible(true).from_reader(whole.take(0)),
            decoder: Decoder::default(),
            separator,
            notes: Notes::default(),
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
                return Err(unreadable(format!("the row at line {line} is over {}", INPUT_BYTES.described())));
            }
        }
        Ok(Some(record.iter().map(|cell| self.decoder.piece(cell, &mut self.notes).into_owned()).collect()))
    }
}
