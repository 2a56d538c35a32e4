//! Sheets that say more than their scores: legends, several raters, fuzzy numbers, and steps of working.

use serde_json::{Value, json};
use weighpoint::unstable::import::{self, Area, Hints, Part};

use crate::support::{assert_mentions, each, refuse, succeed, with};

fn import(text: &str) -> Value {
    succeed("import_document", &json!({"text": text}))
}

/// The layout that comes back must give the same model.
fn pointed(text: &str, layout: Value) -> Value {
    let read = |layout: &Value| succeed("import_document", &json!({"text": text, "layout": layout}));
    let result = read(&layout);
    assert_eq!(read(&result["layout"])["document"], result["document"]);
    result
}

fn model(result: &Value) -> &Value {
    &result["document"]["model"]
}

fn of_criteria(result: &Value, key: &str) -> Value {
    each(&model(result)["criteria"], key)
}

fn warnings(result: &Value) -> Value {
    each(&result["warnings"], "type")
}

#[test]
fn marks_have_the_numbers_of_their_legend() {
    let table = |[a, b, c]: [&str; 3]| {
        format!("|Criteria|Weight|Oak|Elm|\n|-|-|-|-|\n|Fit|3|{a}|{b}|\n|Care|2|{c}|{a}|\n|Grain|1|{b}|{c}|\n\n")
    };
    let layout = json!({"options": "C1:D1", "criteria": "A2:A4", "scores": "C2:D4", "weights": "B2:B4"});
    let expected = json!({"Fit": "5", "Care": "1", "Grain": "2"});
    for (marks, legend) in [
        (["✅", "⚠️", "❌"], "✅ = 5 (good), ⚠ = 2 (passable), ❌ = 1 (poor)"),
        (["🟢 native", "🟡", "🔴"], "- 🟢: 5\n- 🟡: 2\n- 🔴: 1"),
        (["Y", "P", "N"], "Key: 5 = Y, 2 = P, 1 = N."),
        (["Yes", "Partly", "No"], "Scores (Yes = 5; Partly = 2; No = 1)"),
    ] {
        let text = table(marks) + legend;
        for result in [import(&text), pointed(&text, layout.clone())] {
            assert_eq!((&model(&result)["scores"]["Oak"], warnings(&result)), (&expected, json!([])), "{legend}");
            assert_mentions(&result["notes"], "as the legend says");
        }
    }
    let ticks = table(["✅", "⚠️", "❌"]);
    let listed = format!("{ticks}|Sign|Meaning|Points|\n|-|-|-|\n|✅|Has it|5|\n|⚠️|In part|2|\n|❌|Lacks it|1|\n");
    assert_eq!(model(&import(&listed))["scores"]["Oak"], expected);
    for legend in ["✅,5\n⚠️,2\n❌,1", "Sign,Points\n✅,5\n⚠️,2\n❌,1", "Legend,✅ = 5,⚠️ = 2,❌ = 1"]
    {
        let result =
            import(&format!("Criteria,Weight,Oak,Elm\nFit,3,✅,⚠️\nCare,2,❌,✅\nGrain,1,⚠️,❌\n\n{legend}\n"));
        assert_eq!(model(&result), model(&import(&format!("{ticks}✅ = 5, ⚠️ = 2, ❌ = 1"))), "{legend}");
    }
    let verdict = import(&format!("{ticks}✅ Oak: 4\n❌ Elm: 3\n"));
    assert_eq!(model(&verdict)["scores"]["Oak"]["Grain"], "0.5");
}

