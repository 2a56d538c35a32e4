//! Whether the words round two quantities say the same thing of them. Where that is not sure, the person is asked.

use std::collections::BTreeSet;

use super::quantity::Quantity;

const RISES: &str = "up more higher larger bigger longer slower extra increase increases increased increasing grow \
    grows grew grown growing growth rise rises rose risen rising raise raises raised climb climbs climbed jump jumps \
    jumped surge surged soared boost boosts boosted uplift add adds added plus double doubles doubled doubling triple \
    triples tripled quadruples quadrupled verdoppelt doublé duplica duplicó ↑ ▲ mehr höher steigt steigen stieg \
    stiegen gestiegen wächst wuchs gewachsen wachstum anstieg hausse augmente augmenté sube subió aumenta aumentó";
const FALLS: &str = "down less fewer lower smaller shorter faster quicker cheaper decrease decreases decreased \
    decreasing fall falls fell fallen falling drop drops dropped dropping decline declines declined declining shrink \
    shrinks shrank shrunk dip dips dipped slipped slumped plunged plummeted tanked slid halved sank cut cuts reduce \
    reduces reduced reduction lowers lowered save saves saved saving savings minus halve halves halving halbiert \
    collapsed ↓ ▼ weniger niedriger sinkt sinken sanken gesunken fällt fiel gefallen rückgang baisse baissé diminue \
    diminué moins baja bajó cae cayó menos";
const LOSSES: &str = "loss losses lose loses lost losing deficit shortfall negative verlust perte pérdida";
const OPPOSITES: [[&str; 2]; 8] = [
    ["profit profits gain gains gained surplus earn earns earned win wins won gewinn bénéfice ganancia", LOSSES],
    ["better improve improves improved improvement", "worse worsen worsens worsened degraded regressed regression"],
    ["early earlier ahead sooner before", "late later behind delay delayed overdue"],
    ["uptime available availability online", "downtime unavailable offline outage"],
    [
        "success successful succeed succeeded pass passed hit hits",
        "failure failures fail failed error errors miss misses",
    ],
    ["retention retained stay stayed joined hired", "churn churned leave left quit fired"],
    ["revenue revenues sales income", "cost costs expense expenses refunds"],
    ["under below", "over above"],
];
/// What is said of something that did not happen, or has not yet.
const SETBACKS: &str = "cancelled canceled cancellation abandoned aborted scrapped shelved postponed paused suspended \
    halted stalled blocked killed withdrawn withdrew rejected reverted rolled failed crashed timed gave unfinished \
    incomplete pending waiting yet abgebrochen abgesagt storniert gescheitert verschoben annulé annulée abandonné \
    abandonnée reporté cancelado cancelada abandonado aplazado";
pub const ENDINGS: &str = "done finished completed complete delivered shipped launched released live ready";
pub const DENIALS: &str = "not never t cannot neither nor nicht kein keine pas";
/// After a change, these say where it ended and not how large it was.
const ENDS_AT: &str = "to at in within below under above auf unter";
pub const FILLERS: &str = "a an the of in on at by to for from per and or is are was were be been will would should we \
    our it its they this that has have had with about around roughly approx approximately just only nearly exactly \
    actual actually measured observed re result total overall average avg so far now last next first year month \
    quarter week um der die das den ca de la le el";
const SYNONYMS: [(&str, &str); 2] = [
    ("cost", "costs bill billed invoice invoiced price spend spent pay paid charged"),
    ("sale", "sales revenue revenues turnover"),
];

/// What a text says apart from its quantities.
pub struct Wording {
    words: Vec<String>,
    /// Whether the quantity is the size of a rise, or of a fall.
    change: [bool; 2],
    /// Whether the text speaks of a rise, or of a fall, at all.
    heading: [bool; 2],
    is_denied: bool,
    /// Whether the quantity only says when something happened, as in "closed after 20 days".
    is_a_wait: bool,
}

fn words_of(text: &str) -> Vec<String> {
    let is_in_a_word = |c: char| c.is_alphanumeric() || "↑▲↓▼".contains(c);
    // "Sign-up" and "or less" speak of no change, and EC2 and p99 are labels.
    let text = text.to_lowercase().replace("-up", "up").replace(" or ", " or0");
    let words = text.split(|c| !is_in_a_word(c)).filter(|word| !word.is_empty() && !word.contains(char::is_numeric));
    words.map(str::to_owned).collect()
}

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

