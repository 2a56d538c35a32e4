//! Tables as people keep them, beyond the cases.

use serde_json::{Value, json};

use crate::support::{assert_mentions, each, refuse, succeed, with};

const CLEAN: &str = "Criteria,Weight,Oak,Birch\nStrength,3,4.5,2\nLooks,1,3,5\n";

fn import(text: &str) -> Value {
    succeed("import_document", &json!({"text": text}))
}

fn model(text: &str) -> Value {
    import(text)["document"]["model"].take()
}

#[test]
fn the_way_a_table_is_saved_does_not_change_its_model() {
    for variant in [
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', " | "),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("\u{feff}Timber, 2026\nAuthor:,Workshop\n\n{CLEAN}\nFigures are estimates\n"),
        CLEAN.lines().map(|line| format!(",{line},,\n")).collect(),
        CLEAN.replace("Criteria,Weight", "CRITERIA, \"weights\""),
        format!("{CLEAN},4,16.5,11\n"),
        format!("{CLEAN}Score,4,16.5,11\nA footnote\n"),
        format!("{CLEAN}Weighted rating,4,4.1,2.75\nFinal Rank,,1,2\nTotal / 20,,16.5,11\n"),
        CLEAN.replace("Weight", "Weight 1-5"),
        CLEAN.replace("Weight", "Relative importance"),
        "Category,Criterion,Weight,Must have,Oak,Birch\nCost,Strength,3,Yes,4.5,2\nFit,Looks,1,No,3,5\n".into(),
        "Wood,Strength (3),Looks (1),Final\nOak,4.5,3,16.5\nBirch,2,5,11\n".into(),
        format!("```csv\n{CLEAN}```\n"),
        "Oak,Birch,Weight,Criteria\n4.5,2,3,Strength\n3,5,1,Looks\n".into(),
        "Criteria,Oak,Birch,Importance\nStrength,4.5,2,3\nLooks,3,5,1\n".into(),
        "Group,Criterion,Weight,Oak,Birch\nUse,Strength,3,4.5,2\n,Looks,1,3,5\n".into(),
        "Wood,Strength,Looks\nOak,4.5,3\nBirch,2,5\nWeight,3,1\n".into(),
        "Weight,3,1\nWood,Strength,Looks\nOak,4.5,3\nBirch,2,5\n".into(),
        CLEAN.replace("Weight", "How important (1-5)"),
        CLEAN.replace("Weight", "W"),
        format!("Project,Shed,Version,2\n\n{CLEAN}"),
        format!("Timber\nDate,2026-03-01\nOwner,Workshop\n\n{CLEAN}"),
        format!("{CLEAN}Overall fit,4,16.5,11\n"),
        format!("{CLEAN}Total,,16.5,11\n% of max,,82%,55%\n"),
        format!("{CLEAN}\nScale\nPoor,1\nGreat,5\n"),
        format!("{CLEAN}\nWeighted scores\n{CLEAN}"),
        "Criteria,Weight,Woods,\n,,Oak,Birch\nStrength,3,4.5,2\nLooks,1,3,5\n".into(),
        "Criteria,Weight,Oak,Birch,,Scale,Meaning\nStrength,3,4.5,2,,1,Poor\nLooks,1,3,5,,5,Great\n".into(),
        "Criteria,Weight,Oak,Birch\nUse,3,,\nStrength,3,4.5,2\nStyle,1,,\nLooks,1,3,5\n".into(),
        "Criteria,Weight,Oak,,Birch,\n,,Rating,Score,Rating,Score\nStrength,3,4.5,13.5,2,6\nLooks,1,3,3,5,5\n".into(),
        "Criteria,Weight,Oak,Oak x W,Birch,Birch x W\nStrength,3,4.5,13.5,2,6\nLooks,1,3,3,5,5\n".into(),
        "Criteria,Weight,Oak score,Oak wtd,Birch score,Birch wtd\nStrength,3,4.5,13.5,2,6\nLooks,1,3,3,5,5\n".into(),
        "Wood,Strength,Looks\nWeight,3,1\nOak,4.5,3\nBirch,2,5\nBest,4.5,5\nMin,2,3\n".into(),
        "Criteria,Weight,Oak,Birch,Difference\nStrength,3,4.5,2,2.5\nLooks,1,3,5,-2\n".into(),
        "Criteria,Weight,Oak,Birch,Delta\nStrength,3,4.5,2,7.5\nLooks,1,3,5,-2\n".into(),
        "Wood,Strength,Looks\nWeight,3,1\nOak,4.5,3\nBirch,2,5\nBirch - Oak,-2.5,2\n".into(),
        "Criteria,Weight,Oak,Birch\nStrength,x3,4.5,2\nLooks,× 1,★★★☆☆,★★★★★\n".into(),
        "Criteria,Weight,Oak,Birch\nStrength,3 - High,4.5,2 (Poor)\nLooks,1 - Low,Fair (3),5 = Very good\n".into(),
        format!("{CLEAN}Scale,1 - Poor,3 - Fair,5 - Good\n"),
        "Option,Criterion,Weight,Score\nOak,Strength,3,4.5\nOak,Looks,1,3\nBirch,Strength,3,2\n\
         Birch,Looks,1,5\n"
            .into(),
        "Criterion;Weight;Vendor;Rating;Why\nStrength;3;Oak;4,5;Dense\nStrength;;Birch;2;\nLooks;1;Birch;5;\n\
         Looks;1;Oak;3;\n"
            .into(),
        "Criteria,Weight,Oak,Oak notes,Birch,Birch notes\nStrength,3,4.5,Dense,2,2 knots\nLooks,1,3,,5,Pale\n".into(),
        format!("{CLEAN}Fit points,,16.5,11\n"),
        "Wood,Strength,Looks,Row total\nWeight,3,1,\nOak,4.5,3,7.5\nBirch,2,5,7\nColumn total,6.5,8,\n".into(),
        "Item,Criterion,Weight,Cumulative,Oak raw,Birch raw\n10,Strength,3,3,4.5,2\n20,Looks,1,4,3,5\n".into(),
        "Category,Category weight,Criterion,Weight,Oak,Birch\nAll,4,Strength,75%,4.5,2\n,,Looks,25%,3,5\n".into(),
        "Section,Section weight,Criterion,Weight,Oak,Birch\nUse,3,Strength,5,4.5,2\nStyle,1,Looks,5,3,5\n".into(),
        "Wood,Strength,Looks,Strength norm,Looks (rank),Chosen?\nWeight,3,1\nOak,4.5,3,1,2,Yes\n\
         Birch,2,5,0,1,No\n"
            .into(),
        "Option,Criterion,Weight,Value,Score\nOak,Strength,3,9,4.5\noak,Looks,1,9,3\nBirch,STRENGTH,3,9,2\n\
         Birch,Looks,1,9,5\n"
            .into(),
        "Wood,Strength (x3),Looks (weight 1)\nOak,4.5,3\nBirch,2,5\n".into(),
        "Criteria | Weight | **Oak** | [Birch](b.html)\n---|---|---|---\n`Strength` | 3 | 4.5 | 2\nLooks | 1 | 3 | 5\n"
            .into(),
    ] {
        assert_eq!(model(&variant), model(CLEAN), "{variant}");
    }
}

