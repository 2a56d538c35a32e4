//! Other people's scorecards: categories, scales, uncertain cells, formulas, backlogs, raters and portfolio rules.

use serde_json::{Value, json};
use weighpoint::unstable::view::intake::Intake;

use crate::support::{assert_mentions, each, example, fixture, refuse, succeed, text};

fn import(table: &str) -> Value {
    succeed("import_document", &json!({"text": table, "categories": "nested"}))
}

fn model(table: &str) -> Value {
    import(table)["document"]["model"].take()
}

fn refusal(table: &str) -> Value {
    refuse("import_document", &json!({"text": table}))
}

/// Each option with its score, the best first.
fn ranking(model: &Value) -> Vec<(String, String)> {
    let ranking = succeed("create_decision", model)["ranking"].take();
    let place = |place: &Value| (text(&place["option"]).into(), place["score"].to_string().replace('"', ""));
    ranking.as_array().unwrap().iter().map(place).collect()
}

fn assert_ranking(model: &Value, wanted: &[(&str, &str)]) {
    let found = ranking(model);
    assert_eq!(found.iter().map(|(option, score)| (&**option, &**score)).collect::<Vec<_>>(), wanted, "{model}");
}

fn turned(table: &str) -> String {
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect::<Vec<_>>().join(",") + "\n").collect()
}

