use std::cmp::Ordering;

use serde_json::{Value, json};

use super::matrix_schema;
use super::report::Ranked;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::faults::{self, Faults};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::{Computed, Exact};
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::read::{self, Options, Reader};
use crate::kinds::matrix::{Analysis, Model, edit, fields};
use crate::tools::schema::described;
use crate::tools::schema::holding;
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet};

const NAMED: [&str; 2] = ["option_a", "option_b"];

pub static TOOL: Tool = Tool {
    name: "compare_two",
    title: "Compare two options",
    description: "Put exactly two options head to head on weighted criteria: the winner, the margin, and who is better \
        on each criterion. Name them as option_a and option_b, or as options.",
    set: Some(ToolSet::Matrix),
    schema: || {
        matrix_schema(
            NAMED.map(|key| (key, described("An option's name, or {name, scores}.", holding(fields::ANY_OPTION)))),
            &["criteria"],
        )
    },
    takes: super::A_MATRIX,
    run,
    ..Tool::USUAL
};

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    read::unpack(&mut arguments);
    for key in NAMED {
        if let Some(option) = arguments.get_mut(key) {
            read::unpack_option(option);
        }
    }
    let matrix = read_model(&mut arguments, source.as_ref(), &mut notes)?;
    let mut report = Ranked::new(Analysis::of(matrix, Work::FULL)?, &arguments, source.as_ref(), &NAMED, notes)?;
    let analysis = &report.analysis;
    let (pair, winner) = (&analysis.whole, analysis.winner());

    // An option that failed a must-have has no score, and so there is no margin.
    let margin = analysis
        .runner_up()
        .and_then(|second| Some(analysis.score(winner)?.minus(analysis.scores[second])))
        .transpose()?;
    let scores: Value = analysis
        .ranked
        .options
        .iter()
        .zip(0..)
        .map(|(name, option)| (name, json!(analysis.score(option).map(|score| score.reported()))))
        .collect();
    let wins = |side: usize| pair.criteria.iter().filter(|criterion| criterion.compare(side, 1 - side).is_gt()).count();
    let body = report
        .opening()
        .with("winner", (!analysis.is_tie()).then(|| analysis.name(winner)))
        .with("tie", analysis.is_tie())
        .with("margin", margin.map(|margin| margin.abs().reported()))
        .with("scores", scores)
        .with("criteria_wins", [0, 1].map(|side| (&pair.options[side], wins(side))).into_iter().collect::<Value>())
        .with(
            "per_criterion",
            (0..pair.criteria.len()).map(|index| duel(&report, index)).collect::<Computed<Value>>()?,
        );
    let body = report.with_ranking(body, "breakdown")?;
    let inputs_used = json!({"options": pair.options, "method": pair.method.name});
    let body = report.note_rows_left_out(report.with_findings(body)?);
    Ok(report.closing(body, report.methodology(), inputs_used, report.analysis.verdict()?))
}

fn read_model(arguments: &mut Object, source: Option<&Document>, notes: &mut Notes) -> Result<Model> {
    let mut pair = Vec::new();
    if edit::is_pooled(arguments) {
        let mut faults = Faults::default();
        pair = read_pair(arguments, notes, &mut faults).names;
        faults.finish()?;
        if json::given(arguments, fields::OPTIONS.key).is_none() {
            arguments.insert(fields::OPTIONS.key.into(), NAMED.iter().map(|key| arguments[*key].clone()).collect());
        }
    }
    let Some(pooled) = super::pooled_model(arguments, source, notes)? else {
        let reader = Reader { options: read_pair, criteria_come_first: true, ..Reader::DECISION };
        return Ok(super::as_typed(reader.read(arguments, notes)?, source));
    };
    let place = |name: &String| {
        let error = || {
            Error::new(
                ErrorKind::UnknownOption,
                format!("{} is not among the options.", quoted(name)),
                "Add it to them.",
            )
        };
        pooled.options.iter().position(|known| known == name).ok_or_else(|| error().at(fields::OPTIONS.path()))
    };
    Ok(pooled.keeping(&pair.iter().map(place).collect::<Result<Vec<_>>>()?))
}

