//! Says how the model's result stands to the sheet's own, and warns where they part.

use serde_json::json;

use super::doubt::Doubt;
use super::far_results;
use super::layout::Layout;
use super::reading::{Origin, Reading};
use super::runs::Working;
use super::scaling::Adding;
use super::totals::{self, Agreement, Stated};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::{Number, Place, extremes};
use crate::base::words::{and_list, quoted};
use crate::base::work::Work;
use crate::document::Document;
use crate::document::table::Axis;
use crate::import::table::cells::Cells;
use crate::import::table::fuzzy::Fuzzy;
use crate::import::table::labels;
use crate::kinds::matrix::edit::warnings::set_sheet_winners;
use crate::kinds::matrix::edit::{TABLE, directions};
use crate::kinds::matrix::fields;
use crate::kinds::matrix::{self, Analysis, Model, Normalization, methods, score_path};

/// Totals that are this near to ours are slips of the sheet's own. Further off, they come from another reading.
const MOST_SLIP: Number = Number::new(12, 2);
const TOPSIS: &str = "topsis";

pub fn with_the_sheet(
    document: &mut Document,
    cells: &Cells,
    reading: &Reading,
    adding: Adding,
    notes: &mut Notes,
) -> Option<Doubt> {
    let (names, is_as_typed) = (TABLE.names(document, Axis::Rows), adding == Adding::AsTyped);
    let agreed = reading.agreement.as_ref();
    let totals = agreed.map(|found| &found.totals).or_else(|| totals::deciding(&reading.stated, &reading.figures));
    if agreed.is_none()
        && adding != Adding::Valued
        && use_topsis_as_the_sheet_does(document, cells, &reading.layout, notes)
    {
        return None;
    }
    let result = totals::ranks(&reading.stated).or(totals).cloned();
    let result = result.or_else(|| far_results::find(cells, &reading.layout));
    let solve = || Analysis::of_places(matrix::edit::read(document, &mut Notes::default())?, Work::FULL);
    let analysis = result.as_ref().and_then(|_| solve().ok());

    // The sheet's own totals say nothing of how scores are added up that scales or formulas give.
    let unexplained = totals.filter(|_| agreed.is_none() && adding != Adding::Valued);
    let backlog = unexplained.filter(|line| labels::is_backlog_score(&line.label));
    if let Some((line, _)) = backlog.zip(analysis.as_ref()).filter(|(line, analysis)| !is_in_order(line, analysis)) {
        rank_by(document, line, &names, notes);
        return None;
    }
    if let Some(line) = unexplained.filter(|_| analysis.is_some())
        && rescale_as_the_sheet_does(document, line, notes)
    {
        return None;
    }
    let how = match (is_as_typed, agreed, totals) {
        (false, ..) => {
            "The criteria are not on one scale, so each is rescaled from its worst score to its best.".into()
        }
        (true, Some(found), _) => how_they_agree(found, reading, &names),
        (true, None, Some(_)) => {
            "Scores are added up as typed. The sheet's own totals come out differently: check its formulas.".into()
        }
        (true, None, None) if reading.products > 0 => {
            "Scores are added up as typed, as in the sheet's own products.".into()
        }
        (true, None, None) => "The scores look like ratings on one scale, so they are added up as typed.".to_owned(),
    };
    notes.extend((adding != Adding::Valued).then_some(how));

    let (winners, analysis) = (result?.winners(), analysis?);
    if !analysis.leaders().any(|option| winners.contains(&option)) {
        set_sheet_winners(document, winners.iter().map(|&option| names[option].as_str()));
        return None;
    }
    directions::confirm_benefits(document);
    let is_borne_out = agreed.is_some() || reading.products > 0 || reading.origin == Origin::Pointed;
    let unexplained = totals.filter(|line| is_as_typed && !is_borne_out && !is_near(line, reading))?;
    Some(format!(
        "The sheet's {} does not follow from the scores and weights as they were read.",
        quoted(&unexplained.label)
    ))
}

/// Whether the closeness that TOPSIS gives each option stands somewhere in the sheet.
fn use_topsis_as_the_sheet_does(document: &mut Document, cells: &Cells, layout: &Layout, notes: &mut Notes) -> bool {
    let is_shown = || {
        let (working, method) = (Working::beside(cells, layout)?, methods::find(TOPSIS)?);
        let matrix = matrix::edit::read(document, &mut Notes::default()).ok()?;
        let closeness = Analysis::of_places(Model { method, ..matrix }, Work::FULL).ok()?.scores;
        // Round figures such as 0, 0.5 and 1 are in many a sheet.
        Some(closeness.iter().any(|figure| figure.rounded(4).places() > 2) && working.has(&closeness))
    };
    if is_shown() != Some(true) {
        return false;
    }
    document.set_text("/method", TOPSIS);
    document.set(matrix::edit::SCALING, None);
    directions::confirm_benefits(document);
    notes.add("The options are ranked by TOPSIS, which gives the sheet's own closeness figures.");
    true
}

