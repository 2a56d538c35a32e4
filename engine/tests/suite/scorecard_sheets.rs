//! A scorecard's exported sheet: it comes back whole, and means what was typed into it.

use proptest::prelude::*;
use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::kinds::matrix::edit::members;

use crate::support::scorecard::scorecard;
use crate::support::sheets::{exported, imported, matrix_document, sheets};
use crate::support::{assert_mentions, each, matrix, refuse, succeed, with};

const FLAT: &str = "Criterion,Weight,Better when,Unit,Must be at least,Must be at most,Note";
const NESTED: &str = "Level,Criterion,Weight,Better when,Scale,Unit,Must be at least,Must be at most,Note,Oak,Elm
1,Quality,,,,,60%,,,,
2,Strength,3,,0..10,,,,,7..9,6 // Tested // Lab
2,Finish,1,,Poor < Fair < Good,,Fair,,,Good,?
1,Price,2,not stated,,,,,,450,610
";

fn read(text: &str) -> Value {
    succeed("import_document", &json!({"text": text}))
}

fn csv(document: &Value) -> String {
    String::from_utf8(exported(document, Format::Csv)).unwrap().replace(['\r', '\u{feff}'], "")
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn any_scorecard_comes_back_equal(shape: u64, figures: u64) {
        let document = scorecard(shape, figures);
        for format in [Format::Csv, Format::Xlsx] {
            let back = imported(&exported(&document, format))["document"].take();
            for key in ["weighpoint", "title", "notes", "model", "members", "aggregation", "agreed"] {
                prop_assert_eq!(&back[key], &document[key], "{:?}\n{}", format, csv(&document));
            }
        }
    }
}

#[test]
fn the_sheet_has_only_the_columns_that_are_used() {
    let document = read(NESTED)["document"].take();
    let criteria = json!([
        {"name": "Quality", "require": {"min": "60%"}, "criteria": [
            {"name": "Strength", "weight": "3", "scale": {"worst": "0", "best": "10"}},
            {"name": "Finish", "weight": "1", "scale": {"levels": ["Poor", "Fair", "Good"]}, "require": {"min": "Fair"}},
        ]},
        {"name": "Price", "weight": "2"},
    ]);
    assert_eq!(document["model"]["criteria"], criteria);
    assert_eq!(
        document["model"]["scores"]["Elm"]["Strength"],
        json!({"value": "6", "note": "Tested", "source": "Lab"})
    );
    assert_eq!(csv(&document), NESTED);
    assert_eq!(
        csv(&matrix_document(matrix(&[2], &[[1], [3]]), json!({}))),
        format!("{FLAT},A,B\nc1,2,higher,,,,,1,3\n")
    );
}

#[test]
fn an_option_of_the_first_release_may_have_the_name_of_a_new_heading() {
    for name in ["Scale", "Level", "Budget", "Formula"] {
        for (first, second) in [("1", "2"), ("1", ""), ("", "")] {
            let text = format!("{FLAT},{name},Elm\nMust,2,higher,,,,,{first},\nPrice,1,lower,,,,,{second},5\n");
            let model = read(&text)["document"]["model"].take();
            assert_eq!(model["options"], json!([name, "Elm"]), "{text}");
            assert_eq!(each(&model["criteria"], "direction"), json!(["benefit", "cost"]));
            assert_eq!(csv(&matrix_document(model, json!({}))), text);
        }
    }
}

#[test]
fn columns_that_a_person_adds_at_the_end_are_understood() {
    let reply = read(&format!(
        "{FLAT},Oak,Elm,Scale,Level,Formula,Budget\nWood,,,,,,,,,,1,,\nStrength,2,higher,,,,,3 to 4,?,1..5,2,,\n\
        Price,0,higher,,,,,450,610,900..300,2,,1000\nValue,1,,,,,,,,,1,=Price / 2,\nMust,,,,,,,yes,,,,,\n\
        Excludes,,,,,,,Elm,Oak,,,,\n"
    ));
    let model = &reply["document"]["model"];
    let wood = json!([
        {"name": "Strength", "weight": "2", "direction": "benefit", "scale": {"worst": "1", "best": "5"}},
        {"name": "Price", "weight": "0", "scale": {"worst": "900", "best": "300"}, "budget": "1000"},
    ]);
    let value = json!({"name": "Value", "weight": "1", "formula": "Price / 2"});
    assert_eq!(model["criteria"], json!([{"name": "Wood", "criteria": wood}, value]));
    assert_eq!(model["scores"]["Oak"]["Strength"], json!({"low": "3", "high": "4"}));
    assert_eq!(model["portfolio"], json!({"must": ["Oak"], "excludes": [["Oak", "Elm"]]}));
    assert_mentions(&reply["notes"], "Lower is better for \"Price\", as its scale says");
}

