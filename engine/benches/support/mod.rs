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
    let mut times: Vec<f64> = (0..runs).map(timed).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

/// The time, and the most memory added in megabytes. `PeakAlloc` must be the allocator.
pub fn measure<T>(runs: usize, work: impl FnMut() -> T) -> [f64; 2] {
    let before = PeakAlloc.current_usage();
    PeakAlloc.reset_peak_usage();
    [time(runs, work), (PeakAlloc.peak_usage() - before) as f64 / 1e6]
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
pub fn print_growth(tool: &str, unit: &str, sizes: impl IntoIterator<Item = (usize, Value)>) -> io::Result<()> {
    const RUNS: usize = 11;
    let mut smaller: Option<[f64; 3]> = None;
    for (size, arguments) in sizes.into_iter().map(|(size, arguments)| (size, arguments.to_string())) {
        let [within, memory] = measure(RUNS, || weighpoint::Session::default().call(tool, &arguments));
        let figures = [whole_call(RUNS, tool, &arguments)?, within, memory];
        let [whole, within, memory] = [(0, "ms"), (1, "ms"), (2, "MB")].map(|(at, unit)| {
            let growth = smaller.map(|smaller| format!(" (x{:.1})", figures[at] / smaller[at]));
            format!("{:.1} {unit}{}", figures[at], growth.unwrap_or_default())
        });
        println!("{tool}, {size} {unit}: a whole call {whole}; in a warm process {within}; heap {memory}");
        smaller = Some(figures);
    }
    Ok(())
}
