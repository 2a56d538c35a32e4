//! Which criteria are probably better when lower, going by their names, units and scores.

mod vocabulary;

use crate::base::number::typed::{CURRENCY_SIGNS, is_currency};
use crate::base::number::{Number, extremes};
use vocabulary::*;

const FIVE: Number = Number::new(5, 0);
const TEN: Number = Number::new(10, 0);
const FIFTY: Number = Number::new(50, 0);
/// So many ratings, none over 5, show that the scale ends there.
const RATINGS_THAT_SHOW_A_SCALE: usize = 6;

/// A criterion with the scores that it has so far. The unit may also stand in the name, as in "Time (s)".
#[derive(Debug, Clone, Copy)]
pub struct Measured<'a> {
    pub name: &'a str,
    pub unit: &'a str,
    pub values: &'a [Number],
}

/// For each criterion of one model, whether it is a measured quantity of which less is better.
/// Ratings on the model's common scale are not, since there Cost 5 often means cheap.
pub fn likely_costs(criteria: &[Measured]) -> Vec<bool> {
    let headings: Vec<Heading> =
        criteria.iter().map(|criterion| Heading::read(criterion.name, criterion.unit)).collect();
    let leans: Vec<bool> = headings.iter().map(Heading::says_less_is_better).collect();
    if !leans.contains(&true) {
        return leans;
    }
    let columns: Vec<Column> =
        criteria.iter().zip(&headings).map(|(criterion, heading)| Column::of(criterion.values, heading)).collect();
    // The criteria that do not lean show what the common scale is. If all lean, they show it to each other.
    let has_scores = |index: &usize| columns[*index].count > 0;
    let mut witnesses: Vec<usize> = (0..criteria.len()).filter(has_scores).collect();
    if witnesses.iter().any(|&index| !leans[index]) {
        witnesses.retain(|&index| !leans[index]);
    }
    let others = |index: usize| -> Vec<&Column> {
        witnesses.iter().filter(|other| **other != index).map(|&other| &columns[other]).collect()
    };
    let is_measured = |index: usize| !columns[index].is_rating_beside(&others(index));
    // Whoever gives one cost as it was measured is likely to give the others so.
    let has_a_measured_cost = (0..criteria.len()).any(|index| leans[index] && is_measured(index));
    let is_cost = |index: usize| {
        headings[index].name.has(SAYS_LOWER)
            || is_measured(index)
            || (has_a_measured_cost && columns[index].is_finer_than(&others(index)))
    };
    (0..criteria.len()).map(|index| leans[index] && is_cost(index)).collect()
}

/// For each criterion of one model, whether it is a measured quantity whose name says neither way.
pub fn measured_either_way(criteria: &[Measured]) -> Vec<bool> {
    let headings: Vec<Heading> =
        criteria.iter().map(|criterion| Heading::read(criterion.name, criterion.unit)).collect();
    let columns: Vec<Column> =
        criteria.iter().zip(&headings).map(|(criterion, heading)| Column::of(criterion.values, heading)).collect();
    let is_open = |index: usize| {
        let others: Vec<&Column> = columns[..index].iter().chain(&columns[index + 1..]).collect();
        let heading = &headings[index];
        // With no other marks beside it, a Delivery of 7 may as well be days, and a Burden of 8 a heavy one.
        let may_be_bad = (heading.name.has(CHORES) || is_a_burden(criteria[index].name))
            && others.iter().all(|other| other.scale != Scale::Ten);
        let are_marks = columns[index].scale == Scale::Ten && !columns[index].has_fractions && !may_be_bad;
        !heading.says_less_is_better()
            && !heading.says_more_is_better()
            && !are_marks
            && !columns[index].is_rating_beside(&others)
    };
    (0..criteria.len()).map(is_open).collect()
}

pub fn says_more_is_better(name: &str) -> bool {
    Heading::read(name, "").says_more_is_better()
}

/// Whether this names something that options are judged on, whichever way it runs.
pub fn names_a_quality(name: &str) -> bool {
    says_more_is_better(name) || is_a_burden(name)
}

/// Whether it is bad for this to be High, though a rating of 5 for it may be good.
pub fn is_a_burden(name: &str) -> bool {
    let heading = Heading::read(name, "");
    heading.says_less_is_better()
        || (heading.name.has(BURDENS) && !heading.name.has(TURNS_ROUND) && !heading.name.has(EASE))
}