#[test]
fn only_ratings_on_one_scale_are_added_as_typed() {
    let normalization = |text: &str| model(text)["method_options"]["normalization"].take();
    assert_eq!(normalization(CLEAN), "none");
    assert_eq!(normalization("Criteria,Weight,A,B\nFit,1,80,65\nCare,1,40,95\n"), "none");
    assert_eq!(normalization("Criteria,Weight,A,B\nFit,1,4,5\nSalary,1,40000,52000\n"), Value::Null);
    assert_eq!(normalization("Criteria,Weight,A,B\nFit,1,4,5\nMass (kg),1,2,3\n"), Value::Null);
}

#[test]
fn money_with_three_digits_after_its_mark_is_in_thousands() {
    for text in ["Flat;Rent;Fit\nA;1.200 €;1\nB;980 €;2\n", "Flat;Rent;Fit\nA;£1,200;1\nB;£980;2\n"] {
        assert_eq!(model(text)["scores"]["A"]["Rent"], "1200");
    }
}

#[test]
fn an_empty_cell_stays_empty_and_is_named() {
    let result = import("Criteria,Weight,Oak,Birch\nStrength,3,4,\nLooks,1,3,5\n");
    assert_mentions(&result["notes"], "D2 (Strength, Birch)");
    assert_eq!(refuse("create_decision", &result["document"]["model"])["type"], "incomplete_scores");
}

