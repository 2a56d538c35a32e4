//! What stands around the digits of a typed number: a sign, a currency, a multiplier and a unit.

pub const CURRENCY_SIGNS: [char; 12] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪', '₫', '฿', '￥'];
const CURRENCY_WORDS: [&str; 22] = [
    "usd", "eur", "gbp", "jpy", "chf", "cad", "aud", "nzd", "cny", "inr", "sek", "nok", "dkk", "pln", "czk", "brl",
    "mxn", "zar", "kr", "kr.", "zł", "rs",
];
/// The unit of a factor, however it is typed.
pub const TIMES: &str = "x";
/// The only words that may come before another in a unit. Any other pair of words is prose.
const QUALIFIERS: [&str; 10] = ["sq", "square", "cu", "cubic", "fl", "business", "working", "work", "person", "man"];
const PER: [&str; 6] = ["/", "per", "pro", "je", "par", "por"];
const LENGTHS: [&str; 8] = ["m", "mm", "cm", "km", "ft", "in", "yd", "mi"];

pub fn is_currency(text: &str) -> bool {
    match text.strip_suffix(CURRENCY_SIGNS) {
        Some(country) => country.len() <= 2 && country.bytes().all(|byte| byte.is_ascii_uppercase()),
        None => CURRENCY_WORDS.contains(&text.to_lowercase().as_str()),
    }
}

/// `USD` and `US$` are both written `$` in a formula.
pub fn sign_of(currency: &str) -> &str {
    match currency.to_ascii_uppercase().as_str() {
        "USD" | "CAD" | "AUD" | "NZD" | "MXN" => "$",
        "EUR" => "€",
        "GBP" => "£",
        "JPY" | "CNY" => "¥",
        _ => currency.matches(CURRENCY_SIGNS).next().unwrap_or(currency),
    }
}

/// `m2` as `m²`, so that a unit has no digits.
pub fn with_superscripts(text: String) -> String {
    let (mut written, mut word) = (String::new(), String::new());
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        let ends_a_word = characters.peek().is_none_or(|next| [' ', '/'].contains(next));
        written.push(match c {
            '2' if word == "CO" => '₂',
            '2' if ends_a_word && LENGTHS.contains(&word.as_str()) => '²',
            '3' if ends_a_word && LENGTHS.contains(&word.as_str()) => '³',
            _ => c,
        });
        if c.is_alphabetic() { word.push(c) } else { word.clear() }
    }
    written
}

/// Whether there is a minus, and the unit that comes before the digits. They may be in either order.
pub fn read_prefix(prefix: &str) -> Option<(bool, &str)> {
    let unit = prefix.trim_matches(|c: char| c == '-' || c == '+' || c.is_whitespace());
    let unit = if unit == "×" { TIMES } else { unit };
    let is_sound = prefix.matches(['-', '+']).count() <= 1 && (["", TIMES].contains(&unit) || is_currency(unit));
    is_sound.then_some((prefix.contains('-'), unit))
}

/// A multiplier, as a power of ten, and the whole unit. A rate is written with slashes, however it was typed.
pub fn read_suffix(suffix: &str, leading: &str) -> Option<(i32, String)> {
    // A mark with nothing after it is a number still being typed.
    if ["", ".", ","].contains(&suffix) {
        return Some((0, leading.into()));
    }
    if leading.is_empty() && ["per cent", "percent"].contains(&suffix) {
        return Some((0, "%".into()));
    }
    let spaced = suffix.replace('/', " / ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let is_money = is_currency(leading) || words.first().is_some_and(|first| is_currency(first));
    let mut parts = words.split(|word| PER.contains(word) || (is_money && *word == "a"));
    let first = parts.next()?.join(" ");
    let (shift, own) = split_multiplier(&first, is_currency(leading));
    let measure = match own {
        "" => leading.to_owned(),
        _ if !leading.is_empty() => return None,
        "×" | "X" => TIMES.into(),
        _ if own == "%" || is_currency(own) => own.into(),
        _ => read_measure(&own.split(' ').collect::<Vec<_>>())?,
    };
    let divisors = parts.map(read_measure).collect::<Option<Vec<_>>>()?.join("/");
    match (measure.as_str(), divisors.as_str()) {
        (_, "") => Some((shift, measure)),
        ("", _) => Some((shift, format!("per {divisors}"))),
        _ => Some((shift, format!("{measure}/{divisors}"))),
    }
}

fn split_multiplier(suffix: &str, follows_currency: bool) -> (i32, &str) {
    let multipliers = [("thousand", 3), ("million", 6), ("billion", 9), ("bn", 9), ("k", 3), ("K", 3), ("M", 6)];
    // Without a currency these are as likely to be metres and bytes.
    let money_multipliers = [("m", 6), ("B", 9), ("b", 9)];
    let multiplied = multipliers.iter().chain(&money_multipliers).find_map(|multiplier| {
        let rest = suffix.strip_prefix(multiplier.0)?.trim_start();
        let is_plain = rest.is_empty() && (follows_currency || multipliers.contains(multiplier));
        // As in `5k users`. K before a word is as likely to be kelvin.
        let counts =
            multiplier.0 != "K" && multipliers.contains(multiplier) && suffix[multiplier.0.len()..].starts_with(' ');
        (is_plain || counts || is_currency(rest)).then_some((multiplier.1, rest))
    });
    multiplied.unwrap_or((0, suffix))
}

/// `kg`, `°C` or `sq ft`.
fn read_measure(words: &[&str]) -> Option<String> {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_alphabetic() || c == '°')
            && word.chars().all(|c| c.is_alphabetic() || "°²³₂".contains(c))
    };
    // A longer word before a full stop ends a sentence.
    let words: Vec<&str> =
        words.iter().map(|word| word.strip_suffix('.').filter(|short| short.len() <= 3).unwrap_or(word)).collect();
    let is_unit = match words[..] {
        [only] => is_word(only),
        [first, second] => {
            (QUALIFIERS.contains(&first.to_lowercase().as_str()) || second.starts_with("CO₂"))
                && is_word(first)
                && is_word(second)
        }
        _ => false,
    };
    is_unit.then(|| words.join(" "))
}