/// Whether this is the name or unit of something like money paid, time taken, distance or error.
pub fn says_less_is_better(name: &str, unit: &str) -> bool {
    Heading::read(name, unit).says_less_is_better()
}

/// Whether this is money, under a name that does not say if it is paid or received.
pub fn is_money_either_way(name: &str, unit: &str) -> bool {
    let heading = Heading::read(name, unit);
    heading.is_money && !heading.says_less_is_better() && !heading.name.has(EARNINGS) && !heading.name.has(TURNS_ROUND)
}

/// Each run of one to three words of a text, between bars as in the vocabulary.
struct Phrases(Vec<String>);

impl Phrases {
    fn of(text: &str) -> Self {
        let text: String = text.to_lowercase().replace('ß', "ss").chars().map(without_accent).collect();
        let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        Self((1..=3).flat_map(|length| words.windows(length)).map(|run| format!("|{}|", run.join(" "))).collect())
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|phrase| list.contains(phrase))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|phrase| phrase.trim_matches('|')).take_while(|phrase| !phrase.contains(' '))
    }
}

fn without_accent(letter: char) -> char {
    match letter {
        'á' | 'à' | 'â' | 'ä' => 'a',
        'é' | 'è' | 'ê' => 'e',
        'í' | 'î' => 'i',
        'ó' | 'ô' | 'ö' => 'o',
        'ú' | 'û' | 'ü' => 'u',
        'ç' => 'c',
        other => other,
    }
}

struct Heading {
    name: Phrases,
    /// The criterion's own, or else what ends its name.
    unit: Phrases,
    has_own_unit: bool,
    is_money: bool,
    is_percent: bool,
    /// Whether the unit is one thing over another, as m/s is.
    is_rate: bool,
    /// Whether it is the time that a car takes to reach a speed.
    is_sprint: bool,
}

impl Heading {
    /// No heading needs more letters than this to say what it is.
    const LONGEST: usize = 200;

    fn read(name: &str, unit: &str) -> Self {
        let [name, own_unit] = [name, unit].map(|text| text[..text.floor_char_boundary(Self::LONGEST)].trim());
        let ending = name.rsplit_once(['(', '[']).or(name.rsplit_once([' ', '_'])).map_or("", |(_, ending)| ending);
        let written_unit = if own_unit.is_empty() { ending } else { own_unit };
        let unit = Phrases::of(written_unit);
        let phrases = Phrases::of(name);
        Self {
            is_sprint: phrases.has(SPRINTS) || BARE_SPRINTS.contains(&name),
            name: phrases,
            has_own_unit: !own_unit.is_empty(),
            is_money: [name, own_unit].iter().any(|text| text.contains(CURRENCY_SIGNS))
                || unit.words().any(|word| is_currency(word) || ["euro", "euros", "dollars"].contains(&word)),
            is_percent: written_unit.trim_end_matches([')', ']']) == "%",
            is_rate: written_unit.contains('/') || [name, own_unit].iter().any(|text| text.contains(" per ")),
            unit,
        }
    }

    fn says_less_is_better(&self) -> bool {
        let name = &self.name;
        if name.has(SAYS_LOWER) {
            return true;
        }
        let is_named =
            name.has(LESS_IS_BETTER) || name.has(FAILINGS) || self.is_sprint || name.words().any(is_german_cost);
        let is_mass = name.has(MASS) && self.unit.has(MASSES) && !name.has(CARRYING);
        let is_distance = name.has(TOWARD) && self.unit.has(LENGTHS) && !self.is_rate;
        (is_named || self.unit.has(USED_UP) || is_mass || is_distance || self.is_paid() || self.is_time_taken())
            && !name.has(TURNS_ROUND)
    }

    fn says_more_is_better(&self) -> bool {
        let is_a_virtue = |word: &str| is_german_exception(word) || VIRTUES.iter().any(|ending| word.ends_with(ending));
        [MORE_IS_BETTER, TURNS_ROUND, EARNINGS, LASTING, EASE].iter().any(|list| self.name.has(list))
            || self.name.words().any(is_a_virtue)
    }

    /// Money alone says nothing: it may be a salary.
    fn is_paid(&self) -> bool {
        let is_outlay = || self.name.has(OUTLAYS) || self.name.has(CHORES) || self.is_rate;
        self.is_money && is_outlay() && !self.name.has(EARNINGS)
    }

    fn is_time_taken(&self) -> bool {
        let is_timed = self.unit.has(SHORT_TIMES) || (self.unit.has(LONG_TIMES) && self.name.has(CHORES));
        let is_had = || self.name.has(LASTING) || self.name.words().any(is_german_exception);
        (self.name.has(TIME) || (is_timed && !self.is_rate)) && !self.is_money && !is_had()
    }