#[test]
fn the_lines_of_one_option_are_averaged() {
    let repeated = "Wood,Rater,Fit,Care\nOak,Ann,4,1\nElm,Ann,2,5\nOak,Bo,5,2\nElm,Bo,3,5\n";
    let named_once = "Wood,Rater,Fit,Care\nOak,Ann,4,1\n,Bo,5,2\nElm,Ann,2,5\n,Bo,3,5\n";
    let across = ",Oak,,Elm,\n,Ann,Bo,Ann,Bo\nFit,4,5,2,3\nCare,1,2,5,5\n";
    let by_criterion = ",Fit,,Care,\n,Ann,Bo,Ann,Bo\nOak,4,5,1,2\nElm,2,3,5,5\n";
    let in_layers = json!({"options": "A3:A4", "criteria": "B1:E1", "scores": "B3:E4"});
    let in_rows = json!({"options": "A2:A5", "criteria": "C1:D1", "scores": "C2:D5"});
    let in_columns = json!({"options": "B1:E1", "criteria": "A3:A4", "scores": "B3:E4"});
    for (text, layout) in
        [(repeated, &in_rows), (named_once, &in_rows), (across, &in_columns), (by_criterion, &in_layers)]
    {
        let result = pointed(text, layout.clone());
        let means = json!({"Oak": {"Fit": "4.5", "Care": "1.5"}, "Elm": {"Fit": "2.5", "Care": "5"}});
        assert_eq!((&model(&result)["scores"], warnings(&result)), (&means, json!([])), "{text}");
        assert_mentions(&result["notes"], "Averaged the lines");
    }
    let by_trial = repeated.replace("Rater", "Trial");
    assert_mentions(&refuse("import_document", &json!({"text": by_trial}))["hint"], "To average");
    let with_products = across.replace("Ann,Bo", "Score,Weighted");
    assert_eq!(
        refuse("import_document", &json!({"text": with_products, "layout": in_columns}))["path"],
        "/layout/scores"
    );
}

#[test]
fn the_lines_of_one_option_are_added_up_if_its_totals_do_so() {
    let text = "Plan,Work,Work,Fun,Total\nShed,2,1,5,9\n,3,,,\nPond,1,2,4,5\n,,4,,\nDeck,3,3,3,3\nWeight,1,1,3,\n";
    let layout = json!({"options": "A2:A6", "criteria": "B1:D1", "scores": "B2:D6", "weights": "B7:D7"});
    let summed = pointed(text, with(layout.clone(), json!({"directions": "B1:C1"})));
    assert_eq!(model(&summed)["scores"]["Shed"], json!({"Work": "5", "Work in C1": "1", "Fun": "5"}));
    assert_mentions(&summed["notes"], "Added up the lines");
    assert_mentions(&pointed(text, layout)["warnings"][0]["message"], "more scores on \"Work\"");
}

#[test]
fn a_fuzzy_number_is_its_mean_and_warns_if_its_peak_would_pick_another() {
    let sheet =
        |elm: &str| format!("Criteria;Weight;Oak;Elm\nFit;(1,2,3);(1,7,7);{elm}\nCare;1;(1, 2, 4, 7);[2.5,3.5,4.5]\n");
    let clear = import(&sheet("(1,2,4)"));
    assert_eq!(
        model(&clear)["scores"],
        json!({"Oak": {"Fit": "5", "Care": "3.5"}, "Elm": {"Fit": "2.33", "Care": "3.5"}})
    );
    assert_eq!((of_criteria(&clear, "weight"), warnings(&clear)), (json!(["2", "1"]), json!([])));
    assert_mentions(&clear["notes"], "fuzzy number");
    assert_mentions(&import(&sheet("(5,6,7)"))["warnings"][0]["message"], "likeliest figures, Oak comes first");
}

const KILNS: &str = "Kiln,QX,ZT\nWeight,0.6,0.4\nAsh,200,900\nBay,300,200\nCob,600,600\n";

#[test]
fn working_shows_which_criteria_are_costs() {
    assert_eq!(of_criteria(&import(KILNS), "direction"), json!(["benefit", "benefit"]));
    for working in [
        "Kiln,QX rank,ZT rank\nAsh,1,1\nBay,2,3\nCob,3,2\n",
        "Kiln,QX,ZT\nAsh,1,1\nBay,0.6666667,0.2222222\nCob,0.3333333,0.6666667\n",
        "Step,QX,ZT\nV-,0.5143,0.0727\nV+,0.1714,0.3273\n",
    ] {
        let result = import(&format!("{KILNS}\n{working}"));
        assert_eq!(of_criteria(&result, "direction"), json!(["cost", "benefit"]), "{working}");
        assert_mentions(&result["notes"], "working shows that lower is better for QX");
    }
    let straight_under = import(&format!("{KILNS}V+,200,900\nV-,600,200\n"));
    assert_eq!(model(&straight_under)["options"], json!(["Ash", "Bay", "Cob"]));
    assert_eq!(of_criteria(&straight_under, "direction"), json!(["cost", "benefit"]));
    let extremes = import(&format!("{KILNS}\nStep,QX,ZT\nMin,200,200\nMax,600,900\n"));
    assert_eq!(of_criteria(&extremes, "direction"), json!(["benefit", "benefit"]));
}

