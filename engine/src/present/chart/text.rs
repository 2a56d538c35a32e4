//! Text measured by a fixed rule, since no font is the same on every host.

use unicode_width::UnicodeWidthChar;

pub const SIZE: i32 = 13;

/// A little over what common interface fonts take, in hundredths of the font size.
fn advance(c: char) -> i32 {
    match c {
        ' ' | '.' | ',' | ':' | ';' | '\'' | '|' | '!' | 'i' | 'j' | 'l' | 'I' => 30,
        'f' | 'r' | 't' | '(' | ')' | '-' | '/' => 41,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 94,
        'A'..='Z' => 71,
        _ => match c.width() {
            Some(0) => 0,
            Some(2) => 105,
            _ => 61,
        },
    }
}

pub fn width(text: &str) -> i32 {
    let hundredths = text.chars().map(advance).fold(0, i32::saturating_add);
    hundredths / 100 * SIZE + hundredths % 100 * SIZE / 100
}

pub fn bold_width(text: &str) -> i32 {
    width(text) * 8 / 7
}

/// The room that regular text may fill so that it still fits when set in bold.
pub fn room_for_bold(room: i32) -> i32 {
    room * 7 / 8
}

/// The widest of some labels.
pub fn widest<S: AsRef<str>>(labels: impl IntoIterator<Item = S>) -> i32 {
    labels.into_iter().map(|label| width(label.as_ref())).max().unwrap_or(0)
}

/// As much of `text` as fits, with an ellipsis if that is not all. With room to spare its end is kept too,
/// since long names often differ only there.
pub fn fitted(text: &str, room: i32) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let end = text.char_indices().nth_back(3).filter(|_| room >= 100).map_or("", |(at, _)| &text[at..]);
    let mut used = advance('…') + end.chars().map(advance).sum::<i32>();
    let fits = |c: &char| {
        used += advance(*c);
        used * SIZE <= room * 100
    };
    format!("{}…{end}", text.chars().take_while(fits).collect::<String>().trim_end())
}

/// `text` broken at spaces into at most `most` lines.
pub fn wrapped(text: &str, room: i32, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() >= most;
        match lines.last_mut() {
            Some(line) if is_last || width(line) + width(word) + width(" ") <= room => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| fitted(line, room)).collect()
}

/// Safe inside an SVG element or attribute. Characters that XML forbids become spaces.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            _ if c.is_control() || ['\u{fffe}', '\u{ffff}'].contains(&c) => safe.push(' '),
            _ => safe.push(c),
        }
    }
    safe
}
