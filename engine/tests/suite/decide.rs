//! `decide`, and decisions by name, in a session that is its own host.

use serde_json::{Value, json};
use weighpoint::Session;

use crate::support::{assert_mentions, each, example, matrix, node, refuse, succeed, text, with};

pub const WOOD: &str =
    "| Criterion | Weight | Oak | Elm |\n|---|---|---|---|\n| Strength | 3 | 4 | 2 |\n| Finish | 2 | 3 | 5 |";

fn ask(session: &mut Session, tool: &str, arguments: Value) -> Value {
    serde_json::from_str(&session.call(tool, &arguments.to_string()).text).unwrap()
}

fn saving(name: &str, document: impl Into<Value>) -> Session {
    let mut session = Session::default();
    let saved = ask(&mut session, "save_document", json!({"name": name, "document": document.into()}));
    assert_eq!(saved["name"], name, "{saved}");
    session
}

pub fn finish_weighs(weight: u32) -> Value {
    json!([{"op": "replace", "path": "/model/criteria/Finish/weight", "value": weight}])
}

#[test]
fn each_kind_has_its_choice_and_what_would_change_it() {
    let wood = succeed("decide", &json!({"document": WOOD}));
    assert_eq!(wood.as_object().unwrap().keys().take(2).collect::<Vec<_>>(), ["verdict", "warnings"]);
    assert_mentions(&wood["would_change"], "Elm wins if Finish rises from 40% to 51%");

    let gamble = json!([{"name": "Win", "probability": "p", "payoff": 100}, {"name": "Lose", "probability": "rest"}]);
    let first = json!([{"name": "Keep", "payoff": 45}, {"name": "Bet", "then": node("chance", gamble)}]);
    let tree = succeed("decide", &json!({"document": {"tree": node("decision", first), "variables": {"p": 0.5}}}));
    assert_eq!((&tree["choice"], &tree["policy"]), (&json!(["Bet"]), &json!([{"path": [], "choice": "Bet"}])));
    assert_eq!(each(&tree["ranking"], "score"), json!([50, 45]));
    assert_mentions(&tree["would_change"], "Keep");

    let payoffs = json!({"A": {"x": 10, "y": 0}, "B": {"x": 6, "y": 5}, "C": {"x": 6, "y": 5}, "D": {"x": 0, "y": 0}});
    let table = json!({"options": ["A", "B", "C", "D"], "states": ["x", "y"], "payoffs": payoffs});
    let regrets = succeed("decide", &json!({"document": table}));
    assert_eq!((&regrets["choice"], each(&regrets["ranking"], "rank")), (&json!(["B", "C"]), json!([1, 1, 3, 4])));
    assert_eq!(each(&regrets["ranking"], "score"), json!([4, 4, 5, 10]));

    let rules = succeed("decide", &json!({"document": example("pricing")}));
    assert_eq!((&rules["kind"], &rules["choice"]), (&json!("rules"), &json!([])));
}

#[test]
fn a_reply_is_under_3000_bytes_at_any_size() {
    let rows = |options: usize| -> Vec<Vec<usize>> {
        (0..options).map(|row| (0..12).map(|column| (row * 7 + column * column * (row + 3)) % 19).collect()).collect()
    };
    let renamed = |filler: &str| {
        let model = matrix(&[1; 12], &rows(30)).to_string().replace("\"c", &format!("\"{filler}c"));
        let model = ('A'..='Z')
            .fold(model, |model, name| model.replace(&format!("\"{name}\""), &format!("\"{name}{filler}\"")));
        model.replace(&format!("{filler}criteria"), "criteria").into()
    };
    let long_name = "Wort ".repeat(400);
    let step = |then, level| {
        node("decision", json!([{"name": format!("{long_name}{level}"), "payoff": 1, "then": then}, {"name": "Stop"}]))
    };
    let deep = (0..18).fold(Value::Null, step);
    let models = [
        matrix(&[1; 12], &rows(30)),
        matrix(&[1; 12], &rows(1_000)),
        matrix(&[1], &vec![[1]; 2_000]),
        renamed(&"長い名前".repeat(300)),
        renamed(&"\\u0001\\\"".repeat(300)),
        json!({"tree": deep}),
    ];
    for (index, model) in models.into_iter().enumerate() {
        let patch = json!([{"op": "add", "path": "/title", "value": "What if"}]);
        let reply = Session::default().call("decide", &json!({"document": model, "patch": patch}).to_string());
        let result: Value = serde_json::from_str(&reply.text).unwrap();
        assert!(!reply.is_error && reply.text.len() < 3_000, "{index}: {} bytes", reply.text.len());
        assert!(!text(&result["verdict"]).is_empty() && result["choice"][0].is_string(), "{index}: {result}");
        if index < 4 {
            assert_eq!(result["ranking"].as_array().unwrap().len(), 10, "{index}");
        }
        if index == 2 {
            assert_eq!(result["left_out"]["choice"], 1_990);
        }
    }
}

