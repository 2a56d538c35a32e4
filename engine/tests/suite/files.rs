//! Files as people save them, and the files that we write.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::{Document, link};
use weighpoint::unstable::examples::EXAMPLES;
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::import::file::to_base64;
use weighpoint::unstable::kinds::matrix::edit::members;
use weighpoint::unstable::kinds::matrix::portfolio::edit::budgeted;

use crate::support::process::run;
use crate::support::sheets::fits_a_sheet;
use crate::support::{assert_mentions, call, each, example, fixture, matrix, refuse, succeed, text, with};

const AWKWARD: [&str; 8] =
    ["=1+1", "<script>alert(1)</script>", "a|b", "Total", "'=x", "007", "two  \"words\"\nlong", "\u{1b}[2J@x"];

fn file(bytes: &[u8]) -> Value {
    json!({"base64": to_base64(bytes)})
}

fn workbook(name: &str) -> Value {
    file(&fs::read(fixture("workbooks").join(name)).unwrap())
}

fn model(arguments: &Value) -> Value {
    succeed("import_document", arguments)["document"]["model"].take()
}

fn exported(document: &Document, format: Format) -> Vec<u8> {
    export(document, format, "https://example.org/", &mut Notes::default()).unwrap()
}

fn document(kind: &str, model: Value) -> Document {
    Document::from_value(
        json!({"weighpoint": 1, "kind": kind, "title": AWKWARD[1], "notes": AWKWARD[0], "model": model}),
    )
    .unwrap()
}

/// Each awkward name is an option, a criterion and a unit.
fn awkward() -> Document {
    let criterion = |(name, at): (&str, i32)| {
        json!({
            "name": name,
            "weight": at.to_string(),
            "direction": "cost",
            "unit": name,
            "note": name,
        })
    };
    let row = |option: i32| {
        AWKWARD.into_iter().zip(1..).map(|(name, at)| (name, format!("-{}.125", option * at % 7))).collect::<Value>()
    };
    let (criteria, scores): (Value, Value) =
        (AWKWARD.into_iter().zip(1..).map(criterion).collect(), AWKWARD.into_iter().zip((1..).map(row)).collect());
    let mut model = json!({
        "options": AWKWARD,
        "criteria": criteria,
        "scores": scores,
        "method": "electre_iii",
        "method_options": {"v": 0.25},
    });
    model["criteria"][0] = with(model["criteria"][0].take(), json!({"require": {"max": "0"}, "q": "1"}));
    model["scores"]["007"]["007"] = "0.1234567890123456789012345678".into();
    document("matrix", model)
}

