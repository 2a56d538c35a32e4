//! Documents, links, and edits to them.

use proptest::prelude::*;
use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::document::{Document, link};
use weighpoint::unstable::examples::EXAMPLES;
use weighpoint::unstable::kinds::matrix;
use weighpoint::unstable::kinds::matrix::edit::TABLE;

use crate::support::{assert_mentions, refuse, succeed, text, with};

fn document(model: Value) -> Value {
    json!({"weighpoint": 1, "kind": "matrix", "title": "Which?", "notes": "", "model": model})
}

fn link_to(document: &Value) -> String {
    text(&succeed("share_link", &json!({"document": document}))["url"]).to_owned()
}

fn any_json() -> impl Strategy<Value = Value> {
    let digits = "-?[1-9][0-9]{0,30}(\\.[0-9]{1,30})?".prop_map(|digits| serde_json::from_str(&digits).unwrap());
    prop_oneof![any::<String>().prop_map(Value::from), any::<bool>().prop_map(Value::from), Just(Value::Null), digits]
        .prop_recursive(3, 20, 4, |inner| {
            let object = prop::collection::vec((any::<String>(), inner.clone()), 0..4).prop_map(Value::from_iter);
            prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Value::from), object]
        })
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_document_comes_back_from_its_link_and_no_part_of_a_link_opens(
        title in any::<String>(), options in any_json(), unknown in any_json(), cut in any::<prop::sample::Index>(),
    ) {
        let sent = with(document(json!({"options": options})), json!({"title": title, "later": unknown}));
        let link = link_to(&sent);
        prop_assert_eq!(succeed("import_document", &json!({"text": link}))["document"].to_string(), sent.to_string());
        let start = link.find("#d=").unwrap() + 3;
        let cut_off = &link[..start + cut.index(link.len() - start)];
        prop_assert_eq!(&refuse("import_document", &json!({"text": cut_off}))["type"], "damaged_link");
    }
}

#[test]
fn a_link_made_by_another_compressor_opens() {
    // From Python's zlib, at level 9.
    let link = "https://example.org/app/#d=1.q1YqT81MzyjIz8wrUbIy1FHKzsxLUbJSyk0sKcqsUNJRKsksyUkFCoRnZCZn2AMF8vJLUouBAkBmbn5Kao6SVbVSfkFJZn4eUDRaKfjwnhSl2NpaAA";
    assert_eq!(succeed("import_document", &json!({"text": link}))["document"], document(json!({"options": ["Süd"]})));
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let newer = with(document(json!({})), json!({"weighpoint": 3}));
    for text in [newer.to_string(), link_to(&document(json!({}))).replace("#d=1.", "#d=3.")] {
        let error = refuse("import_document", &json!({"text": text}));
        assert_eq!(error["type"], "unsupported_version");
        assert_mentions(&error["message"], "version 3");
    }
}

#[test]
fn only_loopback_addresses_are_local() {
    assert!(link::is_local("http://127.0.0.1:8417/") && link::is_local("http://localhost/app/"));
    assert!(!link::is_local("https://localhost.example.org/"));
}

#[test]
fn every_example_solves_and_is_in_its_written_form() {
    for example in &EXAMPLES {
        assert_eq!(example.document().unwrap().title(), example.title);
        let mut document = example.document().unwrap();
        document.tidy();
        assert_eq!(document, example.document().unwrap(), "{}", example.id);
        assert!(
            document.title().ends_with('?')
                && document.solve(Work::FULL.with_budget(usize::MAX), &mut Notes::default()).is_ok(),
            "{}",
            example.id
        );
    }
}

#[test]
fn tidying_merges_every_shape_and_keeps_unknown_keys() {
    let model = json!({
        "options": [{"name": " A ", "scores": {"c": 1.50, "d": 2}}, {"name": "B", "colour": "red"}],
        "criteria": "[{\"name\": \"c\", \"weight\": 1, \"later\": 1}]",
        "scores": [{"option": "B", "scores": {" c": 3}}, {"name": "A", "scores": {"d": 4}}],
    });
    let mut tidied = Document::from_value(document(model)).unwrap();
    tidied.tidy();
    let expected = json!({
        "options": ["A", {"name": "B", "colour": "red"}],
        "criteria": [{"name": "c", "weight": "1", "later": 1}],
        "scores": {"A": {"c": "1.5", "d": "4"}, "B": {"c": "3"}},
    });
    assert_eq!(json!(tidied.model()), expected);
    assert!(TABLE.fits_a_grid(&tidied));
}

