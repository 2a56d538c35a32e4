//! What the headings of a decision table mean.

use super::vocabulary::*;
use crate::base::alarm;
use crate::base::number::typed::{CURRENCY_SIGNS, Typed};
use crate::kinds::matrix::Direction;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An option or a criterion.
    Data,
    Weight,
    /// Headed like weights, but not the ones to use.
    OtherWeight,
    Direction,
    Unit,
    Note,
    /// Sorts criteria into kinds, which scoring has no use for.
    Group,
    /// Row numbers.
    Index,
    /// Worked out from the rest: totals, ranks, weighted scores.
    Derived,
}

/// Anything longer is a name or a remark.
const LONGEST_HEADING: usize = 80;

/// Anything longer is not searched for words, since each label is looked at many times.
const LONGEST_LABEL: usize = 1_000;

/// Lower-case words, without punctuation. A very long text is one word.
pub fn words(text: &str) -> String {
    alarm::checkpoint();
    if text.len() > LONGEST_LABEL {
        return text.replace(' ', "_");
    }
    let spaced: String = text.chars().map(|c| if c.is_alphanumeric() || "#+-".contains(c) { c } else { ' ' }).collect();
    spaced.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name as it is known again in another table, where "Site 1" may be "site1".
pub fn squeezed(name: &str) -> String {
    // The Turkish İ leaves its dot behind in lower case.
    name.to_lowercase().replace([' ', '\u{307}'], "")
}

/// A heading, and the remark in brackets at its end.
pub fn split_remark(label: &str) -> (&str, &str) {
    let bracketed = label.strip_suffix([')', ']', '）']).and_then(|rest| rest.rsplit_once(['(', '[', '（']));
    bracketed.map_or((label, ""), |(name, remark)| (name.trim_end(), remark.trim()))
}

pub fn is_among(word: &str, list: &str) -> bool {
    let is_whole = |(at, _): (usize, &str)| {
        (at == 0 || list[..at].ends_with('|')) && list[at + word.len()..].chars().next().is_none_or(|next| next == '|')
    };
    (1..=list.len()).contains(&word.len()) && list.match_indices(word).any(is_whole)
}

fn mentions(label: &str, list: &str) -> bool {
    words(label).split(' ').any(|word| is_among(word, list))
}

fn is_named(label: &str, list: &str) -> bool {
    is_among(&words(split_remark(label).0), list)
}

/// Whether a heading has a word from `list`, and otherwise only figures, fillers and words from `others`.
fn is_phrase_of(name: &str, list: &str, others: &[&str]) -> bool {
    let is_allowed = |word: &str| {
        !word.contains(char::is_alphabetic) || [list, FILLER].iter().chain(others).any(|list| is_among(word, list))
    };
    name.split(' ').any(|word| is_among(word, list)) && name.split(' ').all(is_allowed)
}

pub fn role(label: &str) -> Role {
    let (name, remark) = split_remark(label);
    if name.is_empty() || name.len() > LONGEST_HEADING {
        return Role::Data;
    }
    let (name, remark) = (words(name), words(remark));
    let is_derived = is_phrase_of(&name, OTHER_DERIVED, &[TOTAL, WEIGHT])
        || is_total(label)
        || [" weighted", " weighted score", " wtd", " subtotal"].iter().any(|ending| name.ends_with(ending))
        || remark == "weighted";
    let by_name = [
        (DIRECTION, Role::Direction),
        (UNIT, Role::Unit),
        (NOTE, Role::Note),
        (INDEX, Role::Index),
        (GROUP, Role::Group),
        (CATEGORIES, Role::Group),
    ];
    let is_weight = is_phrase_of(&name, WEIGHT, &[]) || is_among(&name, WEIGHT_PHRASES) || label == "%";
    if is_weight && !is_among(&remark, MASS) {
        Role::Weight
    } else if is_derived {
        Role::Derived
    } else if asked_direction(label).is_some() {
        Role::Direction
    } else {
        by_name.iter().find(|(list, _)| is_among(&name, list)).map_or(Role::Data, |(_, role)| *role)
    }
}

pub fn is_total(label: &str) -> bool {
    let name = words(split_remark(label).0);
    let is_overall =
        |(first, rest): (&str, &str)| is_among(first, "overall|final|composite") && rest.ends_with("score");
    is_phrase_of(&name, TOTAL, &["average"])
        || name.split_once(' ').is_some_and(is_overall)
        || is_named(label, "rice score|ice score|wsjf|wsjf score")
        || is_named(label, CLOSENESS)
}

/// Under a Pugh matrix, as in "Sum of +".
pub fn counts_signs(label: &str) -> bool {
    mentions(label, "+|-|s|0|plus|pluses|plusses|minus|minuses|same|sames|positive|positives|negative|negatives")
}

/// The option of a Pugh matrix that the others are compared with.
pub fn heads_a_datum(label: &str) -> bool {
    let (name, remark) = split_remark(label);
    [name, remark].iter().any(|part| is_among(&words(part), "baseline|datum"))
}

pub fn mentions_a_total(label: &str) -> bool {
    mentions(
        label,
        "total|totals|subtotal|sub-total|overall|sum|points|pts|summe|zwischensumme|teilsumme|endsumme|gesamt|\
         sous-total",
    )
}

/// Design total is one, where Total cost need not be.
pub fn ends_as_a_total(label: &str) -> bool {
    words(split_remark(label).0)
        .rsplit(' ')
        .next()
        .is_some_and(|last| is_among(last, "total|totals|subtotal|overall|sum"))
}

pub fn weighs_categories(label: &str) -> bool {
    let name = words(split_remark(label).0);
    mentions(&name, WEIGHT) && is_phrase_of(&name, "category|group|section|theme", &[WEIGHT])
}

pub fn heads_categories(label: &str) -> bool {
    is_named(label, CATEGORIES)
}

pub fn heads_subcategories(label: &str) -> bool {
    is_named(label, "subcategory|sub-category|sub category|subgroup|unterkategorie|sous-catégorie|subcategoría")
}

/// As in "Budget" or "Team capacity, Q3".
pub fn heads_a_budget(name: &str) -> bool {
    let others = "team|quarter|quarterly|sprint|pi|total|available|limit|for|this|q1|q2|q3|q4";
    is_phrase_of(name, "budget|budgets|capacity|kapazität|capacité|capacidad|presupuesto", &[others])
}

pub fn heads_ids(label: &str) -> bool {
    role(label) == Role::Index || is_named(label, "key|issue key|ticket|code|number") || words(label).ends_with(" id")
}

pub fn heads_raters(label: &str) -> bool {
    label.len() < LONGEST_HEADING && is_among(words(label).trim_end_matches(" name").trim_end_matches(" id"), RATERS)
}

pub fn heads_sources(label: &str) -> bool {
    is_named(label, "source|sources|evidence|quelle|fuente")
}

/// Over numbers left of the names.
pub fn heads_numbering(label: &str) -> bool {
    is_named(label, "item|item no|item #|sl no|serial|number|code|ref no|req|req id|line|order")
}

/// Over a yes or a no. Before the total, a Recommendation may be a criterion.
pub fn heads_the_choice(label: &str, is_after_total: bool) -> bool {
    is_named(label, "chosen|selected|shortlisted")
        || (is_after_total && is_named(label, "recommendation|verdict|decision"))
}

/// The Fit of "Fit norm" or "Fit (normalised)".
pub fn before_scaling(label: &str) -> Option<&str> {
    let (name, last) = label.rsplit_once(' ')?;
    is_among(&words(last), "norm|normalized|normalised|scaled|rank").then_some(name)
}

/// The Acme of "Acme notes".
pub fn before_notes(label: &str) -> Option<&str> {
    label.rsplit_once(' ').filter(|(_, last)| is_among(&words(last), NOTE)).map(|(name, _)| name)
}

/// Beside a 1, it shows that the numbers are places.
pub fn means_the_top(words: &str, of_weights: bool) -> bool {
    mentions(words, "best|excellent|great|good|first|top")
        || (of_weights && mentions(words, "high|highest|critical|essential|must"))
}

/// Of a second table that is worked out from the first.
pub fn heads_working(label: &str) -> bool {
    role(label) == Role::Derived || mentions(label, "regret|regrets") || words(label).contains("opportunity loss")
}

/// Features are the options, not the criteria, when they are rated for such things as effort.
pub fn is_backlog<'a>(corner: &str, mut headings: impl Iterator<Item = &'a str>) -> bool {
    is_named(corner, "feature|features|requirement|requirements")
        && headings.any(|heading| {
            is_named(heading, "effort|cost|impact|reach|confidence|complexity|risk|business value|job size|wsjf|rice")
        })
}

