//! Predictions of when something will happen. A slip counts against how far ahead the date was.

use std::ops::Range;

use chrono::{Datelike, Months, NaiveDate};

use super::answers;
use super::score::{Accuracy, MOST_FOR_A_MISS};
use super::wording::{ENDINGS, FILLERS, is_among};
use crate::base::words::{counted, quoted};
use crate::expression::Moment;

const MONTHS: &str = "january february march april may june july august september october november december";
/// What a slip counts against, if the prediction was not made ahead of its date.
const USUAL_DAYS_AHEAD: i64 = 30;
/// They may stand before an outcome's date, beside the prediction's own words.
const HAPPENINGS: &str = "happened went landed arrived ended deployed";
/// With these a date is not simply when something will happen.
const HEDGES: &str = "until till through since from early mid late start beginning between";

/// A day or a whole month, as it was written.
struct Mention {
    year: Option<i32>,
    month: u32,
    day: Option<u32>,
    /// Among the words of its text.
    place: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    On,
    By,
    Before,
    After,
}

/// When something is predicted to happen.
struct Claim {
    bound: Bound,
    first: NaiveDate,
    last: NaiveDate,
}

fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("<=", " by ").replace('≤', " by ").replace('<', " before ");
    let text = text.replace(">=", " from ").replace('≥', " from ").replace('>', " after ");
    let text = text.replace("no later than", "by").replace("not later than", "by").replace("on or before", "by");
    let text = text.replace("on or after", "from").replace("mid-", "mid ");
    let words = text.split(|c: char| c.is_whitespace() || ",;()=\"".contains(c));
    let words = words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// 2027-03-01, 1 March 2027, March 1st, or March 2027, starting at this word.
fn mention_at(words: &[String], at: usize) -> Option<Mention> {
    let word = |offset: usize| words.get(at + offset).map_or("", String::as_str);
    let month = |offset| {
        let is_named = |name: &str| word(offset).len() >= 3 && name.starts_with(word(offset));
        MONTHS.split(' ').zip(1..).find(|(name, _)| is_named(name)).map(|(_, month)| month)
    };
    let day = |offset| {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word(offset).strip_suffix(ending));
        digits.unwrap_or(word(offset)).parse::<u32>().ok().filter(|day| (1..=31).contains(day))
    };
    let year = |offset| word(offset).parse::<i32>().ok().filter(|year| (1_900..=2_999).contains(year));
    if let Some(date) = Moment::read(word(0)).map(|moment| moment.local.date()) {
        return Some(Mention {
            year: Some(date.year()),
            month: date.month(),
            day: Some(date.day()),
            place: at..at + 1,
        });
    }
    let of = usize::from(word(1) == "of");
    let (month, day, length) = match (day(0).zip(month(1 + of)), month(0)) {
        (Some((day, month)), _) => (month, Some(day), 2 + of),
        (None, Some(month)) if day(1).is_some() => (month, day(1), 2),
        (None, Some(month)) if year(1).is_some() => (month, None, 1),
        _ => return None,
    };
    Some(Mention { year: year(length), month, day, place: at..at + length + usize::from(year(length).is_some()) })
}

fn mentions(words: &[String]) -> Vec<Mention> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let mention = mention_at(words, at);
        at = mention.as_ref().map_or(at + 1, |mention| mention.place.end);
        found.extend(mention);
    }
    found
}

impl Mention {
    /// Its first and last day, in its own year or else in this one.
    fn days(&self, year: i32) -> Option<(NaiveDate, NaiveDate)> {
        let first = NaiveDate::from_ymd_opt(self.year.unwrap_or(year), self.month, self.day.unwrap_or(1))?;
        Some((first, if self.day.is_some() { first } else { first.checked_add_months(Months::new(1))?.pred_opt()? }))
    }
}

/// A date with no year is the next such after `made`.
fn claim(words: &[String], made: Option<NaiveDate>) -> Result<Claim, &'static str> {
    let [mention] = &mentions(words)[..] else { return Err("the prediction has more than one date") };
    let before = &words[..mention.place.start];
    let mut leading = before.iter().rev().filter(|word| !is_among(word, "the of"));
    let (is_at_its_end, lead) = match leading.next().map(String::as_str) {
        Some("end") => (true, leading.next().map(String::as_str)),
        lead => (false, lead),
    };
    let after = words[mention.place.end..].join(" ");
    let is_hedged =
        lead.is_some_and(|lead| is_among(lead, HEDGES)) || after.contains("earliest") || after.contains("later");
    if is_hedged || answers::is_negative(&words.join(" ")) {
        return Err("the prediction may not say that something happens by or on its date");
    }
    let year = mention.year.or(made.map(|made| made.year())).ok_or("the prediction's date has no year")?;
    let is_past = |(_, last): &(NaiveDate, NaiveDate)| made.is_some_and(|made| *last < made);
    let days = mention.days(year).filter(|days| !is_past(days)).or_else(|| mention.days(year + 1));
    let (first, last) = days.ok_or("the prediction's date is not in the calendar")?;
    let bound = match lead {
        Some("by" | "deadline" | "due") => Bound::By,
        Some("before") if is_at_its_end => Bound::By,
        Some("before") => Bound::Before,
        Some("after") => Bound::After,
        _ if after.contains("latest") || after.contains("or earlier") || after.contains("or sooner") => Bound::By,
        _ => Bound::On,
    };
    Ok(Claim { bound, first: if is_at_its_end { last } else { first }, last })
}

