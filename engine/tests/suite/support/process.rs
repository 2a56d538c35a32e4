//! The real binary, run as a user runs it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The binary with pipes, and with `home` as all that it knows of its user.
pub fn command(home: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_weighpoint"));
    command.args(arguments).env_clear().env("HOME", home).current_dir(super::fixture(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

pub fn run_in(home: &Path, arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut child = command(home, arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    // The program may exit without reading, so a failed write is no fault.
    let writer = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// `weighpoint mcp`, one call at a time.
pub struct Server {
    /// Whoever takes it must end it.
    pub process: Option<Child>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    pub fn start(home: &Path) -> Self {
        Self::of(command(home, &["mcp"]))
    }

    /// With no more memory than this, where the shell can see to that.
    pub fn start_within(home: &Path, megabytes: usize) -> Self {
        let mut capped = Command::new("sh");
        capped.args([
            "-c",
            &format!(r#"ulimit -d {}; exec "$0" mcp"#, megabytes * 1024),
            env!("CARGO_BIN_EXE_weighpoint"),
        ]);
        capped.env_clear().env("HOME", home).stdin(Stdio::piped()).stdout(Stdio::piped());
        Self::of(capped)
    }

    pub fn of(mut command: Command) -> Self {
        let mut process = command.spawn().unwrap();
        let (input, output) = (process.stdin.take().unwrap(), BufReader::new(process.stdout.take().unwrap()));
        let mut server = Self { process: Some(process), input, output };
        let hello = json!({
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "test", "version": "1"},
        });
        server.request("initialize", hello).unwrap();
        server
    }

    pub fn request(&mut self, method: &str, params: Value) -> Option<Value> {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))?;
        self.receive()
    }

    pub fn send(&mut self, message: Value) -> Option<()> {
        self.input.write_all(format!("{message}\n").as_bytes()).ok()
    }

    pub fn receive(&mut self) -> Option<Value> {
        let mut line = String::new();
        self.output.read_line(&mut line).ok()?;
        serde_json::from_str(&line).ok()
    }

    /// `None` once the server has gone.
    pub fn call(&mut self, tool: &str, arguments: &Value) -> Option<Value> {
        Some(
            self.request("tools/call", json!({"name": tool, "arguments": arguments}))?["result"]["structuredContent"]
                .take(),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.iter_mut().for_each(|process| drop(process.kill().and_then(|()| process.wait())));
    }
}
