//! Time and memory of solving trees of 1,000 to 100,000 nodes. Both should grow in step with the size.

mod support;

use serde_json::{Value, json};

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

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

fn main() -> std::io::Result<()> {
    let sizes = [1_000, 10_000, 100_000].map(|size| (size, json!({"tree": subtree(size, true, &mut 1)})));
    support::print_growth("analyze_tree", "nodes", sizes)
}