#[test]
fn a_workbook_reads_as_its_cells_would_paste() {
    let pasted = "\tMonthly cost\tUptime\tp95 latency ms\tSOC 2\nWeight\t35%\t30%\t20%\t15%\n\
        Better\tmin\tmax\tmin\tmax\nNimbus\t$2,400\t99.95%\t120\tYes\nRackside\t$1,150\t99.5%\t180\tNo\n\
        Édgeline\t$3,050\t99.99%\t1.125\tYes";
    for name in ["hosts.xlsx", "hosts.ods"] {
        let result = succeed("import_document", &workbook(name));
        assert_eq!(result["document"]["model"], model(&json!({"text": pasted})), "{name}");
        assert_eq!(result["document"]["title"], "Which host?");
        assert_mentions(&result["notes"], "weights from row 4");
        assert_mentions(&result["notes"], r#"Read the sheet "Hosts", and not "Read me" and "Old"."#);
    }
}

#[test]
fn two_sheets_with_tables_are_a_question() {
    let error = refuse("import_document", &workbook("two-tables.xlsx"));
    assert_eq!(each(&error["choices"], "arguments"), json!([{"sheet": "Hosts"}, {"sheet": "Launch"}]));
    assert_eq!(
        model(&with(workbook("two-tables.xlsx"), json!({"sheet": "launch"})))["payoffs"]["Launch"]["Weak"],
        "-50"
    );
    assert_eq!(refuse("import_document", &with(workbook("two-tables.xlsx"), json!({"sheet": "x"})))["path"], "/sheet");
}

#[test]
fn every_usual_encoding_gives_the_same_model() {
    let table = "Option;Coût;Qualité\r\nCafé;12,50 €;3\r\nThé;9,90 €;4\r\n";
    let units = || "\u{feff}".encode_utf16().chain(table.encode_utf16());
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let windows = table.chars().map(|c| if c == '€' { 0x80 } else { c as u8 }).collect();
    for bytes in [little[2..].to_vec(), little, units().flat_map(u16::to_be_bytes).collect(), windows] {
        assert_eq!(model(&file(&bytes)), model(&json!({"text": table})));
    }
    for (bytes, cause) in
        [(&b"\x89PNG\r\n\x1a\n"[..], "not text"), (b"\xd0\xcf\x11\xe0", ".xls"), (b"PK\x03\x04\0", "cannot be read")]
    {
        assert_mentions(&refuse("import_document", &file(bytes))["message"], cause);
    }
}

#[test]
fn one_western_letter_or_sign_is_enough_for_windows_1252() {
    let note = "The file is not UTF-8, so it was read as Windows-1252. If names look wrong, save it as \"CSV UTF-8\".";
    for name in ["Plan £5", "naïve", "Plan ¥300", "µs", "Plan ±2", "Größe", "Ærø", "Þór", "m²", "“Oak”", "Île", "ÉTÉ"]
    {
        let table = format!("Option,Cost,Quality\n{name},2,3\nTea,1,4\n");
        let read = succeed("import_document", &file(&encoding_rs::WINDOWS_1252.encode(&table).0));
        assert_eq!(read["document"]["model"], model(&json!({"text": table})), "{name}");
        assert!(read["notes"].as_array().unwrap().contains(&json!(note)), "{name}");
    }
}

#[test]
fn a_payoff_table_is_read_whichever_way_it_runs() {
    for table in [
        "Option,Dry,Wet,EMV\nProbability,0.6,0.4,\nDrill,-70,200,38\nSell,5,5,5",
        "State;Chance;Drill;Sell\nDry;60%;(70);5\nWet;Rest;200;5",
        "| Payoff | Dry (p=0.6) | Wet (p=0.4) |\n|-|-|-|\n| Drill | -$70 | $200 |\n| Sell | $5 | $5 |",
        ",Dry,Wet\nDrill,-70,200\nSell,5,5\nProbability (%),60,40",
    ] {
        let result = succeed("analyze_payoffs", &model(&json!({"text": table})));
        assert_eq!(result["criteria"]["expected_value"]["values"], json!({"Drill": 38, "Sell": 5}), "{table}");
    }
    let risks = json!({"text": "Risk,Probability,Damage\nFire,0.1,9\nFlood,0.3,5"});
    assert_eq!(
        each(&refuse("import_document", &risks)["choices"], "arguments"),
        json!([{"kind": "payoffs"}, {"kind": "matrix"}])
    );
}

#[test]
fn csv_and_xlsx_come_back_as_the_same_model() {
    for original in EXAMPLES.iter().map(|example| example.document().unwrap()).filter(fits_a_sheet).chain([awkward()]) {
        for format in [Format::Csv, Format::Xlsx] {
            let mut read = succeed("import_document", &file(&exported(&original, format)));
            let back = Document::from_value(read["document"].take()).unwrap();
            assert_eq!(
                (back.kind(), back.title(), back.notes()),
                (original.kind(), original.title(), original.notes())
            );
            assert_eq!(back.model(), original.model(), "{format:?}");
            assert_eq!(
                call(back.kind().tool(), &back.tool_arguments()),
                call(back.kind().tool(), &original.tool_arguments())
            );
        }
    }
}

#[test]
fn an_export_that_a_spreadsheet_saved_in_another_language_is_not_misread() {
    let csv =
        String::from_utf8(exported(&document("matrix", matrix(&["1"], &[["1.125"], ["980"]])), Format::Csv)).unwrap();
    let error = refuse("import_document", &json!({"text": csv.replace(',', ";")}));
    assert_mentions(&error["message"], "could be 1.125 or 1125");
}

#[test]
fn names_stay_text_in_every_file() {
    let [csv, html, markdown] = [Format::Csv, Format::Html, Format::Markdown]
        .map(|format| String::from_utf8(exported(&awkward(), format)).unwrap());
    let mut records = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    for cell in records.records().flatten().flat_map(|record| record.iter().map(String::from).collect::<Vec<_>>()) {
        assert!(!cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok(), "{cell}");
    }
    assert!(html.contains("&lt;script&gt;") && markdown.contains(r"a\|b"));
    assert!([html, markdown].iter().all(|page| !page.contains("<script") && !page.contains('\u{1b}')));
    let terminal = run(&["solve", "-"], awkward().to_json()).stdout;
    assert!(terminal.contains("[2J@x") && !terminal.contains('\u{1b}'));
    let mut workbook = zip::ZipArchive::new(Cursor::new(exported(&awkward(), Format::Xlsx))).unwrap();
    let [cells, working] = [1, 2].map(|number| {
        std::io::read_to_string(workbook.by_name(&format!("xl/worksheets/sheet{number}.xml")).unwrap()).unwrap()
    });
    assert!(!cells.contains("<f>") && working.contains("<f>IF(E5=1,SUM(E7:E14)"));
}

#[test]
fn every_kind_has_a_report_with_its_verdict_and_its_link() {
    for original in EXAMPLES.iter().map(|example| example.document().unwrap()) {
        let has_budget = !budgeted(&original).is_empty();
        let tool = if has_budget { "select_portfolio" } else { original.kind().tool() };
        let has_group = !members::all(&original).is_empty();
        let arguments = if has_group { json!({"document": original}) } else { original.tool_arguments() };
        let explanation = call(tool, &arguments)["explanation"].take();
        let html = String::from_utf8(exported(&original, Format::Html)).unwrap();
        // That of rules starts with what became of them.
        let verdict =
            text(&explanation).strip_prefix("Checked, but did not store, ").and_then(|rest| rest.split_once(". "));
        let opening = verdict.map_or(text(&explanation), |(_, verdict)| verdict).split(['.', '"']).next().unwrap();
        assert!(
            html.contains("Method and assumptions") && (html.contains(opening) || html.contains("To look at")),
            "{opening}"
        );
        let link = html.split("href=\"").nth(1).unwrap().split('"').next().unwrap();
        assert_eq!(model(&json!({"text": link})), Value::from(original.model().clone()));
        let in_markdown = if link::is_long(link) { "too large for a link" } else { link };
        assert!(String::from_utf8(exported(&original, Format::Markdown)).unwrap().contains(in_markdown));
    }
}

#[test]
fn export_goes_by_the_ending_and_never_overwrites_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for (name, start) in [("a.HTML", "<!doctype"), ("a.md", "# "), ("a.svg", "<svg"), ("a.json", "{"), ("a.xlsx", "PK")]
    {
        assert_eq!(run(&["export", "-", "-o", &path(name)], example("crm").to_string()).status, 0);
        assert!(fs::read(path(name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
    assert!(run(&["solve", &path("a.xlsx")], "").stdout.contains("Pipewise leads Northdesk, 3.85 to 3.80"));
    assert!(run(&["export", &path("a.xlsx"), "-o", &path("a.xlsx")], "").stderr.contains("would overwrite"));
    assert!(run(&["export", &path("a.xlsx"), "-o", &path("a.pdf")], "").stderr.contains("print the HTML"));
}

/// A workbook of ours with one part changed.
fn altered(name: &str, part: &str, change: impl Fn(String) -> String) -> Value {
    let mut original = zip::ZipArchive::new(fs::File::open(fixture("workbooks").join(name)).unwrap()).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let entry = original.by_index(index).unwrap();
        if entry.name_raw() == part.as_bytes() {
            copy.start_file(part, zip::write::SimpleFileOptions::default()).unwrap();
            copy.write_all(change(std::io::read_to_string(entry).unwrap()).as_bytes()).unwrap();
        } else {
            copy.raw_copy_file(entry).unwrap();
        }
    }
    file(copy.finish().unwrap().get_ref())
}

/// Small workbooks that stand for far more than their size.
pub fn swollen_workbooks() -> [Value; 4] {
    let sheet = "xl/worksheets/sheet2.xml";
    let far = r#"<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>"#;
    let repeated = concat!(
        r#"<table:table-row table:number-rows-repeated="9000">"#,
        r#"<table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/>"#,
        r#"</table:table-row></table:table>"#,
    );
    let spaces = concat!(
        r#"<table:table-row table:number-rows-repeated="9000"><table:table-cell office:value-type="string">"#,
        r#"<text:p>a<text:s text:c="30000"/></text:p></table:table-cell></table:table-row></table:table>"#,
    );
    [
        altered("hosts.xlsx", sheet, |xml| xml + &" ".repeat(17 << 20)),
        altered("hosts.xlsx", sheet, |xml| xml.replace("</sheetData>", far)),
        altered("hosts.ods", "content.xml", |xml| xml.replacen("</table:table>", repeated, 1)),
        altered("hosts.ods", "content.xml", |xml| xml.replacen("</table:table>", spaces, 1)),
    ]
}

#[test]
fn a_condition_merged_down_its_column_holds_for_each_rule_and_hidden_rows_are_pointed_out() {
    for name in ["merged-rules.xlsx", "merged-rules.ods"] {
        let result = succeed("import_document", &workbook(name));
        let conditions = each(&result["document"]["model"]["rules"], "when");
        assert_eq!(each(&conditions, "Region"), json!([r#""EU""#, r#""EU""#, r#""US""#, r#""US""#]), "{name}");
        assert_eq!(conditions[1]["Order value"], ">= 50");
        assert_mentions(&result["notes"], "hidden rows or columns");
    }
}

#[test]
fn a_total_added_under_an_export_is_no_criterion() {
    let document = document("matrix", example("crm"));
    let edited = [exported(&document, Format::Csv), b"Total,100,,,,,,3.85,3.8,3\r\n".to_vec()].concat();
    assert_eq!(model(&file(&edited))["criteria"], example("crm")["criteria"]);
}

#[test]
fn a_report_leads_with_the_group_and_loses_no_column_or_option() {
    let report = |document: &Document| String::from_utf8(exported(document, Format::Markdown)).unwrap();
    let mut group = document("matrix", matrix(&[3, 1], &[[9, 1], [1, 9]]));
    members::set_all(&mut group, vec![json!({"name": "Finance", "weights": {"c2": 9}})]);
    assert!(report(&group).lines().take(4).any(|line| line.contains("The group puts B ahead of A")));
    let mut notes = Notes::default();
    group.set_context(json!({"deadline": "March"}));
    export(&group, Format::Csv, "", &mut notes).unwrap();
    assert_mentions(&json!(notes), r#"no place for "context"."#);

    let rows: Vec<Vec<usize>> =
        (0..130).map(|option| (0..12).map(|column| option * (column + 3) % 17).collect()).collect();
    let large = String::from_utf8(exported(&document("matrix", matrix(&[1; 12], &rows)), Format::Html)).unwrap();
    assert!(large.contains("32 more rows are left out") && large.contains(">c12</th>") && large.contains(">Rank</th>"));
    assert!(large.split("<tr>").all(|row| row.matches("<td").count() <= 8));
    assert!(report(&document("matrix", example("laptop"))).contains("Ruled out |"));
}

#[test]
fn a_multiplier_in_a_number_format_counts() {
    for name in ["budgets.xlsx", "budgets.ods"] {
        let model = model(&workbook(name));
        let scores = ["Bridge", "Ferry", "Tunnel"].map(|option| model["scores"][option].clone());
        assert_eq!(each(&json!(scores), "Budget"), json!(["1540000", "800000", "2345678"]), "{name}");
        assert_eq!(each(&model["criteria"], "unit"), json!(["$", "km", null]), "{name}");
        assert_eq!(each(&json!(scores), "Open all year"), json!(["1", "0", "1"]), "{name}");
    }
}

#[test]
fn a_report_shows_the_model_as_it_was_typed() {
    let report = |text: &str| {
        let document = Document::from_value(succeed("import_document", &json!({"text": text}))["document"].take());
        String::from_utf8(exported(&document.unwrap(), Format::Markdown)).unwrap()
    };
    assert_mentions(&json!(report("Seats,Region,Discount\n1..9,EU,5%\n>= 10,,12.5%\n")), "| any | 12.5% |");
    assert_mentions(&json!(report(&example("crm").to_string())), "| Score |  |  | 3.85 | 3.80 | 3.55 |");
    assert_mentions(&json!(report(&example("oil").to_string())), "If chance of Dry falls below 45.9%");
}
