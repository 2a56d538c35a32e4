//! Scorecard documents made from seeds, with everything that a sheet has to hold.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use super::with;

const OPTIONS: [&str; 14] = [
    "Oak",
    "Scale",
    "Level",
    "Budget",
    "Formula",
    "a; b",
    "=1+1",
    "Total",
    "Notes",
    "More settings",
    "Rater",
    "007",
    "Weight",
    "Élan, \"the\" one",
];
const CRITERIA: [&str; 16] = [
    "Must",
    "Requires",
    "Excludes",
    "Total cost",
    "Level",
    "Scale",
    "Title",
    "x; y",
    "-5",
    "Score",
    "a/b~c",
    "Note",
    "Weighted score",
    "Rater",
    "'quoted",
    "Aggregation",
];
const LEVELS: [[&str; 3]; 4] =
    [["Poor", "Fair", "Good"], ["1", "2", "3"], ["No", "1 to 3 days", "Yes"], ["a; b", "<5", "c=d"]];
const NOTES: [&str; 4] = ["Seen in the demo", "3 to 4; \"so\", they say", "a // b", "Two\nlines"];

struct Dice(TestRng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn take(&mut self, names: &mut Vec<&'static str>) -> &'static str {
        names.swap_remove(self.below(names.len()))
    }
}

#[derive(Clone, Copy)]
struct Leaf {
    name: &'static str,
    levels: Option<[&'static str; 3]>,
    is_fixed: bool,
    takes_ranges: bool,
}

struct Maker {
    /// Decides what a workbook's formulas take as fixed,
    shape: Dice,
    /// and this what they follow.
    figures: Dice,
    names: Vec<&'static str>,
    leaves: Vec<Leaf>,
    categories: Vec<&'static str>,
}

/// Two documents with the same `shape` differ only in weights, scores, bounds and the ends of scales.
pub fn scorecard(shape: u64, figures: u64) -> Value {
    let (shape, figures) = (Dice::new(shape), Dice::new(!figures));
    Maker { shape, figures, names: CRITERIA.into(), leaves: Vec::new(), categories: Vec::new() }.document()
}

impl Maker {
    fn weight(&mut self) -> String {
        ["1", "2", "3", "0.5", "40"][self.figures.below(5)].into()
    }

    fn number(&mut self) -> String {
        format!("{}{}", 1 + self.figures.below(11), ["", "", ".5"][self.figures.below(3)])
    }

    fn node(&mut self, depth: usize, is_fixed: bool) -> Value {
        let name = self.shape.take(&mut self.names);
        if depth > 1 || self.names.len() < 8 || !self.shape.one_in(2) {
            return self.leaf(name, is_fixed);
        }
        self.categories.push(name);
        let (mut category, has_a_threshold) = (json!({"name": name}), self.shape.one_in(2));
        if self.figures.one_in(2) {
            category["weight"] = self.weight().into();
        }
        if has_a_threshold {
            let bounds = json!([{"min": "0.3"}, {"min": "25%"}, {"min": "0.1", "max": "0.8"}]);
            category["require"] = bounds[self.figures.below(3)].clone();
        }
        let count = 1 + self.shape.below(2);
        with(
            category,
            json!({"criteria": (0..count).map(|_| self.node(depth + 1, is_fixed || has_a_threshold)).collect::<Value>()}),
        )
    }

    fn leaf(&mut self, name: &'static str, is_fixed: bool) -> Value {
        let (kind, levels) = (self.shape.below(if is_fixed { 6 } else { 9 }), LEVELS[self.shape.below(4)]);
        let valued = levels.iter().zip(["0", "0.6", "1"]).map(|(name, value)| json!({"name": name, "value": value}));
        let ends = [["0", "10"], ["9", "2.5"], ["-3", "12"]][self.figures.below(3)];
        let direction = ["benefit", "cost"][self.figures.below(2)];
        let settings = json!([
            {"scale": {"worst": ends[0], "best": ends[1]}},
            {"scale": {"points": [["1", "0.1"], ["4", "0.7"], ["10", "1"]]}, "direction": "benefit", "unit": "GB"},
            {"scale": {"min": "0", "target": {"low": "4", "high": "5"}, "max": "11"}},
            {"scale": {"target": "3", "max": "9"}, "note": "Less is no better"},
            {"scale": {"levels": levels}},
            {"scale": {"levels": valued.collect::<Value>()}},
            {"scale": "ratio", "direction": direction},
            {"direction": direction},
            {},
        ]);
        let levels = matches!(kind, 4 | 5).then_some(levels);
        self.leaves.push(Leaf { name, levels, is_fixed: kind < 6, takes_ranges: kind != 6 });
        let mut leaf = with(json!({"name": name, "weight": self.weight()}), settings[kind].clone());
        if self.figures.one_in(6) {
            leaf["require"] = levels.map_or(json!({"min": "2", "max": "11"}), |levels| json!({"min": levels[1]}));
        }
        leaf
    }

    fn cell(&mut self, leaf: Leaf, is_a_rating: bool) -> Value {
        let [one, low, high] = match leaf.levels {
            Some(levels) => [levels[self.figures.below(3)], levels[self.figures.below(2)], levels[2]].map(String::from),
            None => [self.number(), self.number(), (12 + self.figures.below(3)).to_string()],
        };
        let note = NOTES[self.shape.below(4)];
        // A note with two slashes is written as JSON, which formulas do not follow.
        if self.shape.one_in(8) && note.contains("//") {
            return json!({"value": leaf.levels.map_or("4", |levels| levels[1]), "note": note});
        }
        let note = note.replace("//", "or");
        match self.figures.below(9) {
            0 if leaf.is_fixed || is_a_rating => "?".into(),
            1 if leaf.takes_ranges && !is_a_rating => json!({"low": low, "high": high}),
            2 if leaf.takes_ranges && !is_a_rating => json!({"low": low, "high": high, "note": note}),
            3 => json!({"value": one, "note": note, "source": "https://example.org/a"}),
            4 => json!({"value": one, "source": "Visit"}),
            _ => one.into(),
        }
    }

    /// With all cells, or with about one in `sparse`.
    fn scores(&mut self, options: &[&str], sparse: usize, is_a_rating: bool) -> Value {
        let mut scores = Value::Null;
        for option in options {
            for leaf in self.leaves.clone() {
                if self.shape.one_in(sparse) {
                    scores[option][leaf.name] = self.cell(leaf, is_a_rating);
                }
            }
        }
        scores
    }

    fn member(&mut self, name: &str, options: &[&str]) -> Value {
        let mut member = json!({"name": name});
        if self.figures.one_in(2) {
            member["influence"] = ["2", "0.5", if name == "Finance" { "3" } else { "0" }][self.figures.below(3)].into();
        }
        for node in self.leaves.iter().map(|leaf| leaf.name).chain(self.categories.clone()).collect::<Vec<_>>() {
            if self.shape.one_in(4) {
                member["weights"][node] = self.weight().into();
            }
        }
        let scores = self.scores(options, 2, true);
        if scores.is_null() { member } else { with(member, json!({"scores": scores})) }
    }

    fn document(mut self) -> Value {
        let mut names = OPTIONS.into();
        let options: Vec<&str> = (0..4).map(|_| self.shape.take(&mut names)).collect();
        let has_a_price = self.shape.one_in(5);
        let mut criteria = vec![self.leaf("Fit", true)];
        criteria.extend((0..1 + self.shape.below(3)).map(|_| self.node(0, has_a_price)));
        let mut model = json!({"options": options});
        if has_a_price || self.shape.one_in(2) {
            criteria.push(json!({"name": "Price", "weight": "0", "budget": "20"}));
            self.leaves.push(Leaf { name: "Price", levels: None, is_fixed: false, takes_ranges: false });
            let formulas =
                ["(Price + 2) / 4", "-Price ^ 2 + 200", "if Price > 4 and Price != 7 then sqrt(Price) else max(1, 2)"];
            let formula = formulas[self.shape.below(3)];
            criteria.push(
                json!({"name": "Derived", "weight": "1", "formula": formula, "scale": {"worst": "0", "best": "300"}}),
            );
        }
        model["criteria"] = criteria.into();
        model["scores"] = self.scores(&options, 1, false);
        if has_a_price {
            model = with(model, json!({"method": "price_per_point", "method_options": {"price": "Price"}}));
        }
        if self.shape.one_in(3) {
            let [a, b, c, d] = options[..] else { unreachable!() };
            model["portfolio"] =
                json!({"must": [b], "requires": {a: [d, c], c: [b]}, "excludes": [[b, a], [d, c], [a, c, d]]});
        }
        let mut document = json!({"weighpoint": 2, "kind": "matrix", "title": "Which?", "notes": "", "model": model});
        if self.shape.one_in(3) {
            document["members"] = ["Finance", "Agreed", "Evaluator; 2"].map(|name| self.member(name, &options)).into();
            document["aggregation"] = "pooled".into();
            let agreed = self.scores(&options, 6, false);
            if !agreed.is_null() {
                document["agreed"] = agreed;
            }
        }
        document
    }
}
