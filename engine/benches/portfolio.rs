//! The proof of the best set of 200 projects, against HiGHS through SciPy.

mod support;

use std::error::Error;

use serde_json::{Value, json};
use support::{ask_peer, case, in_rounds, whole_call};
use weighpoint::Session;

const CASE: &str = "portfolio-200";
const RUNS: usize = 5;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn call(tool: &str, arguments: &Value) -> Outcome<Value> {
    Ok(serde_json::from_str(&Session::default().call(tool, &arguments.to_string()).text)?)
}

fn main() -> Outcome {
    let model = case("scorecards", CASE)?;
    let ours = call("select_portfolio", &model)?;
    assert_eq!(ours["optimal"], true);

    // The peer is given each option's value, so its time is that of the search alone.
    let job = json!({"model": model, "ranking": call("create_decision", &model)?["ranking"], "runs": RUNS});
    let arguments = model.to_string();
    let [taken, theirs, optimum] = in_rounds(|| {
        let peer = ask_peer("portfolio.py", &job)?;
        Outcome::Ok([whole_call(RUNS, "select_portfolio", &arguments)?, peer[0], peer[1]])
    })?;
    let value = ours["value"].as_f64().ok_or("no value")?;
    assert!((value - optimum).abs() < 1e-6, "the optima differ: {value} and {optimum}");
    println!(
        "{CASE}, both proving {value}: a whole `weighpoint call` {taken:.1} ms; HiGHS within SciPy {theirs:.1} ms; \
         {:.3} of its time",
        taken / theirs
    );
    Ok(())
}
