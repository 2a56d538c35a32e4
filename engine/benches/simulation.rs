//! Two simulations against vectorised NumPy, and how time and memory grow with the draws.

mod support;

use std::error::Error;

use serde_json::{Value, json};
use support::{ask_peer, case, in_rounds, whole_call};
use weighpoint::Session;

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const RUNS: usize = 9;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn with_draws(id: &str, iterations: usize) -> Outcome<Value> {
    let mut model = case("simulation", id)?;
    model["iterations"] = iterations.into();
    Ok(model)
}

fn against_numpy(id: &str, iterations: usize) -> Outcome {
    let arguments = with_draws(id, iterations)?.to_string();
    let job = json!({"model": id, "iterations": iterations, "runs": RUNS});
    let [ours, theirs, their_evpi] = in_rounds(|| {
        let peer = ask_peer("simulation.py", &job)?;
        Outcome::Ok([whole_call(RUNS, "analyze_tree", &arguments)?, peer[0], peer[1]])
    })?;
    let reply: Value = serde_json::from_str(&Session::default().call("analyze_tree", &arguments).text)?;
    let [evpi, error] = ["evpi", "evpi_se"].map(|key| reply["simulation"][key].as_f64().unwrap_or(f64::NAN));
    assert!((evpi - their_evpi).abs() < 6.0 * error, "the two models differ: an EVPI of {evpi} and of {their_evpi}");
    println!(
        "{id}, {iterations} draws: a whole `weighpoint call` {ours:.1} ms; NumPy, once imported, {theirs:.1} ms; \
         {:.2} of its time",
        ours / theirs
    );
    Ok(())
}

fn main() -> Outcome {
    against_numpy("estimate-plant", 100_000)?;
    against_numpy("markov-hiv-evpi", 10_000)?;
    let [few, usual, most] =
        [10_000, 100_000, 1_000_000].map(|draws| Outcome::Ok((draws, with_draws("estimate-plant", draws)?)));
    Ok(support::print_growth("analyze_tree", "draws", [few?, usual?, most?])?)
}