#[test]
fn a_price_with_no_direction_is_pointed_out() {
    assert_mentions(&import("Option,Price,Size\nA,$5,1\nB,$7,2\n")["notes"], "Check the direction of Price");
    for headings in [
        "Price (lower is better),Size",
        "Price (USD; lower is better),Size",
        "Price - lower is better,Size",
        "Price (min),Size (max)",
        "Price,Size\nType,Non-beneficial,Beneficial",
        "Price,Size\nLower is better?,Yes,No",
        "Price,Size\nInvert?,Yes,No",
        "Price,Size\nBest,Low,High",
        "Price,Size\nBetter,L,H",
        "Price,Size\nDirection,-1,1",
    ] {
        let stated = model(&format!("Option,{headings}\nA,$5,1\nB,$7,2\n"));
        assert_eq!(each(&stated["criteria"], "direction"), json!(["cost", "benefit"]), "{headings}");
    }
}

#[test]
fn headings_that_look_like_settings_can_be_criteria() {
    let laptops = model("Laptop,Price,Weight,Score,Battery\nImportance,4,3,2,1\nA,900,1.2,4,10\nB,700,2,5,8\n");
    assert_eq!(each(&laptops["criteria"], "name"), json!(["Price", "Weight", "Score", "Battery"]));
    assert_eq!(model("Laptop,Weight,Price\nAir,1.2 kg,999\nXPS,1.4 kg,1199\n")["options"], json!(["Air", "XPS"]));
    assert_eq!(model("Criteria,Weight,Yes,No\nFit,1,4,2\nCare,2,1,3\n")["options"], json!(["Yes", "No"]));
}

#[test]
fn weights_are_found_with_no_heading_of_their_own() {
    for top in [
        ",60%,40%\nOption,Fit,Care",
        "Option,Fit,Care\n,60,40",
        "Option,Fit,Care\n%,60,40",
        "Option,Fit 60%,Care - 40%",
    ] {
        let criteria = model(&format!("{top}\nA,3,5\nB,4,4\n"))["criteria"].take();
        assert_eq!(
            [each(&criteria, "name"), each(&criteria, "weight")],
            [json!(["Fit", "Care"]), json!(["60", "40"])],
            "{top}"
        );
    }
}

