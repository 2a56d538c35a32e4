//! Sheets that leave something unsaid: directions, names, or the numbers behind their words.

use serde_json::{Value, json};
use weighpoint::unstable::import::{self, Hints};
use weighpoint::unstable::kinds::matrix::edit::warnings::{cure, settle, unsettled};

use crate::support::{assert_mentions, each, refuse, succeed};

const CLEAN: &str = "Criteria,Weight,Oak,Elm\nStrength,3,4,2\nLooks,2,3,5\nGrain,1,1,4\n";

fn import(text: &str) -> Value {
    succeed("import_document", &json!({"text": text}))
}

fn model(text: &str) -> Value {
    import(text)["document"]["model"].take()
}

fn warnings(text: &str) -> Value {
    each(&import(text)["warnings"], "type")
}

fn of_criteria(text: &str, key: &str) -> Value {
    each(&model(text)["criteria"], key)
}

fn winner(text: &str) -> Value {
    succeed("create_decision", &model(text))["winner"]["option"].take()
}

#[test]
fn what_is_used_up_is_a_cost() {
    let cars = "Car,0-100 km/h,Thirst (l/100km),油耗,Range (km)\nA,9.1,5.5,6.1,700\nB,7.4,8.2,18.4,650\n";
    assert_eq!(of_criteria(cars, "direction"), json!(["cost", "cost", "cost", "benefit"]));
}

#[test]
fn a_measure_that_could_run_either_way_warns_while_it_decides() {
    let sheet = |name: &str, weight| format!("Criteria,Weight,A,B\n{name},{weight},340,120\nFit,2,3,4\n");
    for name in ["Size", "Memory", "Gürültü", "重量"] {
        let found = &import(&sheet(name, 3))["warnings"];
        assert_eq!((&found[0]["type"], &found[0]["criterion"]), (&json!("doubtful_direction"), &json!(name)));
        assert_mentions(&found[0]["message"], "if lower is, B would win");
        assert_eq!(warnings(&sheet(name, 1)), json!([]));
    }
    for name in ["Battery life", "Throughput", "Size (higher is better)"] {
        assert_eq!(warnings(&sheet(name, 3)), json!([]), "{name}");
    }
    assert_eq!(warnings(&CLEAN.replace("Strength", "Size")), json!([]));

    assert_eq!(warnings("Option,Fit,Cost\nA,80,90\nB,75,55\nC,60,70\n"), json!(["doubtful_direction"]));

    let document = import::import(&sheet("Size", 3).as_str().into(), &Hints::default()).unwrap().document;
    let (warning, mut kept, mut cured) = (unsettled(&document).remove(0), document.clone(), document);
    settle(&mut kept, &warning);
    cure(&mut cured, warning.cure.as_ref().unwrap());
    assert!(unsettled(&kept).is_empty() && unsettled(&cured).is_empty());
    assert_eq!([kept, cured].map(|document| document.text("/criteria/0/direction")), ["benefit", "cost"]);
}

#[test]
fn grades_in_words_are_ordered_and_warned_of() {
    for sheet in [
        "Criteria,Weight,Oak,Elm\nStrength,High,Good,Poor\nLooks,Low,Fair,Excellent\n",
        "Kriterium;Gewichtung;Oak;Elm\nStrength;hoch;gut;schlecht\nLooks;niedrig;befriedigend;sehr gut\n",
        "Criteria|Weight|Oak|Elm\n-|-|-|-\nStrength|H|✅ Good|🔴 Poor (splits)\nLooks|L|Fair - plain|**Excellent**\n",
    ] {
        assert_eq!(of_criteria(sheet, "weight"), json!(["3", "1"]), "{sheet}");
        assert_eq!(model(sheet)["scores"]["Elm"], json!({"Strength": "1", "Looks": "4"}));
        assert_eq!(warnings(sheet), json!(["doubtful_reading"]));
    }
    let mixed = "Criteria,Weight,Oak,Elm\nStrength,3,4,2\nLooks,2,3,5\nFinish,1,Good,Fair-Good\n";
    assert_eq!(model(mixed)["scores"]["Elm"]["Finish"], "2.5");
}

#[test]
fn a_legend_or_the_totals_give_grades_their_numbers() {
    let sheet = "Criteria,Weight,Oak,Elm\nStrength,High,4,2\nLooks,Medium,3,5\nGrain,Low,1,4\n";
    let note =
        format!("Scale: High = 10, Medium = 4, Low = 2\n\n{}", sheet.replace(',', "|").replacen('\n', "\n-|-\n", 1));
    for (text, weights) in [
        (format!("{sheet}Total,,30,29\n"), ["5", "3", "1"]),
        (format!("{sheet}Total,,19,20\n"), ["3", "2", "1"]),
        (format!("{sheet}\nLegend\nHigh = 10\nMedium = 4\nLow = 2\n"), ["10", "4", "2"]),
        (note, ["10", "4", "2"]),
    ] {
        assert_eq!((of_criteria(&text, "weight"), warnings(&text)), (json!(weights), json!([])), "{text}");
    }
}

