//! A debrief: what one bidder is told of their own bid and of the winner's.
//!
//! It is built from nothing but the figures that may be shown. It has no link, chart or warning, and none of the report.

mod secrets;
mod sides;

use std::collections::{BTreeMap, BTreeSet};

use super::edition::{Edition, Link};
use super::report::{Report, in_full};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::notes::Notes;
use crate::base::number::{Number, places_to_tell_all_apart};
use crate::base::words::{and_list, counted, did_you_mean, file_stem, quoted, quoted_list};
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::edit::marks::{self, Said};
use crate::kinds::matrix::edit::{self, fingerprint, members};
use crate::kinds::matrix::fields::AGREED;
use crate::kinds::matrix::figures::percentages;
use crate::kinds::matrix::group_outline::as_pooled;
use crate::kinds::matrix::outline::Solution;
use crate::kinds::matrix::score_path;
use crate::present::chart::DataTable;
use crate::present::outline::Block;
use crate::present::verdict::{Firmness, Verdict};
use secrets::Secrets;
use sides::Sides;

/// Without the decision's title, which may name the bidders.
pub fn stem(bidder: &str) -> String {
    file_stem(&format!("debrief {bidder}"), "debrief")
}

/// For a document in its written form. The notes are for whoever sends it.
pub fn of(document: &Document, bidder: &str, edition: &Edition, notes: &mut Notes) -> Result<Report> {
    let solved = document.solve(Work::FULL, &mut Notes::default())?;
    let solution: &Solution = solved.as_kind().ok_or_else(|| {
        Error::new(ErrorKind::Unsupported, "Only a decision matrix has debriefs.", "Write a report.").at("/debrief")
    })?;
    if solution.portfolio.is_some() {
        let message = "A budget makes this choose a set, so it has no one winner to set a bid beside.";
        return Err(
            Error::new(ErrorKind::Unsupported, message, "Remove the budgets, or write a report.").at("/debrief")
        );
    }
    let document = &*document.counted();
    if !members::all(document).is_empty() && solution.group().is_none() {
        members::kept_group(document, Work::FULL, &mut Notes::default())?;
    }
    let means = solution.joint().map(|_| edit::read(&as_pooled(document), &mut Notes::default())).transpose()?;
    let model = means.as_ref().unwrap_or(&solution.analysis.whole);
    let own = find(&model.options, bidder)?;
    let choices = solved.choices();
    let winners = choices.leaders().map(|at| find(&model.options, &choices.options[at])).collect::<Result<Vec<_>>>()?;
    let options = [own].into_iter().chain(winners.iter().copied().filter(|_| !winners.contains(&own))).collect();
    let sides = Sides::new(model, options, Some(&solution.analysis).filter(|_| means.is_none()))?;
    let debrief = Debrief { document, solution, secrets: secrets(document, &sides), sides };

    let title = Some(document.title().trim()).filter(|title| !title.is_empty() && !debrief.secrets.are_in(title));
    let blocks = [
        vec![Block::heading("Scores"), Block::Table(debrief.scores()?)],
        debrief.caveats(),
        Block::titled_table("Reasons for your scores", debrief.reasons(notes)),
        vec![Block::heading("What this shows"), Block::Text(debrief.extent())],
    ];
    let print = format!("SHA-256 of the weights and scales: {}", fingerprint::of_weights_and_scales(document));
    Ok(Report {
        title: format!(
            "Debrief for {}{}",
            model.options[own],
            title.map(|title| format!(": {title}")).unwrap_or_default()
        ),
        warnings: Vec::new(),
        verdict: debrief.verdict(&winners),
        summary: Vec::new(),
        blocks: blocks.into_iter().flatten().flat_map(in_full).collect(),
        narrow_pictures: BTreeMap::new(),
        date: edition.day(),
        fingerprints: Some(print),
        link: Link::LeftOut,
    })
}

fn find(options: &[String], name: &str) -> Result<usize> {
    options.iter().position(|option| option == name.trim()).ok_or_else(|| {
        let hint = format!(
            "{}The options are {}.",
            did_you_mean(name, options.iter().map(String::as_str)),
            quoted_list(options)
        );
        Error::new(ErrorKind::UnknownOption, format!("There is no option {} to debrief.", quoted(name)), hint)
            .at("/debrief")
    })
}

