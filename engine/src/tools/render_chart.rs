use serde_json::{Value, json};

use super::tool::Call;
use super::{Body, Tool, schema};
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::base::work::Work;
use crate::import;
use crate::kinds::matrix::robustness::{Plan, Robustness};
use crate::kinds::matrix::warnings::Warning;
use crate::kinds::solution::Solution;
use crate::kinds::{matrix, payoffs, tree};
use crate::present::chart::{Chart, Picture};

const FORMATS: [(&str, bool); 2] = [("png", true), ("svg", false)];
const OF_NAMES: [&str; 3] = ["head_to_head", "weights", "map"];
const USUAL_WIDTH: usize = 720;

type Draw = fn(&Solution, &Asked) -> Option<Result<Chart>>;

/// A chart draws nothing for a kind of decision that it is not for.
const CHARTS: [(&str, Draw); 11] = [
    ("ranking", |it, asked| Some(matrix::charts::ranking(it.matrix()?, asked.width).map_err(Error::from))),
    ("heat_map", |it, asked| Some(matrix::charts::heat_map(it.matrix()?, asked.width).map_err(Error::from))),
    ("head_to_head", |it, asked| {
        let analysis = it.matrix()?;
        let usual = [analysis.winner(), analysis.runner_up()?];
        Some(
            asked
                .pick(&analysis.ranked.options, usual)
                .and_then(|[a, b]| Ok(matrix::charts::head_to_head(analysis, a, b, asked.width)?)),
        )
    }),
    ("weights", |it, asked| {
        let analysis = it.matrix()?;
        let names: Vec<&str> = analysis.ranked.criteria.iter().map(|criterion| &*criterion.name).collect();
        let nearest = analysis.switches().first().map_or(0, |switch| switch.criterion);
        Some(
            asked
                .pick(&names, [nearest])
                .and_then(|[it]| matrix::charts::weight_lines(analysis, it, asked.width, Work::FULL)),
        )
    }),
    ("rank_acceptability", |it, asked| {
        robustness(it.matrix()?).map(|it| matrix::charts::acceptability(&it, asked.width)).transpose()
    }),
    ("method_agreement", |it, asked| {
        Some(robustness(it.matrix()?).map(|it| matrix::charts::method_agreement(&it, asked.width)))
    }),
    ("regret", |it, asked| Some(payoffs::charts::regrets(it.payoffs()?, asked.width).map_err(Error::from))),
    ("tree", |it, _| Some(tree::charts::drawing(it.tree()?, &Default::default()).map_err(Error::from))),
    ("risk_profile", |it, asked| Some(tree::charts::risk_profile(it.tree()?, asked.width).map_err(Error::from))),
    ("tornado", |it, asked| {
        Some(tree::charts::tornado(it.tree().filter(|it| !it.swings.is_empty())?, asked.width).map_err(Error::from))
    }),
    ("map", |it, asked| it.tree().filter(|it| it.swings.len() > 1).map(|analysis| map(analysis, asked))),
];

pub static TOOL: Tool = Tool {
    name: "render_chart",
    title: "Draw a chart",
    description: "Draw a chart of a decision to show a person, and get its finding in words. A matrix has ranking, heat_map, \
        head_to_head, weights, rank_acceptability and method_agreement. A tree has tree, risk_profile, tornado and map. A payoff table has regret, and with \
        probabilities those of a tree too.",
    schema: || {
        let document = "A document, a link, or the arguments of create_decision, analyze_tree or analyze_payoffs.";
        let of = "Two options for head_to_head, a criterion for weights, or two variables for map. By default, those that matter most.";
        let properties = [
            ("document", schema::described(document, schema::or_text([json!({"type": "object"})]))),
            ("chart", schema::one_of("By default, the first that the decision has.", &CHARTS)),
            ("format", schema::one_of("png by default. svg comes as text.", &FORMATS)),
            ("of", schema::described(of, schema::list(json!({"type": "string"})))),
            ("width", schema::whole_number("In pixels, from 320 to 2000. A tree takes what it needs.")),
        ];
        schema::object(properties, &["document"])
    },
    run,
    ..Tool::USUAL
};

struct Asked<'a> {
    width: i32,
    of: Vec<&'a str>,
    /// The variables that the model itself asks to map.
    mapped: [Option<&'a str>; 2],
}

