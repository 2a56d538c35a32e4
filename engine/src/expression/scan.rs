//! A cursor over the text of an expression.

pub const KEYWORDS: [&str; 10] = ["if", "then", "else", "and", "or", "in", "between", "true", "false", "null"];

/// Letters, digits, underscores, accents that stand apart, and emoji.
pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\u{300}'..='\u{36f}' | '\u{10000}'..)
}

/// Past spaces and comments.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let line = text.strip_prefix("//").map(|comment| comment.split_once('\n').map_or("", |(_, rest)| rest));
        match line.or_else(|| Some(text.strip_prefix("/*")?.split_once("*/")?.1)) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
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
        Self { text, offset: text.len() - skip_blanks(text).len(), end_of_last: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Counted in characters from 1.
    pub fn position(&self) -> usize {
        self.position_of(self.offset)
    }

    pub(super) fn position_of(&self, offset: usize) -> usize {
        self.text[..offset].chars().count() + 1
    }

    pub(super) fn before(&self) -> &'a str {
        &self.text[..self.offset]
    }

    pub(super) fn take(&mut self, length: usize) -> Option<&'a str> {
        let token = Some(&self.rest()[..length]).filter(|token| !token.is_empty())?;
        self.end_of_last = self.offset + length;
        self.offset = self.text.len() - skip_blanks(&self.text[self.end_of_last..]).len();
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

    /// A word, or one character of anything else.
    pub fn token(&mut self) -> Option<&'a str> {
        self.word().or_else(|| self.take(self.rest().chars().next()?.len_utf8()))
    }

    /// A name between backquotes.
    pub(super) fn backquoted(&mut self) -> Option<&'a str> {
        let (name, _) = self.rest().strip_prefix('`')?.split_once('`')?;
        self.take(name.len() + 2).map(|_| name)
    }

    /// A name that nothing declares: the words up to the next keyword, or to one of `ends`.
    pub(super) fn unknown_name(&mut self, ends: &[&str]) -> Option<String> {
        if let Some(name) = self.backquoted() {
            return Some(name.to_owned());
        }
        let mut words = Vec::new();
        while { *self }.word().is_some_and(|word| !KEYWORDS.contains(&word) && !ends.contains(&word))
            && !{ *self }.eat_all("instance of")
        {
            words.extend(self.word());
        }
        (!words.is_empty()).then(|| words.join(" "))
    }

    /// Takes these tokens, which are written one space apart, if all of them come next.
    pub fn eat_all(&mut self, tokens: &str) -> bool {
        let mut ahead = *self;
        let are_next = tokens.split(' ').all(|token| ahead.eat(token));
        if are_next {
            *self = ahead;
        }
        are_next
    }

    /// A name where it is declared, which may hold keywords and signs: all up to one of `ends`.
    pub(super) fn declared_name(&mut self, ends: &[char]) -> Option<String> {
        if let Some(name) = self.backquoted() {
            return Some(name.to_owned());
        }
        let is_part = |c: char| is_word_character(c) || c.is_whitespace() || "./-'’+*?".contains(c);
        let length = self.rest().find(|c| !is_part(c)).filter(|at| self.rest()[*at..].starts_with(ends))?;
        Some(self.take(length)?.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Text in double quotes, with its escapes read. A backslash before anything else stays, as patterns need it.
    pub fn string(&mut self) -> Option<String> {
        let (mut rest, mut text) = (self.rest().strip_prefix('"')?, String::new());
        loop {
            let (plain, after) = rest.split_at(rest.find(['"', '\\'])?);
            text.push_str(plain);
            if after.starts_with('"') {
                return self.take(self.rest().len() - after.len() + 1).map(|_| text);
            }
            let (character, length) = escape(&after[1..]).unwrap_or(('\\', 0));
            text.push(character);
            rest = &after[1 + length..];
        }
    }

    /// Whether a field or an index comes next, and not the `..` or the closing `[` of a range.
    pub(super) fn goes_on_with_a_step(mut self) -> bool {
        if self.eat(".") {
            return !self.eat(".");
        }
        let ends_a_range =
            |next: &str| [",", ")", "]", "}", "=", "!"].contains(&next) || KEYWORDS[1..6].contains(&next);
        self.eat("[") && self.token().is_some_and(|next| !ends_a_range(next))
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

/// The character that the text after a backslash stands for, and how many bytes say so.
fn escape(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 4)?, 16).ok();
    let character = match text.chars().next()? {
        same @ ('"' | '\'' | '\\') => same,
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let second = unit(7).filter(|_| text.get(5..7) == Some("\\u"));
            let character = char::decode_utf16([unit(1)?].into_iter().chain(second)).next()?.ok()?;
            return Some((character, character.len_utf16() * 6 - 1));
        }
        'U' => return Some((char::from_u32(u32::from_str_radix(text.get(1..7)?, 16).ok()?)?, 7)),
        _ => return None,
    };
    Some((character, 1))
}
