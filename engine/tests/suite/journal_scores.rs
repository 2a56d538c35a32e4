//! The journal scores only what is sure, and the person has the last word.

use serde_json::{Value, json};
use weighpoint::Session;
use weighpoint::unstable::base::number::typed::DecimalMark::{Comma, Point};
use weighpoint::unstable::journal::accuracy::{compute, compute_with};

use crate::support::{assert_mentions, with};

#[test]
fn words_that_may_say_something_else_are_asked_about() {
    for (predicted, actual) in [
        ("Sales up 10%", "Sales down 10%"),
        ("Profit of $5k", "Loss of $5k"),
        ("Profit over $5k", "$6k loss"),
        ("Profit up 10%", "Losses up 10%"),
        ("Revenue grows 10%", "Revenue dropped 10%"),
        ("Revenue grows over 10%", "Revenue shrank 12%"),
        ("Sales up 10%", "Sales cratered 10%"),
        ("Sales up 10%", "Costs up 10%"),
        ("Sales up 10%", "Sales did not grow 10%"),
        ("Sales down 10%", "+10%"),
        ("Sales down 10%", "-10%"),
        ("Churn rises by 5%", "Churn rose to 5%"),
        ("Margin 10%", "Margin fell 10%"),
        ("Revenue of $5k", "lost $5k"),
        ("5 more tickets", "5 fewer tickets"),
        ("2 weeks early", "2 weeks late"),
        ("10% under budget", "10% over budget"),
        ("under 200 ms", "up 150 ms"),
        ("uptime 50%", "downtime 50%"),
        ("Umsatz steigt um 10%", "Umsatz sinkt um 10%"),
        ("latency improves 20 ms", "latency slips 20 ms"),
        ("margin above 10%", "margin negative 12%"),
        ("Revenue over $5k", "Costs $6k"),
        ("Profit $300", "Profit ($300)"),
        ("Ship within 30 days", "Cancelled after 20 days"),
        ("Ship within 30 days", "Team disbanded after 20 days"),
        ("Ship within 30 days", "20 days, never shipped"),
        ("Costs under $5k", "$2k, then abandoned"),
        ("doubles to 200 users", "halved to 200 users"),
        ("halves to 200 ms", "tripled to 200 ms"),
        ("99.99% uptime", "91% uptime"),
    ] {
        assert!(compute(predicted, actual).is_err(), "{predicted}, {actual}: {:?}", compute(predicted, actual));
    }
}

#[test]
fn words_that_agree_are_scored() {
    for (predicted, actual, score) in [
        ("Sales up 10%", "Sales up 10%", 100),
        ("Sales up 10%", "Revenue grew by 9%", 90),
        ("Sales up 10%", "8%", 80),
        ("Sales up 10%", "-10%", 0),
        ("Costs fall 20%", "costs dropped 15%", 75),
        ("Loss of $5k", "a loss of $4k", 80),
        ("Saves at least $500 a month", "$600/month", 100),
        ("Costs $50/month", "The bill was $55/month", 90),
        ("Checkout under 200 ms", "dropped to 180 ms in production", 100),
        ("error rate drops below 1%", "0.5%", 100),
        ("uptime >= 99.9%", "availability was 99.95%", 100),
        ("cost < $50/month", "$45/month, cheaper than expected", 100),
        ("-$300", "($300)", 100),
        ("Ship within 30 days", "Shipped after 20 days", 100),
        ("doubles to 200 users", "grew to 190 users", 95),
        ("95% uptime", "93% uptime", 98),
        ("Sales up 100%", "Sales up 95%", 95),
        ("200 ms", "１８０ ms", 90),
    ] {
        assert_eq!(compute(predicted, actual).map(|accuracy| accuracy.score), Ok(score), "{predicted}, {actual}");
    }
}

#[test]
fn numbers_are_read_with_the_writers_mark_or_asked_about() {
    for (predicted, actual, mark, score) in [
        ("under 2.000 €", "950 €", Comma, Some(100)),
        ("unter 2.000 €", "950 €", Comma, Some(100)),
        ("under 2.000 €", "950 €", Point, None),
        ("under 2.000 €, or 1,5 times the rent", "950 €", Point, None),
        ("under 2.000,50 €", "950 €", Point, Some(100)),
        ("under $2,000", "$950", Point, Some(100)),
        ("under $2,000", "$950", Comma, None),
        ("under 2 s", "1,250 s", Comma, Some(100)),
        ("under 2 s", "1,250 s", Point, None),
        ("under 2 s", "1.250 s", Point, Some(100)),
        ("under 2 s", "1,250 ms", Point, Some(100)),
        ("uptime >= 99.999%", "100%", Point, Some(100)),
    ] {
        let computed = compute_with(predicted, actual, mark, None);
        assert_eq!(computed.as_ref().ok().map(|accuracy| accuracy.score), score, "{predicted}, {actual}: {computed:?}");
    }
}

#[test]
fn the_tool_asks_takes_a_mark_and_can_be_overruled() {
    let mut session = Session::default();
    let mut call = |tool: &str, arguments: Value| -> Value {
        serde_json::from_str(&session.call(tool, &arguments.to_string()).text).unwrap()
    };
    let predictions = json!([{"prediction_type": "COST", "predicted_value": "under 2.000 €"}]);
    let decided = call("record-decision", json!({"problem": "a", "chosen_solution": "b", "predictions": predictions}));
    let outcome =
        json!({"prediction_id": decided["prediction_ids"][0], "actual_value": "950 €", "measurement_source": "LOGS"});
    assert_mentions(&call("record-outcome", outcome.clone())["error"], "could mean 2 or 2000");
    let outcome = with(outcome, json!({"decimal_mark": ","}));
    assert_eq!(call("record-outcome", outcome.clone())["accuracy_score"], 100);
    let overruled = call("record-outcome", with(outcome, json!({"accuracy_score": 40})));
    assert_eq!((&overruled["accuracy_score"], &overruled["accuracy_source"]), (&json!(40), &json!("supplied")));
}