#[test]
fn a_scale_does_not_overrule_lower_is_better() {
    let document = read(&NESTED.replace("not stated,", "lower,300..900"))["document"].take();
    assert_eq!(refuse("decide", &json!({"document": document}))["type"], "invalid_direction");
}

#[test]
fn a_row_with_no_level_takes_nothing_out_of_its_category() {
    let reply = read(&NESTED.replace("2,Finish", ",Grain,1,,0..5,,,,,2,3\n2,Finish"));
    let quality = &reply["document"]["model"]["criteria"][0];
    assert_eq!(each(&quality["criteria"], "name"), json!(["Strength", "Grain", "Finish"]));
    assert_mentions(&reply["notes"], r#""Grain" has no Level, and was put in "Quality"."#);
}

#[test]
fn what_cannot_be_meant_is_refused_with_its_row() {
    let ratings = |rows: &str| format!("{NESTED}\nRater,Option,Criterion,Score\n{rows}");
    for (text, cause) in [
        (NESTED.replace("2,Finish", "3,Finish"), "Row 3 is the category \"Strength\""),
        (NESTED.replace("2,Strength", "3,Strength"), "Row 3 is at level 3"),
        (NESTED.replace("2,Strength", "two,Strength"), "Row 3 has \"two\" under Level"),
        (format!("{NESTED},Must,,,,,,,,perhaps,\n"), "Row 6 has \"perhaps\" for \"Oak\""),
        (format!("Setting: portfolio,{{}}\n{NESTED},Must,,,,,,,,Yes,\n"), "has both"),
        (ratings(",Oak,Price,4"), "does not say whose \"4\" is"),
        (ratings("Finance,Oak,Price,4\nFinance,Oak,Price,5"), "Row 3 of the ratings has \"5\""),
    ] {
        assert_mentions(&refuse("import_document", &json!({"text": text}))["message"], cause);
    }
    let document = read(&ratings("Finance,Oak,Price,$400 // Quoted"))["document"].take();
    assert_eq!(document["aggregation"], "pooled");
    assert_eq!(document["members"][0]["scores"]["Oak"]["Price"], json!({"value": "400", "note": "Quoted"}));
}

#[test]
fn a_portfolio_or_a_group_in_an_odd_shape_is_kept_as_json() {
    let model = with(matrix(&["1"], &[["1"], ["2"]]), json!({"portfolio": {"must": ["Nobody"]}}));
    let document = matrix_document(model, json!({"members": [{"name": "A"}, {"name": "A", "weights": 3}]}));
    for format in [Format::Csv, Format::Xlsx] {
        let back = imported(&exported(&document, format))["document"].take();
        assert_eq!([&back["model"], &back["members"]], [&document["model"], &document["members"]]);
    }
}

#[test]
fn a_workbook_shows_no_other_winner_than_the_groups() {
    let members = json!([{"name": "Finance", "influence": "2", "weights": {"c2": "9"}}]);
    for (method, aggregation) in [("weighted_sum", "mean"), ("weighted_sum", "borda"), ("topsis", "pooled")] {
        let model = with(matrix(&[3, 1], &[[9, 1], [1, 9]]), json!({"method": method}));
        let workbook =
            exported(&matrix_document(model, json!({"members": members, "aggregation": aggregation})), Format::Xlsx);
        let sheets = sheets(&workbook);
        assert_eq!(Vec::from_iter(sheets.iter().map(|(name, _)| name)), ["Result", "Model", "Ratings"]);
        assert!(sheets[0].1[(0, 0)].to_string().starts_with("The group puts B ahead of A"));
        let back = imported(&workbook)["document"].take();
        assert_eq!([&back["members"], &back["aggregation"]], [&members, &json!(aggregation)]);
    }
}

#[test]
fn a_raters_own_sheet_comes_back_as_their_view_however_little_is_filled_in() {
    let mut shared = read(NESTED)["document"].take();
    // What the view started from is then more than one cell of a workbook holds.
    for criterion in ["/0/criteria/0", "/0/criteria/1", "/1"] {
        shared["model"]["criteria"].pointer_mut(criterion).unwrap()["note"] = "= a, b; ".repeat(2_000).into();
    }
    let mut shared = Document::from_value(shared).unwrap();
    let blank = json!(members::as_blank_view_of(&shared, "Evaluator 2"));
    for format in [Format::Csv, Format::Xlsx] {
        let back = imported(&exported(&blank, format))["document"].take();
        assert_eq!([&back["view_of"], &back["view_from"]], [&blank["view_of"], &blank["view_from"]]);
        assert_eq!(back["model"]["criteria"], blank["model"]["criteria"]);
    }
    let filled = csv(&blank).replacen("\",,\n1,Price", "\",,Good // Smooth\n1,Price", 1);
    let changed = csv(&json!(members::as_view_of(&shared, "Finance"))).replace(",450,610", ",450,500");
    // A score that is corrected later is not the rater's, who never changed it.
    shared.set_text("/scores/Oak/Price", "460");
    for sheet in [filled, changed] {
        let view = Document::from_value(read(&sheet)["document"].take()).unwrap();
        members::add(&mut shared, view, &mut Notes::default()).unwrap();
    }
    let expected = json!([
        {"name": "Evaluator 2", "scores": {"Elm": {"Finish": {"value": "Good", "note": "Smooth"}}}},
        {"name": "Finance", "scores": {"Elm": {"Price": "500"}}},
    ]);
    assert_eq!(json!(members::all(&shared)), expected);
}

#[test]
fn a_name_typed_a_little_differently_is_no_new_rater_or_option() {
    let reply = read(&format!(
        "{NESTED},Requires,,,,,,,,ELM,\n\nRater,Option,Criterion,Score,Influence\nAchète,,,,2\n\
        ache\u{300}te.,oak,PRICE,400,\nAchet,Elm,Price,500,\nTotal,,,,2\n"
    ));
    let members = json!([
        {"name": "Achète", "influence": "2", "scores": {"Oak": {"Price": "400"}}},
        {"name": "Achet", "scores": {"Elm": {"Price": "500"}}},
    ]);
    assert_eq!(reply["document"]["members"], members);
    assert_eq!(reply["document"]["model"]["portfolio"], json!({"requires": {"Oak": ["Elm"]}}));
    assert_mentions(&reply["notes"], r#"Check "Achet": no such rater was listed"#);
}

#[test]
fn the_columns_may_be_turned_round() {
    let turned: Vec<String> = NESTED.lines().map(|line| Vec::from_iter(line.rsplit(',')).join(",")).collect();
    let [turned, usual] = [&turned.join("\n"), NESTED].map(|text| read(text)["document"]["model"].take());
    assert_eq!([&turned["criteria"], &turned["scores"]], [&usual["criteria"], &usual["scores"]]);
}

#[test]
fn a_range_keeps_its_points_when_a_spreadsheet_gives_the_numbers_commas() {
    let sheet = |range: &str, prices: &str| NESTED.replace(',', ";").replace("7..9", range).replace("450;610", prices);
    let scores = read(&sheet("1.125..2.5", "450,5;1.610"))["document"]["model"]["scores"].take();
    assert_eq!(scores["Oak"]["Strength"], json!({"low": "1.125", "high": "2.5"}));
    assert_eq!([&scores["Oak"]["Price"], &scores["Elm"]["Price"]], ["450.5", "1610"]);
    for text in [sheet("1.125..2", "450;610"), sheet("7.5", "450,5;1.125")] {
        assert_mentions(&refuse("import_document", &json!({"text": text}))["message"], "could be 1.125 or 1125");
    }
}

#[test]
fn formulas_are_left_out_of_a_workbook_that_could_not_be_imported_with_them() {
    let mut model = matrix(&["1"; 30], &vec![["5"; 30]; 600]);
    model["criteria"].as_array_mut().unwrap().iter_mut().for_each(|criterion| criterion["scale"] = "0..10".into());
    let (document, mut notes) = (Document::from_value(matrix_document(model, json!({}))).unwrap(), Notes::default());
    let workbook = export(&document, Format::Xlsx, "", &mut notes).unwrap();
    assert_mentions(&json!(notes), "too large to import again");
    assert_eq!(imported(&workbook)["document"]["model"]["scores"], document.model()["scores"]);
}

#[test]
fn a_workbook_with_more_options_than_excel_has_columns_is_refused_with_that_cause() {
    let model = matrix(&["1"], &vec![["5"]; 16_400]);
    let document = Document::from_value(matrix_document(model, json!({}))).unwrap();
    let error = export(&document, Format::Xlsx, "", &mut Notes::default()).unwrap_err();
    assert_mentions(&json!(error.message), "each option has a column");
}