pub fn names_a_state(name: &str) -> bool {
    is_phrase_of(&words(name), OUTLOOKS, &["demand|market|economy|economic|conditions|weather|most|case|scenario"])
}

/// A line that options are measured against. An option can have such a name too.
pub fn is_yardstick(label: &str) -> bool {
    is_phrase_of(
        &words(split_remark(label).0),
        YARDSTICKS,
        &["score|payoff|possible|case|with|information|standard|std"],
    ) || is_named(label, "out of|std dev|st dev")
        || is_among(label, IDEALS)
}

/// An option can have such a name too.
pub fn may_head_a_difference(label: &str) -> bool {
    mentions(label, "difference|diff|delta|δ|gap|variance|lead|vs|minus|-")
}

/// Headings that name a setting over words, and a criterion over figures. Under Notes, figures refer to footnotes.
pub fn may_be_measured(label: &str) -> bool {
    is_named(label, "area|units") || (is_named(label, NOTE) && !is_named(label, "note|notes|remark|remarks"))
}

pub fn heads_a_legend(label: &str) -> bool {
    is_named(label, "scale|legend|key|rating scale|scoring scale|scoring key")
}

pub fn is_number(cell: &str) -> bool {
    Typed::read(cell).is_some()
}

/// A score in words or stars, or a time.
pub fn is_grade(cell: &str) -> bool {
    is_among(words(cell).trim_start_matches("very "), GRADES)
        || cell.chars().all(|c| "★☆⭐*".contains(c))
        || cell.split_once(':').is_some_and(|(a, b)| [a, b].iter().all(|part| part.parse::<u32>().is_ok()))
}

