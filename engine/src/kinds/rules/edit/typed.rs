//! Cells as people type them, into FEEL and back: `EU, UK`, `10..49`, `≥ $100k`, `yes`.

use serde_json::Value as Json;

use crate::base::json::{self, Object};
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::expression::{Moment, Scanner};
use crate::kinds::rules::schema::Kind;
use unicode_normalization::UnicodeNormalization;

const ANYTHING: &str = "|-|–|—|*|any|all|anything|otherwise|else|any other|all other|all others|anything else|\
    everything else|sinon|sonst|de lo contrario";
/// Of two that start alike, the longer comes first.
const COMPARISONS: &[(&str, &str)] = &[
    (">=", ">="),
    ("<=", "<="),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("!=", "!="),
    ("≥", ">="),
    ("≤", "<="),
    ("≠", "!="),
    (">", ">"),
    ("<", "<"),
    ("over ", ">"),
    ("under ", "<"),
    ("up to ", "<="),
    ("at least ", ">="),
    ("at most ", "<="),
    ("no more than ", "<="),
    ("more than ", ">"),
    ("greater than ", ">"),
    ("above ", ">"),
    ("after ", ">"),
    ("less than ", "<"),
    ("fewer than ", "<"),
    ("below ", "<"),
    ("before ", "<"),
    ("moins de ", "<"),
    ("inférieur à ", "<"),
    ("avant ", "<"),
    ("menos de ", "<"),
    ("menor que ", "<"),
    ("menor de ", "<"),
    ("antes de ", "<"),
    ("weniger als ", "<"),
    ("kleiner als ", "<"),
    ("bis unter ", "<"),
    ("unter ", "<"),
    ("vor ", "<"),
    ("jusqu'à ", "<="),
    ("jusqu’à ", "<="),
    ("au plus ", "<="),
    ("hasta ", "<="),
    ("como máximo ", "<="),
    ("bis zu ", "<="),
    ("bis ", "<="),
    ("höchstens ", "<="),
    ("plus de ", ">"),
    ("supérieur à ", ">"),
    ("au-delà de ", ">"),
    ("après ", ">"),
    ("más de ", ">"),
    ("mas de ", ">"),
    ("mayor que ", ">"),
    ("mayor de ", ">"),
    ("después de ", ">"),
    ("mehr als ", ">"),
    ("größer als ", ">"),
    ("über ", ">"),
    ("nach ", ">"),
    ("au moins ", ">="),
    ("al menos ", ">="),
    ("como mínimo ", ">="),
    ("mindestens ", ">="),
];
const OPEN_ENDS: &[(&str, &str)] = &[
    ("+", ">="),
    (" or more", ">="),
    (" or over", ">="),
    (" and over", ">="),
    (" and above", ">="),
    (" or less", "<="),
    (" or fewer", "<="),
    (" and under", "<="),
    (" or above", ">="),
    (" or higher", ">="),
    (" and up", ">="),
    (" or under", "<="),
    (" or below", "<="),
    (" and below", "<="),
    (" or lower", "<="),
    (" et plus", ">="),
    (" ou plus", ">="),
    (" et +", ">="),
    (" o más", ">="),
    (" o mas", ">="),
    (" y más", ">="),
    (" en adelante", ">="),
    (" und mehr", ">="),
    (" oder mehr", ">="),
    (" et moins", "<="),
    (" ou moins", "<="),
    (" o menos", "<="),
    (" oder weniger", "<="),
    (" und weniger", "<="),
];
/// Alone, these start a range that has no end.
const FROM: [&str; 6] = ["from ", "à partir de ", "a partir de ", "dès ", "desde ", "ab "];
/// These need an end to follow.
const FROM_TO: [&str; 2] = ["de ", "von "];
pub const TO: [&str; 5] = [" to ", " à ", " a ", " hasta ", " bis "];
/// These leave the end out.
const TO_UNDER: [&str; 5] = [" to under ", " to less than ", " à moins de ", " a menos de ", " bis unter "];
const BETWEEN: [&str; 3] = ["between ", "entre ", "zwischen "];
const AND: [&str; 4] = [" and ", " et ", " y ", " und "];