#[test]
fn typed_text_follows_its_cell_through_renames_moves_and_removals() {
    let mut sheet = matrix::edit::blank();
    let typed = |sheet: &Document, row, column| sheet.typed_number(&TABLE.cell_path(sheet, row, column));
    let name = |sheet: &Document, row| sheet.typed_name(&TABLE.name_path(sheet, Axis::Rows, row));
    for (row, column, text) in [(0, 0, "$1,200"), (1, 0, "1.2k"), (1, 2, "oops")] {
        sheet.enter_number(&TABLE.cell_path(&sheet, row, column), text, "", DecimalMark::Point);
    }
    TABLE.rename(&mut sheet, Axis::Rows, 0, "a/b");
    TABLE.rename(&mut sheet, Axis::Rows, 1, "a/b");
    TABLE.rename(&mut sheet, Axis::Columns, 0, "Price ");
    TABLE.swap(&mut sheet, Axis::Rows, 0, 1);
    TABLE.remove(&mut sheet, Axis::Columns, 1);

    assert_eq!([typed(&sheet, 0, 0), typed(&sheet, 1, 0), typed(&sheet, 0, 1)], ["1.2k", "$1,200", "oops"]);
    assert_eq!([name(&sheet, 0), name(&sheet, 1)], ["a/b", "a/b"]);
    assert_eq!(
        sheet.model()["scores"],
        json!({"a/b": {"Price": "1200"}, "a/b (2)": {"Price": "1200", "Criterion 3": "oops"}})
    );

    *sheet.get_mut("/scores/a~1b/Price").unwrap() = json!("5");
    assert_eq!(typed(&sheet, 1, 0), "5", "text that no longer matches the model is not shown");

    TABLE.remove(&mut sheet, Axis::Rows, 1);
    assert_eq!(TABLE.names(&sheet, Axis::Rows), ["a/b"], "a name that is no longer repeated loses its number");
}

#[test]
fn a_number_in_another_unit_is_not_read() {
    let mut sheet = matrix::edit::blank();
    for (typed, stored) in [("512 GB", "512"), ("1 TB", "1 TB"), ("€9", "€9"), ("1,5", "1.5"), ("1.250", "1250")] {
        sheet.enter_number("/scores/a/b", typed, "GB", DecimalMark::Comma);
        assert_eq!(sheet.text("/scores/a/b"), stored);
    }
}

#[test]
fn a_criterion_takes_the_unit_of_its_first_score() {
    let mut document = matrix::edit::blank();
    let type_in = |document: &mut Document, option, text: &str| {
        (1..=text.len())
            .for_each(|end| matrix::edit::enter_score(document, [option, 0], &text[..end], DecimalMark::Point));
    };
    type_in(&mut document, 0, "55 min");
    type_in(&mut document, 1, "1 h");
    assert_eq!(document.text("/criteria/0/unit"), "min");
    assert_eq!([1, 2].map(|option| document.text(&format!("/scores/Option {option}/Criterion 1"))), ["55", "60"]);
}

#[test]
fn percentages_add_up_to_100_after_one_is_moved() {
    let mut document = matrix::edit::blank();
    let paths = [0, 1, 2].map(|index| format!("/criteria/{index}/weight"));
    for (typed, rebalanced) in
        [(["30%", "30%", "30%"], ["33.3%", "33.4%", "33.3%"]), (["3", "3", "3"], ["3", "3", "3"])]
    {
        paths.iter().zip(typed).for_each(|(path, typed)| document.enter_number(path, typed, "", DecimalMark::Point));
        matrix::edit::rebalance_percentages(&mut document, 2).unwrap();
        assert_eq!(paths.each_ref().map(|path| document.typed_number(path)), rebalanced);
    }
}

#[test]
fn a_conclusion_alone_is_that_of_the_whole_result() {
    let mut documents: Vec<Document> = EXAMPLES.iter().map(|example| example.document().unwrap()).collect();
    let scores = json!({"Oak": {"Price": "$900", "Fit": 4}, "Elm": {"Price": "$1,200", "Fit": 4}});
    let criteria = json!([{"name": "Price", "weight": 1}, {"name": "Fit", "weight": 1}]);
    let untidy = json!({"options": ["Oak", "Elm"], "criteria": criteria, "scores": scores, "metod": "topsis"});
    documents.push(Document::parse(&json!({"weighpoint": 1, "kind": "matrix", "model": untidy}).to_string()).unwrap());
    for mut document in documents {
        let alone = document.kind().concluder()(document.clone(), Work::LIVE).unwrap();
        document.tidy();
        let whole = document.sketch(Work::LIVE, &mut Default::default()).unwrap();
        assert_eq!(alone, (!whole.awaits_draws()).then(|| whole.conclusion().unwrap()), "{}", document.title());
    }
}
