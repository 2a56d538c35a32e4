//! Sheets that check our reading with their own products, totals, ranks and formulas.

use std::fs;

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use serde_json::{Value, json};
use weighpoint::unstable::import::file::to_base64;

use crate::support::{assert_mentions, each, fixture, refuse, succeed, text, with};

const CLEAN: &str = "Criteria,Weight,Oak,Elm,Ash\nStrength,5,4,2,3\nLooks,3,3,5,1\nGrain,2,1,4,5\n";

fn import(text: &str) -> Value {
    succeed("import_document", &json!({"text": text}))
}

fn model(result: &Value) -> &Value {
    &result["document"]["model"]
}

fn winner(result: &Value) -> Value {
    succeed("create_decision", model(result))["winner"]["option"].take()
}

/// Of those that speak of the reading.
fn warnings(result: &Value) -> Vec<&str> {
    let types = result["warnings"].as_array().unwrap().iter().map(|warning| text(&warning["type"]));
    types.filter(|kind| ["totals_disagree", "doubtful_reading"].contains(kind)).collect()
}

fn costs(result: &Value) -> Value {
    let criteria = model(result)["criteria"].as_array().unwrap().iter();
    criteria.filter(|criterion| criterion["direction"] == "cost").map(|criterion| criterion["name"].clone()).collect()
}

fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Value {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet());
    json!({"base64": to_base64(&workbook.save_to_buffer().unwrap())})
}