#[test]
fn every_analysis_tool_takes_a_name_or_a_document() {
    let mut session = saving("CRM", example("crm"));
    ask(&mut session, "save_document", json!({"name": "Oil", "document": example("oil")}));
    ask(&mut session, "save_document", json!({"name": "Suit", "document": example("lawsuit")}));
    let members = json!({"members": [{"name": "Sales"}, {"name": "Finance"}]});
    for (tool, name, id, more, key) in [
        ("create_decision", "CRM", "crm", json!({"method": "topsis"}), "ranking"),
        ("score_options", "CRM", "crm", json!({}), "scored"),
        ("sensitivity_analysis", "CRM", "crm", json!({"steps": 4}), "per_criterion"),
        ("analyze_robustness", "CRM", "crm", json!({"iterations": 100}), "inputs_used"),
        ("group_decision", "CRM", "crm", members, "members"),
        ("derive_weights", "CRM", "crm", json!({"method": "entropy"}), "weights"),
        ("analyze_payoffs", "Oil", "oil", json!({}), "criteria"),
        ("analyze_tree", "Suit", "lawsuit", json!({}), "policy"),
    ] {
        let mut model = example(id);
        if tool == "derive_weights" {
            model.as_object_mut().unwrap().remove("method_options");
        }
        let direct = succeed(tool, &with(model, more.clone()));
        assert!(!direct[key].is_null(), "{tool}");
        for given in [json!({"name": name}), json!({"document": example(id)})] {
            assert_eq!(ask(&mut session, tool, with(given, more.clone()))[key], direct[key], "{tool}");
        }
    }
    assert_eq!(succeed("compare_two", &json!({"document": WOOD}))["winner"], "Oak");
    assert_eq!(ask(&mut session, "render_chart", json!({"name": "Suit"}))["chart"], "tree");
    let link = ask(&mut session, "share_link", json!({"name": "CRM"}))["url"].take();
    assert_eq!(succeed("import_document", &json!({"text": link}))["document"]["title"], "CRM");
    assert_mentions(&ask(&mut session, "analyze_tree", json!({"name": "CRM"}))["error"]["hint"], "decide");
    // A name beside a model was always ignored.
    assert_mentions(
        &succeed("create_decision", &with(example("crm"), json!({"name": "Mine"})))["notes"],
        "Ignored name",
    );
}

#[test]
fn a_saved_doubt_reaches_every_tool() {
    let table = "Criterion,Weight,Oak,Elm\nStrength,3,4,2\nFinish,2,3,5\nTotal,,16,18";
    let mut session = saving("Wood", table);
    for tool in ["decide", "create_decision", "sensitivity_analysis", "compare_two", "export_document"] {
        let warnings = each(&ask(&mut session, tool, json!({"name": "Wood"}))["warnings"], "type");
        assert!(warnings.as_array().unwrap().contains(&json!("totals_disagree")), "{tool}: {warnings}");
    }
}

#[test]
fn an_unfinished_model_is_saved_with_its_problem_and_can_be_finished() {
    let mut session = Session::default();
    let draft = ask(&mut session, "save_document", json!({"name": "Draft", "document": WOOD.replace("| 5 |", "| |")}));
    assert_eq!((&draft["status"], &draft["problem"]["path"]), (&json!("success"), &json!("/model/scores/Elm/Finish")));
    assert_eq!(ask(&mut session, "list_documents", json!({}))["documents"][0]["verdict"], Value::Null);
    assert_eq!(ask(&mut session, "decide", json!({"name": "Draft"}))["error"]["type"], "incomplete_scores");
    assert_eq!(
        ask(&mut session, "decide", json!({"name": "Draft", "include_document": true}))["document"]["title"],
        "Draft"
    );
    let patch = json!([{"op": "add", "path": draft["problem"]["path"], "value": 9}]);
    let done = ask(&mut session, "save_document", json!({"name": "Draft", "patch": patch}));
    assert_eq!((&done["choice"], &done["before"]), (&json!(["Elm"]), &Value::Null));
}