#[test]
fn data_is_not_dropped_or_renamed_for_its_name() {
    for (text, key, names) in [
        ("Flat,Rent,Area\nA,1200,55\nB,1350,80\n", "criteria", json!(["Rent", "Area"])),
        ("Option,Sales (2024),Sales (2025)\nA,3,5\nB,4,4\n", "criteria", json!(["Sales (2024)", "Sales (2025)"])),
        (
            "Criteria,Weight,A,B\nFit,1,3,4\nCare,2,5,4\nTotal cost,4,2,1\n",
            "criteria",
            json!(["Fit", "Care", "Total cost"]),
        ),
        (
            "Criteria,Weight,A,B\nFit,1,3,4\nCare,2,5,4\nTotal cost,3,2,1\n",
            "criteria",
            json!(["Fit", "Care", "Total cost"]),
        ),
        ("Hotel,Min price,Max price\nA,80,120\nB,90,200\n", "criteria", json!(["Min price", "Max price"])),
        (
            "Job,Min pay,Max pay,Fit\nWeight,2,2,3\nA,50,60,3\nB,60,70,4\nC,70,90,2\n",
            "criteria",
            json!(["Min pay", "Max pay", "Fit"]),
        ),
        ("Candidate,Skill,Recommendation\nA,4,No\nB,3,Yes\n", "criteria", json!(["Skill", "Recommendation"])),
        ("Feature,Priority,Impact,Effort\nA,1,3,2\nB,2,5,5\n", "criteria", json!(["Priority", "Impact", "Effort"])),
        ("City,Market (40%),Weather (60%)\nA,4,3\nB,3,5\n", "criteria", json!(["Market", "Weather"])),
        (
            "Option,Pessimistic (40%),Most likely (60%)\nA,-9,3\nB,0,1\n",
            "states",
            json!(["Pessimistic", "Most likely"]),
        ),
        ("Option,Fit,Care,Points\nA,4,2,6\nB,3,4,7\n", "criteria", json!(["Fit", "Care"])),
        ("Option,Fit,Care,Points\nA,4,2,6\nB,3,4,1\n", "criteria", json!(["Fit", "Care", "Points"])),
        ("Feature,Reach,Effort,RICE\nA,500,4,125\nB,900,2,450\n", "criteria", json!(["Reach", "Effort"])),
        ("Option,Low cost (60%),High quality (40%)\nA,4,2\nB,3,4\n", "criteria", json!(["Low cost", "High quality"])),
        ("Fund,Good (0.6),Poor (0.4)\nA,9,-3\nB,4,1\n", "states", json!(["Good", "Poor"])),
        ("Payoff,High,Low,Worst case\nA,9,-3,-3\nB,1,4,1\n", "states", json!(["High", "Low"])),
        (
            "Payoff,Best case,Likely,Worst case\nA,9,5,-3\nB,4,4,1\n",
            "states",
            json!(["Best case", "Likely", "Worst case"]),
        ),
        ("Payoff,Good,Average,Poor\nA,9,5,-3\nB,4,4,1\n", "states", json!(["Good", "Average", "Poor"])),
    ] {
        assert_eq!(each(&model(text)[key], "name"), names);
    }
    assert_eq!(model("Option,Fit\nAldi,3\nTarget,5\nLidl,4\n")["options"], json!(["Aldi", "Target", "Lidl"]));
    assert_eq!(model("Option,Fit\nKLM,3\nSAS,5\nDelta,4\n")["options"], json!(["KLM", "SAS", "Delta"]));
    for (text, names) in [
        ("CROP,WEIGHT,WHEAT,RICE\nYIELD,3,3,5\nWATER,2,3,4\n", ["WHEAT", "RICE"]),
        ("Car,Dear fuel,Cheap fuel,EV\nProbability,0.5,0.5\nPetrol,-9,-5,-7\nEV,-4,-4,-4\n", ["Petrol", "EV"]),
    ] {
        assert_eq!(model(text)["options"], json!(names));
    }
    let plants = model("Payoff,High,Low\nBuild,$200,($120)\nDo nothing, $ -  , $ -  \n");
    assert_eq!(plants["payoffs"]["Do nothing"], json!({"High": "0", "Low": "0"}));
    assert_eq!(model("Flat,Side,Rent\n12 Elm,North,1200\n4 Oak,South,1350\n")["options"], json!(["12 Elm", "4 Oak"]));
    let pugh = model("Criteria,Weight,Now,A,B\nCost,2,S,+,-\nSpeed,3,S,--,+\n");
    assert_eq!(pugh["scores"]["A"], json!({"Cost": "1", "Speed": "-2"}));
}

#[test]
fn a_category_is_weighed_once_wherever_its_rows_stand() {
    let text =
        "Category,Category weight,Criterion,Weight,A,B\nCost,60,Fee,1,5,1\nFit,40,Speed,1,2,5\nCost,60,Care,2,4,2\n";
    assert_eq!(each(&model(text)["criteria"], "weight"), json!(["20", "40", "40"]));
    let notes = import(text)["notes"].to_string();
    assert!(notes.contains("Each weight in column B was shared out") && !notes.contains("Category weight"), "{notes}");
}