/// What stands where a score is missing, such as TBD or #DIV/0!.
pub fn is_placeholder(cell: &str) -> bool {
    is_among(&words(cell), PLACEHOLDERS) || cell == "?" || (cell.starts_with('#') && cell.ends_with(['!', '?', 'A']))
}

/// What stands where a criterion does not apply, unlike TBD.
pub fn is_not_applicable(cell: &str) -> bool {
    ["-", "–", "—", "n/a", "na", "n.a."].contains(&cell.to_lowercase().as_str())
}

/// These are the weights only where there are no others.
pub fn heads_full_marks(label: &str) -> bool {
    role(label) == Role::Weight && mentions(label, "max|maximum|available") && !mentions_weights(label)
}

fn before_number(name: &str) -> Option<&str> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.len() < name.len()).then(|| stem.trim_end_matches([' ', '_', '#']))
}

/// Such as C1.
pub fn is_code(name: &str) -> bool {
    before_number(name).is_some_and(|stem| stem.len() == 1 && stem.contains(char::is_alphabetic))
}

/// Such as Score 1.
pub fn is_generic(name: &str) -> bool {
    before_number(name).is_some_and(|stem| is_rating(stem) || is_among(stem, "Column|Spalte|Colonne"))
}

pub fn heads_directions(label: &str) -> bool {
    is_named(label, GOAL)
}

/// The direction that Yes means under a heading such as "Lower is better?".
pub fn asked_direction(label: &str) -> Option<Direction> {
    let turned = is_named(label, "invert|inverted|inverse|reverse|reversed").then_some(Direction::Cost);
    direction(label).filter(|_| words(label).ends_with("better")).or(turned)
}

/// Also the short forms that are only directions in a line of them.
pub fn coded_direction(cell: &str) -> Option<Direction> {
    match cell.to_lowercase().as_str() {
        "h" | "b" | "1" | "+1" => Some(Direction::Benefit),
        "l" | "c" | "nb" | "-1" => Some(Direction::Cost),
        _ => direction(cell),
    }
}

/// With no heading to say so. Letters such as B and C could be anything, and High and Low could be grades.
pub fn are_directions<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let mut is_telling = false;
    let are_all = cells.all(|cell| {
        is_telling |= cell.len() > 1 && !is_grade(cell) && !cell.contains(char::is_numeric);
        coded_direction(cell).is_some()
    });
    are_all && is_telling
}

pub fn heads_criteria(label: &str) -> bool {
    is_named(label, CRITERIA)
}

pub fn heads_options(label: &str) -> bool {
    is_named(label, OPTIONS)
}

pub fn heads_names(label: &str) -> bool {
    mentions(label, "name|names|title|model")
}

pub fn heads_probabilities(label: &str) -> bool {
    is_named(label, PROBABILITY)
}

/// As in "Probability of demand", which could as well be a criterion.
pub fn mentions_probabilities(label: &str) -> bool {
    mentions(label, "probability|probabilities|likelihood")
}

pub fn heads_states(label: &str) -> bool {
    is_named(label, STATES)
}

pub fn heads_outcomes(label: &str) -> bool {
    heads_states(label) || is_named(label, "outcome|outcomes")
}

/// Of the corner of a table.
pub fn heads_payoffs(label: &str) -> bool {
    is_named(label, "payoff|payoffs|payoff table|state of nature|states of nature")
}

/// A result that people work out beside a payoff table.
pub fn is_decision_rule(label: &str) -> bool {
    is_named(label, DECISION_RULES)
}

/// The first of a pair of columns such as Score and Weighted.
pub fn is_rating(label: &str) -> bool {
    is_named(label, RATING)
}

pub fn is_usually_better_low(name: &str) -> bool {
    crate::kinds::matrix::leaning::says_less_is_better(name, "")
}

