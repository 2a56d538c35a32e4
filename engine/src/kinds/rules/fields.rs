//! The fields of a rule set and of its records.

use crate::base::field::{Field, Holds};

pub const MODEL: [Field; 11] =
    [ID, VERSION, META, INPUT_SCHEMA, OUTPUT_SCHEMA, PROFILE_SCHEMA, PROFILE, HIT_POLICY, RULES, DEFAULT, TESTS];
pub const ID: Field = Field::new("id", Holds::Name);
pub const VERSION: Field = Field::new("version", Holds::Name);
pub const META: Field = Field::new("meta", Holds::Object);
pub const INPUT_SCHEMA: Field = Field::new("inputSchema", Holds::Object);
pub const OUTPUT_SCHEMA: Field = Field::new("outputSchema", Holds::Object);
pub const PROFILE_SCHEMA: Field = Field::new("profileSchema", Holds::Object);
pub const PROFILE: Field = Field::new("profile", Holds::Object);
pub const HIT_POLICY: Field = Field::new("hitPolicy", Holds::Text);
pub const RULES: Field = Field::new("rules", Holds::List(&Holds::Record(&RULE)));
pub const DEFAULT: Field = Field::new("default", Holds::Object);
pub const TESTS: Field = Field::new("tests", Holds::List(&Holds::Record(&TEST)));

/// In place of `rules`, it makes the rule set a chain, or with a dialect a DMN model.
pub const DECISIONS: Field = Field::new("decisions", Holds::List(&Holds::Object));
pub const DIALECT: Field = Field::new("dialect", Holds::Text);
pub const CHAIN: [Field; 8] = [ID, VERSION, META, INPUT_SCHEMA, PROFILE_SCHEMA, PROFILE, DECISIONS, TESTS];
pub const DECISION: [Field; 9] =
    [NAME, DESCRIPTION, FORMULA, SCHEMA, COLUMNS, OUTPUT_SCHEMA, HIT_POLICY, RULES, DEFAULT];
pub const FORMULA: Field = Field::new("formula", Holds::Text);
pub const SCHEMA: Field = Field::new("schema", Holds::Object);
pub const COLUMNS: Field = Field::new("columns", Holds::List(&Holds::Text));

pub const RULE: [Field; 6] = [ID, WHEN, CONDITION, EMIT, EXPLAIN, DESCRIPTION];
pub const WHEN: Field = Field::new("when", Holds::Object);
pub const CONDITION: Field = Field::new("condition", Holds::Text);
pub const EMIT: Field = Field::new("emit", Holds::Object);
pub const EXPLAIN: Field = Field::new("explain", Holds::Text);
pub const DESCRIPTION: Field = Field::new("description", Holds::Text);

pub const TEST: [Field; 6] = [NAME, INPUT, PROFILE, NOW, EXPECT, STATUS];
pub const NOW: Field = Field::new("now", Holds::Text);
pub const NAME: Field = Field::new("name", Holds::Text);
pub const INPUT: Field = Field::new("input", Holds::Object);
pub const EXPECT: Field = Field::new("expect", Holds::Object);
pub const STATUS: Field = Field::new("status", Holds::Text);