#[test]
fn names_may_be_numbers() {
    for (text, names) in [
        ("Car,Colour,Power\n911,Red,380\n718,Red,300\n", ["911", "718"]),
        ("Option,Colour,Power\n911,Red,380\n718,Blue,300\n", ["911", "718"]),
        ("Year,Model,Power\n2019,Golf,110\n2021,Polo,95\n", ["Golf", "Polo"]),
        ("Price,Car,Power\n9000,Golf,110\n8000,Polo,95\n", ["Golf", "Polo"]),
    ] {
        assert_eq!(model(text)["options"], json!(names), "{text}");
    }
    let cars = |names: &str| json!({"text": "Car,Colour,Power\n911,Red,380\n718,Blue,300\n", "names": names});
    assert_eq!(succeed("import_document", &cars("car"))["document"]["model"]["options"], json!(["911", "718"]));
    assert_eq!(refuse("import_document", &cars("Make"))["path"], "/names");
}

#[test]
fn a_count_of_signs_is_not_the_total_of_a_pugh_matrix() {
    let pugh =
        "Criteria,Weight,Now,A,B\nCost,2,S,+,-\nSpeed,3,S,-,+\nSum of +,,0,1,1\nSum of -,,0,1,1\nTotal,,0,-1,1\n";
    assert_mentions(&import(pugh)["notes"], "agrees with the sheet's own totals");
}

#[test]
fn totals_may_be_in_percent_of_full_marks() {
    assert_mentions(&import(&format!("{CLEAN}Score,,82.5%,55%\n"))["notes"], "agrees with the sheet's own totals");
}

#[test]
fn the_layout_of_a_payoff_table_does_not_change_its_model() {
    const PAYOFFS: &str = "Large,200,-120\nSmall,90,-20\n";
    let clean = model(&format!("Plant,High,Low\nProbability,1/3,2/3\n{PAYOFFS}"));
    for variant in [
        format!("Probability,1/3,2/3\nPlant,High,Low\n{PAYOFFS}"),
        format!("Plant,High,Low\n{PAYOFFS}Probability of demand,1/3,2/3\nBest payoff,200,-20\n"),
        format!("Plant,High,Low\n{PAYOFFS}Probability,1/3,2/3\nBest with perfect information,200,-20\nEVPI,,,67\n"),
        format!("Plant,High,Low\nProbability,1/3,2/3\n{PAYOFFS}\nRegret,High,Low\nLarge,0,100\nSmall,110,0\n"),
        format!("Plant,High,Low\nProbability,1/3,2/3\n{PAYOFFS}Opportunity loss table\n,High,Low\nLarge,0,100\n"),
        "Option,Outcome,Probability,Payoff\nLarge,High,1/3,200\nLarge,Low,2/3,-120\nSmall,High,1/3,90\n\
         Small,Low,2/3,-20\n"
            .into(),
        format!("Plant,High,Low\nProbability,0.333333333333333,0.666666666666667\n{PAYOFFS}"),
    ] {
        assert_eq!(model(&variant), clean, "{variant}");
    }
}