/// From A1. A formula is saved with the value after its `→`, or with none.
fn workbook_of(rows: &str) -> Value {
    workbook(|sheet| {
        for (line, row) in rows.lines().zip(0..) {
            for (cell, column) in line.split('|').zip(0..).filter(|(cell, _)| !cell.is_empty()) {
                let (formula, value) = cell.split_once('→').unwrap_or((cell, ""));
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number),
                    _ if cell.starts_with('=') => sheet.write(row, column, Formula::new(formula).set_result(value)),
                    _ => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    })
}

#[test]
fn each_file_is_read_as_expected_and_again_from_its_layout() {
    let cases: Value = serde_json::from_slice(&fs::read(fixture("files/expected.json")).unwrap()).unwrap();
    for case in cases.as_array().unwrap() {
        let file = json!({"base64": to_base64(&fs::read(fixture("files").join(text(&case["file"]))).unwrap())});
        let result = succeed("import_document", &file);
        let weights = each(&model(&result)["criteria"], "weight");
        let found = json!({
            "options": model(&result)["options"],
            "criteria": each(&model(&result)["criteria"], "name"),
            "weights": weights
                .as_array()
                .unwrap()
                .iter()
                .map(|weight| text(weight).parse::<u32>().ok())
                .collect::<Value>(),
            "lower_is_better": costs(&result),
            "winner": winner(&result),
        });
        for (key, expected) in case["expect"].as_object().unwrap().iter().filter(|(key, _)| *key != "warning") {
            assert_eq!(&found[key], expected, "{}", case["file"]);
        }
        assert_eq!(warnings(&result), Vec::from_iter(case["expect"]["warning"].as_str()), "{}", case["file"]);
        let again = succeed("import_document", &with(file, json!({"layout": result["layout"]})));
        assert_eq!(again["document"], result["document"], "{}", case["file"]);
    }
}

#[test]
fn a_price_among_ratings_is_a_cost_in_any_of_its_names() {
    for name in ["Price", "Pricing", "Licence", "Quote", "Per seat", "Anschaffungskosten", "Prix", "Precio"] {
        let result = import(&format!(
            "Which vendor?\nCriteria\tWeight\tAcme\tBorealis\tCobalt\nFeatures\t30%\t8\t9\t6\nSupport\t20%\t7\t6\t9\n\
             Security\t15%\t9\t8\t7\n{name}\t35%\t$12,000\t$18,500\t$9,000\n"
        ));
        assert_eq!((costs(&result), winner(&result)), (json!([name]), json!("Acme")));
        assert_mentions(&result["explanation"], "Which vendor?");
    }
    assert_eq!(costs(&import(&CLEAN.replace("Grain", "Cost"))), json!([]));
    assert_eq!(costs(&import(&format!("{}Total,,31,33,28\n", CLEAN.replace("Grain", "Cost ($)")))), json!([]));
}

#[test]
fn the_way_a_sheet_shows_its_working_does_not_change_its_model() {
    let scores = "Strength,5,4,2,3\nLooks,3,3,5,1\nGrain,2,1,4,5\n";
    let pairs = "Strength,5,4,20,2,10,3,15\nLooks,3,3,9,5,15,1,3\nGrain,2,1,2,4,8,5,10\n";
    let marked = |cell: fn(u32, u32) -> String| {
        let row = |(name, weight, scores): (&str, u32, [u32; 3])| {
            format!("| {name} | {weight} | {} |\n", scores.map(|score| cell(score, weight)).join(" | "))
        };
        let rows = [("Strength", 5, [4, 2, 3]), ("Looks", 3, [3, 5, 1]), ("Grain", 2, [1, 4, 5])].map(row).concat();
        format!("| Criteria | Weight | Oak | Elm | Ash |\n|-|-|-|-|-|\n{rows}")
    };
    let section = |name: &str, [a, b, c]: [u32; 3]| {
        format!(
            "### {name}\n| Criterion | Weight | Score |\n|-|-|-|\n| Strength | 5 | {a} |\n| Looks | 3 | {b} |\n\
             | Grain | 2 | {c} |\n\n"
        )
    };
    let unweighted = "| Criteria | Oak | Elm | Ash |\n|-|-|-|-|\n| Strength | 4 | 2 | 3 |\n| Looks | 3 | 5 | 1 |\n\
        | Grain | 1 | 4 | 5 |\n";
    for variant in [
        format!("Criteria,Weight,Oak,,Elm,,Ash,\n{pairs}"),
        format!(",,Oak,,Elm,,Ash,\nKriterium,Gewichtung,Punkte,Nutzwert,Punkte,Nutzwert,Punkte,Nutzwert\n\
            {pairs}Summe,10,8,31,11,33,9,28\n"),
        format!(",,Oak,,Elm,,Ash,\nKriteeri,Painoarvo,a,b,a,b,a,b\n{pairs}"),
        format!(",,Oak,Elm,Ash\n{scores}Total,,31,33,28\n"),
        format!("Kriteeri,Painoarvo,Oak,Elm,Ash\n{scores}Yhteensä,10,31,33,28\n"),
        format!("Critère,Pondération,Oak,Elm,Ash\n{scores}Note finale,,3.1,3.3,2.8\nClassement,,2,1,3\n"),
        format!("Criterio,Ponderación,Oak,Elm,Ash\n{scores}\nPuntuación total,,62,66,56\n"),
        "Criteria,Weight,Oak,Elm,Ash,,Oak,Elm,Ash\nStrength,5,4,2,3,,20,10,15\nLooks,3,3,5,1,,9,15,3\n\
         Grain,2,1,4,5,,2,8,10\n".into(),
        ",,Oak,,,Elm,,,Ash,,\nCriteria,Weight,Why,Mark,W,Why,Mark,W,Why,Mark,W\nStrength,5,Dense,4,20,Soft,2,10,,3,15\n\
         Looks,3,,3,9,Warm,5,15,Pale,1,3\nGrain,2,Knots,1,2,,4,8,Even,5,10\n".into(),
        ",Strength,,Looks,,Grain,,Total\nWeight,5,,3,,2,,\nWood,Test,Mark,Votes,Mark,Rings,Mark,\n\
         Oak,61,4,12,3,7,1,31\nElm,34,2,20,5,30,4,33\nAsh,50,3,2,1,41,5,28\n".into(),
        "Criteria,Weight,Oak,Elm,Ash\nUse,5,20,10,15\nStrength,5,4,2,3\nStyle,5,11,23,13\nLooks,3,3,5,1\n\
         Grain,2,1,4,5\nTotal,10,31,33,28\n".into(),
        "Criteria,Weight,Oak,Elm,Ash\nStrength,5,20,10,15\nLooks,3,9,15,3\nGrain,2,2,8,10\nTotal,,31,33,28\n".into(),
        format!("Scale,Meaning,Points\nPoor,Fails,1\nGood,Passes,5\n\n{CLEAN}"),
        format!("{CLEAN}\nWood,Total,Rank\nOak,31,2\nElm,33,1\nAsh,28,3\n"),
        CLEAN.replace('4', "４").replace('5', "５"),
        marked(|score, weight| format!("{score} ({})", score * weight)),
        marked(|score, weight| format!("{} ({score})", score * weight)),
        marked(|score, weight| format!("{weight} × {score} = {}", score * weight)),
        marked(|score, _| format!("**{score}/5**<br>(as tested in 2 sheds)")),
        marked(|score, _| format!("🟢 {score}")),
marked(|score, _| format!("{} (about 2 MB)", "⭐".repeat(score as usize))),
format!("<p align=\"center\">Woods</p>\n\n{}", marked(|score, _| score.to_string())),
        "Criteria,Weight,Weight (%),Oak [Score],Elm [Score],Ash [Score],Oak [Worth],Elm [Worth],Ash [Worth]\n\
         Strength,5,50%,4,2,3,.5,0,.25\nLooks,3,30%,3,5,1,.15,.3,0\nGrain,2,20%,1,4,5,0,.15,.2\n".into(),
        marked(|score, _| "⭐".repeat(score as usize)),
        format!("| Criterion | Weight |\n|-|-|\n| Grain | 2 |\n| Strength of the wood | 5 |\n| Looks | 3 |\n\n\
            Scores:\n\n{unweighted}"),
        [section("Oak", [4, 3, 1]), section("Elm", [2, 5, 4]), section("Ash", [3, 1, 5])].concat(),
    ] {
        let result = import(&variant);
        assert!(model(&result) == model(&import(CLEAN)), "{variant} was read as {}", result["layout"]);
assert!(warnings(&result).is_empty(), "{variant} has {}", result["warnings"]);
        let again = succeed("import_document", &json!({"text": variant, "layout": result["layout"]}));
        assert_eq!(model(&again), model(&result), "{variant}");
    }
}

#[test]
fn formulas_say_which_cells_count() {
    // The weights stand apart under no heading, another set stands beside the scores, and no total has a value.
    let sheet = "||Oak|Elm|Ash\nStrength|1|4|2|3\nLooks|9|3|5|1\nGrain|4|1|4|5\n\
        ||=SUMPRODUCT($B$7:$B$9,C2:C4)|=SUMPRODUCT($B$7:$B$9,D2:D4)|=$B7*E2+$B8*E3+$B9*E4\n\n|5\n|3\n|2";
    let result = succeed("import_document", &workbook_of(sheet));
    assert_eq!(model(&result), model(&import(CLEAN)));
    assert_eq!(result["layout"]["weights"], "B7:B9");
}

#[test]
fn one_cell_that_multiplies_every_score_is_no_weight() {
    let sheet = "Criteria|Oak|Elm\nStrength|4|2\nLooks|3|5\nGrain|1|4\n|=SUMPRODUCT(B2:B4*$F$9)|=SUMPRODUCT(C2:C4*$F$9)\
        \n\n\n\n|||||7";
    let result = succeed("import_document", &workbook_of(sheet));
    assert_eq!((&result["layout"]["scores"], &result["layout"]["weights"]), (&json!("B2:C4"), &Value::Null));
}

#[test]
fn a_criterion_that_the_formulas_forgot_is_not_dropped_in_silence() {
    let sheet = "Criteria|Weight|Oak|Elm\nStrength|5|4|2\nLooks|3|3|5\nGrain|2|1|4\n\
        Total||=SUMPRODUCT(B2:B3,C2:C3)→29|=SUMPRODUCT(B2:B3,D2:D3)→25";
    let result = succeed("import_document", &workbook_of(sheet));
    assert_mentions(&result["warnings"][0]["message"], "\"Grain\"");
}

#[test]
fn a_time_in_a_workbook_is_a_duration() {
    let file = workbook(|sheet| {
        sheet.write_row(0, 0, ["Route", "Journey time", "Comfort"]).unwrap();
        for (row, name, time, comfort) in [(1, "Train", "08:30", 4), (2, "Coach", "11:05", 2)] {
            let time = ExcelDateTime::parse_from_str(time).unwrap();
            sheet.write(row, 0, name).unwrap().write(row, 2, comfort).unwrap();
            sheet.write_with_format(row, 1, &time, &Format::new().set_num_format("hh:mm")).unwrap();
        }
    });
    let result = succeed("import_document", &file);
    assert_eq!(
        (&model(&result)["scores"]["Train"]["Journey time"], costs(&result)),
        (&json!("510"), json!(["Journey time"]))
    );
}

#[test]
fn measures_are_read_with_their_units() {
    let result =
        import("Flat,Floor,Desk,Fee,Trip\nA,55 sq ft,55 m2,$12 per user,1h30\nB,70 sq ft,60 m2,$9 per user,45 min\n");
    assert_eq!(model(&result)["scores"]["A"], json!({"Floor": "55", "Desk": "55", "Fee": "12", "Trip": "90"}));
}

#[test]
fn a_backlog_is_ranked_as_its_own_column_ranks_it() {
    let result = import(
        "Feature,Value,Urgency,Risk reduction,Job size,WSJF\nSearch,13,13,8,20,1.7\nExport,3,2,1,1,6\n\
         Login,8,5,3,5,3.2\n",
    );
    assert_eq!(
        each(&succeed("create_decision", model(&result))["ranking"], "option"),
        json!(["Export", "Login", "Search"])
    );
}

#[test]
fn a_sum_on_the_way_to_the_result_is_not_the_result() {
    let result = import(
        "Epic,Value,Urgency,Risk,Cost of delay,Job size,WSJF\nA,9,10,8,27,9,3\nB,6,5,4,15,3,5\nC,5,3,2,10,4,2.5\n",
    );
    assert_eq!(winner(&result), "B");
}

#[test]
fn the_totals_of_the_next_table_are_not_taken_for_these() {
    let rice = "Idea,Reach,Impact,Effort,RICE\nQueue,600,2,6,200\nBulk,350,1.5,3,175\nTheme,1000,0.5,5,100\n";
    assert_eq!(
        winner(&import(&format!("{rice}\nEpic,Value,Urgency,Risk,Size\nA,9,9,8,1\nB,6,5,4,9\nC,5,3,2,4\n"))),
        "Queue"
    );
}

#[test]
fn weights_are_found_in_a_sentence_or_a_list() {
    let table = "| Option | Fit | Care |\n|-|-|-|\n| A | 4 | 3 |\n| B | 2 | 5 |\n";
    for prose in [
        "Weights: Care 30%, Fit 70%.",
        "- **Fit** (70%): how it sits\n- **Care** (30%): upkeep",
        "1. Fit: 70%\n2. Care: 30%",
    ] {
        assert_eq!(
            each(&model(&import(&format!("{prose}\n\n{table}")))["criteria"], "weight"),
            json!(["70", "30"]),
            "{prose}"
        );
    }
}

#[test]
fn the_typed_table_is_read_and_not_the_steps_worked_out_from_it() {
    let result = import(
        ",nb,b\nWeight,0.6,0.4\nVan,Grade,Load\nA,3,8\nB,4,6\nC,2,5\n\nNormalised\nVan,Grade,Load\n\
A,0.5570860145,0.7155417528\nB,0.7427813527,0.5366563146\nC,0.3713906764,0.4472135955\n",
    );
    assert_eq!((&model(&result)["scores"]["A"]["Load"], costs(&result)), (&json!("8"), json!(["Grade"])));
}

#[test]
fn scores_are_rescaled_as_the_totals_show() {
    let result = import("Van,Price,Load,Total\nWeight,0.5,0.5,\nA,$100,8,0.9\nB,$80,4,0.75\nC,$160,6,0.625\n");
    assert_eq!((&model(&result)["method_options"]["normalization"], warnings(&result)), (&json!("ratio"), vec![]));
}

#[test]
fn a_row_of_sums_does_not_turn_a_table_round() {
    assert_eq!(model(&import(",Price,Load\nA,30,8\nB,40,6\nSum,50,10\n"))["options"], json!(["A", "B"]));
    assert_eq!(
        model(&import(",Rent,Buy\nFreedom,5,2\nEquity,1,5\nCalm,3,4\nSum,9,11\n"))["options"],
        json!(["Rent", "Buy"])
    );
}

#[test]
fn the_datum_of_a_pugh_matrix_is_an_option() {
    let result = import("Criteria,Weight,Now,A,B\nFit,2,Datum,0,0\nCare,1,Datum,-1,-1\nFeel,1,Datum,-1,0\n");
    assert_eq!(winner(&result), "Now");
}

#[test]
fn totals_are_only_said_to_agree_where_they_do() {
    let note = |text: &str| import(text)["notes"].to_string();
    let short = note("Criteria,Weight,A,B\nFit,60%,8,6\nCare,30%,7,9\nTotal,90%,6.9,6.3\n");
    assert!(
        short.contains("add up to 90%") && short.contains("6.9 for A is 7.667 here") && !short.contains("agrees"),
        "{short}"
    );
    assert!(note(&format!("{CLEAN}Total,,31,33,26\n")).contains("except for Ash (26 for 28)"));
}

#[test]
fn a_reading_that_the_sheet_contradicts_carries_a_warning() {
    let more = "| Criteria | Weight | Oak | Elm |\n|-|-|-|-|\n| Fit | 2 | 4 | 2 |\n| Care | 1 | 3 | 5 |\n\
        | Total | | 11 | 9 |\n\n";
    for (text, warning) in [
        (format!("{CLEAN}Total,,35,33,28\n"), "totals_disagree"),
        (format!("{CLEAN}Rank,,1,2,3\n"), "totals_disagree"),
        ("Kriteeri,Painoarvo,A,B\nFit,70,4,2\nCare,30,3,5\n".into(), "doubtful_reading"),
        ("Criteria,Weight,A,B\nFit,2,4,✅\nCare,1,3,5\n".into(), "doubtful_reading"),
        (format!("{CLEAN}Total,,12,90,41\n"), "doubtful_reading"),
        ("Criteria,Weight,A,B\nFit,3,4 (7),3 (2)\nCare,2,1 (5),5 (9)\n".into(), "doubtful_reading"),
        ("Criteria,Weight,A,B\nFit,3,✅ Built in,⚠️ Plug-in\nCare,2,❌ None,✅\n".into(), "doubtful_reading"),
        (format!("{more}{}", more.replace("Fit", "Price").replace("Care", "Risk")), "doubtful_reading"),
    ] {
        assert_eq!(warnings(&import(&text)), [warning], "{text}");
    }
}

#[test]
fn a_line_that_looks_like_scores_is_asked_about() {
    for (text, line) in [
        ("Vendor,Users,Price,Fit\nA,1-9 users,$5,3\nB,10+ users,$7,4\n", "Column B"),
        ("Criteria,Weight,A,B,C\nFit,1,4,3,~5\nCare,2,3,4,2-3\n", "Column E"),
    ] {
        assert_mentions(&refuse("import_document", &json!({"text": text, "kind": "matrix"}))["message"], line);
    }
}

#[test]
fn points_out_of_the_weights_are_not_weighted_twice() {
    let result = import("Criteria,Weight,A,B\nPlan,60,50,44\nTeam,25,12,22\nTerms,15,9,13\nTotal,100,71,79\n");
    assert_eq!((winner(&result), warnings(&result)), (json!("B"), vec![]));
}

#[test]
fn weights_within_sections_are_shared_out() {
    let result =
        import("Criteria,Weight,A,B\nUse,80%,,\nFit,75%,4,2\nCare,25%,3,5\nStyle,20%,,\nLooks,50%,1,5\nFeel,50%,2,5\n");
    assert_eq!(each(&model(&result)["criteria"], "weight"), json!(["60", "20", "10", "10"]));
}

#[test]
fn marks_out_of_ten_are_ratings_beside_plain_ratings_and_beside_measures() {
    let mixed = import("Criteria,Weight,A,B\nQuality,60%,9/10,3/10\nSpeed,40%,3,4\n");
    assert_eq!(model(&mixed)["scores"]["A"], json!({"Quality": "9", "Speed": "3"}));
    let measured = import("Plan,Price,Storage\nA,9/10,200 GB\nB,3/10,500 GB\n");
    assert_eq!((costs(&measured), warnings(&measured)), (json!([]), vec![]));
}

#[test]
fn a_criterion_named_weight_does_not_turn_the_table() {
    for (text, options) in [
        ("Kriterium,Rolle,Kufe,Rad\nPreis,+,-,+\nGewicht,+,+,+\nMontage,-,S,+\nHalt,S,+,-\n", ["Rolle", "Kufe", "Rad"]),
        (
            "Critère,Poids,Rouleau,Patin,Roue\nPrix,Élevé,4,2,3\nTenue,Élevé,3,5,1\nPoids,Moyen,1,2,2\n",
            ["Rouleau", "Patin", "Roue"],
        ),
    ] {
        assert_eq!(model(&import(text))["options"], json!(options), "{text}");
    }
}

#[test]
fn a_line_of_ticks_is_never_taken_for_weights() {
    let text = "Critère,Poids,URL,Cache,Store\nLien,Élevé,✅,❌,❌\nRetour,Élevé,✅,❌,✅\nTaille,Élevé,✅,✅,❌\n\
        Risque,Moyen,✅,✅,❌\nCourbe,Moyen,✅,✅,❌\n";
    let result = import(text);
    assert_eq!(model(&result)["options"], json!(["URL", "Cache", "Store"]));
    assert_eq!(each(&model(&result)["criteria"], "weight"), json!(["3", "3", "3", "2", "2"]));
}

fn with_a_sheet_of_weights(weights: &str) -> Value {
    let mut workbook = Workbook::new();
    for (name, rows) in
        [("Scores", "Wood,Strength,Looks,Knots\nOak,4,3,1\nElm,2,5,4\nAsh,3,1,5"), ("Settings", weights)]
    {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        for (line, row) in rows.lines().zip(0..) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    json!({"base64": to_base64(&workbook.save_to_buffer().unwrap())})
}

#[test]
fn weights_and_directions_are_taken_from_a_sheet_of_their_own() {
    let file = with_a_sheet_of_weights("Criterion,Weight,Direction\nKnots,2,min\nStrength,5,max\nLooks,3,max");
    let result = succeed("import_document", &file);
    assert_eq!(each(&model(&result)["criteria"], "weight"), json!(["5", "3", "2"]));
    assert_eq!((costs(&result), &result["layout"]["weights"]), (json!(["Knots"]), &json!("B8:B9,B7")));
    assert_mentions(&result["notes"][0], "as if its first row were row 6");
    let again = succeed("import_document", &with(file, json!({"layout": result["layout"]})));
    assert_eq!(model(&again), model(&result));

    let partial = succeed("import_document", &with_a_sheet_of_weights("Criterion,Weight\nStrength,5\nLooks,3"));
    assert_eq!(warnings(&partial), ["doubtful_reading"]);
}

fn doubted_directions(result: &Value) -> Vec<&str> {
    let doubts = result["warnings"].as_array().unwrap().iter().filter(|doubt| doubt["type"] == "doubtful_direction");
    doubts.map(|doubt| text(&doubt["criterion"])).collect()
}

#[test]
fn rows_that_are_headed_or_named_as_criteria_are_not_options() {
    for text in
        ["Parameter,Oak,Elm\nGrain,4,2\nLooks,3,5\nKnots,1,2", ",Oak,Elm\nStrength,4,2\nDurability,3,5\nKnots,1,2"]
    {
        assert_eq!(model(&import(text))["options"], json!(["Oak", "Elm"]), "{text}");
    }
    let products = import(",Ann,Bob\nSpeed Queen,4,2\nMiele,3,5\nBosch,1,2");
    assert_eq!(model(&products)["options"], json!(["Speed Queen", "Miele", "Bosch"]));
}

#[test]
fn a_small_measure_among_measures_is_a_cost() {
    for (text, expected) in [
        ("Van,Price,Fuel,Looks,Comfort\nA,31000,7.5,6,7\nB,28000,8,9,5", json!(["Price", "Fuel"])),
        ("Van,Price,Noise,Looks,Comfort\nA,31000,7.5,6.5,7\nB,28000,8,9,5", json!(["Price"])),
        ("Net,Recall,Precision,Training time\nA,0.81,0.77,2.25\nB,0.86,0.72,0.65", json!(["Training time"])),
        ("Car,Seats,0-60\nA,5,7.9\nB,7,9.4", json!(["0-60"])),
    ] {
        assert_eq!(costs(&import(text)), expected, "{text}");
    }
}

#[test]
fn a_lone_small_figure_that_may_be_days_has_an_open_direction() {
    let result = import("Supplier,Price,Quality,Shipping\nA,400,70,9\nB,420,74,2\nC,500,60,5");
    assert_eq!(doubted_directions(&result), ["Shipping"]);
}

#[test]
fn weights_beside_the_table_are_found_and_its_working_is_left_out() {
    for text in [
        ",Price,Grain,,,Price,Grain\nOak,200,1,,Weights,0.7,0.3\nElm,300,4\nAsh,600,8\nDivisor,700,9",
        "Wood,,,,Weights\n,Price,Grain,,Price,Grain\nOak,200,1,,0.7,0.3\nElm,300,4\nAsh,600,8\n,200,8",
    ] {
        let result = import(text);
        assert_eq!(model(&result)["options"], json!(["Oak", "Elm", "Ash"]), "{text}");
        assert_eq!(each(&model(&result)["criteria"], "weight"), json!(["0.7", "0.3"]), "{text}");
        assert_eq!(warnings(&result), [""; 0], "{text}");
    }
}

const RESCALED: &str = "\nRescaled\nWood,Knots,Grain,Looks\nWeight,0.5,0.3,0.2\n\
    Oak,1,0.333333333,0.5\nElm,0.5,1,1\nAsh,0.333333333,0.666666667,0.25\n";

#[test]
fn raw_scores_go_before_their_rescaled_copy_and_take_its_weights() {
    let raw = "Data,Cost,Benefit,Benefit\nWood,Knots,Grain,Looks\nOak,10,1,2\nElm,20,3,4\nAsh,30,2,1\n";
    let result = import(&format!("{raw}{RESCALED}"));
    assert_eq!(model(&result)["scores"]["Oak"], json!({"Knots": "10", "Grain": "1", "Looks": "2"}));
    assert_eq!(each(&model(&result)["criteria"], "weight"), json!(["0.5", "0.3", "0.2"]));
    assert_eq!((costs(&result), warnings(&result)), (json!(["Knots"]), vec![]));
}

#[test]
fn a_rescaled_copy_is_in_doubt_if_the_raw_scores_cannot_be_read() {
    let rows = "Wood|Knots|Grain|Grain\nOak|10|1|2\nElm|20|3|4\nAsh|30|2|1\n\n\
        Wood|Knots|Grain|Looks\nWeight|0.5|0.3|0.2\n\
        Oak|1|0.333333333|0.5|=B7*B8+C7*C8+D7*D8\nElm|0.5|1|1|=B7*B9+C7*C9+D7*D9\n\
        Ash|0.333333333|0.666666667|0.25|=B7*B10+C7*C10+D7*D10";
    let result = succeed("import_document", &workbook_of(rows));
    assert_mentions(&result["warnings"][0]["message"], "worked out from the table at A1");
    assert_eq!(warnings(&result), ["doubtful_reading"]);
}

#[test]
fn a_weighted_list_of_scores_is_no_rule_table() {
    let text = "Timber,Criterion,Scale,Rating,Weight\nOak,Grain,1-5,4,3\nOak,Looks,1-5,2,1\n\
        Elm,Grain,1-5,3,3\nElm,Looks,1-5,4,1";
    let result = import(text);
    assert_eq!(model(&result)["options"], json!(["Oak", "Elm"]));
    assert_eq!(each(&model(&result)["criteria"], "weight"), json!(["3", "1"]));
    assert_eq!(succeed("import_document", &json!({"text": text, "kind": "rules"}))["document"]["kind"], "rules");
}

#[test]
fn a_blank_baseline_is_an_option_and_can_win() {
    for text in [
        "Criteria,Weight,Baseline,A,B\nFit,1,,+,-\nCare,3,,-,-\nFeel,1,,S,+\nTotal,,,-2,-3",
        "Criteria,Weight,A,B,Baseline\nFit,1,+,-\nCare,3,-,-\nFeel,1,S,+",
        "Option,Fit,Care,Feel,Size\nBaseline\nA,+,-,-,S\nB,-,-,+,-",
    ] {
        let result = import(text);
        assert_eq!((winner(&result), warnings(&result)), (json!("Baseline"), vec![]), "{text}");
    }
}

#[test]
fn a_column_of_zeros_does_not_repeat_the_weights() {
    let text = "Criteria,Weight,Now,A,B\nFit,1,0,1,-1\nCare,3,0,1,1\nFeel,2,0,-1,1\nPluses,,,2,2\nHighest wins,,,2,4";
    let result = import(text);
    assert_eq!(model(&result)["options"], json!(["Now", "A", "B"]));
    assert_eq!(each(&model(&result)["criteria"], "name"), json!(["Fit", "Care", "Feel"]));
}

#[test]
fn footnote_marks_and_wide_brackets_leave_a_score_readable() {
    let result = import("Criteria,Weight,Oak,Elm\nGrain,3,4 ¹,2（粗 <3 mm）\nLooks,1,3[^a],5");
    assert_eq!(
        model(&result)["scores"],
        json!({"Oak": {"Grain": "4", "Looks": "3"}, "Elm": {"Grain": "2", "Looks": "5"}})
    );
}
