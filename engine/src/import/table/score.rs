//! Scores that are more than a number: `5 ✅`, `★★★☆☆`, `9 (4.5)`, `4 × 3 = 12`, `4 - Good`.

use super::fuzzy::Fuzzy;
use super::labels::{self, is_number};
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};

const FULL_STARS: [char; 5] = ['★', '⭐', '●', '🌟', '🔥'];
const EMPTY_STARS: [char; 4] = ['☆', '○', ' ', '\u{fe0f}'];
const BETWEEN_FIGURES: [&str; 13] = ["(", ")", "[", "]", "→", "->", "=>", "=", "×", "*", "·", " / ", " | "];
const BEFORE_A_REMARK: [&str; 9] = ["(", "[", " - ", " – ", " — ", "—", ":", "=", ", "];
const HIGHEST_RATING: Number = Number::new(10, 0);

/// What a sign of caution is taken for, between a tick and a cross.
pub const HALF: &str = "0.5";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Score {
    /// As typed, and never empty. There are several where the cell shows its working.
    pub figures: Vec<String>,
    /// Whether there were words too, so that the cell could as well be a name, such as `1 - Design`.
    pub has_words: bool,
}

impl Score {
    pub fn of(figure: impl Into<String>) -> Self {
        Self { figures: vec![figure.into()], has_words: false }
    }

    /// For a cell that is no plain number.
    pub fn read(cell: &str) -> Option<Self> {
        if let Some(fuzzy) = Fuzzy::read(cell) {
            return Some(Self::of(fuzzy.mean()?.to_string()));
        }
        // Emphasis within a cell, as in `3 *(by proxy)*`, is no sign of multiplication.
        let bare = cell
            .chars()
            .map(narrowed)
            .collect::<String>()
            .replace(is_decoration, " ")
            .replace('`', "")
            .replace(" *(", " (");
        let bare = without_footnote(bare.trim()).trim_end_matches('*').trim_end();
        let (stars, mut figures) = (stars(cell), working(bare).unwrap_or_default());
        // Beside a rating, a figure with a unit is what it was given for.
        let is_measured =
            |figure: &String| Typed::read(figure).is_some_and(|typed| !["", "%", "x"].contains(&&*typed.unit));
        let is_a_remark = bare.starts_with(['(', '*']) && of_tick(cell).is_some();
        if stars.is_some() || is_a_remark || figures.first().is_some_and(|first| !is_measured(first)) {
            figures.retain(|figure| !is_measured(figure));
        }
        if !figures.is_empty() {
            return Some(Self { figures, has_words: false });
        }
        if let Some(count) = stars {
            return Some(Self::of(count));
        }
        let figures = before_words(bare).or_else(|| after_words(bare)).or_else(|| Some(vec![of_tick(cell)?.into()]))?;
        Some(Self { figures, has_words: true })
    }
}

/// Chinese and Japanese have wide forms of brackets and other punctuation.
fn narrowed(sign: char) -> char {
    match sign {
        '（' => '(',
        '）' => ')',
        '：' => ':',
        '＝' => '=',
        other => other,
    }
}

/// Without `[^1]`, or a raised figure that stands apart. In `10²` it is a power.
fn without_footnote(text: &str) -> &str {
    let linked = text.strip_suffix(']').and_then(|rest| rest.rsplit_once("[^"));
    let raised = text.rsplit_once(' ').filter(|(_, mark)| mark.chars().all(|sign| "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾".contains(sign)));
    linked.or(raised).map_or(text, |(before, _)| before.trim_end())
}

/// Ticks, medals, coloured dots and footnote marks.
fn is_decoration(c: char) -> bool {
    matches!(c, '\u{25a0}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}' | '\u{fe0f}' | '†' | '‡')
}

/// A row of stars, whatever is said after it.
fn stars(cell: &str) -> Option<String> {
    let rest = cell.trim_start_matches(|c| FULL_STARS.contains(&c) || EMPTY_STARS.contains(&c));
    let row = cell[..cell.len() - rest.len()].trim();
    let count = row.matches(FULL_STARS).count();
    // One star before words marks a favourite.
    let is_rating = !row.is_empty() && (rest.is_empty() || count > 1 || row.contains('☆'));
    is_rating.then(|| format!("{count}{}", if rest.starts_with('½') { ".5" } else { "" }))
}

fn is_figure(text: &str) -> bool {
    text.contains(char::is_numeric) && is_number(text)
}

/// Two figures with a slash between them.
pub fn slashed(cell: &str) -> Option<[&str; 2]> {
    let (first, last) = cell.split_once('/')?;
    Some([first.trim(), last.trim()]).filter(|pair| pair.iter().all(|figure| Number::read(figure).is_ok()))
}

/// Nothing but figures, with brackets and signs of arithmetic between them.
fn working(text: &str) -> Option<Vec<String>> {
    if !text.contains(char::is_numeric) {
        return None;
    }
    let text = if text.contains('=') { text.replace('x', "×") } else { text.replace(" x ", "×") };
    let parted = BETWEEN_FIGURES.iter().fold(text, |text, sign| text.replace(sign, "\n"));
    let pieces: Vec<&str> = parted.lines().map(str::trim).filter(|piece| !piece.is_empty()).collect();
    let are_figures = (1..=3).contains(&pieces.len()) && pieces.iter().all(|piece| is_figure(piece));
    are_figures.then(|| pieces.into_iter().map(String::from).collect())
}

