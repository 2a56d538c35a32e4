//! A decision record with the front matter and headings of MADR 4, from what people said and what a model shows.

mod front_matter;
mod model;

pub use model::Model;

use super::markdown;
use crate::base::words::{and_list, counted, markdown_text};
use crate::present::chart::{DataTable, MOST_TABLE_ROWS};
use crate::present::outline::{Block, Choices};

/// What people said of a decision, as plain text. Any of it may be empty.
#[derive(Default)]
pub struct Entry {
    pub id: String,
    /// In MADR's words, such as "accepted".
    pub status: String,
    pub date: String,
    pub deciders: Vec<String>,
    pub problem: String,
    pub facts: Vec<String>,
    pub chosen: String,
    pub rationale: String,
    pub rejected: Vec<String>,
    pub consequences: Vec<String>,
    pub predictions: DataTable,
    pub lessons: Vec<String>,
    /// What a reader should know about the model that goes with it.
    pub caution: String,
}

impl Entry {
    /// For a model that nobody has recorded yet.
    pub fn proposed() -> Self {
        Self { status: "proposed".into(), ..Self::default() }
    }
}

pub fn write(entry: &Entry, model: Option<&Model>) -> String {
    let deciders = model.filter(|_| entry.deciders.is_empty()).map_or(&entry.deciders, |model| &model.deciders);
    let names = [entry.problem.as_str(), model.map_or("", |model| &model.title)];
    let subject =
        names.into_iter().flat_map(str::lines).find(|line| !line.trim().is_empty()).unwrap_or("Untitled decision");
    let title = if entry.id.is_empty() { subject.into() } else { format!("{}: {subject}", entry.id) };
    let drivers = model.map(|model| model.drivers.clone()).unwrap_or_default();
    let sections = [
        ("## Context and Problem Statement", context(entry, model, subject)),
        ("## Decision Drivers", written(&[Block::List(drivers)])),
        ("## Considered Options", written(&[Block::List(options(entry, model))])),
        ("## Decision Outcome", outcome(entry, model)),
        (
            "### Consequences",
            or_none(&entry.consequences, Block::List(entry.consequences.clone()), "None is recorded."),
        ),
        (
            "### Confirmation",
            or_none(&entry.predictions.rows, Block::Table(entry.predictions.clone()), "No prediction is recorded."),
        ),
        ("## Pros and Cons of the Options", model.map(|model| written(&model.figures)).unwrap_or_default()),
        ("## More Information", more(entry, model)),
    ];
    let mut parts =
        vec![front_matter::write(&entry.status, &entry.date, deciders), format!("# {}", markdown_text(&title))];
    for (heading, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
        parts.push(heading.into());
        parts.extend(body);
    }
    parts.join("\n\n") + "\n"
}

fn written(blocks: &[Block]) -> Vec<String> {
    markdown::paragraphs(blocks, "###")
}

fn or_none<T>(items: &[T], block: Block, otherwise: &str) -> Vec<String> {
    if items.is_empty() { vec![otherwise.into()] } else { written(&[block]) }
}

fn lines(text: &str) -> impl Iterator<Item = Block> {
    text.lines().map(|line| Block::Text(line.into()))
}

fn context(entry: &Entry, model: Option<&Model>, subject: &str) -> Vec<String> {
    let problem = if entry.problem.is_empty() { subject } else { &entry.problem };
    let background = model.into_iter().flat_map(|model| &model.context).cloned().map(Block::Text);
    written(&lines(problem).chain(background).chain([Block::List(entry.facts.clone())]).collect::<Vec<_>>())
}

/// The model's, and then any others that the entry names.
fn options(entry: &Entry, model: Option<&Model>) -> Vec<String> {
    let none = Choices::default();
    let choices = model.map_or(&none, |model| &model.choices);
    let described = |(option, name): (usize, &String)| match choices.why_ruled_out(option) {
        why if why.is_empty() => name.clone(),
        why => format!("{name} (ruled out: {why})"),
    };
    let mut listed: Vec<String> = choices.options.iter().enumerate().take(MOST_TABLE_ROWS).map(described).collect();
    if let left_out @ 1.. = choices.options.len() - listed.len() {
        listed.push(format!("{} in the model", counted(left_out, "more option", "more options")));
    }
    let is_new = |name: &&String| choices.options.iter().all(|known| !known.eq_ignore_ascii_case(name.trim()));
    let chosen = Some(&entry.chosen).filter(|chosen| choices.named_in(chosen).is_empty());
    listed.extend(
        chosen.into_iter().chain(&entry.rejected).filter(is_new).filter(|name| !name.trim().is_empty()).cloned(),
    );
    listed
}

fn outcome(entry: &Entry, model: Option<&Model>) -> Vec<String> {
    let leaders: Vec<&str> =
        model.into_iter().flat_map(|model| model.choices.leaders().map(|at| &*model.choices.options[at])).collect();
    let remark = model.filter(|_| !entry.chosen.is_empty()).and_then(|model| model.choices.remark_on(&entry.chosen));
    let set = model.and_then(|model| model.choices.set_in_words());
    let opening = match (&*entry.chosen, &leaders[..]) {
        ("", []) if let Some(set) = set => format!("Chosen options: {set}, because that set does best in the model."),
        ("", []) => "No option is chosen yet.".into(),
        ("", [best]) => format!("Chosen option: \"{best}\", because it does best in the model."),
        ("", tied) => format!("No option is chosen yet: {} tie.", and_list(tied.iter().copied())),
        (chosen, [_]) if remark.is_none() => format!("Chosen option: \"{chosen}\", because it does best in the model."),
        (chosen, _) => format!("Chosen option: \"{chosen}\"."),
    };
    // The page offers the verdict as the reason, and once is enough.
    let is_repeated = model.is_some_and(|model| model.conclusion.warned().to_string().trim() == entry.rationale.trim());
    let reasons = lines(if is_repeated { "" } else { &entry.rationale });
    let cautions = remark.into_iter().chain([entry.caution.clone()]).map(Block::Text);
    let mut parts = written(&[Block::Text(opening)].into_iter().chain(reasons).chain(cautions).collect::<Vec<_>>());
    if let Some(Model { conclusion, .. }) = model {
        parts.extend(conclusion.warnings.iter().map(markdown::warning));
        let [choice, caveat] = [&conclusion.verdict.choice, &conclusion.verdict.caveat].map(|text| markdown_text(text));
        parts.push(format!("The model's verdict: **{choice}** {caveat}"));
    }
    parts
}

fn more(entry: &Entry, model: Option<&Model>) -> Vec<String> {
    let mut blocks = Block::titled_list("Lessons", entry.lessons.clone());
    let Some(model) = model else { return written(&blocks) };
    if !model.switches.is_empty() {
        blocks.push(Block::heading("What would change it"));
        blocks.extend(model.switches.iter().cloned());
    }
    blocks.extend(Block::titled_list("Method and assumptions", model.method.clone()));
    [written(&blocks), markdown::link_lines(&model.link)].concat()
}
