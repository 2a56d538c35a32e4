//! Each limit refuses what is past it, and names itself.

use serde_json::{Value, json};
use weighpoint::Session;

use crate::support::{assert_mentions, matrix, refuse, succeed, with};

#[track_caller]
fn assert_too_large(tool: &str, arguments: &Value, limit: &str) {
    let error = refuse(tool, arguments);
    assert_eq!(error["type"], "too_large", "{error}");
    assert_mentions(&error["message"], limit);
}

fn sized(options: usize, criteria: usize) -> Value {
    let rows: Vec<Vec<usize>> =
        (0..options).map(|row| (0..criteria).map(|column| (row * 7 + column * 3) % 11).collect()).collect();
    with(matrix(&vec![1; criteria], &rows), json!({"detail": "summary"}))
}

#[test]
fn matrices_work_up_to_their_limits_and_no_further() {
    succeed("create_decision", &sized(20_000, 1));
    assert_too_large("create_decision", &sized(20_001, 1), "20,000 options");
    succeed("create_decision", &sized(2, 500));
    assert_too_large("create_decision", &sized(2, 501), "500 criteria");
    let names = sized(1_001, 0)["options"].take();
    assert_too_large("create_decision", &with(sized(2, 500), json!({"options": names})), "500,000 cells");
}

#[test]
fn a_sweep_past_the_work_budget_is_refused_before_it_starts() {
    assert_too_large(
        "sensitivity_analysis",
        &with(sized(2_100, 20), json!({"steps": 100, "method": "topsis"})),
        "work",
    );
}

#[test]
fn long_and_deep_input_is_refused() {
    assert_too_large("import_document", &json!({"text": "x".repeat(16 << 20)}), "16 MiB");
    assert_too_large("import_document", &json!({"text": ",".repeat(3_000_000)}), "cells");
    let reply = Session::default().call("create_decision", &"[".repeat(100_000));
    assert!(reply.is_error && reply.text.contains("levels of nested JSON"), "{}", reply.text);
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused() {
    use base64::Engine;
    let packed = miniz_oxide::deflate::compress_to_vec(&vec![b' '; 17 << 20], 6);
    let link = format!("#d=1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert_too_large("import_document", &json!({"text": link}), "16 MiB");
}