#[test]
fn a_stale_revision_is_a_conflict_and_what_is_replaced_comes_back() {
    let mut session = saving("Wood", WOOD);
    let first = ask(&mut session, "decide", json!({"name": "Wood"}))["revision"].take();
    let second =
        ask(&mut session, "save_document", json!({"name": "Wood", "patch": finish_weighs(9), "revision": first}));
    assert_eq!((&second["choice"], &second["replaced_revision"]), (&json!(["Elm"]), &first));
    for change in [json!({"patch": finish_weighs(1)}), json!({"document": WOOD, "replace": true})] {
        let stale = ask(&mut session, "save_document", with(change, json!({"name": "Wood", "revision": first})));
        assert_eq!((&stale["error"]["type"], &stale["error"]["revision"]), (&json!("conflict"), &second["revision"]));
    }
    assert_eq!(ask(&mut session, "decide", json!({"name": "Wood", "revision": first}))["choice"], json!(["Oak"]));
    let restored = ask(&mut session, "save_document", json!({"name": "Wood", "restore": first}));
    assert_eq!((&restored["choice"], &restored["revision"]), (&json!(["Oak"]), &first));
    let earlier = ask(&mut session, "list_documents", json!({"earlier": true}));
    assert_eq!(each(&earlier["documents"], "revision"), json!([second["revision"], first]));
}

#[test]
fn a_list_finds_words_anywhere_in_any_order() {
    let mut session = saving("Which wood", WOOD);
    ask(&mut session, "save_document", json!({"name": "a lawsuit", "document": example("lawsuit")}));
    let mut found =
        |query: &str| each(&ask(&mut session, "list_documents", json!({"query": query}))["documents"], "name");
    assert_eq!(found(""), json!(["a lawsuit", "Which wood"]));
    assert_eq!(found("FINISH elm which"), json!(["Which wood"]));
    assert_eq!(found("elm lawsuit"), json!([]));
}

#[test]
fn a_record_has_what_the_journal_says_of_that_decision_alone() {
    let mut session = saving("Table", format!("# Wood\n\n{WOOD}"));
    ask(
        &mut session,
        "save_document",
        json!({"name": "Shelf", "document": format!("# Wood\n\n{WOOD}"), "patch": finish_weighs(9)}),
    );
    ask(
        &mut session,
        "record-decision",
        json!({"name": "Table", "problem": "Wood for the table", "chosen_solution": "Oak"}),
    );
    let [table, shelf] =
        ["Table", "Shelf"].map(|name| ask(&mut session, "export_document", json!({"name": name, "format": "adr"})));
    assert!(text(&table["text"]).contains("accepted") && text(&table["text"]).contains("Wood for the table"));
    assert!(text(&shelf["text"]).contains("proposed") && !text(&shelf["text"]).contains("Wood for the table"));
}

#[test]
fn an_ignored_key_that_changes_the_meaning_is_a_warning() {
    let trial = json!({"name": "Trial", "cost": 10, "then": node("chance", json!([{"name": "Win", "probability": 1, "payoff": 45}]))});
    let tree = json!({"tree": node("decision", json!([{"name": "Settle", "payoff": 40, "note": "Quick"}, trial]))});
    let costs =
        json!({"options": ["A", "B"], "states": ["x"], "payoffs": {"A": {"x": 1}, "B": {"x": 2}}, "direction": "cost"});
    let criterion = |key: &str, value: Value| {
        let mut model = matrix(&[1], &[[9], [2]]);
        model["criteria"][0][key] = value;
        model
    };
    for (tool, model, path) in [
        ("analyze_tree", tree, "/tree/branches/1/cost"),
        ("analyze_payoffs", costs, "/direction"),
        ("create_decision", criterion("lower_is_better", true.into()), "/criteria/0/lower_is_better"),
        ("create_decision", criterion("higherIsBetter", false.into()), "/criteria/0/higherIsBetter"),
        ("create_decision", criterion("type", "Cost".into()), "/criteria/0/type"),
        ("create_decision", criterion("max", 5.into()), "/criteria/0/max"),
    ] {
        let decided = succeed("decide", &json!({"document": model}));
        assert_eq!(each(&decided["warnings"], "path"), json!([path]));
        assert!(text(&decided["verdict"]).starts_with("The key "));
        assert_eq!(succeed(tool, &model)["warnings"], decided["warnings"]);
        let mut session = saving("It", model);
        assert_eq!(
            ask(&mut session, "save_document", json!({"name": "It", "settle": ["unknown_key"]}))["warnings"],
            json!([])
        );
    }
    assert_eq!(succeed("decide", &json!({"document": criterion("type", "number".into())}))["warnings"], json!([]));
}