    fn has_unit(&self) -> bool {
        let is_known = [SHORT_TIMES, LONG_TIMES, LENGTHS, MASSES, OTHER_UNITS].iter().any(|units| self.unit.has(units));
        self.has_own_unit || self.is_money || is_known
    }
}

fn is_german_cost(word: &str) -> bool {
    GERMAN_ENDINGS.iter().any(|ending| word.ends_with(ending)) && !is_german_exception(word)
}

fn is_german_exception(word: &str) -> bool {
    GERMAN_EXCEPTIONS.iter().any(|ending| word.ends_with(ending)) && !word.ends_with("durchlaufzeit")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    /// The heading says that these are marks, or they are yes and no, or there are none yet.
    Unmeasured,
    Ten,
    Hundred,
    Percent,
    Measured,
}

/// What one criterion's scores look like.
struct Column {
    scale: Scale,
    count: usize,
    most: Number,
    has_fractions: bool,
    has_cents: bool,
}

impl Column {
    fn of(values: &[Number], heading: &Heading) -> Self {
        let (least, most) = extremes(values.iter().copied());
        let is_yes_or_no = || values.iter().all(|value| [Number::ZERO, Number::ONE].contains(value));
        let names_marks = heading.unit.has(MARKS) && !heading.name.has("|story points|");
        let names_a_scale = (heading.name.has(SCALES) || heading.unit.has(SCALES)) && !heading.is_sprint;
        let scale = if names_marks || names_a_scale {
            Scale::Unmeasured
        } else if heading.is_percent {
            if heading.name.has(FAILINGS) || most < FIFTY { Scale::Measured } else { Scale::Percent }
        } else if heading.has_unit() || heading.is_sprint {
            Scale::Measured
        } else if is_yes_or_no() {
            Scale::Unmeasured
        } else if -TEN <= least && most <= TEN {
            Scale::Ten
        } else if !least.is_negative() && (FIFTY..=Number::HUNDRED).contains(&most) {
            // Prices end in 9, as in 29 and 99.
            let are_prices = values.len() > 1 && values.iter().all(|value| value.to_string().ends_with('9'));
            if are_prices || heading.name.has(QUANTITIES) { Scale::Measured } else { Scale::Hundred }
        } else {
            Scale::Measured
        };
        // A best score of just 5 or 10 shows marks that were worked out, and not prices.
        let has_cents =
            scale == Scale::Ten && values.iter().any(|value| value.places() > 1) && ![FIVE, TEN].contains(&most);
        let has_fractions = values.iter().any(|value| value.places() > 0);
        Self { scale, count: values.len(), most, has_fractions, has_cents }
    }

    /// Whether these have fractions, where the others' marks are whole.
    fn is_finer_than(&self, others: &[&Self]) -> bool {
        let is_fine = |column: &Self| column.scale == Scale::Ten && column.has_fractions;
        is_fine(self) && !others.iter().any(|other| is_fine(other))
    }

    /// Such as an accuracy of 0.91.
    fn is_a_share(&self) -> bool {
        self.has_cents && self.most <= Number::ONE
    }