/// How the cells of one column are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reader {
    pub kind: Kind,
    pub mark: DecimalMark,
}

/// `Reader::test` or `Reader::output`.
pub type Reading = fn(Reader, &str) -> Option<Json>;

pub fn is_anything(typed: &str) -> bool {
    ANYTHING.split('|').any(|word| word.eq_ignore_ascii_case(typed.trim()))
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| {
            start.eq_ignore_ascii_case(prefix) || (!start.is_ascii() && start.to_lowercase() == prefix)
        })
        .map(|(_, rest)| rest.trim())
}

fn after_any<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| after(text, prefix))
}

/// What is left of a text without the words that make it a comparison, if it has any.
pub fn one_sided(text: &str) -> Option<&str> {
    let without_end = || OPEN_ENDS.iter().find_map(|(ending, _)| text.strip_suffix(ending));
    COMPARISONS.iter().find_map(|(typed, _)| after(text, typed)).or_else(|| after_any(text, &FROM)).or_else(without_end)
}

/// Rules compare text exactly, and some systems write an accent apart from its letter.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

pub fn in_quotes(text: &str) -> String {
    Json::from(composed(text)).to_string()
}

/// A number, perhaps with a currency or a percent sign. Other units would be dropped in silence.
pub fn amount(text: &str) -> Option<Typed> {
    Typed::read(text).filter(|read| {
        !read.is_yes_or_no && !text.contains('/') && (["", "%"].contains(&read.unit.as_str()) || read.is_money())
    })
}

/// An input from the values of its leaves.
pub fn nested<'a>(leaves: impl IntoIterator<Item = (Vec<&'a str>, Json)>) -> Object {
    let mut input = Json::Null;
    for (path, value) in leaves {
        *path.iter().fold(&mut input, |parent, name| &mut parent[*name]) = value;
    }
    input.as_object_mut().map(std::mem::take).unwrap_or_default()
}

/// What a cell rules out, if it starts with a word for that. "Not started" is a value, so that case does not count.
pub fn excluded(typed: &str) -> Option<&str> {
    let words =
        ["not ", "except ", "all except ", "any except ", "all but ", "anything but ", "other than ", "!=", "<>", "≠"];
    let in_brackets = ["not(", "not ("].iter().find_map(|start| after(typed, start)?.strip_suffix(')'));
    in_brackets.or_else(|| words.iter().find_map(|word| after(typed, word)).filter(|_| !typed.starts_with("Not ")))
}

/// Text cells are FEEL only if they clearly are.
fn is_feel(typed: &str) -> bool {
    let mut scanner = Scanner::new(typed);
    let is_call =
        typed.ends_with(')') && typed.split_once('(').is_some_and(|(name, _)| !name.ends_with(' ') && name != "not");
    typed.starts_with(['"', '?'])
        || typed == "null"
        || (scanner.eat("profile") && scanner.eat("."))
        || typed.starts_with("not(\"")
        || (is_call && typed.contains(['"', '?']))
}

/// Whether two cells of a model differ in no more than spacing. `-` is the same as no cell.
pub(super) fn are_the_same(a: Option<&Json>, b: Option<&Json>) -> bool {
    let tight = |cell: Option<&Json>| {
        let feel = cell.map_or("-".into(), json::written);
        let pieces = feel.split('"').enumerate();
        pieces.map(|(at, piece)| if at % 2 == 0 { piece.replace(' ', "") } else { piece.into() }).collect::<Vec<_>>()
    };
    tight(a) == tight(b)
}

impl Reader {
    fn number(self, text: &str) -> Option<Number> {
        let read = amount(text)?;
        if read.unit == "%" { read.value(self.mark).shifted(-2).ok() } else { Some(read.value(self.mark)) }
    }

    fn truth(text: &str) -> Option<bool> {
        Typed::read(text).filter(|read| read.is_yes_or_no).map(|read| read.value(DecimalMark::Point).is_positive())
    }