pub fn heads_ranks(label: &str) -> bool {
    is_phrase_of(&words(split_remark(label).0), RANK, &[TOTAL])
}

pub fn mentions_ranks(label: &str) -> bool {
    mentions(label, RANK)
}

/// Over the result of TOPSIS. The short forms could as well head anything else.
pub fn heads_closeness(label: &str) -> bool {
    is_named(label, CLOSENESS) || is_named(label, "closeness|performance score|preferensi|c|cc|cci|ci|dj|pi|ri")
}

/// Beside the anti-ideal of TOPSIS, as in "V-".
pub fn heads_the_worst(label: &str) -> bool {
    label.ends_with(['-', '−', '⁻']) || mentions(label, "worst|anti-ideal|anti|negative|negatif|nadir|nis|a-|v-")
}

pub fn mentions_a_rating(label: &str) -> bool {
    mentions(label, RATING) && !is_weighted(label)
}

pub fn is_weighted(label: &str) -> bool {
    mentions(label, WEIGHTED)
}

pub fn mentions_weights(label: &str) -> bool {
    mentions(label, WEIGHT)
}

/// It shows that a RICE beside it is no crop.
pub fn is_backlog_part(label: &str) -> bool {
    is_named(label, "reach|impact|confidence")
}

pub fn is_backlog_score(label: &str) -> bool {
    is_named(label, BACKLOG_SCORES)
}

/// As in "Mass (kg)" or "Rent (€/month)", and unlike "Quiet (at night)" or "Fit (1-5)".
pub fn names_a_unit(label: &str) -> bool {
    let remark = split_remark(label).1;
    let spelt = words(remark);
    let first = spelt.strip_prefix("in ").unwrap_or(&spelt).split(' ').next().unwrap_or_default();
    remark.contains(CURRENCY_SIGNS) || remark == "%" || (is_among(first, UNITS) && spelt.split(' ').count() <= 3)
}

pub fn direction(cell: &str) -> Option<Direction> {
    let phrase = words(&cell.replace('_', " "));
    let word = ["is better", "better", "is best", "is good"].iter().find_map(|ending| phrase.strip_suffix(ending));
    match word.unwrap_or(&phrase).trim() {
        "high" | "more" | "larger" | "bigger" | "maximise" | "maximum" | "beneficial" => Some(Direction::Benefit),
        "low" | "less" | "fewer" | "smaller" | "minimise" | "minimum" | "non-beneficial" | "non beneficial" => {
            Some(Direction::Cost)
        }
        "" if ["↑", "▲"].contains(&cell) => Some(Direction::Benefit),
        "" if ["↓", "▼", "−", "–"].contains(&cell) => Some(Direction::Cost),
        word => Direction::from_word(word),
    }
}

/// The direction in a heading such as "Price (lower is better)". "(min)" is minutes unless `max_is_used` elsewhere.
pub fn direction_in_heading(label: &str, max_is_used: bool) -> Option<Direction> {
    let phrase = words(label);
    let stated =
        phrase.rsplit_once(" better").and_then(|(before, _)| before.trim_end_matches(" is").rsplit(' ').next());
    let arrow = label.matches(['↑', '↓']).next();
    arrow.or(stated).or(Some(split_remark(label).1).filter(|_| max_is_used)).and_then(direction)
}

/// The name and the weight in a heading such as "Price (40%)", "Price 40%", "Price (weight 3)" or "Price (x3)".
pub fn weight_in_heading(label: &str) -> Option<(&str, String)> {
    let spelt_out = [" Weight:", " weight:"].iter().find_map(|word| label.rsplit_once(word));
    let bare = spelt_out.or(label.rsplit_once(' ').filter(|(_, last)| last.ends_with('%')));
    let bare = bare.filter(|_| !label.ends_with(')'));
    let (name, remark) =
        bare.map_or(split_remark(label), |(name, last)| (name.trim_end_matches([' ', '-', '–', ':']), last));
    let remark = remark.to_lowercase();
    let weight = ["weight", "gewichtung", "gewicht", "poids", "peso", "wt", "w", "x", "×"]
        .iter()
        .find_map(|word| remark.strip_prefix(word))
        .unwrap_or(&remark);
    let weight = weight.trim_start_matches([' ', '=', ':']).trim_end_matches(['x', '×']);
    let typed = Typed::read(weight).filter(|typed| ["", "%"].contains(&typed.unit.as_str()) && !typed.is_yes_or_no);
    let is_year = weight.parse().is_ok_and(|year: u32| (1900..2200).contains(&year));
    typed.filter(|_| !name.is_empty() && !weight.contains('/') && !is_year).map(|_| (name, weight.to_owned()))
}