/// Fuzzy numbers were read as their means. Other usual readings lean toward their likeliest figures.
pub fn with_likeliest_figures(document: &Document, cells: &Cells, layout: &Layout) -> Option<Doubt> {
    let likeliest = |at: &_| Fuzzy::read(cells.text(*at))?.likeliest();
    layout.scores.iter().flatten().chain(&layout.weights).find_map(likeliest)?;
    let by_means = matrix::edit::read(document, &mut Notes::default()).ok()?;
    let mut other = by_means.clone();
    for (index, criterion) in other.criteria.iter_mut().enumerate().take(layout.criteria.len()) {
        criterion.weight = layout.weights.get(index).and_then(likeliest).unwrap_or(criterion.weight);
        for (value, places) in criterion.values.iter_mut().zip(&layout.scores) {
            *value = likeliest(&places[index]).unwrap_or(*value);
        }
    }
    let [own, other] = [by_means, other].map(|matrix| Analysis::of_places(matrix, Work::FULL).ok());
    let (own, other) = own.zip(other)?;
    let rival = other.leaders().find(|option| !own.leaders().any(|leader| leader == *option))?;
    Some(format!(
        "Fuzzy numbers were read as their means. By their likeliest figures, {} comes first.",
        other.name(rival)
    ))
}

/// Whether the totals are those of the model once its criteria are rescaled in one of the usual ways.
fn rescale_as_the_sheet_does(document: &mut Document, totals: &Stated, notes: &mut Notes) -> bool {
    let Ok(matrix) = matrix::edit::read(document, &mut Notes::default()) else { return false };
    let explains = |normalization: &Normalization| {
        let analysis = Analysis::of_places(Model { normalization: *normalization, ..matrix.clone() }, Work::FULL);
        analysis.is_ok_and(|analysis| totals.are_made_of(&analysis.scores))
    };
    let Some(normalization) = [Normalization::MinMax, Normalization::Ratio].into_iter().find(explains) else {
        return false;
    };
    document.set_text(matrix::edit::SCALING, normalization.name());
    directions::confirm_benefits(document);
    notes.add(format!("{} That agrees with the sheet's own totals.", normalization.description()));
    true
}

fn how_they_agree(found: &Agreement, reading: &Reading, names: &[String]) -> String {
    let (whole, sums) = (reading.figures.total_weight(), reading.figures.sums());
    let ours = |option: usize| sums[option].over(whole).unwrap_or_default().brief();
    let theirs = |option: usize| found.totals.values[option].map_or("missing".into(), Number::brief);
    if !found.is_full() {
        let slip = |option: usize| {
            format!(
                "{} ({} for {})",
                names[option],
                theirs(option),
                sums[option].times(found.factor).unwrap_or_default().brief()
            )
        };
        let slips = and_list((0..names.len()).filter(|&option| !found.agrees[option]).map(slip));
        return format!("Scores are added up as typed. The sheet's own totals are the same sums, except for {slips}.");
    }
    let first = found.totals.winners()[0];
    let example = format!("its {} for {} is {} here", theirs(first), names[first], ours(first));
    let percent = if whole < Number::TWO { whole.shifted(2).unwrap_or_default() } else { whole };
    if theirs(first) == ours(first) || whole.times(found.factor).is_ok_and(|ratio| ratio.rounded(9) == Number::ONE) {
        "Scores are added up as typed, which agrees with the sheet's own totals.".into()
    } else if (Number::new(70, 0)..Number::new(130, 0)).contains(&percent) && percent.rounded(6) != Number::HUNDRED {
        format!(
            "The weights add up to {}%, and count here as shares of that. The order is the sheet's, but {example}.",
            percent.brief()
        )
    } else {
        format!("Scores are added up as typed, which agrees with the sheet's own totals on another scale: {example}.")
    }
}

/// Whether totals are close to the reading's own, on one of the usual scales.
fn is_near(line: &Stated, reading: &Reading) -> bool {
    let sums = reading.figures.sums();
    let ratios = line.values.iter().zip(sums).filter_map(|(shown, sum)| (*shown)?.over(sum).ok());
    let (least, most) = extremes(ratios);
    let is_within = |ratio: Number, factor: Number| {
        ratio.over(factor).and_then(|ratio| ratio.minus(Number::ONE)).is_ok_and(|slip| slip.abs() <= MOST_SLIP)
    };
    let usual = totals::factors(reading.figures.total_weight(), reading.layout.criteria.len());
    // With no weights of ours, totals that are near a plain mean are as likely to have weights that we did not find.
    let usual = usual.into_iter().take(if reading.is_weighted() { 5 } else { 1 });
    usual.into_iter().any(|factor| is_within(least, factor) && is_within(most, factor))
}

fn is_in_order(line: &Stated, analysis: &Analysis) -> bool {
    let follows = |pair: &[Place]| {
        let (above, below) = (line.values[pair[0].index], line.values[pair[1].index]);
        above > below && pair[0].rank < pair[1].rank || above == below
    };
    analysis.places.windows(2).all(follows)
}

/// WSJF and RICE divide by the effort, which no weighted sum does. So their figure decides, and its parts are shown.
fn rank_by(document: &mut Document, line: &Stated, options: &[String], notes: &mut Notes) {
    let count = TABLE.count(document, Axis::Columns);
    (0..count).for_each(|index| document.set_text(&document.criterion(index).path(fields::WEIGHT), "0"));
    document.insert_item("/criteria", count, json!({"name": line.label, "weight": "1", "direction": "benefit"}));
    for (option, value) in options.iter().zip(&line.values) {
        document.set(&score_path(option, &line.label), value.map(|value| value.to_string().into()));
    }
    document.set(matrix::edit::SCALING, None);
    notes.add(format!(
        "The sheet's {} is no weighted sum, so it ranks the options by itself. The other criteria have no weight.",
        line.label
    ));
}