impl Wording {
    pub fn of(text: &str, all: &[Quantity], scored: &Quantity) -> Self {
        let rest = all.iter().fold(text.to_owned(), |rest, quantity| rest.replacen(&quantity.text, " ", 1));
        // A plain count takes the next word as its noun, as in "5 fewer" or "300 loss".
        let is_its_noun = |word: &String| {
            !scored.unit.noun().is_empty() && [RISES, FALLS, LOSSES].iter().any(|list| is_among(word, list))
        };
        let noun = words_of(&scored.text).pop().filter(is_its_noun);
        let words: Vec<String> = words_of(&rest).into_iter().chain(noun.clone()).collect();
        let (before, after) = text.split_once(&scored.text).unwrap_or_default();
        let clause = words_of(before.rsplit([',', ';']).next().unwrap_or_default());
        let trailing = words_of(after.split([',', ';']).next().unwrap_or_default());
        let heading = [RISES, FALLS].map(|list| words.iter().any(|word| is_among(word, list)));
        // "$45, cheaper than expected" is a price and a remark.
        let is_near = |word: &&String| clause.contains(word) || trailing.contains(word) || Some(*word) == noun.as_ref();
        let change = [RISES, FALLS].map(|list| words.iter().filter(is_near).any(|word| is_among(word, list)));
        let joints = clause.last().cloned().into_iter().chain(words_of(&scored.text).into_iter().take(1));
        let is_a_level = joints.into_iter().any(|word| is_among(&word, ENDS_AT));
        let is_denied = scored.bound.is_none() && clause.iter().any(|word| is_among(word, DENIALS));
        let is_a_wait = scored.unit.is_time() && clause.last().is_some_and(|word| word == "after");
        Self { words, change: if is_a_level { [false; 2] } else { change }, heading, is_denied, is_a_wait }
    }

    fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_among(word, list))
    }

    pub fn is_a_change(&self) -> bool {
        self.change.contains(&true)
    }

    /// The words that say what was measured.
    fn subject(&self) -> BTreeSet<&str> {
        let telling = self.words.iter().filter(|word| ![FILLERS, RISES, FALLS].iter().any(|list| is_among(word, list)));
        let plain = telling.map(|word| match SYNONYMS.iter().find(|(_, others)| is_among(word, others)) {
            Some((usual, _)) => usual,
            None => word.trim_end_matches('s'),
        });
        plain.collect()
    }
}

/// Why the two quantities may not be of the same thing, as part of a sentence.
pub fn doubt(
    (predicted, claim): (&Wording, &Quantity),
    (actual, found): (&Wording, &Quantity),
) -> Option<&'static str> {
    let both_move = [predicted, actual].iter().all(|side| side.heading.contains(&true));
    let are_opposed = OPPOSITES.iter().any(|pair| {
        let [ours, theirs] = [predicted, actual].map(|side| pair.map(|list| side.has(list)));
        ours != theirs && ours.contains(&true) && theirs.contains(&true)
    });
    // "Down 10%" may be written as 10% or as -10%.
    let is_downward = [predicted, actual].iter().any(|side| side.change[1] || side.has(LOSSES));
    let (ours, theirs) = (predicted.subject(), actual.subject());
    // A bare figure answers the prediction in its own terms.
    let is_bare = theirs.is_subset(&ours);
    let is_one_sided = match (predicted.is_a_change(), actual.is_a_change()) {
        (true, false) => !is_bare || actual.heading.contains(&true) || claim.unit.is_physical(),
        (false, true) => !(claim.is_signed && actual.change == [true, false]),
        _ => false,
    };
    let is_only_one_a_loss = predicted.has(LOSSES) != actual.has(LOSSES) && !is_bare;
    let may_differ =
        (!claim.unit.is_physical() || !ours.is_disjoint(&theirs)) && (claim.bound.is_none() || predicted.is_a_change());
    let is_new = |list: &str| actual.words.iter().any(|word| is_among(word, list) && !predicted.words.contains(word));
    // "Ship" and "shipped" are one event.
    let is_foreseen = |word: &&str| ours.iter().any(|own| own.chars().take(4).eq(word.chars().take(4)));
    let mut events = theirs.iter().copied().filter(|word| *word != "after");
    let is_another_event = actual.is_a_wait && events.any(|word| !is_foreseen(&word) && !is_among(word, ENDINGS));
    let is_called_off = is_new(SETBACKS) || (found.bound.is_none() && is_new(DENIALS)) || is_another_event;
    if both_move && predicted.heading != actual.heading {
        Some("the two speak of changes in different directions")
    } else if are_opposed || is_only_one_a_loss || predicted.is_denied || actual.is_denied {
        Some("the two may say opposite things")
    } else if is_called_off {
        Some("the outcome may say that what was predicted did not happen")
    } else if is_downward && claim.is_signed != found.is_signed {
        Some("only one of the two has a sign")
    } else if is_one_sided {
        Some("only one of the two speaks of a change")
    } else if may_differ && !is_bare && !ours.is_subset(&theirs) {
        Some("the two may be about different things")
    } else {
        None
    }
}
