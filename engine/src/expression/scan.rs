//! A cursor over the text of an expression.

pub const KEYWORDS: [&str; 9] = ["if", "then", "else", "and", "or", "in", "true", "false", "null"];

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Always rests on a token, never on the space before one.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    pub offset: usize,
    /// Where the last token taken ends.
    pub end_of_last: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: text.len() - text.trim_start().len(), end_of_last: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Counted in characters from 1.
    pub fn position(&self) -> usize {
        self.text[..self.offset].chars().count() + 1
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let token = Some(&self.rest()[..length]).filter(|token| !token.is_empty())?;
        self.end_of_last = self.offset + length;
        self.offset = self.text.len() - self.text[self.end_of_last..].trim_start().len();
        Some(token)
    }

    /// Takes this symbol or whole word if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let is_word = token.starts_with(is_word_character);
        let is_next =
            self.rest().strip_prefix(token).is_some_and(|after| !(is_word && after.starts_with(is_word_character)));
        is_next && self.take(token.len()).is_some()
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.take(self.rest().find(|c| !is_word_character(c)).unwrap_or(self.rest().len()))
    }

    /// Digits, a fraction and an exponent, as far as they go.
    pub fn number(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let digits_from = |start: usize| start + rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let mut end = digits_from(0);
        for marks in [&["."][..], &["e", "E", "e-", "E-", "e+", "E+"]] {
            let starts = marks.iter().filter(|mark| rest[end..].starts_with(**mark)).map(|mark| end + mark.len());
            if let Some(start) =
                starts.max().filter(|&start| digits_from(start) > start && (end > 0 || marks.len() == 1))
            {
                end = digits_from(start);
            }
        }
        self.take(end)
    }
}
