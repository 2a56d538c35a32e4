//! Matrices against pymcdm and NumPy, as whole commands and over stdio; start-up; and how a matrix scales.

mod support;

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use peak_alloc::PeakAlloc;
use serde_json::{Value, json};
use support::{ask_peer, in_rounds, print_growth, time, whole_call};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const BINARY: &str = env!("CARGO_BIN_EXE_weighpoint");
const RUNS: usize = 15;
const DRAWS: usize = 100_000;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Scores from 1 to 100 with two decimals; every third criterion is a cost.
struct Problem {
    scores: Vec<Vec<f64>>,
    weights: Vec<usize>,
}

impl Problem {
    fn new(options: usize, criteria: usize) -> Self {
        let mut state = 1u64;
        let mut next = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (100 + (state >> 33) % 9_900) as f64 / 100.0
        };
        let scores = (0..options).map(|_| (0..criteria).map(|_| next()).collect()).collect();
        Self { scores, weights: (0..criteria).map(|at| 1 + at * 7 % 9).collect() }
    }

    fn arguments(&self, more: Value) -> Value {
        let criterion = |(weight, at): (&usize, usize)| {
            json!({
                "name": format!("c{at}"),
                "weight": weight,
                "direction": if at % 3 == 0 { "cost" } else { "benefit" },
            })
        };
        let row =
            |scores: &Vec<f64>| scores.iter().zip(0..).map(|(score, at)| (format!("c{at}"), *score)).collect::<Value>();
        let mut arguments = more;
        arguments["options"] = (0..self.scores.len()).map(|at| format!("o{at}")).collect();
        arguments["criteria"] = self.weights.iter().zip(0..).map(criterion).collect();
        arguments["scores"] = self.scores.iter().zip(0..).map(|(scores, at)| (format!("o{at}"), row(scores))).collect();
        arguments
    }

    fn peer(&self, method: &str) -> Outcome<f64> {
        let directions: Vec<i32> = (0..self.weights.len()).map(|at| if at % 3 == 0 { -1 } else { 1 }).collect();
        let job = json!({
            "method": method,
            "scores": self.scores,
            "weights": self.weights,
            "directions": directions,
            "runs": RUNS,
            "draws": DRAWS,
        });
        Ok(ask_peer("matrix.py", &job)?[0])
    }
}

fn over_stdio(tool: &str, arguments: &Value) -> Outcome<f64> {
    let mut server = Command::new(BINARY).arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, mut output) = (
        server.stdin.take().ok_or("no input")?,
        BufReader::with_capacity(1 << 16, server.stdout.take().ok_or("no output")?),
    );
    let mut ask = |method: &str, params: Value, runs: usize| {
        let (request, mut reply) =
            (format!("{}\n", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})), Vec::new());
        let taken = time(runs, || {
            reply.clear();
            input.write_all(request.as_bytes()).and_then(|()| output.read_until(b'\n', &mut reply))
        });
        assert!(method == "initialize" || String::from_utf8_lossy(&reply).contains(r#""status":"success""#));
        taken
    };
    ask(
        "initialize",
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}),
        1,
    );
    let taken = ask("tools/call", json!({"name": tool, "arguments": arguments}), RUNS);
    server.kill().and_then(|()| server.wait())?;
    Ok(taken)
}

fn main() -> Outcome {
    let (large, small) = (Problem::new(1_000, 20), Problem::new(100, 20));
    println!("A whole `weighpoint call` with a summary, against pymcdm's call within its process:");
    for (method, problem) in [("weighted_sum", &large), ("topsis", &large), ("promethee_ii", &Problem::new(200, 10))] {
        let arguments = problem.arguments(json!({"method": method, "detail": "summary"})).to_string();
        let [ours, theirs] =
            in_rounds(|| Outcome::Ok([whole_call(RUNS, "create_decision", &arguments)?, problem.peer(method)?]))?;
        println!("  {method}: {ours:.1} ms; pymcdm {theirs:.1} ms; {:.2} of its time", ours / theirs);
    }

    let problem = Problem::new(20, 10);
    println!("A whole `weighpoint call` of {DRAWS} weightings at 20 x 10, against NumPy's sampling alone:");
    for sampling in ["around", "ordered", "any"] {
        let arguments = problem.arguments(json!({"iterations": DRAWS, "sampling": sampling})).to_string();
        let [ours, theirs] = in_rounds(|| {
            Outcome::Ok([whole_call(RUNS, "analyze_robustness", &arguments)?, problem.peer("sampling")?])
        })?;
        println!("  {sampling}: {ours:.1} ms; NumPy {theirs:.1} ms; {:.2} of its time", ours / theirs);
    }

    println!("Full replies over stdio, in units of pymcdm's TOPSIS at 1,000 x 20:");
    for (method, problem) in [("weighted_sum", &large), ("topsis", &large), ("weighted_product", &small)] {
        let [ranking, sweep, yardstick] = in_rounds(|| {
            Outcome::Ok([
                over_stdio("create_decision", &problem.arguments(json!({"method": method})))?,
                over_stdio("sensitivity_analysis", &small.arguments(json!({"method": method, "steps": 100})))?,
                large.peer("topsis")?,
            ])
        })?;
        println!(
            "  {method}: ranking {ranking:.1} ms, {:.2} units; sweep {sweep:.1} ms, {:.2} units",
            ranking / yardstick,
            sweep / yardstick
        );
    }

    let electre = |options| Problem::new(options, 20).arguments(json!({"method": "electre_iii", "detail": "summary"}));
    let [few, many] = [100, 1_000].map(|options| electre(options).to_string());
    let [few, many] =
        in_rounds(|| Outcome::Ok([whole_call(3, "create_decision", &few)?, whole_call(1, "create_decision", &many)?]))?;
    println!("ELECTRE III, a whole call: 100 options {few:.1} ms; 1,000 options {many:.0} ms; {:.0} times", many / few);

    let start = |command: Value| ask_peer("start_up.py", &json!({"command": command, "runs": RUNS}));
    let [ours, memory, theirs] = in_rounds(|| {
        let ours = start(json!([BINARY, "mcp"]))?;
        Outcome::Ok([ours[0], ours[1], start(json!(["mcp-server-decisions"]))?[0]])
    })?;
    println!(
        "Start to the first tools/list: {ours:.1} ms and {memory:.1} MB; mcp-server-decisions {theirs:.1} ms; {:.1} \
         times faster",
        theirs / ours
    );

    let sizes = [200, 2_000, 20_000].map(|options| (options * 20, Problem::new(options, 20).arguments(json!({}))));
    Ok(print_growth("create_decision", "cells", sizes)?)
}