    /// Whether these are ratings on a scale that at least half of the others use.
    fn is_rating_beside(&self, others: &[&Self]) -> bool {
        let is_alike = |other: &&&Self| {
            [self.scale, Scale::Unmeasured].contains(&other.scale) && (self.most <= Number::ONE || !other.is_a_share())
        };
        let alike = || others.iter().filter(is_alike);
        let ends_at_five = alike().all(|other| other.most <= FIVE)
            && alike().filter(|other| other.scale == Scale::Ten).map(|other| other.count).sum::<usize>()
                >= RATINGS_THAT_SHOW_A_SCALE;
        match self.scale {
            Scale::Unmeasured => true,
            Scale::Measured => false,
            Scale::Ten if self.most > FIVE && ends_at_five => false,
            Scale::Ten if self.has_cents && !alike().any(|other| other.has_cents) => false,
            _ => 2 * alike().count() >= others.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::number::n;

    /// Each heading is a name, and perhaps a unit after a colon.
    fn misjudged(headings: &str, expected: bool) -> Vec<&str> {
        let says = |heading: &str| {
            let (name, unit) = heading.split_once(':').unwrap_or((heading, ""));
            says_less_is_better(name, unit)
        };
        headings.split('|').filter(|heading| says(heading) != expected).collect()
    }

    #[test]
    fn what_is_paid_waited_for_or_goes_wrong_is_better_low() {
        let headings = "Price|Pricing|Licence|Quote|Per seat|Monthly rent|Setup fee|Total cost of ownership|\
            Life cycle cost|Warranty cost|Encode time (s)|File size (MB)|Lead time days|p95:ms|Commute|Error rate|\
            Effort|Job size|Distance to work|To station (km)|Setup:$|Delivery (days)|Team:$/mo|Mass:kg|\
            Anschaffungskosten|Lieferzeit|Kaufpreis|Kaltmiete|Lizenzgebühren|Dienstleistungskosten|Entfernung|\
            Coût total|Prix|Délai de livraison|Loyer|Temps de trajet|Precio|Coste anual|Tiempo de entrega|Alquiler|\
            Queueing (lower = better)|Interest rate|Deposit|Mileage|Working hours";
        assert_eq!(misjudged(headings, true), [""; 0]);
    }

    #[test]
    fn false_friends_are_not() {
        let headings = "Salary:$|Salary:$/yr|Monthly pay:€|Revenue|Annual revenue:$|Cost savings|Battery life (h)|\
            Battery life (min)|Uptime:%|Warranty years|Range (km)|Value for money|Price/performance|Resale price|\
            Time saved|Vacation days|Error handling|Cost of delay|Time criticality|Risk reduction|On-time delivery|\
            Throughput (MB/s)|Requests per s|Speed:m/s|Cost efficiency|Rental income|Max weight:kg|Memory:GB|\
            Akkulaufzeit|Akkulaufzeit (min)|Lebensdauer|Preis-Leistungs-Verhältnis|Kostenersparnis|\
            Wiederverkaufspreis|Rapport qualité-prix|Durée de vie|Relación calidad-precio|Duración de la batería|\
            Cuota de mercado|Cheapness|Price (higher is better)|Current|Rental yield|Tuition reimbursement|\
            Gain de temps|Gas mileage|Fuel economy|Fuel (mpg)|Fuel tank (l)|";
        assert_eq!(misjudged(headings, false), [""; 0]);
    }

    #[test]
    fn ratings_on_the_common_scale_are_not_costs() {
        let ratings = [("Support", "", "3 4 2"), ("Fit", "", "5 3 1")];
        let marks = [("Support", "", "80 65 90")];
        let mixed = [("Reach", "", "500 2000 80"), ("Impact", "", "3 1 2"), ("Confidence", "%", "80 50 100")];
        for (first, others, expected) in [
            (("Cost", "", "5 2 1"), &ratings[..], false),
            (("Cost", "", "5 2 1"), &[], false),
            (("Cost", "", ""), &ratings, false),
            (("Cost (1-5)", "", "5 2 1"), &mixed, false),
            (("Licence", "", "1 0 1"), &mixed, false),
            (("Cost", "", "70 40 95"), &marks, false),
            (("Cost", "%", "70 40 95"), &[("Fit", "%", "60 90 75")], false),
            (("Cost", "", "900 200 500"), &ratings, true),
            (("Cost", "", "70 40 95"), &ratings, true),
            (("Preis", "", "29 99 59"), &marks, true),
            (("Commute", "", "15 55 40"), &marks, true),
            (("Price", "", "20 95"), &[("Users", "", "50 50"), ("Storage", "", "100 80")], true),
            (("Cost (1-5; 5 = most expensive)", "", "5 2 1"), &ratings, true),
            (("Price", "", "9 7 4"), &ratings, true),
            (("Price", "", "4.99 2.49 3"), &ratings, true),
            (("Price", "$", "5 2 1"), &ratings, true),
            (("Encode time (s)", "", "5 2 1"), &ratings, true),
            (("Effort", "", "5 2 1"), &mixed, true),
            (("Error rate", "%", "2 5 1"), &[("Recall", "%", "60 90 75")], true),
        ] {
            let model: Vec<_> = [first].into_iter().chain(others.iter().copied()).collect();
            let values: Vec<Vec<Number>> = model.iter().map(|row| row.2.split_whitespace().map(n).collect()).collect();
            let criteria: Vec<Measured> =
                model.iter().zip(&values).map(|(&(name, unit, _), values)| Measured { name, unit, values }).collect();
            let costs = likely_costs(&criteria);
            assert_eq!((costs[0], costs[1..].contains(&true)), (expected, false), "{model:?}");
        }
    }
}