pub fn has_one(text: &str) -> bool {
    !mentions(&words_of(text)).is_empty()
}

/// The other words of a text, if it has a date.
pub fn without(text: &str) -> Option<String> {
    let mut words = words_of(text);
    let found = mentions(&words);
    found.iter().for_each(|mention| words[mention.place.clone()].fill(";".into()));
    (!found.is_empty()).then(|| words.join(" "))
}

/// The last day on which a prediction can come true, if there is one.
pub fn last_day(predicted: &str, made: NaiveDate) -> Option<NaiveDate> {
    let claim = claim(&words_of(predicted), Some(made)).ok()?;
    match claim.bound {
        Bound::On | Bound::By => Some(claim.last),
        Bound::Before => Some(claim.first),
        Bound::After => None,
    }
}

/// The day that an outcome gives, if all else in it says that what was predicted happened.
fn happening(actual: &str, predicted: &[String], near: NaiveDate) -> Result<NaiveDate, String> {
    let words = words_of(actual);
    let [mention] = &mentions(&words)[..] else { return Err("the outcome has more than one date".into()) };
    // "Ship" and "shipped" are one event.
    let is_foreseen = |word: &str| predicted.iter().any(|own| own.chars().take(4).eq(word.chars().take(4)));
    let is_expected = |word: &&String| {
        !is_among(word, "before after")
            && (is_foreseen(word) || [FILLERS, ENDINGS, HAPPENINGS].iter().any(|list| is_among(word, list)))
    };
    let mut others = words[..mention.place.start].iter().chain(&words[mention.place.end..]);
    if let Some(word) = others.find(|word| !is_expected(word)) {
        return Err(format!("with {}, the outcome's date may be that of something else", quoted(word)));
    }
    let candidates = (near.year() - 1..=near.year() + 1).filter_map(|year| mention.days(year)).map(|(day, _)| day);
    let nearest = candidates.min_by_key(|day| (*day - near).num_days().abs());
    nearest.filter(|_| mention.day.is_some()).ok_or_else(|| "the outcome does not name a day in the calendar".into())
}

/// `None` unless both have a date.
pub fn compare(predicted: &str, actual: &str, made: Option<NaiveDate>) -> Option<Result<Accuracy, String>> {
    (has_one(predicted) && has_one(actual)).then(|| score(&words_of(predicted), actual, made))
}

fn score(predicted: &[String], actual: &str, made: Option<NaiveDate>) -> Result<Accuracy, String> {
    let (Claim { bound, first, last }, (answer, actual)) = (claim(predicted, made)?, answers::split(actual));
    let day = happening(actual, predicted, last)?;
    // The nearest day that would have done.
    let target = match bound {
        Bound::On => day.clamp(first, last),
        Bound::By => day.min(last),
        Bound::Before => day.min(first.pred_opt().unwrap_or(first)),
        Bound::After => day.max(last.succ_opt().unwrap_or(last)),
    };
    let slip = (day - target).num_days();
    if answer.is_some_and(|answer| answer != (slip == 0)) {
        return Err("the outcome's answer and its date disagree".into());
    }
    let (shown, days) = (Moment::day, |count: i64| counted(count.unsigned_abs() as usize, "day", "days"));
    if slip == 0 {
        return Ok(Accuracy { score: 100, working: Some(format!("{}, as predicted", shown(day))) });
    }
    let ahead = made.map(|made| (target - made).num_days()).filter(|ahead| *ahead > 0);
    let span = ahead.unwrap_or(USUAL_DAYS_AHEAD);
    let nearness = ((200 * (span - slip.abs()).max(0) + span) / (2 * span)) as usize;
    let working = format!(
        "{}, {} {} {}, {}",
        shown(day),
        days(slip),
        if slip > 0 { "after" } else { "before" },
        shown(target),
        ahead.map_or(format!("out of a nominal {}", days(span)), |_| format!("which was {} ahead", days(span))),
    );
    Ok(Accuracy { score: nearness.min(if bound == Bound::On { 100 } else { MOST_FOR_A_MISS }), working: Some(working) })
}
