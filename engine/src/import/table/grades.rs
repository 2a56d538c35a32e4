//! Scores and weights in words, such as High or Fair, and the numbers that they may stand for.

use std::collections::BTreeMap;

use super::grid::Grid;
use super::{labels, legend};
use crate::base::number::Number;

/// From none to very high. How much there is of something says nothing of whether that is good.
const AMOUNTS: [&str; 6] = [
    "none|keine|aucun|ninguno",
    "very low|minimal|lowest|negligible|sehr niedrig|sehr gering|très faible|muy bajo|muy baja",
    "low|l|niedrig|gering|faible|bas|basse|bajo|baja|baixo|baixa|低",
    "medium|med|m|mid|moderate|mittel|moyen|moyenne|medio|media|médio|média|中",
    "high|h|hoch|élevé|élevée|haut|haute|alto|alta|高",
    "very high|highest|critical|essential|sehr hoch|kritisch|très élevé|très élevée|muy alto|muy alta",
];
const MERITS: [&str; 6] = [
    "unacceptable|ungenügend",
    "very poor|very bad|terrible|worst|mangelhaft|sehr schlecht|très mauvais|muy malo",
    "poor|bad|weak|limited|hard|difficult|slow|expensive|schlecht|ausreichend|mauvais|malo|mala",
    "fair|ok|okay|average|adequate|acceptable|satisfactory|partial|befriedigend|passable|regular",
    "good|strong|easy|fast|cheap|gut|bon|bonne|bien|bueno|buena",
    "excellent|very good|great|outstanding|best|very easy|very fast|sehr gut|très bon|très bien|excelente|muy bueno",
];
/// What authors count for each step, the commonest first. The sheet's totals choose among them.
const USUAL_SCALES: [[u32; 6]; 4] = [[0, 0, 1, 2, 3, 4], [0, 1, 2, 3, 4, 5], [0, 0, 1, 3, 5, 7], [0, 0, 1, 3, 9, 12]];
const VERY_LOW: usize = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade {
    /// As High is, and Good is not.
    pub is_amount: bool,
    /// The same twice, unless it lies between two, as Medium-High does.
    steps: [usize; 2],
}

impl Grade {
    /// Whatever signs stand round it, and whatever remark follows.
    pub fn read(cell: &str) -> Option<Self> {
        let ends = ["(", " - ", " – ", "—", ":", ",", ";"].iter().filter_map(|mark| cell.find(mark));
        let head = &cell[..ends.min().unwrap_or(cell.len())];
        let phrase = labels::words(&head.replace(['/', '–'], "-")).replace(" to ", "-");
        let (first, second) = phrase.split_once('-').unwrap_or((&phrase, &phrase));
        let (first, second) = (Self::of_word(first.trim())?, Self::of_word(second.trim())?);
        Some(Self { steps: [first.steps[0], second.steps[0]], ..first })
    }

    fn of_word(word: &str) -> Option<Self> {
        [(true, AMOUNTS), (false, MERITS)].into_iter().find_map(|(is_amount, lists)| {
            let step = lists.iter().position(|list| labels::is_among(word, list))?;
            Some(Self { is_amount, steps: [step; 2] })
        })
    }
}

#[derive(Debug, Clone)]
pub enum Scale {
    Legend(BTreeMap<Grade, Number>),
    /// Signs or words that only their legend explains.
    Marks(Vec<(String, Number)>),
    Usual([u32; 6]),
}

impl Scale {
    /// Those worth trying on a sheet, the likeliest first. `text` has the sentences that its grid lacks.
    pub fn all_for(grid: &Grid, text: &str) -> Vec<Self> {
        let grades: Vec<Grade> = grid.rows.iter().flatten().filter_map(|cell| Grade::read(cell)).collect();
        let is_unknown = |(mark, _): &(String, Number)| Grade::of_word(mark).is_none();
        let marks = legend::of_marks(grid, text).filter(|marks| marks.iter().any(is_unknown)).map(Self::Marks);
        if grades.len() < 2 {
            return marks.into_iter().collect();
        }
        let has_very_low = grades.iter().any(|grade| grade.steps.contains(&VERY_LOW));
        let usual = USUAL_SCALES.into_iter().filter(|values| !has_very_low || values[VERY_LOW] > 0);
        marks.into_iter().chain(legend(grid, text)).chain(usual.map(Self::Usual)).collect()
    }

    /// Each mark of a legend is a grade of its own.
    pub fn grade(&self, cell: &str) -> Option<Grade> {
        let Self::Marks(marks) = self else { return Grade::read(cell) };
        let own = legend::mark(cell);
        let step = marks.binary_search_by_key(&&own, |(mark, _)| mark).ok()?;
        Some(Grade { is_amount: false, steps: [step; 2] })
    }

    pub fn value(&self, grade: Grade) -> Option<Number> {
        let [a, b] = grade.steps.map(|step| match self {
            Self::Legend(values) => values.get(&Grade { steps: [step; 2], ..grade }).copied(),
            Self::Marks(marks) => Some(marks[step].1),
            Self::Usual(values) => Some(Number::new(values[step], 0)),
        });
        a?.plus(b?).ok()?.over(Number::TWO).ok()
    }
}

/// From entries such as `High = 3` or `3 - High`, or a grade and a number in two cells of their own.
fn legend(grid: &Grid, text: &str) -> Option<Scale> {
    let lines = text.lines().filter(|line| line.len() <= legend::LONGEST_LINE);
    let written = lines.flat_map(|line| line.split([',', ';', '|', '\t', '/'])).filter_map(entry);
    let runs = grid.rows.iter().flat_map(|row| row.split(String::is_empty)).filter(|run| run.len() == 2);
    let mut values = BTreeMap::new();
    for (grade, value) in written.chain(runs.filter_map(|run| entry(&run.join(" ")))) {
        if *values.entry(grade).or_insert(value) != value {
            return None;
        }
    }
    (values.len() > 1).then_some(Scale::Legend(values))
}

fn entry(piece: &str) -> Option<(Grade, Number)> {
    let of = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '.').map(|word| word.trim_matches('.'));
        let (figures, words): (Vec<&str>, Vec<&str>) = words
            .filter(|word| !["", "pt", "pts", "point", "points"].contains(word))
            .partition(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let [figure] = figures[..] else { return None };
        Some((Grade::of_word(&words.join(" ").to_lowercase())?, Number::read(figure).ok()?.value))
    };
    // The first may follow a label such as "Scale:".
    of(piece).or_else(|| of(piece.split_once([':', '('])?.1))
}