fn read_pair<'a>(arguments: &'a Object, notes: &mut Notes, faults: &mut Faults) -> Options<'a> {
    let named = NAMED.map(|key| json::given(arguments, key).filter(|option| *option != ""));
    let listed = arguments.get("options").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    if listed.len() == 2 {
        if named.iter().any(Option::is_some) {
            notes.add("Ignored option_a and option_b, because options was given.");
        }
        return Options::from_list(arguments, notes, faults);
    }
    if !listed.is_empty() && (listed.len() == 1 || named.contains(&None)) {
        let message = format!("A comparison takes exactly two options, not {}.", listed.len());
        let hint = "Name two as option_a and option_b, or rank them all with create_decision.";
        faults.add(Error::new(ErrorKind::WrongOptionCount, message, hint).at("/options"));
        return Options::default();
    }
    let item = |(option, key): (Option<&'a Value>, &str)| {
        let missing = || Error::missing(format!("There is no {key}."), "Name both options, as option_a and option_b.");
        let path = format!("/{key}");
        find_among(listed, option.ok_or_else(|| missing().at(&path))?, path)
    };
    let Some(pair) = faults.read(|| faults::collect(named.into_iter().zip(NAMED).map(item))) else {
        return Options::default();
    };
    if !listed.is_empty() {
        notes.add(format!("Compared only option_a and option_b, of the {} options.", listed.len()));
    }
    Options::from_items(pair, notes, faults).passing_over(listed.iter().filter_map(name_of))
}

fn name_of(option: &Value) -> Option<&str> {
    option.get("name").unwrap_or(option).as_str().map(str::trim)
}

/// The listed option of this name, which may bring scores, with its path. One that brings its own stands for itself.
fn find_among<'a>(listed: &'a [Value], option: &'a Value, path: String) -> Result<(&'a Value, String)> {
    let Some(name) = name_of(option).filter(|_| !listed.is_empty() && option["scores"].is_null()) else {
        return Ok((option, path));
    };
    let mut places = (0..listed.len()).filter(|&index| name_of(&listed[index]) == Some(name));
    match (places.next(), places.next()) {
        (Some(index), None) => Ok((&listed[index], format!("/options/{index}"))),
        (_, Some(index)) => {
            let message = format!("Two options are named {}.", quoted(name));
            Err(Error::new(ErrorKind::DuplicateOption, message, "Rename or remove one.")
                .at(format!("/options/{index}")))
        }
        _ => {
            let names = || listed.iter().filter_map(name_of);
            let hint = format!("{}The options are {}.", did_you_mean(name, names()), quoted_list(names()));
            Err(Error::new(ErrorKind::UnknownOption, format!("{} is not among the options.", quoted(name)), hint)
                .at(path))
        }
    }
}

fn duel(report: &Ranked, index: usize) -> Computed<Value> {
    let analysis = &report.analysis;
    let (names, criterion) = (&analysis.whole.options, &analysis.whole.criteria[index]);
    let mut duel =
        json!({"criterion": criterion.name, "direction": criterion.direction.name(), "weight": report.share(index)});
    for (side, name) in names.iter().enumerate() {
        let ranked = analysis.positions.iter().position(|position| *position == side);
        let cell = ranked.map(|option| analysis.cell(option, index)).transpose()?;
        duel[format!("{name}_raw")] = json!(Exact(criterion.values[side]));
        duel[format!("{name}_normalized")] = json!(cell.map(|cell| cell.normalized.reported()));
    }
    duel["favours"] = json!(match criterion.compare(0, 1) {
        Ordering::Greater => &names[0],
        Ordering::Less => &names[1],
        Ordering::Equal => "tie",
    });
    Ok(duel)
}
