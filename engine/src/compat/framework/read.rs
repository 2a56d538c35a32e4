//! From one call's arguments to a `Decision`. Numbers must be JSON numbers, as the server we replace demands.

use serde_json::Value;

use super::{Alternative, AnalysisType, Criterion, Decision, Evaluation, Gap, Outcome, Risk, Stage};
use crate::base::error::{Error, Result, pointer};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits::{self, Limit};
use crate::base::notes::Notes;
use crate::base::number::Number;

pub const EVALUATION_METHODS: [(&str, ()); 3] = [("quantitative", ()), ("qualitative", ()), ("boolean", ())];
const LISTS: [&str; 8] = [
    "options",
    "stakeholders",
    "constraints",
    "criteria",
    "criteriaEvaluations",
    "possibleOutcomes",
    "informationGaps",
    "sensitivityInsights",
];

/// The arguments, or an item of one of their lists.
pub struct Fields<'a> {
    object: &'a Object,
    /// Such as `criteria[1].`, to name a field by.
    prefix: String,
    path: String,
    notes: &'a mut Notes,
}

impl<'a> Fields<'a> {
    pub fn of(arguments: &'a mut Object, notes: &'a mut Notes) -> Self {
        for key in LISTS {
            arguments.get_mut(key).map(json::unpack);
        }
        Self { object: arguments, prefix: String::new(), path: String::new(), notes }
    }

    fn refuse(&self, key: &str, wanted: &str) -> Error {
        let found = self.object.get(key).map_or("missing".into(), json::shown);
        let message = format!("Invalid {}{key}: it must be {wanted}, and is {found}.", self.prefix);
        Error::invalid(message, format!("Send {key} as {wanted}.")).at(pointer(&self.path, key))
    }

    /// An optional key of the wrong type counts as absent.
    fn optional<T>(&mut self, key: &str, wanted: &str, read: impl Fn(&'a Value) -> Option<T>) -> Option<T> {
        let found = read(json::given(self.object, key)?);
        if found.is_none() {
            self.notes.add(format!("Ignored {}{key}: it is not {wanted}.", self.prefix));
        }
        found
    }

    fn text(&self, key: &str) -> Result<String> {
        let text = self.object.get(key).and_then(Value::as_str).filter(|text| !text.is_empty());
        text.map(str::to_owned).ok_or_else(|| self.refuse(key, "text that is not empty"))
    }

    pub fn optional_text(&mut self, key: &str) -> Option<String> {
        self.optional(key, "text", |value| value.as_str().map(str::to_owned))
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        self.object.get(key).and_then(Value::as_bool).ok_or_else(|| self.refuse(key, "true or false"))
    }

    pub fn number(&mut self, key: &str, wanted: &str, is_allowed: fn(&Number) -> bool) -> Result<Number> {
        let value = self.object.get(key).filter(|value| value.is_number()).ok_or_else(|| self.refuse(key, wanted))?;
        let number = json::number(value, || format!("the value of {}{key}", self.prefix), self.notes);
        Some(number.map_err(|error| error.at(pointer(&self.path, key)))?)
            .filter(is_allowed)
            .ok_or_else(|| self.refuse(key, wanted))
    }

    fn unit(&mut self, key: &str) -> Result<Number> {
        self.number(key, "a number from 0 to 1", |number| (Number::ZERO..=Number::ONE).contains(number))
    }

    fn keyword<T: Copy>(&self, key: &str, words: &[(&str, T)]) -> Result<T> {
        let wanted = || format!("one of {}", words.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", "));
        json::keyword(self.object, key, words).ok().flatten().ok_or_else(|| self.refuse(key, &wanted()))
    }

    fn texts(&mut self, key: &str) -> Option<Vec<String>> {
        let items = self.optional(key, "a list", Value::as_array)?;
        if !items.iter().all(Value::is_string) {
            self.notes.add(format!("Ignored the items of {key} that are not text."));
        }
        Some(items.iter().filter_map(Value::as_str).map(str::to_owned).collect())
    }

