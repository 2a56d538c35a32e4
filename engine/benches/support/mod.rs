#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use peak_alloc::PeakAlloc;
use serde_json::Value;

/// The median time in milliseconds.
pub fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let timed = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed().as_secs_f64() * 1e3
    };
    median((0..runs).map(timed).collect())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The median of each figure over several rounds, so that a busy moment on the machine hits all of them alike.
pub fn in_rounds<const N: usize, E>(mut round: impl FnMut() -> Result<[f64; N], E>) -> Result<[f64; N], E> {
    let rounds = (0..5).map(|_| round()).collect::<Result<Vec<_>, E>>()?;
    Ok(std::array::from_fn(|at| median(rounds.iter().map(|figures| figures[at]).collect())))
}

/// The time, and the most memory added in megabytes. `PeakAlloc` must be the allocator.
pub fn measure<T>(runs: usize, work: impl FnMut() -> T) -> [f64; 2] {
    let before = PeakAlloc.current_usage();
    PeakAlloc.reset_peak_usage();
    [time(runs, work), (PeakAlloc.peak_usage() - before) as f64 / 1e6]
}

/// The arguments of a case in one of the files of `tests/cases`.
pub fn case(file: &str, id: &str) -> io::Result<Value> {
    let cases = std::fs::read_to_string(format!("{}/tests/cases/{file}.jsonl", env!("CARGO_MANIFEST_DIR")))?;
    let mut cases = cases.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    Ok(cases.find(|case| case["id"] == id).ok_or(io::ErrorKind::NotFound)?["arguments"].take())
}

/// The figures that a script in `peers` prints for a job.
pub fn ask_peer(script: &str, job: &Value) -> io::Result<Vec<f64>> {
    let path = format!("{}/benches/peers/{script}", env!("CARGO_MANIFEST_DIR"));
    let mut peer = Command::new("python").arg(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    peer.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?.write_all(job.to_string().as_bytes())?;
    Ok(serde_json::from_slice(&peer.wait_with_output()?.stdout)?)
}

/// The median time in milliseconds of a whole `weighpoint call`, from its start to its exit.
pub fn whole_call(runs: usize, tool: &str, arguments: &str) -> io::Result<f64> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, arguments)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_weighpoint"));
    command.args(["call", tool]).arg(file.path());
    Ok(time(runs, || assert!(command.output().is_ok_and(|done| done.status.success()))))
}

/// Prints what a call costs at each size, and how many times that is of the size before.
pub fn print_growth(tool: &str, unit: &str, sizes: [(usize, Value); 3]) -> io::Result<()> {
    const RUNS: usize = 5;
    let sizes = sizes.map(|(size, arguments)| (size, arguments.to_string()));
    let figures = in_rounds(|| {
        let mut figures = [0.0; 9];
        for ((_, arguments), figures) in sizes.iter().zip(figures.chunks_mut(3)) {
            let [within, memory] = measure(RUNS, || weighpoint::Session::default().call(tool, arguments));
            figures.copy_from_slice(&[whole_call(RUNS, tool, arguments)?, within, memory]);
        }
        io::Result::Ok(figures)
    })?;
    for (row, (size, _)) in sizes.iter().enumerate() {
        let [whole, within, memory] = [(0, "ms"), (1, "ms"), (2, "MB")].map(|(column, unit)| {
            let at = 3 * row + column;
            let growth = at.checked_sub(3).map(|smaller| format!(" (x{:.1})", figures[at] / figures[smaller]));
            format!("{:.1} {unit}{}", figures[at], growth.unwrap_or_default())
        });
        println!("{tool}, {size} {unit}: a whole call {whole}; in a warm process {within}; heap {memory}");
    }
    Ok(())
}