    /// One value as FEEL.
    fn literal(self, text: &str) -> Option<String> {
        let text = text.trim();
        match self.kind {
            Kind::Number | Kind::Whole => self.number(text).map(|number| number.to_string()),
            Kind::YesOrNo => Self::truth(text).map(|truth| truth.to_string()),
            Kind::Date => Moment::read(text).map(|_| format!("date(\"{text}\")")),
            Kind::DateTime => Moment::read(text).map(|_| format!("date and time(\"{text}\")")),
            Kind::Text => Some(in_quotes(text)),
            Kind::Other => None,
        }
    }

    /// A comparison or a range between plain values.
    pub fn bounded(self, text: &str) -> Option<String> {
        let text = text.trim();
        if let Some((symbol, rest)) = COMPARISONS.iter().find_map(|(typed, symbol)| Some((symbol, after(text, typed)?)))
        {
            // "Over 2 to 5" leaves its start out.
            let band = || {
                let is_a_band = *symbol == ">" && one_sided(rest).is_none() && TO.iter().any(|to| rest.contains(to));
                Some(format!("({}", self.bounded(is_a_band.then_some(rest)?)?.strip_prefix('[')?))
            };
            return self.literal(rest).map(|end| format!("{symbol} {end}")).or_else(band);
        }
        let lower_case = text.to_ascii_lowercase();
        let open_ended = |(ending, symbol): &(&str, &str)| {
            Some(format!("{symbol} {}", self.literal(&text[..lower_case.strip_suffix(ending)?.len()])?))
        };
        if let Some(test) = OPEN_ENDS.iter().find_map(open_ended) {
            return Some(test);
        }
        if let Some(low) = after_any(text, &FROM).and_then(|low| self.literal(low)) {
            return Some(format!(">= {low}"));
        }
        let ends = after_any(text, &FROM).or_else(|| after_any(text, &FROM_TO)).unwrap_or(text);
        let (text, in_words) = after_any(text, &BETWEEN).map_or((ends, &TO[..]), |ends| (ends, &AND[..]));
        let is_bracketed = text.len() > 2 && text.starts_with(['[', '(', ']']) && text.ends_with([']', ')', '[']);
        let (open, inner, close) = if is_bracketed {
            (&text[..1], &text[1..text.len() - 1], &text[text.len() - 1..])
        } else {
            ("[", text, "]")
        };
        // A dash with spaces round it may be a subtraction, unless the numbers ascend.
        let joints = ["..", "…"].iter().chain(&TO_UNDER).chain(in_words).chain(&["–", "-"]);
        joints.flat_map(|joint| inner.match_indices(*joint)).find_map(|(at, joint)| {
            let (low, high) = (&inner[..at], &inner[at + joint.len()..]);
            // 5-10k and 60-80% give their scale once, unlike 500-1k.
            let scale = &high[high.trim_end_matches(|c: char| !c.is_ascii_digit()).len()..];
            let scaled = format!("{}{scale}", low.trim_end());
            let takes_scale = low.trim_end().ends_with(|c: char| c.is_ascii_digit())
                && self.number(&scaled).zip(self.number(high)).is_some_and(|(low, high)| low <= high);
            let low = if takes_scale { &scaled } else { low };
            let descends = self.number(low).zip(self.number(high)).is_some_and(|(low, high)| low > high);
            let (low, high) = (self.literal(low)?, self.literal(high)?);
            let close = if TO_UNDER.contains(&joint) { ")" } else { close };
            (!descends || joint == "..").then(|| format!("{open}{low}..{high}{close}"))
        })
    }