#[test]
fn patches_are_taken_as_they_are_meant() {
    let after = |op: &str, path: &str, value: Value| {
        let patch = json!([{"op": op, "path": path, "value": value}]);
        succeed("decide", &json!({"document": WOOD, "patch": patch, "include_document": true}))
    };
    let renamed = after("replace", "/model/criteria/Finish/name", "Looks".into());
    assert_eq!(renamed["document"]["model"]["scores"]["Elm"], json!({"Strength": "2", "Looks": "5"}));
    assert_eq!(after("replace", "/model/options/Oak", "Ash".into())["choice"], json!(["Ash"]));
    assert_eq!(
        after("remove", "/model/criteria/Strength", Value::Null)["document"]["model"]["scores"]["Elm"],
        json!({"Finish": "5"})
    );
    assert_eq!(after("replace", "/model/criteria/Finish/require", json!({"min": 4}))["ruled_out"], json!(["Oak"]));
    // Another option in its place is not a new name for it.
    let swap = json!([{"op": "remove", "path": "/model/options/Elm"}, {"op": "add", "path": "/model/options/-", "value": "Ash"}]);
    assert_eq!(refuse("decide", &json!({"document": WOOD, "patch": swap}))["type"], "incomplete_scores");
}

#[test]
fn a_warning_is_settled_by_its_type() {
    let table = "Criterion,Weight,Direction,PG,Mongo,Lite\nPrice,3,min,$90,$170,$10\nScale,4,max,4,5,1";
    let mut session = saving("Store", table);
    let mut settle = |types: Value| ask(&mut session, "save_document", json!({"name": "Store", "settle": types}));
    assert_eq!(settle(json!(["totals_disagree"]))["error"]["path"], "/settle");
    let kept = settle(json!(["rank_reversal"]));
    assert_eq!((&kept["warnings"], &kept["choice"]), (&json!([]), &json!(["PG"])));
    assert_eq!(ask(&mut session, "decide", json!({"name": "Store"}))["warnings"], json!([]));
}

#[test]
fn a_burden_among_measures_is_not_silently_a_benefit() {
    let table = "Queue,Monthly cost (30%),Throughput (40%),Ops burden (20%),Managed (10%)\n\
        Kafka,$900,100k msg/s,8,No\nRabbitMQ,$300,30k msg/s,5,No\nSQS,$450,50k msg/s,1,Yes";
    assert_mentions(&each(&succeed("decide", &json!({"document": table}))["warnings"], "message"), "Ops burden");
}

#[test]
fn a_payoff_table_with_one_option_filled_in_has_no_verdict() {
    use weighpoint::unstable::document::Kind;
    let mut document = Kind::Payoffs.blank();
    document.set_text("/payoffs/Option 1/State 1", "5");
    assert_mentions(&refuse("decide", &json!({"document": document}))["hint"], "Option 2");
}

#[test]
fn bad_calls_say_what_to_do() {
    assert_eq!(refuse("decide", &json!({}))["path"], "/document");
    assert_eq!(refuse("save_document", &json!({"name": " ", "document": WOOD}))["path"], "/name");
    assert_eq!(refuse("save_document", &json!({"name": "New", "patch": finish_weighs(1)}))["type"], "not_found");
    assert_eq!(refuse("export_document", &json!({"document": WOOD, "format": "pdf"}))["path"], "/format");
    let patch = json!([{"op": "replace", "path": "/model/criteria/Polish/weight", "value": 1}]);
    assert_eq!(refuse("decide", &json!({"document": WOOD, "patch": patch}))["path"], "/patch/0/path");
}