/// Such as `Quality 70 [Plan 3, Team 1], Price 30`.
fn tree(parent: &Value) -> String {
    let node = |node: &Value| {
        let inner = node.get("criteria").map(|_| format!("[{}]", tree(node)));
        let parts = [node["name"].as_str(), node["weight"].as_str(), inner.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    parent["criteria"].as_array().unwrap().iter().map(node).collect::<Vec<_>>().join(", ")
}

const TENDER: &str = "Category,Category weight,Criterion,Weight,Scale,Ash,Beech
Quality,70,Plan,3,0..10,7..9,6 // Seen on site // Visit
,,Team,1,Poor < Fair < Good,Fair..Good,?
Cost,30,Fee,2,900..300,$450,$610
,,Set-up,1,5000..0,1000 to 1400,800
";

#[test]
fn a_scorecard_reads_the_same_either_way_round_and_in_markdown() {
    let read = model(TENDER);
    assert_eq!(tree(&read), "Quality 70 [Plan 3, Team 1], Cost 30 [Fee 2, Set-up 1]");
    assert_eq!(
        read["criteria"][1]["criteria"][0],
        json!({"name": "Fee", "weight": "2", "unit": "$", "scale": {"worst": "900", "best": "300"}})
    );
    assert_eq!(
        read["scores"],
        json!({
            "Ash": {"Plan": {"low": "7", "high": "9"}, "Team": {"low": "Fair", "high": "Good"}, "Fee": "450",
                "Set-up": {"low": "1000", "high": "1400"}},
            "Beech": {"Plan": {"value": "6", "note": "Seen on site", "source": "Visit"}, "Team": "?", "Fee": "610",
                "Set-up": "800"},
        })
    );
    let markdown = TENDER.lines().map(|line| format!("|{}|\n", line.replace(',', "|"))).collect::<String>();
    for other in [turned(TENDER), markdown.replacen('\n', "\n|-|-|-|-|-|-|-|\n", 1), TENDER.replace(',', "\t")] {
        let result = import(&other);
        assert_eq!(result["document"]["model"], read, "{other}");
        assert!(!result["notes"].to_string().contains("Ignored"), "{}", result["notes"]);
    }
    assert_eq!(ranking(&read)[0], ("Ash".into(), "0.77725".into()));
}

#[test]
fn only_import_document_flattens_and_it_says_so() {
    let flat = succeed("import_document", &json!({"text": TENDER}));
    assert_eq!(tree(&flat["document"]["model"]), "Plan 52.5, Team 17.5, Fee 20, Set-up 10");
    assert_mentions(&flat["notes"], "nested");
    assert_eq!(ranking(&flat["document"]["model"]), ranking(&model(TENDER)));

    let intake = Intake { content: TENDER.into(), ..Intake::default() };
    assert_eq!(Value::from(intake.read().unwrap().document.model().clone()), model(TENDER));
    assert!(succeed("create_decision", &json!({"document": TENDER}))["weight_tree"].is_array());
}

#[test]
fn categories_are_found_however_they_are_written() {
    for (table, wanted) in [
        (
            "Category,Category weight,Criterion,Weight,A,B\nQuality,70,Plan,3,4,2\nQuality > Support,1,Hours,1,2,5\n\
             Quality > Support,1,Speed,3,3,3\n,30,Looks,,1,5\n",
            "Quality 70 [Plan 3, Support 1 [Hours 1, Speed 3]], Looks 30",
        ),
        (
            "Category,Criterion,Weight,A,B\nFit,Size,3,4,2\nCare,Wash,1,2,5\nFit,Shape,2,3,3\nCare,Dry,1,1,4\n",
            "Fit [Size 3, Shape 2], Care [Wash 1, Dry 1]",
        ),
        (
            "Criterion,Weight,A,B\nFit,60%,,\nSize,75%,4,2\nShape,25%,3,3\nCare,40%,,\nWash,50%,2,5\nDry,50%,1,4\n",
            "Fit 60 [Size 75, Shape 25], Care 40 [Wash 50, Dry 50]",
        ),
        (
            "Criterion,Weight,A,B\nFit,,,\nSize,3,4,2\nShape,2,3,3\nCare,,,\nWash,1,2,5\nDry,1,1,4\n",
            "Fit [Size 3, Shape 2], Care [Wash 1, Dry 1]",
        ),
        (
            "Category,Criterion,Weight,A,B\nFit (60%),Size,3,4,2\n,Shape,1,3,3\nCare (40%),Wash,1,2,5\n",
            "Fit 60 [Size 3, Shape 1], Care 40 [Wash 1]",
        ),
        (
            "Category,Category weight,Criterion,A,B\nFit,60,Size,4,2\n,,Shape,3,3\nCare,40,Wash,2,5\n",
            "Fit 60 [Size 1, Shape 1], Care 40 [Wash 1]",
        ),
        (
            "Category,Category weight,Criterion,Weight,A,B\nFit,60,Fit,2,4,2\n,,Shape,1,3,3\nLooks,40,Looks,1,2,5\n",
            "Fit (category) 60 [Fit 2, Shape 1], Looks 40",
        ),
        (
            "Option,Category,Criterion,Weight,Score\nA,Fit,Size,3,4\nA,Fit,Shape,1,2\nB,Fit,Size,3,1\nB,Fit,Shape,1,5\n",
            "Fit [Size 3, Shape 1]",
        ),
    ] {
        let (nested, flat) = (model(table), succeed("import_document", &json!({"text": table})));
        assert_eq!(tree(&nested), wanted, "{table}");
        assert_eq!(ranking(&nested), ranking(&flat["document"]["model"]), "{table}");
    }
    let deep = format!("Category,Criterion,Weight,A,B\n{}J,Size,3,4,2\nFit,Shape,1,2,5\n", "Group > ".repeat(9));
    assert_eq!(refusal(&deep)["type"], "too_large");
}

#[test]
fn flattening_warns_of_the_threshold_that_it_loses() {
    let table = "Category,Category weight,Category threshold,Criterion,Weight,Scale,A,B\n\
                 Quality,40,60%,Plan,1,0..10,5,7\n,,,Team,1,0..10,5,6\nCost,60,,Fee,1,100..0,10,80\n";
    assert_eq!(model(table)["criteria"][0]["require"], json!({"min": "0.6"}));
    assert_eq!(ranking(&model(table)).len(), 1);
    assert_mentions(
        &succeed("import_document", &json!({"text": table}))["warnings"][0]["message"],
        "lost the threshold",
    );
}

#[test]
fn every_form_of_scale_is_read_with_its_units() {
    let read = model(
        "Kriterium;Gewicht;Scale;Eiche;Ulme\nPreis;3;1.900 €..300 €;1.250,50 €;800 €\nWärme;1;target 20..22 in 16..28;20,5..21,5;19\n\
         Weg;1;2..0 h;45 min;1 to 2 h\nKurve;1;\"0=0; 50=0,8; 100=1\";50;10 to 12\nMiete;1;ratio;10 to 12k // x;9k\nGarten;1;No < Yes;yes;No\n",
    );
    assert_eq!(
        each(&read["criteria"], "scale"),
        json!([
            {"worst": "1900", "best": "300"},
            {"min": "16", "target": {"low": "20", "high": "22"}, "max": "28"},
            {"worst": "120", "best": "0"},
            {"points": [["0", "0"], ["50", "0.8"], ["100", "1"]]},
            "ratio",
            {"levels": ["No", "Yes"]},
        ])
    );
    assert_eq!(read["scores"]["Eiche"]["Preis"], "1250.5");
    assert_eq!(read["scores"]["Eiche"]["Wärme"], json!({"low": "20.5", "high": "21.5"}));
    assert_eq!(read["scores"]["Ulme"]["Weg"], json!({"low": "60", "high": "120"}));
    assert_eq!(read["scores"]["Eiche"]["Miete"], json!({"low": "10000", "high": "12000", "note": "x"}));
}

#[test]
fn headings_that_mean_something_else_change_nothing() {
    let plain = model("Criterion,Weight,A,B\nFit,3,4,2\nCare,1,2,5\n");
    for (heading, first, second) in [
        ("Scale", "points", "stars"),
        ("Scale", "1=Poor; 5=Great", "5 = <1 day"),
        ("Scale", "Poor=1; Great=5", "ordinal"),
        ("Formula", "mean of three tests", "seats / staff"),
        ("Requires", "A site visit", "A"),
        ("Owner", "Design", "?"),
    ] {
        let table = format!("Criterion,Weight,{heading},A,B\nFit,3,{first},4,2\nCare,1,{second},2,5\n");
        assert_eq!(model(&table), plain, "{table}");
    }
    assert_eq!(tree(&model("Criterion,Weight,A,B\nBudget,3,4,2\nScale,1,2,5\n")), "Budget 3, Scale 1");
    assert_eq!(model("Criterion,Weight,Luxe,Budget\nFit,3,4,2\nCare,1,2,5\n")["options"], json!(["Luxe", "Budget"]));
    assert_eq!(tree(&model("Option,Speed,Dependencies\nA,4,2\nB,3,1\n")), "Speed 1, Dependencies 1");
    let weighed = model("Idea,Impact,Confidence,Ease\nWeight,3,1,2\nA,4,2,5\nB,3,1,2\n");
    assert_eq!(tree(&weighed), "Impact 3, Confidence 1, Ease 2");
    assert_eq!(import("Seats,Fee\n1..9,5\n10..49,4\n")["document"]["kind"], "rules");
    assert!(import("Wood,Reviewer,Fit,Care\nOak,Design,4,1\nElm,Design,2,5\n")["document"]["members"].is_null());
}

#[test]
fn a_cell_that_cannot_count_says_why() {
    let with = |cell: &str| format!("Criterion,Weight,Scale,A,B\nFit,3,,{cell},2\nCare,1,Poor < Good,Good,Poor\n");
    assert_mentions(&refusal(&with("3-4"))["hint"], "3..4");
    assert_mentions(&refusal("Criterion,Weight,A,B\nFit,3,3-4,2\nCare,1,2,5\n")["hint"], "3..4");
    let unknown = import(&with("?"));
    assert_mentions(&unknown["notes"], "Unknown, with no fixed scale to span: D2 (Fit, A)");
    assert_eq!(refuse("create_decision", &unknown["document"]["model"])["type"], "invalid_scores");
    let misspelt = refusal(&with("3").replace("Good,Poor", "Good,Por"));
    assert_mentions(&misspelt["message"], "E3 (Care, B)");
    assert_mentions(&misspelt["hint"], "Poor");
    for weight in ["?", "2..3"] {
        assert_mentions(&refusal(&format!("Criterion,Weight,A,B\nFit,{weight},4,2\nCare,1,2,5\n"))["message"], "B2");
    }
    let spanned = model("Criterion,Weight,Scale,A,B\nFit,3,1-5,?,2\nCare,1,1-5,2,5\n");
    let priced = model("Criterion,Weight,Scale,A,B\nPrice,3,100-500,200,300\nCare,1,1 to 5,2,5\n");
    assert_eq!(
        each(&priced["criteria"], "scale"),
        json!([{"worst": "500", "best": "100"}, {"worst": "1", "best": "5"}])
    );
    assert_ranking(&spanned, &[("A", "0.4375"), ("B", "0.4375")]);
}

#[test]
fn a_formula_line_makes_a_criterion_that_is_checked_against_the_sheet() {
    let table = "Criterion,Formula,A,B,C\nGain,,8,9,2\nWork,,2,6,1\nScore,=Gain / Work,4,1.5,2\n";
    for table in [table.into(), turned(table), table.replace("4,1.5,2", ",,")] {
        let result = import(&table);
        assert_eq!(tree(&result["document"]["model"]), "Gain 0, Work 0, Score 1", "{table}");
        assert_ranking(&result["document"]["model"], &[("A", "4"), ("C", "2"), ("B", "1.5")]);
        assert!(result["warnings"].as_array().is_none_or(Vec::is_empty), "{result}");
    }
    assert_mentions(&import(&table.replace("1.5", "7"))["warnings"][0]["message"], "B (7 there, 1.5 here)");
}

#[test]
fn a_backlog_gets_the_formula_that_gives_its_own_figures() {
    let rice = "Reach * Impact * Confidence / 100 / Effort";
    for (table, formula, top) in [
        ("Feature,Reach,Impact,Confidence,Effort,RICE\nA,500,2,80%,3,267\nB,900,1,50%,2,225\n", rice, "266.6"),
        ("Feature,Reach,Impact,Confidence,Effort\nA,500,2,80,4\nB,900,1,50,3\n", rice, "200"),
        ("Item,Reach,Impact,Confidence,Effort,Score\nA,500,High,Medium,4,200\nB,900,Low,Low,3,75\n", rice, "200"),
        (
            "ID,Description,Owner,Reach,Impact,Confidence,Effort (person-months),RICE score,Rank\n\
             7,A,Web,500,3 - Massive,0.8,4,300,1\n9,B,Web,900,1 - Medium,0.5,3,150,2\nTotal,,,,,,7,,\n",
            "Reach * Impact * Confidence / `Effort (person-months)`",
            "300",
        ),
        ("Item;Reach;Impact;Confidence;Effort;RICE\nA;3.200;0,5;80%;2;640\nB;900;1;50%;3;150\n", rice, "640"),
        ("Idea,Impact,Confidence,Ease,ICE\nA,8,7,6,336\nB,5,5,9,225\n", "Impact * Confidence * Ease", "336"),
        ("Idea,Impact,Confidence,Ease,ICE\nA,8,7,6,7.0\nB,5,5,9,6.3\n", "(Impact + Confidence + Ease) / 3", "7"),
        (
            "Priority\tEpic\tUser-business value\tTime criticality\tRR|OE\tCost of delay\tJob size\tWSJF\n\
             1\tA\t8\t5\t3\t16\t2\t8\n2\tB\t13\t8\t1\t22\t13\t1.69\n",
            "(`User-business value` + Time criticality + `RR|OE`) / Job size",
            "8",
        ),
        ("Job,Cost of delay,Duration\nA,$900,2\nB,$1000,5\n", "Cost of delay / Duration", "450"),
        (",A,B\nReach,500,900\nImpact,2,1\nConfidence,80%,50%\nEffort,4,3\nRICE,200,150\n", rice, "200"),
    ] {
        let result = import(table);
        let read = &result["document"]["model"];
        let (last, inputs) = read["criteria"].as_array().unwrap().split_last().unwrap();
        assert_eq!((text(&last["formula"]), &read["options"]), (formula, &json!(["A", "B"])), "{table}");
        assert!(inputs.iter().all(|input| input["weight"] == "0"), "{table}");
        assert!(ranking(read)[0].1.starts_with(top), "{table}");
        assert!(result["warnings"].as_array().is_none_or(Vec::is_empty), "{result}");
        let pointed = succeed("import_document", &json!({"text": table, "layout": result["layout"]}));
        assert_eq!(pointed["document"]["model"], *read, "{table}");
    }
}

#[test]
fn a_backlog_warns_where_no_formula_gives_its_figures() {
    let table = "Feature,Reach,Impact,Confidence,Effort,RICE\nA,500,2,1,4,250\nB,900,1,1,3,300\nC,100,3,1,1,700\n";
    assert_mentions(&import(table)["warnings"][0]["message"], "C (700 there, 300 here)");
    let own = import(&table.replace("250", "17").replace("300", "41"));
    assert_mentions(&own["warnings"][0]["message"], "No usual formula");
    assert_ranking(&own["document"]["model"], &[("C", "700"), ("B", "41"), ("A", "17")]);
    let worded = "Feature,Reach,Impact,Confidence,Effort\nA,500,High,80%,4\nB,900,Low,50%,3\n";
    assert_mentions(&import(worded)["warnings"][0]["message"], "no results bear those out");
    assert_mentions(&refusal(&worded.replace(",4\n", ",XL\n").replace(",3\n", ",S\n"))["message"], "E2");
}

#[test]
fn the_pasted_backlog_is_the_worked_example() {
    let table = std::fs::read_to_string(fixture("tables/backlog-rice.tsv")).unwrap();
    let (pasted, worked) = (import(&table), example("backlog"));
    assert_mentions(&pasted["notes"], "which gives the sheet's own figures");
    assert_eq!(ranking(&pasted["document"]["model"]), ranking(&worked));
    assert_eq!(pasted["document"]["model"]["portfolio"], worked["portfolio"]);
    for capacity in ["\tCapacity\t\t\t\t\t24\n", "\nTeam capacity\t24\n"] {
        assert_eq!(model(&format!("{table}{capacity}"))["criteria"][3]["budget"], "24", "{capacity}");
    }
}

#[test]
fn budgets_and_rules_make_a_portfolio() {
    let table = "Project,ID,Benefit,Cost,Must,Depends on,Excludes\nRoof,P1,30,$40k,,,\nSolar,P2,80,$25k,No,P1; alarm,\n\
                 Alarm,P3,10,$5k,Yes,,\nBoiler,P4,35,$9k,,,Pump\nPump,P5,50,$14k,,,Boiler\nBudget,,,$70k,,,\n";
    for table in [table.into(), turned(table).replacen("Project", "Criterion", 1)] {
        let read = model(&table);
        assert_eq!(tree(&read), "Benefit 1, Cost 0", "{table}");
        assert_eq!(read["criteria"][1]["budget"], "70000");
        assert_eq!(read["method_options"]["normalization"], "none");
        assert_eq!(
            read["portfolio"],
            json!({"must": ["Alarm"], "requires": {"Solar": ["Roof", "Alarm"]}, "excludes": [["Boiler", "Pump"]]})
        );
    }
    let scaled = model("Option,Price,Speed\nScale,900..300,Slow < Fast\nBudget,1000,\nA,400 to 500,Fast\nB,?,Slow\n");
    assert_eq!(scaled["criteria"][0]["budget"], "1000");
    let with_points = model("Project;Benefit;Cost\nRoof;30,5;4.000\nSolar;80;2.500\nBudget;;5.000\n");
    assert_eq!(with_points["criteria"][1]["budget"], "5000");
    assert_mentions(&import(&table.replace("P1; alarm", "P1; Permit"))["warnings"][0]["message"], "Permit");
}

#[test]
fn raters_are_pooled_however_they_are_listed() {
    let long = "Rater,Option,Criterion,Score\nFinance,Oak,Fit,4\nFinance,Oak,Care,1\nFinance,Elm,Fit,2\n\
                Finance,Elm,Care,5\nDesign,Oak,Fit,5\nDesign,Oak,Care,2\nDesign,Elm,Fit,3\nDesign,Elm,Care,\n";
    let members = json!([
        {"name": "Finance", "scores": {"Oak": {"Fit": "4", "Care": "1"}, "Elm": {"Fit": "2", "Care": "5"}}},
        {"name": "Design", "scores": {"Oak": {"Fit": "5", "Care": "2"}, "Elm": {"Fit": "3"}}},
    ]);
    for table in [
        long,
        "Wood,Judge,Fit,Care\nOak,Finance,4,1\n,Design,5,2\n,Average,4.5,1.5\nElm,Finance,2,5\n,Design,3,\n",
        "Evaluator,Option,Fit,Care\nFinance,Oak,4,1\nFinance,Elm,2,5\nDesign,Oak,5,2\nDesign,Elm,3,?\n",
        "Timestamp,Judge,Team,Fit,Care\n3/5/2026 9:01,Finance,Oak,4,1\n3/5/2026 9:02,Finance,Elm,2,5\n\
         3/5/2026 9:03,Design,Oak,5,2\n3/5/2026 9:04,Design,Elm,3,\n",
        "Reviewer,Criterion,Oak,Elm\nFinance,Fit,4,2\n,Care,1,5\nDesign,Fit,5,3\n,Care,2,-\n",
    ] {
        let document = import(table)["document"].take();
        assert_eq!((&document["members"], text(&document["aggregation"])), (&members, "pooled"), "{table}");
        assert_ranking(&json!({"document": document}), &[("Elm", "3.75"), ("Oak", "3")]);
    }
    assert_mentions(&refusal(&long.replace("Fit,3", "Fit,3-4"))["message"], "Cell D8 (Fit, Elm by Design)");
    let twice = refusal(&format!("{long}Finance,Oak,Care,3\n"));
    assert_mentions(&twice["message"], r#""Finance" rated "Oak" on "Care" in both row 3 and row 10"#);
    let twice = refusal("Option,Rater,Fit,Care\nOak,Finance,4,1\nElm,Finance,2,5\nOak,Finance,5,2\n");
    assert_mentions(&twice["message"], r#""Finance" rated "Oak" in both row 2 and row 4"#);
}

#[test]
fn a_list_of_ratings_keeps_its_settings_and_notes() {
    let table = "Rater,Option,Category,Criterion,Weight,Scale,Score,Note\n\
                 Finance,Oak,Use,Fit,3,0..10,8,Tried it\nFinance,Oak,Use,Care,1,Poor < Good,Poor,\n\
                 Finance,Elm,Use,Fit,3,0..10,4,\nFinance,Elm,Use,Care,1,Poor < Good,Good,\n\
                 Design,Oak,Use,Fit,1,0..10,6,\nDesign,Elm,Use,Care,1,Poor < Good,Poor,Stains\n";
    let document = import(table)["document"].take();
    assert_eq!(tree(&document["model"]), "Use [Fit 3, Care 1]");
    assert_eq!(document["members"][0]["scores"]["Oak"]["Fit"], json!({"value": "8", "note": "Tried it"}));
    assert_eq!(document["members"][1]["weights"], json!({"Fit": "1", "Care": "1"}));
    assert_ranking(&json!({"document": document}), &[("Oak", "0.4375"), ("Elm", "0.4375")]);
    assert_mentions(&refusal(&table.replacen("0..10", "0..5", 1))["message"], "F4");
}

#[test]
fn categories_need_no_heading_if_they_carry_their_weights() {
    let wanted = [("A", "7.15"), ("B", "6.2")];
    let across =
        ",Quality (70%),,Commercial (30%),\nOption,Plan,Team,Terms,Warranty\nWeight,1,1,5,5\nA,9,8,4,4\nB,5,5,9,9\n";
    assert_ranking(&model(across), &wanted);
    assert_eq!(import(across)["document"]["title"], "");
    let headed = "Criterion,Weight,A,B\nQuality,70,,\nPlan,1,9,5\nTeam,1,8,5\nCommercial,30,,\nTerms,5,4,9\n";
    assert_ranking(&model(headed), &wanted);
    assert_eq!(each(&model(headed)["criteria"], "name"), json!(["Quality", "Commercial"]));
    assert_eq!(refuse("create_decision", &model(&headed.replace("70", "7")))["type"], "incomplete_scores");
}

#[test]
fn a_table_of_raters_is_pooled_whatever_else_it_looks_like() {
    for table in [
        "Evaluator,Bidder,Quality,Price\nWeight,,60,40\nLegal,Acme,8,1000\nLegal,Bolt,6,800\nFinance,Acme,9,1000\nFinance,Bolt,3,800\n",
        "Evaluator,Criterion,Weight,Acme,Bolt\nLegal,Quality,70,8,6\nLegal,Support,30,3,7\nFinance,Quality,,2,9\nFinance,Support,,3,7\n",
    ] {
        let document = import(table)["document"].take();
        assert_eq!(each(&document["members"], "name"), json!(["Legal", "Finance"]), "{table}");
        assert_eq!(document["model"]["options"], json!(["Acme", "Bolt"]));
    }
}

#[test]
fn a_mandatory_project_is_a_must() {
    let table = "Project,Benefit,Cost,Mandatory\nRoof,55,120,\nSolar,83,95,\nAlarm,12,31,Yes\nBudget,,220,\n";
    assert_eq!(model(table)["portfolio"], json!({"must": ["Alarm"]}));
}

#[test]
fn a_range_shares_its_multiplier_in_a_sheet_and_in_json() {
    for (range, middle) in [("55 to 60k", "0.575"), ("500 to 2k", "0.0125"), ("$55..60k", "0.575")] {
        let of_a_sheet = model(&format!("Option,Salary\nOak,{range}\nElm,1k\nScale,0..100k\n"));
        let criteria = json!([{"name": "Salary", "weight": 1, "scale": "0..100k"}]);
        let scores = json!({"Oak": {"Salary": range}, "Elm": {"Salary": "1k"}});
        for model in [of_a_sheet, json!({"options": ["Oak", "Elm"], "criteria": criteria, "scores": scores})] {
            assert_ranking(&model, &[("Oak", middle), ("Elm", "0.01")]);
        }
    }
}

#[test]
fn m_beside_thousands_is_not_taken_for_metres() {
    let table = |[oak, elm]: [&str; 2]| format!("Option,Reach,Fit\nOak,{oak},3\nElm,{elm},4\n");
    for cells in [["1.2m", "950k"], ["8k", "1.2m"], ["1.2m", "950000"]] {
        assert_mentions(&refusal(&table(cells))["message"], "metres or million");
    }
    for (cells, oak) in [(["1.2M", "950k"], "1200000"), (["$1.2m", "950k"], "1200000"), (["800 m", "1200"], "800")] {
        assert_eq!(model(&table(cells))["scores"]["Oak"]["Reach"], oak);
    }
}