fn secrets(document: &Document, Sides { model, options, .. }: &Sides) -> Secrets {
    let others = || (0..model.options.len()).filter(|option| !options.contains(option));
    let shown: Vec<&str> = options.iter().map(|&option| model.options[option].as_str()).collect();
    let open: Vec<&str> = model.nodes().into_iter().map(|node| model.name_of(node)).collect();
    let names = [
        others().map(|option| model.options[option].as_str()).collect(),
        members::all(document).iter().map(members::name_of).collect(),
    ];
    let figures_of = |option: usize| model.criteria.iter().flat_map(move |criterion| criterion.ends(option));
    let known: BTreeSet<Number> = options.iter().copied().flat_map(figures_of).collect();
    Secrets::new(&shown, &open, names, others().flat_map(figures_of).filter(|figure| !known.contains(figure)))
}

struct Debrief<'a> {
    document: &'a Document,
    solution: &'a Solution,
    sides: Sides<'a>,
    secrets: Secrets,
}

impl Debrief<'_> {
    fn option(&self, option: usize) -> &str {
        &self.sides.model.options[option]
    }

    fn bidder(&self) -> &str {
        self.option(self.sides.options[0])
    }

    fn criterion(&self, node: usize) -> String {
        let name = self.sides.model.name_of(node);
        if self.secrets.names_a_bidder(name) { format!("Criterion {}", node + 1) } else { name.into() }
    }

    fn rank(&self, option: usize) -> Option<usize> {
        let (names, places) = match self.solution.joint() {
            Some(joint) => (&joint.group.matrix().options, &joint.group.places),
            None => (&self.solution.analysis.ranked.options, &self.solution.analysis.places),
        };
        places.iter().find(|place| names[place.index] == self.option(option)).map(|place| place.rank)
    }

    /// Where one member's score can rule an option out, the reason would give that score.
    fn failures(&self) -> Vec<String> {
        let (analysis, model) = (&self.solution.analysis, self.sides.model);
        let unsaid = |node: usize| format!("it does not meet the requirement on {}", self.criterion(node));
        if let Some(joint) = self.solution.joint() {
            let own = joint.group.exclusions.iter().filter(|[_, option, ..]| option == self.bidder());
            let nodes =
                own.filter_map(|[_, _, name, _]| model.nodes().into_iter().find(|&node| model.name_of(node) == name));
            return nodes.map(unsaid).collect();
        }
        let own = analysis.exclusions.iter().filter(|failure| failure.option == self.sides.options[0]);
        own.map(|failure| match self.secrets.names_a_bidder(&failure.reason) {
            true => unsaid(failure.node),
            false => failure.reason.clone(),
        })
        .collect()
    }

    fn verdict(&self, winners: &[usize]) -> Verdict {
        let (bidder, names) = (self.bidder(), and_list(winners.iter().map(|&winner| self.option(winner))));
        let first = format!("{names} {}.", if winners.len() == 1 { "came first" } else { "share first place" });
        let (choice, caveat) = match self.rank(self.sides.options[0]) {
            Some(1) if winners.len() == 1 => (first, String::new()),
            Some(1) => (format!("{bidder} shares first place."), String::new()),
            Some(rank) => (format!("{bidder} is in place {rank}."), first),
            None => (format!("{bidder} was ruled out: {}.", self.failures().join("; ")), first),
        };
        Verdict { choice, caveat, firmness: Firmness::Clear }
    }

    fn scores(&self) -> Result<DataTable> {
        let Sides { model, options, dials, .. } = &self.sides;
        let totals: Vec<Option<Number>> = options.iter().map(|&option| self.sides.total(option)).collect();
        let places = places_to_tell_all_apart(totals.iter().flatten().copied(), 3);
        let shown = |points: Option<Number>| points.map(|points| model.shown_score(points, places)).unwrap_or_default();
        let each = 1 + usize::from(self.sides.has_points());
        let line = |opening: [String; 2], sides: Vec<[String; 2]>| -> Vec<String> {
            opening.into_iter().chain(sides.into_iter().flat_map(|side| side.into_iter().take(each))).collect()
        };
        let shares = percentages(&dials[..model.criteria.len()].iter().map(|dial| dial.global).collect::<Vec<_>>());
        let mut rows = Vec::new();
        for criterion in self.sides.criteria() {
            let side = |&option: &usize| -> Result<_> {
                Ok([model.criteria[criterion].shown_at(option), shown(self.sides.points(option, criterion)?)])
            };
            let path = std::iter::successors(Some(criterion), |&node| model.parent_of(node));
            let name = path.map(|node| self.criterion(node)).reduce(|inner, outer| format!("{outer}: {inner}"));
            let share = if dials[criterion].counts { shares[criterion].clone() } else { String::new() };
            rows.push(line([name.unwrap_or_default(), share], options.iter().map(side).collect::<Result<_>>()?));
        }
        let last_column = |text: String| if each == 1 { [text, String::new()] } else { [String::new(), text] };
        if totals.iter().any(Option::is_some) {
            let name = if model.price().is_some() { "Price per point" } else { "Total" };
            rows.push(line(
                [name.into(), String::new()],
                totals.iter().map(|total| last_column(shown(*total))).collect(),
            ));
        }
        let names = options.iter().map(|&option| [self.option(option).into(), "Points".into()]).collect();
        Ok(DataTable { headings: line(["Criterion".into(), "Weight".into()], names), rows })
    }

    fn caveats(&self) -> Vec<Block> {
        let (model, closed) = (self.sides.model, self.sides.closed());
        let has_totals = self.sides.options.iter().any(|&option| self.sides.total(option).is_some());
        let withheld = match (self.solution.joint(), &closed[..]) {
            (Some(_), _) => Some("Totals are not shown: each evaluator ranked the bids for themselves.".into()),
            (None, []) if has_totals || self.sides.has_points() => None,
            (None, []) => Some("Totals are not shown, since they depend on other bids.".into()),
            (None, closed) => Some(format!(
                "Points for {} are not shown, nor totals, since another bid could be worked out from them.",
                and_list(closed.iter().map(|&criterion| self.criterion(criterion)))
            )),
        };
        let sentences = [
            Some(format!("Method: {}.", model.method.title)),
            self.solution
                .group()
                .map(|_| "A score is the mean of the evaluators' own, unless they agreed on one.".into()),
            self.sides.has_points().then(|| "Points are what a score adds to the total.".into()),
            withheld,
        ];
        vec![Block::Text(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))]
    }

    /// An agreed reason takes the place of the notes that led to it. Those are sorted, lest their order say whose they are.
    fn reasons(&self, notes: &mut Notes) -> DataTable {
        let (marks, is_pooled) = (marks::all(self.document), edit::is_pooled(self.document.whole()));
        let agreed: BTreeMap<_, _> = marks::cells_of(self.document.beside(AGREED.key)).filter(|_| is_pooled).collect();
        let (mut rows, mut withheld) = (Vec::new(), Vec::new());
        for (index, criterion) in self.sides.model.criteria.iter().enumerate() {
            let at = [self.bidder(), &criterion.name];
            let shared = self.document.get(&score_path(at[0], at[1])).and_then(Said::of);
            let own = marks.get(&at).into_iter().flatten().map(|(_, said)| said).chain(&shared);
            let given: BTreeSet<&str> = match agreed.get(&at).filter(|said| !said.note.is_empty()) {
                Some(said) => [said.note.as_str()].into(),
                None => own.map(|said| said.note.as_str()).filter(|note| !note.is_empty()).collect(),
            };
            for note in given {
                let is_secret = self.secrets.are_in(note);
                withheld.extend(is_secret.then_some(&criterion.name));
                let opening = if agreed.get(&at).is_some_and(|said| said.note == note) { "Agreed: " } else { "" };
                rows.extend((!is_secret).then(|| vec![self.criterion(index), format!("{opening}{note}")]));
            }
        }
        if !withheld.is_empty() {
            let count = counted(withheld.len(), "note", "notes");
            withheld.dedup();
            notes.add(format!(
                "Left out {count} on {}, for naming another bidder, their figure or an evaluator.",
                quoted_list(withheld)
            ));
        }
        if !rows.is_empty() {
            notes.add("Read its reasons before you send it: they are in people's own words.");
        }
        DataTable { headings: ["Criterion", "Reason"].map(String::from).into(), rows }
    }

    fn extent(&self) -> String {
        let winner = "Of the winning bid it shows the name and each score that counted, a price included, but no note \
            or reason. ";
        format!(
            "{}It shows no other bid, and does not say who scored what. A note that mentions any other bid or an \
            evaluator is left out.",
            if self.sides.options.len() > 1 { winner } else { "" }
        )
    }
}
