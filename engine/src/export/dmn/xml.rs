//! Indented XML, an element at a time.

use quick_xml::escape::{escape, partial_escape};

use crate::base::words::UniqueNames;

pub type Attributes<'a> = [(&'a str, Option<&'a str>)];

#[derive(Default)]
pub struct Xml {
    text: String,
    open: Vec<String>,
}

/// XML 1.0 cannot hold most control characters in any way.
fn writable(text: &str) -> String {
    text.replace(|c: char| (c < ' ' && !"\t\n\r".contains(c)) || "\u{fffe}\u{ffff}".contains(c), "\u{fffd}")
}

/// An id like `wanted` that no other element has. That of an element in another file stays as it is.
pub fn id(wanted: &str, taken: &mut UniqueNames, is_elsewhere: bool) -> String {
    if is_elsewhere {
        return wanted.into();
    }
    let plain = wanted.replace(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c), "_");
    let plain =
        if plain.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') { plain } else { format!("_{plain}") };
    let mut tries = (1..).map(|number| if number == 1 { plain.clone() } else { format!("{plain}_{number}") });
    tries.find(|own| taken.claim(own) == *own).unwrap_or_default()
}

impl Xml {
    fn start(&mut self, tag: &str, attributes: &Attributes) {
        self.text.extend(["\n", &"  ".repeat(self.open.len()), "<", tag]);
        for (name, value) in attributes.iter().filter_map(|(name, value)| Some((name, (*value)?))) {
            self.text.extend([" ", name, "=\"", &escape(writable(value)).replace('\n', "&#10;"), "\""]);
        }
    }

    pub fn open(&mut self, tag: &str, attributes: &Attributes) {
        self.start(tag, attributes);
        self.text.push('>');
        self.open.push(tag.into());
    }

    pub fn close(&mut self) {
        let tag = self.open.pop().unwrap_or_default();
        self.text.extend(["\n", &"  ".repeat(self.open.len()), "</", &tag, ">"]);
    }

    pub fn empty(&mut self, tag: &str, attributes: &Attributes) {
        self.start(tag, attributes);
        self.text.push_str("/>");
    }

    /// Nothing if there is no text.
    pub fn text(&mut self, tag: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.start(tag, &[]);
            self.text.extend([">", &partial_escape(writable(text)), "</", tag, ">"]);
        }
    }

    /// An element with FEEL in it, unless there is none.
    pub fn feel(&mut self, tag: &str, attributes: &Attributes, feel: Option<&str>) {
        if let Some(feel) = feel {
            self.start(tag, attributes);
            self.text.extend(["><text>", &partial_escape(writable(feel)), "</text></", tag, ">"]);
        }
    }

    pub fn finish(self) -> String {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>{}\n", self.text)
    }
}