#[test]
fn each_doubt_is_an_error_whose_choices_settle_it() {
    for (text, named) in [
        ("Criteria,Weight,Weight,A,B\nFit,1,2,4,5\nCare,2,1,3,3\n", "more than one set of weights"),
        ("Criteria,Air,XPS\nPrice,999,1199\nWeight,1.2,1.4\n", "may hold the weights"),
        ("Laptop,Price,Battery,Weight\nAir,999,18,1.2\nXPS,1199,12,1.4\n", "may hold the weights"),
        ("Project,Value,Effort,Priority\nLogin,5,3,1\nSearch,4,2,2\n", "may hold the weights"),
        ("Criteria,Weight,Target,A,B\nFit,1,5,4,3\nCare,2,5,3,4\n", "Column C (\"Target\")"),
        ("Criteria,Weight,Required score,A,B\nFit,1,4,4,3\nCare,2,4,3,5\n", "Column C (\"Required score\")"),
        ("Criteria,Group weight,Weight,A,B\nFit,70,1,4,3\nCare,30,2,3,5\n", "more than one set of weights"),
        ("Criteria,Weight,Pixel,Redmi Note\nFit,1,4,5\nCare,2,3,TBD\n", "\"TBD\""),
        ("Criteria,Weight,Out of,A,B\nFit,1,5,4,3\nCare,2,10,3,4\n", "Column C (\"Out of\")"),
        ("Option,Fit,Care\nA,4,2\nB,3,4\nMedian,3.5,3\nStd dev,0.7,1.4\n", "and row 5 (\"Std dev\")"),
        ("Criteria,Weight,A,B,C\nFit,1,4,3,TBD\nCare,2,3,4,#DIV/0!\n", "Column E (\"C\")"),
        ("Option,Fit,Care\nA,4,Good\nB,3,Very poor\n", "Column C (\"Care\")"),
        ("Option,Fit,Size,Care\nA,4,1,4 - Good\nB,3,2,1 - Poor\n", "Column D (\"Care\")"),
        ("Payoff,High,Low\nBuild,200,-120\nLease,90,-20\nDo nothing,-,-\n", "Row 4 (\"Do nothing\")"),
        ("Car,Colour,Power\n911,Red,380\n718,Blue,300\n", "column A (\"911\") or by column B (\"Red\")"),
        ("Price,Fit\n$5.50,1\n$7,2\n", "The rows have no names"),
        ("Price,Fit,Care\n500,1,4\n700,2,3\n", "The rows have no names"),
        ("Weight,Oak,Elm\n3,4,2\n2,3,5\n", "The rows have no names"),
        ("Speed,Fit,Care\n3,4,2\n2,3,5\n5,1,1\n", "The rows have no names"),
        ("Option,Fit,Care\nA,4/5,1\nB,3,2\n", "not a fraction"),
        ("Van;Load;Comfort\nA;1.250;4\nB;1.100;3\n", "B2"),
        ("Van\tLoad\tComfort\nA\t1.250\t4\nB\t980\t3\n", "1.250"),
        ("Option,Disk,Fit\nA,512 GB,4\nB,1 TB,3\n", "1 TB"),
        ("Criteria,Weight,A,B\nFit,75%,4,5\nCare,0.25,3,3\n", "0.25"),
        ("Laptop,Price,Weight,Battery\nA,900,1.2,10\nB,700,2,8\n", "may hold the weights"),
    ] {
        let arguments = json!({"text": text});
        let error = refuse("import_document", &arguments);
        assert_mentions(&error["message"], named);
        assert!(!error["choices"].as_array().unwrap().is_empty());
        for choice in error["choices"].as_array().unwrap() {
            succeed("import_document", &with(arguments.clone(), choice["arguments"].clone()));
        }
    }
}

#[test]
fn what_is_no_table_says_so() {
    for (text, named) in [
        ("Option,Cost,Fit\nGoal,lowish,max\nA,5,1\nB,7,2\n", "\"lowish\", which is not a direction"),
        ("Payoff,High,Low\nA,$2,€1\nB,$3,€0\n", "\"Low\" is in €"),
        ("just a sentence", "does not look like a table"),
        ("Option,Price,Fit\nA,1,200,4\nB,900,3\n", "Column D has numbers but no heading"),
        ("Option,Fit\nA,1\nA,2\n", "\"A\" heads both row 2 and row 3"),
        ("Option,Fit\nA,1\n\"B,2\nC,3\n", "never closed"),
        ("Option,Criterion,Score\nA,Fit,1\nB,Fit,2\nA,Fit,3\n", "Cell C4 holds \"3\""),
        ("Criteria,Weight,A,B\nWarranty,3,2-year,6-month\n", "cell C2 holds \"2-year\""),
        ("Criteria,Weight,A,B\nFit,3,1 (best),2 (worst)\n", "C2 (Fit, A) holds \"1 (best)\""),
        ("Option,State,Payoff\nA,Up,5\nA,Down,1\nB,Up,3\nB,Down,2\nWait,,4\n", "Row 6 has a figure"),
        ("Option,Fit\nA,good\nB,poor\n", "no numbers"),
    ] {
        assert_mentions(&refuse("import_document", &json!({"text": text}))["message"], named);
    }
}