impl Asked<'_> {
    /// The places of the names that were asked for, or else `usual`.
    fn pick<const N: usize>(&self, names: &[impl AsRef<str>], usual: [usize; N]) -> Result<[usize; N]> {
        let known = || names.iter().map(AsRef::as_ref);
        let place = |name: &&str| {
            let hint = || format!("{}There are {}.", did_you_mean(name, known()), quoted_list(known()));
            known()
                .position(|it| it == *name)
                .ok_or_else(|| Error::invalid(format!("This chart has no {}.", quoted(name)), hint()))
        };
        let picked = self.of.iter().map(place).collect::<Result<Vec<_>>>().map_err(|error| error.at("/of"))?;
        match <[usize; N]>::try_from(picked) {
            Ok(picked) if N < 2 || picked[0] != picked[1] => Ok(picked),
            _ if self.of.is_empty() => Ok(usual),
            _ => {
                Err(Error::invalid(format!("This chart is of {N} different names."), "Give that many, or none.")
                    .at("/of"))
            }
        }
    }
}

fn robustness(analysis: &crate::kinds::matrix::Analysis) -> Result<Robustness> {
    Robustness::of(analysis, Plan::default(), Work::FULL)
}

fn map(analysis: &tree::Analysis, asked: &Asked) -> Result<Chart> {
    let names: Vec<&str> = analysis.swings.iter().map(|swing| &*analysis.tree.variables.names[swing.slot]).collect();
    let own = asked.mapped.map(|name| names.iter().position(|it| Some(*it) == name));
    let usual = own[0].zip(own[1]).filter(|(x, y)| x != y).map_or([0, 1], Into::into);
    let slots = asked.pick(&names, usual)?.map(|place| analysis.swings[place].slot);
    Ok(tree::charts::map(analysis, &analysis.map(slots, Work::FULL)?, asked.width))
}

fn names(of: &Value) -> Result<Vec<&str>> {
    let items = of.as_array().map_or(std::slice::from_ref(of), Vec::as_slice).iter().filter(|it| !it.is_null());
    let not_a_name =
        |item| Error::invalid(format!("of holds {}, not a name.", json::shown(item)), "Give a list of names.");
    items.map(|item| json::text_of(item).ok_or_else(|| not_a_name(item).at("/of"))).collect()
}

fn draw(arguments: &Object, notes: &mut Notes) -> Result<(&'static str, Chart, Vec<Warning>)> {
    let wanted = json::keyword(arguments, "chart", &CHARTS.map(|(name, _)| (name, name)))?;
    let width = json::whole_number(arguments, "width", 320..=2_000)?.unwrap_or(USUAL_WIDTH) as i32;
    let mut of = arguments.get("of").cloned().unwrap_or_default();
    json::unpack(&mut of);
    let mut document = import::from_argument(arguments.get("document").unwrap_or_default(), notes)?;
    document.tidy();
    let asked = Asked { width, of: names(&of)?, mapped: ["/map/x", "/map/y"].map(|it| document.get(it)?.as_str()) };
    let solution = Solution::of(&document, Work::FULL, notes).map_err(|error| error.under("/document/model"))?;
    let mut charts = CHARTS.into_iter().filter(|(name, _)| wanted.is_none_or(|wanted| wanted == *name));
    let drawn = charts.find_map(|(name, draw)| {
        Some(draw(&solution, &asked)?.map(|chart| (name, chart, solution.warnings().to_vec())))
    });
    if let Some(Ok((name, ..))) = &drawn
        && !asked.of.is_empty()
        && !OF_NAMES.contains(name)
    {
        notes.add(format!("Ignored of, which the {name} chart does not use."));
    }
    drawn.unwrap_or_else(|| {
        let usual = Asked { of: Vec::new(), ..asked };
        let hint = match quoted_list(CHARTS.iter().filter(|(_, draw)| draw(&solution, &usual).is_some()).map(|it| it.0))
        {
            none if none.is_empty() => "Use share_link to show it in the page.".into(),
            some => format!("It has {some}."),
        };
        Err(Error::invalid(format!("This decision has no {} chart.", wanted.unwrap_or("such")), hint).at("/chart"))
    })
}

fn run(Call { arguments, mut notes, session }: Call) -> Result<Body> {
    let wants_png = json::keyword(&arguments, "format", &FORMATS)?;
    let is_png = session.host.makes_png && wants_png != Some(false);
    if wants_png == Some(true) && !is_png {
        notes.add("This host makes no PNG, so the chart comes as SVG.");
    }
    let (name, chart, warnings) = draw(&arguments, &mut notes)?;
    let mut body = Body::success()
        .with("chart", name)
        .with("finding", &chart.finding)
        .with("caption", &chart.caption)
        .with_some("svg", (!is_png).then_some(&chart.svg))
        .warned(&warnings, format!("{}. {}", chart.finding.trim_end_matches('.'), chart.caption), &notes);
    body.picture = is_png.then(|| Picture::of(chart));
    Ok(body)
}
