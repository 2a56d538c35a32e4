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