#[test]
fn a_high_cost_is_bad_and_a_good_one_is_not() {
    for cost in ["Cost,3,High,Low", "Cost,3,Poor,Good", "Complexity,3,High,Low"] {
        assert_eq!(winner(&format!("Criteria,Weight,Oak,Elm\n{cost}\nQuality,1,High,Medium\n")), "Elm", "{cost}");
    }
}

#[test]
fn a_cell_that_does_not_apply_is_nothing_only_if_the_totals_say_so() {
    for cell in ["N/A", "-"] {
        let sheet = CLEAN.replace("Grain,1,1", &format!("Grain,1,{cell}"));
        assert_eq!(model(&format!("{sheet}Total,,18,20\n"))["scores"]["Oak"]["Grain"], "0");
        assert_mentions(&refuse("import_document", &json!({"text": sheet}))["message"], "C4");
    }
}

#[test]
fn names_and_scores_are_found_however_they_are_dressed() {
    let body = CLEAN.split_once('\n').unwrap().1;
    let section = |name, [a, b, c]: [u8; 3]| {
        format!("## {name}\n### Scoring\nCriterion|Weight|Score\n-|-|-\nStrength|3|{a}\nLooks|2|{b}\nGrain|1|{c}\n\n")
    };
    let headed = |oak: &str, elm: &str| format!("Criteria|Weight|{oak}|{elm}\n-|-|-|-\n{}", body.replace(',', "|"));
    for variant in [
        format!(",,Oak,Elm\nKriterium,Gewicht,Bewertung1,Bewertung2\n{body}"),
        format!("Criteria,Weight,Score 1,Score 2\n,,Oak,Elm\n{body}"),
        "Code,Criterion,Weight\nC1,Strength,3\nC2,Looks,2\nC3,Grain,1\n\nOption,C1,C2,C3\nOak,4,3,1\nElm,2,5,4\n"
            .into(),
        "Criteria,Weight,Max score,Oak,Elm\nStrength,3,5,4,2\nLooks,2,5,3,5\nGrain,1,5,1,4\n".into(),
        "Strength (3),Looks (2),Grain (1),Wood\n4,3,1,Oak\n2,5,4,Elm\n".into(),
        "Wood,Strength (3),Looks (2),Grain (1),overall_wood_score\nOak,4,3,1,19\nElm,2,5,4,20\n".into(),
        "Wood,Strength (3),Looks (2),Grain (1),Total,%\nOak,4,3,1,19,63%\nElm,2,5,4,20,67%\n".into(),
        "Criterio,Oak,Elm\nStrength (3),4,2\nLooks (2),3,5\nGrain (1),1,4\nPuntaje /100,63,67\n".into(),
        "Criteria,Weight,Oak,Elm\nStrength,3,4/1.2,2/0.6\nLooks,2,3/0.6,5/1.0\nGrain,1,1/0.1,4/0.4\n".into(),
        "Criteria,Oak,Elm\nStrength (3),4,2\nLooks (2),3,5\nGrain (1),1,4\nTotal,19,20\nDegree of fit,63%,67%\n".into(),
        ",Category,Weight,Oak,Elm\n1,Strength,3,4,2\n2,Looks,2,3,5\n3,Grain,1,1,4\n".into(),
        section("Oak", [4, 3, 1]) + &section("Elm", [2, 5, 4]),
        headed("<span style=\"color:red\">Oak</span>", "$\\color{green}{\\textsf{Elm}}$"),
        headed("![#f03c15](red.png) Oak", "<font color=blue>Elm</font>"),
        "<table><thead><tr><th>Criteria:</th><th>Oak</th><th>Elm</th></tr></thead>\n\
         <tr><td><p>Strength</p><p>Weight: 3</p></td><td><b>4</b></td><td>2</td></tr>\n\
         <tr><td>Looks<br>Weight: 2</td><td>3</td><td>5</td></tr>\n\
         <tr><td>Grain<br>Weight: 1</td><td>1</td><td>4</td></tr></table>"
            .into(),
    ] {
        assert_eq!(model(&variant), model(CLEAN), "{variant}");
        assert_eq!(warnings(&variant), json!([]), "{variant}");
    }
    assert_eq!(warnings(&format!("Criteria,Weight,Score 1,Score 2\n{body}")), json!(["doubtful_reading"]));
}

#[test]
fn a_score_after_a_remark_takes_the_name_above_both() {
    let sheet = ",Oak,,Elm,\nKriterium,Eigenschaft,Wertung,Eigenschaft,Wertung\nKosten,teuer,2,billig,4\n\
        Gewicht,schwer,1,leicht,3\nMontage,Leim,5,Nagel,2\n";
    assert_eq!(model(sheet)["scores"]["Elm"], json!({"Kosten": "4", "Gewicht": "3", "Montage": "2"}));
}

#[test]
fn unnamed_figures_under_a_table_are_left_out_with_a_warning() {
    let sheet = "Wood,Strength,Looks\nOak,4,3\nElm,2,4\n,4,4\n,0.5,0.75\n";
    assert_eq!((model(sheet)["options"].take(), warnings(sheet)), (json!(["Oak", "Elm"]), json!(["doubtful_reading"])));
}