#[test]
fn a_sheet_that_goes_on_to_topsis_is_ranked_so_or_warns() {
    let sheet =
        |results: &str| import(&format!("{KILNS}\nStep,QX,ZT\nV+,0.1714,0.3273\nV-,0.5143,0.0727\n\n{results}"));
    let same = sheet("Kiln,Pi\nAsh,1\nBay,0.4891\nCob,0.2879\n");
    assert_eq!((&model(&same)["method"], warnings(&same)), (&json!("topsis"), json!([])));
    for other in ["Kiln,Pi\nAsh,0.31\nBay,0.74\nCob,0.12\n", "Kiln ranking,Kiln\n1,BAY\n2,Ash\n3,Cob\n"] {
        let result = sheet(other);
        assert_eq!(
            (&model(&result)["method"], warnings(&result)),
            (&Value::Null, json!(["totals_disagree"])),
            "{other}"
        );
    }
    let capitals = import(&format!("{}\nRank,Kiln\n1,İZMİR\n2,Ash\n3,Cob\n", KILNS.replace("Bay", "izmir")));
    assert_mentions(&capitals["warnings"][0]["message"], "put izmir first");
    let beside = import("Kiln,Fit,Care,Topsis Score\nAsh,2,9,0.61\nBay,3,2,0.12\nCob,6,6,0.65\n");
    assert_eq!(of_criteria(&beside, "name"), json!(["Fit", "Care"]));
}

#[test]
fn directions_that_point_at_names_make_those_the_costs() {
    let text = "Van,Price,Girth,Load\nA,900,40,7\nB,700,55,9\n";
    let (grid, found) = import::survey(&text.into(), &Hints::default()).unwrap();
    let mut ranges = found.unwrap();
    let before = ranges.clone();
    ranges.toggle(Part::Directions, &Area::read("C1").unwrap(), &grid);
    ranges.follow_names(&before, &[Part::Weights, Part::Scores], &grid);
    assert_eq!(of_criteria(&pointed(text, json!(ranges)), "direction"), json!(["benefit", "cost", "benefit"]));
}

#[test]
fn options_with_no_names_are_numbered() {
    let result = pointed("Fit,Care\n3,2.5\n3,4\n", json!({"options": "A2:A3", "criteria": "A1:B1", "scores": "A2:B3"}));
    assert_eq!(
        model(&result)["scores"],
        json!({"Option 1": {"Fit": "3", "Care": "2.5"}, "Option 2": {"Fit": "3", "Care": "4"}})
    );
}

#[test]
fn figures_under_a_heading_for_remarks_are_scores() {
    let result = import("Tutor,Patience,Explanation,Notes\nAnn,4,2,1\nBo,3,5,2\n");
    assert_eq!(model(&result)["scores"]["Bo"], json!({"Patience": "3", "Explanation": "5"}));
}

#[test]
fn scores_may_be_set_as_code_and_weights_as_flames() {
    let result =
        import("|Criteria|Weight|Oak|Elm|\n|-|-|-|-|\n|Fit|🔥🔥🔥|`4` (12)|`2` (6)|\n|Care|🔥|`3` (3)|`5` (5)|\n");
    assert_eq!(of_criteria(&result, "weight"), json!(["3", "1"]));
    assert_eq!(model(&result)["scores"]["Oak"], json!({"Fit": "4", "Care": "3"}));
}

#[test]
fn weights_that_were_passed_over_warn() {
    let unheaded = "Wood,Fit,Care,Grain\nOak,4,3,1\nElm,2,5,4\n\nStep two\nWood,Fit,Care,Grain\nOak,0.8944272,0.5144958,0.2425356\n\
        Elm,0.4472136,0.8574929,0.9701425\n\n,0.5,0.3,0.2\n";
    let unread = "Criteria,Weight,Oak,Elm\nFit,🌶🌶🌶,4,2\nCare,🌶,3,5\nGrain,🌶,1,4\nTotal,,8,11\n";
    for (text, cells) in [(unheaded, "B10:D10"), (unread, "B2:B4")] {
        assert_mentions(&import(text)["warnings"][0]["message"], &format!("Cells {cells} may be the weights"));
    }
}

#[test]
fn a_very_long_table_is_refused_by_its_first_lines() {
    let rows: String = (0..41_000).map(|row| format!("Site {row},2,3\n")).collect();
    // Whatever read to the end would complain of the quotation mark.
    let error = refuse("import_document", &json!({"text": format!("Option,Fit,Care\n{rows}\"Last,1,1\n")}));
    assert_mentions(&error["message"], "20,000 options");
}
