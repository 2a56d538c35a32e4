//! Time and memory of solving trees of 1,000 to 100,000 nodes. Both should grow in step with the size.

mod support;

use serde_json::{Value, json};
use weighpoint::Session;
use weighpoint::unstable::error::Result;
use weighpoint::unstable::notes::Notes;
use weighpoint::unstable::tree::read;

use support::measure;

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const RUNS: usize = 15;

/// A node with `size - 1` nodes and leaves under it, in up to three even branches.
fn subtree(size: usize, is_decision: bool, seed: &mut usize) -> Value {
    let (below, count) = (size - 1, (size - 1).min(3));
    let branches = (0..count).map(|index| {
        *seed = (*seed * 7_919 + 13) % 100_003;
        let mut branch = json!({"name": format!("b{index}"), "payoff": *seed as i64 - 50_000});
        if !is_decision {
            branch["probability"] = json!(if index + 1 < count { "0.3" } else { "rest" });
        }
        let share = below / count + usize::from(index < below % count);
        if share > 1 {
            branch["then"] = subtree(share, !is_decision, seed);
        }
        branch
    });
    json!({"type": if is_decision { "decision" } else { "chance" }, "branches": branches.collect::<Value>()})
}

fn main() -> Result<()> {
    println!(
        "{:>7} {:>22} {:>22} {:>22} {:>22}",
        "nodes", "rollback ms", "rollback MB", "analyze_tree ms", "analyze_tree MB"
    );
    let mut smaller: Option<Vec<f64>> = None;
    for size in [1_000, 10_000, 100_000] {
        let model = [("tree".to_owned(), subtree(size, true, &mut 1))].into_iter().collect();
        let tree = read::tree(&model, &mut Notes::default())?;
        let arguments = Value::Object(model).to_string();
        let call = || Session::default().call("analyze_tree", &arguments);
        assert!(tree.branches.len() + 1 == size && tree.roll_back(&[]).is_ok() && !call().is_error);
        let figures = [measure(RUNS, || tree.roll_back(&[])), measure(RUNS, call)].concat();
        let cell = |(index, figure): (usize, &f64)| {
            let growth =
                smaller.as_ref().map(|smaller| format!(" (x{:.1})", figure / smaller[index])).unwrap_or_default();
            format!("{:>22}", format!("{figure:.2}{growth}"))
        };
        println!("{size:>7} {}", figures.iter().enumerate().map(cell).collect::<Vec<_>>().join(" "));
        smaller = Some(figures);
    }
    Ok(())
}
