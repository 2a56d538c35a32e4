//! The HTTP server under a bounded load: 16 clients on loopback, each making 2,000 calls on one connection.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::json;
use weighpoint::unstable::examples::EXAMPLES;

const CLIENTS: usize = 16;
const CALLS: usize = 2_000;

/// The milliseconds that each call took.
fn client(host: &str, body: &str) -> io::Result<Vec<f64>> {
    let request = format!(
        "POST /mcp HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\n\
         Accept: application/json, text/event-stream\r\nMCP-Protocol-Version: 2025-11-25\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let mut connection = BufReader::new(TcpStream::connect(host)?);
    let call = |_| {
        let (started, mut line, mut length) = (Instant::now(), String::new(), 0);
        connection.get_mut().write_all(request.as_bytes())?;
        while connection.read_line(&mut line)? > "\r\n".len() {
            length =
                line.strip_prefix("content-length:").and_then(|digits| digits.trim().parse().ok()).unwrap_or(length);
            line.clear();
        }
        let mut reply = String::new();
        connection.by_ref().take(length).read_to_string(&mut reply)?;
        if reply.contains("Pipewise leads") {
            Ok(started.elapsed().as_secs_f64() * 1e3)
        } else {
            Err(io::Error::other(reply))
        }
    };
    (0..CALLS).map(call).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let params = json!({"name": "create_decision", "arguments": EXAMPLES[0].document()?.model()});
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).to_string();
    let mut command = Command::new(env!("CARGO_BIN_EXE_weighpoint"));
    let mut server = command.args(["mcp", "--http", "127.0.0.1:0"]).env_clear().stderr(Stdio::piped()).spawn()?;
    let mut greeting = String::new();
    BufReader::new(server.stderr.take().ok_or("no output")?).read_line(&mut greeting)?;
    let host = greeting.split('/').nth(2).unwrap_or_default();

    let started = Instant::now();
    let results = std::thread::scope(|scope| {
        [(); CLIENTS].map(|()| scope.spawn(|| client(host, &body))).map(|thread| thread.join())
    });
    let seconds = started.elapsed().as_secs_f64();
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap_or_default();
    server.kill().and_then(|()| server.wait())?;

    let mut times = Vec::new();
    for result in results {
        times.extend(result.map_err(|_| "a client stopped")??);
    }
    times.sort_by(f64::total_cmp);
    let memory =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("not known on this system", str::trim);
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "{:.0} calls a second; median {median:.2} ms, p99 {p99:.2} ms; peak memory {memory}",
        times.len() as f64 / seconds
    );
    Ok(())
}
