//! Every promised item of the Rust API, used as an outside program would. An edit that this file needs is a break.

use std::fmt::Debug;

use weighpoint::{Host, Reply, Session, Tool, ToolSet, VERSION};

const WOODS: &str = r#"{"options": ["Oak", "Birch"], "criteria": [{"name": "Strength", "weight": 1}],
    "scores": {"Oak": {"Strength": 6}, "Birch": {"Strength": 4}}}"#;

#[test]
fn the_types_keep_their_traits() {
    fn shared_between_threads<T: Debug + Send + Sync + 'static>() {}
    fn with_a_default<T: Default>() {}
    fn cloned<T: Clone>() {}
    fn compared<T: Clone + Eq>() {}
    fn copied<T: Copy>() {}
    shared_between_threads::<(Host, Session, Tool, ToolSet, Reply)>();
    with_a_default::<(Host, Session)>();
    cloned::<Host>();
    compared::<(Reply, ToolSet)>();
    copied::<ToolSet>();
    let version: &'static str = VERSION;
    assert_eq!(version.split('.').count(), 3);
}

#[test]
fn a_session_answers_and_refuses() {
    let call: fn(&mut Session, &str, &str) -> Reply = Session::call;
    let Reply { text, is_error, .. }: Reply = call(&mut Session::default(), "create_decision", WOODS);
    let (text, is_error): (String, bool) = (text, is_error);
    assert!(!is_error && text.contains("Oak leads Birch"), "{text}");
    let refusal = call(&mut Session::default(), "create_decision", "{");
    assert!(refusal.is_error && refusal.text.starts_with(r#"{"status":"error","error":{"type":"#), "{}", refusal.text);
}

#[test]
fn a_host_sets_the_address_and_the_clock() {
    let mut host = Host::default().with_clock(|| String::from("2031-02-03T04:05:06Z"));
    host.app_url = String::from("https://decide.example/");
    let mut session = Session::new(host);
    let link = session.call("share_link", &format!(r#"{{"document": {WOODS}}}"#));
    assert!(link.text.contains("https://decide.example/#d=1."), "{}", link.text);
    let recorded = session.call("record-decision", r#"{"problem": "Which wood?", "chosen_solution": "Oak"}"#);
    assert!(recorded.text.contains("DEC-2031-0001"), "{}", recorded.text);
}

#[test]
fn a_host_chooses_the_tools_and_each_describes_itself() {
    let names = |sets: Option<Vec<ToolSet>>| {
        let mut host = Host::default();
        host.tool_sets = sets;
        let tools: Vec<&'static Tool> = Session::new(host).tools();
        for tool in &tools {
            let listing: String = tool.listing();
            assert!(listing.contains(tool.name()) && listing.contains("inputSchema"), "{listing}");
        }
        tools.into_iter().map(Tool::name).collect::<Vec<&'static str>>()
    };
    let samples = [
        (ToolSet::Matrix, "create_decision"),
        (ToolSet::Uncertainty, "analyze_tree"),
        (ToolSet::Rules, "evaluate_decision"),
        (ToolSet::Journal, "record-decision"),
    ];
    for (set, _) in samples {
        let offered = names(Some(vec![set]));
        for (its_set, tool) in samples {
            assert_eq!(offered.contains(&tool), its_set == set, "{tool} with {set:?}");
            assert!(names(None).contains(&tool));
        }
    }
    assert!(!names(Some(vec![ToolSet::Page])).contains(&"read_page"), "a library has no page");
}