    /// A condition made of plain values only.
    pub fn plain_test(self, typed: &str) -> Option<String> {
        let excluded = excluded(typed);
        let listed = excluded.unwrap_or(typed);
        let one = |piece: &str| {
            if self.kind == Kind::Text {
                self.literal(piece)
            } else {
                self.bounded(piece).or_else(|| self.literal(piece))
            }
        };
        // Where points are decimal marks, 1,5 is a list and 1,500 is not.
        let is_list = self.kind == Kind::Text
            || (self.mark == DecimalMark::Point
                && amount(listed).is_some_and(|typed| typed.proves() == Some(DecimalMark::Comma)));
        let split = |joint: &str| {
            listed.split(joint).filter(|item| !item.trim().is_empty()).map(one).collect::<Option<Vec<_>>>()
        };
        let pieces = match one(listed).filter(|_| !is_list) {
            Some(only) => vec![only],
            None if self.kind == Kind::Text => listed
                .split([',', ';'])
                .flat_map(|part| part.split(" or "))
                .filter(|item| !item.trim().is_empty())
                .map(one)
                .collect::<Option<_>>()?,
            None => [" or ", ";", ", ", ","].into_iter().filter(|joint| listed.contains(joint)).find_map(split)?,
        };
        let pieces = Some(pieces.join(", ")).filter(|pieces| !pieces.is_empty())?;
        Some(if excluded.is_some() { format!("not({pieces})") } else { pieces })
    }

    /// A condition as the model holds it. After `=`, it is FEEL as typed.
    pub fn test(self, typed: &str) -> Option<Json> {
        let typed = typed.trim();
        let feel = match typed.strip_prefix('=').filter(|rest| !rest.starts_with(['>', '<'])) {
            _ if is_anything(typed) => return None,
            Some(rest) => self.literal(rest).filter(|_| self.kind != Kind::Text).unwrap_or(rest.trim().into()),
            None if is_feel(typed) => typed.into(),
            None => self.plain_test(typed).unwrap_or(typed.into()),
        };
        Some(feel.into())
    }

    /// An output as the model holds it. After `=`, it is a formula.
    pub fn output(self, typed: &str) -> Option<Json> {
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
        let feel = match typed.strip_prefix('=') {
            Some(formula) => formula.trim().into(),
            None if is_feel(typed) => typed.into(),
            // As a range, 3-5 is refused. As it stands it would be -2.
            None => self.literal(typed).or_else(|| self.bounded(typed)).unwrap_or(typed.into()),
        };
        Some(
            serde_json::from_str(&feel)
                .ok()
                .filter(|json: &Json| json.is_number() || json.is_boolean())
                .unwrap_or(feel.into()),
        )
    }

    /// An input's value. What does not fit the kind stays text, for the schema to refuse.
    pub fn value(self, typed: &str) -> Option<Json> {
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
        let read = match self.kind {
            Kind::Number | Kind::Whole => {
                let fraction = || Typed::read(typed).filter(|read| read.unit.is_empty() && !read.is_yes_or_no);
                let number = self.number(typed).or_else(|| Some(fraction()?.value(self.mark)));
                number.and_then(|number| serde_json::to_value(number).ok())
            }
            Kind::YesOrNo => Self::truth(typed).map(Json::Bool),
            Kind::Other => serde_json::from_str(typed).ok(),
            Kind::Text | Kind::Date | Kind::DateTime => None,
        };
        Some(read.unwrap_or_else(|| composed(typed).into()))
    }

    /// The plainest text that `read` turns into `stored`.
    pub fn shown(self, stored: &Json, entered: Option<&str>, read: Reading) -> String {
        let feel = json::written(stored);
        let reads_back = |reader, text: &str| are_the_same(read(reader, text).as_ref(), Some(stored));
        let marks = [DecimalMark::Point, DecimalMark::Comma];
        if let Some(entered) = entered.filter(|text| marks.iter().any(|&mark| reads_back(Self { mark, ..self }, text)))
        {
            return entered.into();
        }
        let undated = feel.replace("date(\"", "").replace("date and time(\"", "").replace("\")", "");
        let yes_or_no = feel.replace("true", "yes").replace("false", "no");
        let plain = [feel.replace('"', ""), undated, feel.clone()];
        let mut forms = Some(yes_or_no).filter(|_| self.kind == Kind::YesOrNo).into_iter().chain(plain);
        forms.find(|text| reads_back(self, text)).unwrap_or(format!("={feel}"))
    }
}
