use serde_json::{Value, json};

use super::tool::{Call, Takes};
use super::{Body, Tool, schema};
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::base::work::Work;
use crate::document::Document;
use crate::import;
use crate::kinds::matrix::edit::members;
use crate::kinds::matrix::outline::Solution;
use crate::present::chart::{Chart, Picture};
use crate::present::outline::{ChartName, Medium, Picker, Picks, Wish};

const FORMATS: [(&str, bool); 2] = [("png", true), ("svg", false)];
const USUAL_WIDTH: usize = 720;

pub static TOOL: Tool = Tool {
    name: "render_chart",
    title: "Draw a chart",
    description: "Draw a chart of a decision to show a person, and get its finding in words. A matrix has ranking, \
        heat_map, head_to_head, weights, rank_acceptability, method_agreement and, with a budget, frontier. A tree has \
        tree, risk_profile, tornado and map; where they apply, also distribution, information, cost_effectiveness, \
        acceptability and trace. A payoff table has regret, and with probabilities those of a tree too.",
    schema: || {
        let of = "Two options for head_to_head, a criterion for weights, two variables for map, or the branch \
            before a cohort for trace. By default, those that matter most.";
        let properties = [
            ("document", schema::document("A document, model, link or table.")),
            ("chart", schema::one_of("By default, the first that the decision has.", &ChartName::names())),
            ("format", schema::one_of("png by default. svg comes as text.", &FORMATS)),
            ("of", schema::described(of, schema::list(json!({"type": "string"})))),
            ("width", schema::whole_number("In pixels, from 320 to 2000. A tree takes what it needs.")),
        ];
        schema::object(properties, &["document"])
    },
    takes: Takes::Document,
    run,
    ..Tool::USUAL
};

/// The names that were asked for, one for each picker.
fn picks_of(pickers: &[Picker], of: &[&str]) -> Result<Picks> {
    let known = || pickers[0].choices.iter().map(|(name, _)| name.as_str());
    if let Some(unknown) = of.iter().find(|name| !known().any(|known| known == **name)) {
        let hint = format!("{}There are {}.", did_you_mean(unknown, known()), quoted_list(known()));
        return Err(Error::invalid(format!("This chart has no {}.", quoted(unknown)), hint));
    }
    if of.len() != pickers.len() || of[1..].contains(&of[0]) {
        let message = format!("This chart is of {} different names.", pickers.len());
        return Err(Error::invalid(message, "Give that many, or none."));
    }
    Ok(pickers.iter().zip(of).map(|(picker, name)| (picker.label.clone(), name.to_string())).collect())
}

/// A tree may itself name two variables to map.
fn own_picks(pickers: &[Picker], name: ChartName, document: &Document) -> Picks {
    let mapped = ["/map/x", "/map/y"].map(|path| document.get(path).and_then(Value::as_str).unwrap_or_default());
    if name == ChartName::Map { picks_of(pickers, &mapped).unwrap_or_default() } else { Picks::new() }
}

fn names(of: &Value) -> Result<Vec<&str>> {
    let items = of.as_array().map_or(std::slice::from_ref(of), Vec::as_slice).iter().filter(|item| !item.is_null());
    let not_a_name =
        |item| Error::invalid(format!("of holds {}, not a name.", json::shown(item)), "Give a list of names.");
    items.map(|item| json::text_of(item).ok_or_else(|| not_a_name(item).at("/of"))).collect()
}

fn draw(arguments: &Object, notes: &mut Notes) -> Result<(&'static str, Chart, Vec<Warning>)> {
    let wanted = json::keyword(arguments, "chart", &ChartName::names())?;
    let width = json::whole_number(arguments, "width", 320..=2_000)?.unwrap_or(USUAL_WIDTH) as i32;
    let mut of = arguments.get("of").cloned().unwrap_or_default();
    json::unpack(&mut of);
    let mut document = import::from_argument(arguments.get("document").unwrap_or_default(), notes)?;
    document.tidy_noting(notes);
    let of = names(&of)?;
    let solved = document.solve(Work::FULL, notes).map_err(|error| error.under("/document/model"))?;
    let usual = Wish::new(Medium::Report, width);
    for name in ChartName::all().filter(|name| wanted.is_none_or(|wanted| wanted == *name)) {
        let pickers = solved.pickers(name, &usual.picks);
        let picks = match (pickers.is_empty(), of.is_empty()) {
            (true, _) => Picks::new(),
            (false, true) => own_picks(&pickers, name, &document),
            (false, false) => picks_of(&pickers, &of).map_err(|error| error.at("/of"))?,
        };
        let Some(chart) = solved.chart(name, &Wish { picks, ..usual.clone() }, Work::FULL)? else { continue };
        if pickers.is_empty() && !of.is_empty() {
            notes.add(format!("Ignored of, which the {} chart does not use.", name.name()));
        }
        if solved.as_kind().and_then(Solution::joint).is_some() {
            notes.add_first(match name {
                ChartName::Ranking => solved.conclusion()?.verdict.to_string(),
                _ => members::group_remark(&document).unwrap_or_default(),
            });
        }
        return Ok((name.name(), chart, solved.conclusion()?.warnings));
    }
    let has = |name: &ChartName| !matches!(solved.chart(*name, &usual, Work::FULL), Ok(None));
    let hint = match quoted_list(ChartName::all().filter(has).map(ChartName::name)) {
        none if none.is_empty() => "Use share_link to show it in the page.".into(),
        some => format!("It has {some}."),
    };
    let message = format!("This decision has no {} chart.", wanted.map_or("such", ChartName::name));
    Err(Error::invalid(message, hint).at("/chart"))
}

/// The font that comes with the binary lacks the scripts of Asia, and most pictures.
fn may_have_no_font(letter: char) -> bool {
    matches!(letter, '\u{900}'..='\u{1cff}' | '\u{2700}'..='\u{27bf}' | '\u{2b00}'..)
}

fn run(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let wants_png = json::keyword(&arguments, "format", &FORMATS)?;
    let is_png = session.host.makes_png && wants_png != Some(false);
    if wants_png == Some(true) && !is_png {
        notes.add("This host makes no PNG, so the chart comes as SVG.");
    }
    let (name, chart, warnings) = draw(&arguments, &mut notes)?;
    if let Some(letter) = chart.svg.chars().find(|letter| is_png && may_have_no_font(*letter)) {
        notes.add(format!(
            "A PNG shows {letter} and the like only if this computer has a font for it. If a label is missing, ask for SVG."
        ));
    }
    let mut body = Body::success()
        .with("chart", name)
        .with("finding", &chart.finding)
        .with("caption", &chart.caption)
        .with_some("svg", (!is_png).then_some(&chart.svg))
        .warned(&warnings, format!("{}. {}", chart.finding.trim_end_matches('.'), chart.caption), &notes);
    body.picture = is_png.then(|| Picture::of(chart));
    Ok(body)
}