    fn list<T>(
        &mut self,
        key: &str,
        limit: &Limit,
        keys: &[&str],
        read: fn(&mut Fields) -> Result<T>,
    ) -> Result<Option<Vec<T>>> {
        let Some(items) = self.optional(key, "a list", Value::as_array) else { return Ok(None) };
        limit.check(items.len(), &pointer("", key))?;
        let item = |(index, item): (usize, &Value)| {
            let (prefix, path) = (format!("{key}[{index}]."), format!("/{key}/{index}"));
            let shape = format!("{{{}}}", keys.join(", "));
            let object =
                json::object(item, &format!("the item {key}[{index}]"), &shape).map_err(|error| error.at(&path))?;
            json::note_unknown_keys(object, keys, key, self.notes);
            read(&mut Fields { object, prefix, path, notes: self.notes })
        };
        items.iter().enumerate().map(item).collect::<Result<_>>().map(Some)
    }

    fn id(&mut self) -> String {
        self.optional_text("id").unwrap_or_default()
    }

    pub fn decision(&mut self) -> Result<Decision> {
        let option = |item: &mut Fields| {
            Ok(Alternative { id: item.id(), name: item.text("name")?, description: item.text("description")? })
        };
        let criterion = |item: &mut Fields| {
            let (name, description, weight) = (item.text("name")?, item.text("description")?, item.unit("weight")?);
            item.keyword("evaluationMethod", &EVALUATION_METHODS)?;
            let threshold =
                item.optional("threshold", "a number", Value::as_number).map(|_| item.unit("threshold")).transpose()?;
            Ok(Criterion { id: item.id(), name, description, weight, threshold })
        };
        let evaluation = |item: &mut Fields| {
            let (criterion_id, option_id) = (item.text("criterionId")?, item.text("optionId")?);
            Ok(Evaluation {
                criterion_id,
                option_id,
                score: item.unit("score")?,
                justification: item.text("justification")?,
            })
        };
        let outcome = |item: &mut Fields| {
            Ok(Outcome {
                id: item.id(),
                description: item.text("description")?,
                option_id: item.text("optionId")?,
                probability: item.unit("probability")?,
                value: item.number("value", "a number", |_| true)?,
                confidence: item.unit("confidenceInEstimate")?,
            })
        };
        let gap = |item: &mut Fields| {
            Ok(Gap {
                description: item.text("description")?,
                impact: item.unit("impact")?,
                research_method: item.text("researchMethod")?,
            })
        };
        for key in
            ["expectedValues", "multiCriteriaScores"].into_iter().filter(|key| json::given(self.object, key).is_some())
        {
            self.notes.add(format!("Ignored the {key} that were sent: they are worked out here."));
        }
        let criterion_keys = ["id", "name", "description", "weight", "evaluationMethod", "threshold"];
        let outcome_keys = ["id", "description", "optionId", "probability", "value", "confidenceInEstimate"];
        Ok(Decision {
            statement: self.text("decisionStatement")?,
            id: self.text("decisionId")?,
            analysis: self.keyword("analysisType", &AnalysisType::names())?,
            stage: self.keyword("stage", &Stage::names())?,
            options: self
                .list("options", &limits::OPTIONS, &["id", "name", "description"], option)?
                .ok_or_else(|| self.refuse("options", "a list"))?,
            stakeholders: self.texts("stakeholders").ok_or_else(|| self.refuse("stakeholders", "a list"))?,
            constraints: self.texts("constraints").ok_or_else(|| self.refuse("constraints", "a list"))?,
            time_horizon: self.text("timeHorizon")?,
            risk: self.keyword("riskTolerance", &Risk::names())?,
            criteria: self.list("criteria", &limits::CRITERIA, &criterion_keys, criterion)?,
            evaluations: self.list(
                "criteriaEvaluations",
                &limits::CELLS,
                &["criterionId", "optionId", "score", "justification"],
                evaluation,
            )?,
            outcomes: self.list("possibleOutcomes", &limits::TREE_NODES, &outcome_keys, outcome)?,
            gaps: self.list("informationGaps", &limits::CELLS, &["description", "impact", "researchMethod"], gap)?,
            insights: self.texts("sensitivityInsights"),
            recommendation: self.optional_text("recommendation"),
        })
    }
}