/// `4 - Good`, `8/10 (fast enough)`, `$105 (list price)`.
fn before_words(text: &str) -> Option<Vec<String>> {
    let starts = BEFORE_A_REMARK.iter().filter_map(|mark| text.find(mark));
    // A 2-year warranty is no rating.
    let before_a_grade =
        text.find(['-', '–', ' ']).filter(|&at| labels::is_grade(text[at..].trim_start_matches(['-', '–'])));
    let (figure, remark) = text.split_at(starts.chain(before_a_grade).min()?);
    let remark = remark.trim_start_matches(|c: char| !c.is_alphanumeric());
    // In `3 - 4 days` the figure is one end of a range.
    let is_remark = remark.starts_with(char::is_alphabetic)
        || (text[figure.len()..].starts_with('(') && remark.contains(char::is_alphabetic));
    (is_remark && is_figure(figure)).then(|| vec![figure.trim().to_owned()])
}

/// `Good (4)`, `High: 3`.
fn after_words(text: &str) -> Option<Vec<String>> {
    let bracketed = Some(labels::split_remark(text)).filter(|(_, remark)| !remark.is_empty());
    let (words, figure) = bracketed.or_else(|| text.rsplit_once(['=', ':'])).or_else(|| text.rsplit_once(" - "))?;
    let rating = Typed::read(figure).filter(|typed| typed.unit.is_empty() && !typed.is_yes_or_no)?;
    let is_rated = words.contains(char::is_alphabetic) && rating.value(DecimalMark::Point).abs() <= HIGHEST_RATING;
    is_rated.then(|| vec![figure.trim().to_owned()])
}

/// A tick, a cross or a sign of caution, whatever is said after it.
pub fn of_tick(cell: &str) -> Option<&'static str> {
    match cell.chars().next()? {
        '✅' | '✔' | '✓' => Some("Yes"),
        '❌' | '✗' | '✘' => Some("No"),
        '⚠' => Some(HALF),
        _ => None,
    }
}

/// `⭐ (complex)` is one star where other cells have several, and marks a favourite where none has.
pub fn is_one_star_and_words(cell: &str) -> bool {
    cell.starts_with(FULL_STARS) && stars(cell).is_none() && Score::read(cell).is_none()
}

pub fn has_several_stars(cell: &str) -> bool {
    cell.starts_with(FULL_STARS) && stars(cell).is_some_and(|count| count != "1")
}

/// The value of a sign in a Pugh matrix.
pub fn of_sign(cell: &str) -> Option<&'static str> {
    Some(match cell.replace(['–', '−'], "-").replace(' ', "").to_lowercase().as_str() {
        "+++" => "3",
        "++" => "2",
        "+" => "1",
        "s" | "=" | "o" | "same" | "datum" | "baseline" => "0",
        "-" => "-1",
        "--" => "-2",
        "---" => "-3",
        _ => return None,
    })
}

/// Whether a cell that cannot be read was still meant as a score: `3-4`, `~200`, `<5`, `5+`.
pub fn looks_like_one(cell: &str) -> bool {
    let rest = cell.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '#');
    let is_date_or_version = ['-', '/', '.'].iter().any(|mark| cell.matches(*mark).count() > 1);
    rest.starts_with(char::is_numeric) && !is_date_or_version && cell.split(' ').count() <= 4 && !is_number(cell)
}

#[cfg(test)]
mod tests {
    use super::Score;

    #[test]
    fn the_figures_of_a_cell_are_found() {
        for (cell, figures) in [
            ("5 ✅", &["5"][..]),
            ("🟢 4/5", &["4/5"]),
            ("★★★☆☆", &["3"]),
            ("⭐⭐⭐⭐ (28k users)", &["4"]),
            ("⭐⭐⭐ (3.5)", &["3.5"]),
            ("⭐⭐ (2.0MB)", &["2"]),
            ("2/5 (300 €)", &["2/5"]),
            ("3 *(by proxy)*", &["3"]),
            ("9 (4.5)", &["9", "4.5"]),
            ("4 (12)*", &["4", "12"]),
            ("2 × 3 = 6 ¹", &["2", "3", "6"]),
            ("4[^slow]", &["4"]),
            ("4（很快）", &["4"]),
            ("3x4=12", &["3", "4", "12"]),
            ("8/10 → 2.0", &["8/10", "2.0"]),
            ("4 - Good", &["4"]),
            ("4-Good", &["4"]),
            ("5: handles 10k a second", &["5"]),
            ("Fair (3)", &["3"]),
            ("✅ Native", &["Yes"]),
            ("✗ *(1 process)*", &["No"]),
            ("✗ (2 processes)", &["No"]),
        ] {
            assert_eq!(Score::read(cell).expect(cell).figures, figures);
        }
        for cell in ["3-4", "3 - 4 days", "2-year", "Sales (2024)", "⭐ Best", "1. Cost", "Good", "10²"] {
            assert_eq!(Score::read(cell), None, "{cell}");
        }
    }
}
