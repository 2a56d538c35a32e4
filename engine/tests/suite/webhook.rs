//! `--webhook`, against listeners of the test's own on loopback.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::process::{Server, command, run_in};

const TIME_OUT: Duration = Duration::from_secs(5);

struct Mock(TcpListener);

impl Mock {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    fn url(&self) -> String {
        format!("http://{}/hook/secret", self.0.local_addr().unwrap())
    }

    fn was_not_called(&self) -> bool {
        self.0.accept().is_err_and(|fault| fault.kind() == ErrorKind::WouldBlock)
    }

    fn connection(&self) -> TcpStream {
        let start = Instant::now();
        loop {
            if let Ok((stream, _)) = self.0.accept() {
                stream.set_nonblocking(false).and_then(|()| stream.set_read_timeout(Some(6 * TIME_OUT))).unwrap();
                return stream;
            }
            assert!(start.elapsed() < 6 * TIME_OUT, "no notice came");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Takes one request, and returns its notice.
    fn answer(&self, status: &str) -> Value {
        let mut stream = BufReader::new(self.connection());
        let head: Vec<String> = (&mut stream)
            .lines()
            .map(|line| line.unwrap().to_lowercase())
            .take_while(|line| !line.is_empty())
            .collect();
        assert!(head[0] == "post /hook/secret http/1.1" && head.contains(&"content-type: application/json".into()));
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        stream.read_exact(&mut body).unwrap();
        write!(stream.get_mut(), "HTTP/1.1 {status}\r\ncontent-length: 0\r\n\r\n").unwrap();
        serde_json::from_slice(&body).unwrap()
    }
}

/// The arguments of `record-outcome` for a new prediction of 100 ms.
fn outcome(home: &Path, actual: &str) -> Value {
    let prediction = json!({"prediction_type": "LATENCY", "predicted_value": "100 ms"});
    let decision = json!({"problem": "Slow", "chosen_solution": "Cache", "predictions": [prediction]});
    let reply: Value =
        serde_json::from_str(&run_in(home, &["call", "record-decision"], decision.to_string()).stdout).unwrap();
    json!({"prediction_id": reply["prediction_ids"][0], "actual_value": actual, "measurement_source": "LOGS"})
}

#[test]
fn one_call_posts_a_low_score_before_it_exits_and_nothing_else() {
    let (home, mock) = (tempfile::tempdir().unwrap(), Mock::start());
    let record = |actual: &str, url: &str| {
        run_in(home.path(), &["call", "record-outcome", "--webhook", url], outcome(home.path(), actual).to_string())
    };
    assert_eq!([record("125 ms", &mock.url()).status, record("900 ms", "").status], [0, 0]);
    assert!(mock.was_not_called());
    for (status, warning) in [("204 No Content", ""), ("500 Internal Server Error", "it answered 500")] {
        let (done, notice) = std::thread::scope(|scope| {
            let notice = scope.spawn(|| mock.answer(status));
            (record("126 ms", &mock.url()), notice.join().unwrap())
        });
        assert_eq!((done.status, done.stderr.is_empty()), (0, warning.is_empty()), "{}", done.stderr);
        assert!(done.stderr.contains(warning) && !done.stderr.contains("secret"));
        assert_eq!(
            json!(["event", "problem", "predicted_value", "actual_value", "accuracy_score"].map(|key| &notice[key])),
            json!(["low_accuracy", "Slow", "100 ms", "126 ms", 74])
        );
    }

    let lines = std::fs::read_to_string(home.path().join(".local/share/mcp-decisions/decisions_log.json")).unwrap();
    let merge = ["journal", "merge", "-", "--journal", "~/other", "--webhook", &mock.url()];
    assert_eq!(run_in(home.path(), &merge, lines.lines().last().unwrap()).stdout, "Added 1 record.\n");
    assert!(mock.was_not_called());
    let refused = record("900 ms", "hook");
    assert!(refused.status == 2 && refused.stderr.contains("not a web address"));
}

#[test]
fn a_listener_that_never_answers_delays_no_reply() {
    let (home, mock) = (tempfile::tempdir().unwrap(), Mock::start());
    let arguments = outcome(home.path(), "900 ms");
    let mut serving = command(home.path(), &["mcp"]);
    serving.env("WEIGHPOINT_WEBHOOK", mock.url());
    let (mut server, start) = (Server::of(serving), Instant::now());
    for _ in 0..2 {
        assert_eq!(server.call("record-outcome", &arguments).unwrap()["validation_status"], "FAILED");
    }
    assert!(start.elapsed() < TIME_OUT);
    let _held = [mock.connection(), mock.connection()];

    let start = Instant::now();
    let mut once = command(home.path(), &["call", "record-outcome", "--webhook", &mock.url()]).spawn().unwrap();
    write!(once.stdin.take().unwrap(), "{arguments}").unwrap();
    let reply = BufReader::new(once.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(reply.contains("FAILED") && start.elapsed() < TIME_OUT);
    let done = once.wait_with_output().unwrap();
    assert!(done.status.success() && start.elapsed() < 3 * TIME_OUT);
    assert!(String::from_utf8(done.stderr).unwrap().contains("did not answer in 5 seconds"));
}

#[test]
fn an_https_address_is_spoken_to_in_tls() {
    const HANDSHAKE: [u8; 2] = [0x16, 0x03];
    let (home, mock) = (tempfile::tempdir().unwrap(), Mock::start());
    let (arguments, url) = (outcome(home.path(), "900 ms").to_string(), mock.url().replace("http:", "https:"));
    std::thread::scope(|scope| {
        let done = scope.spawn(|| run_in(home.path(), &["call", "record-outcome", "--webhook", &url], arguments));
        let mut opening = [0; 2];
        mock.connection().read_exact(&mut opening).unwrap();
        let done = done.join().unwrap();
        assert_eq!((opening, done.status, done.stderr.contains("the webhook failed")), (HANDSHAKE, 0, true));
    });
}
