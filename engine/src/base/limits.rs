//! Every size limit. `docs/details/limits.md` lists them for users.

use super::alarm;
use super::error::{Error, ErrorKind, Result};
use super::number::Number;

const MIB: usize = 1 << 20;

pub struct Limit {
    pub most: usize,
    unit: &'static str,
    pub hint: &'static str,
}

pub const INPUT_BYTES: Limit = Limit {
    most: 16 * MIB,
    unit: "bytes (16 MiB) in a message, a table or an unpacked link",
    hint: "Send less at a time: leave out options or notes that the decision does not need.",
};

/// A table's document has each column's name in every row, so it may be many times the table's size.
pub const DOCUMENT_BYTES: Limit = Limit {
    most: 64 * MIB,
    unit: "bytes (64 MiB) in a decision's document, or in any file",
    hint: "Shorten the names of its criteria, or leave out options or notes that it does not need.",
};

/// Each takes up to 100 bytes once it is read, however short it is written.
pub const JSON_VALUES: Limit = Limit {
    most: 6_000_000,
    unit: "values in a JSON text, with a list or an object counting as four",
    hint: "Send less at a time.",
};

pub const REPLY_BYTES: Limit = Limit {
    most: 256 * MIB,
    unit: "bytes (256 MiB) in a reply",
    hint: "Ask for less with detail \"summary\" or top, or shorten the names.",
};

/// The JSON parser's own limit.
pub const JSON_DEPTH: Limit =
    Limit { most: 127, unit: "levels of nested JSON", hint: "Flatten the most deeply nested part." };

pub const NAME_BYTES: Limit =
    Limit { most: 4_096, unit: "bytes in the name of a saved decision", hint: "Put the rest in its notes." };

pub const OPTIONS: Limit =
    Limit { most: 20_000, unit: "options", hint: "Shortlist the options first, or split them into groups." };

pub const OPTIONS_IN_PAIRS: Limit = Limit {
    most: 1_000,
    unit: "options for a method that compares pairs",
    hint: "Shortlist them with the weighted sum first.",
};

pub const CRITERIA_IN_PAIRS: Limit =
    Limit { most: 50, unit: "criteria compared in pairs", hint: "Use bwm, roc or swing, which ask fewer questions." };

pub const MEMBERS: Limit = Limit { most: 1_000, unit: "members of a group", hint: "Let teams answer as one member." };

pub const CRITERIA: Limit =
    Limit { most: 500, unit: "criteria", hint: "Merge related criteria, or drop those that weigh least." };

pub const CATEGORY_DEPTH: Limit =
    Limit { most: 8, unit: "categories inside each other", hint: "Merge the innermost with those around them." };

pub const SCALE_STEPS: Limit =
    Limit { most: 100, unit: "points or levels in a scale", hint: "Keep only those at which its slope changes." };

pub const PORTFOLIO_OPTIONS: Limit =
    Limit { most: 2_000, unit: "options in a portfolio", hint: "Shortlist them by their ranking first." };

pub const BUDGETS: Limit = Limit { most: 20, unit: "budgets", hint: "Drop those that are never used up." };

pub const PORTFOLIO_NAMES: Limit = Limit {
    most: 100_000,
    unit: "names in a portfolio's rules",
    hint: "Put options that all exclude each other in one list, and leave out rules that follow from others.",
};

pub const CELLS: Limit = Limit { most: 500_000, unit: "cells in a table", hint: "Use fewer rows or fewer columns." };

/// Room for the totals and notes around the largest matrix.
pub const SHEET_CELLS: Limit = Limit {
    most: 4 * CELLS.most,
    unit: "cells in a sheet, empty ones included",
    hint: "Copy the table alone into a new file.",
};

pub const TREE_NODES: Limit = Limit {
    most: 100_000,
    unit: "nodes in a tree, leaves included",
    hint: "Merge outcomes, or solve a subtree on its own.",
};

pub const TREE_DEPTH: Limit = Limit {
    most: 40,
    unit: "nodes on one path of a tree",
    hint: "Solve the deepest part on its own, and use its value as a payoff.",
};

pub const VARIABLES: Limit = Limit { most: 20_000, unit: "variables", hint: "Write fixed values as numbers." };

pub const ITERATIONS: Limit =
    Limit { most: 1_000_000, unit: "iterations", hint: "Set iterations to 1,000,000 or fewer." };

pub const DRAWN_VARIABLES: Limit =
    Limit { most: 500, unit: "drawn variables", hint: "Give those that matter least a fixed value." };

pub const CORRELATED_VARIABLES: Limit = Limit {
    most: 50,
    unit: "correlated variables",
    hint: "Drop the weakest correlations, or work related variables out from one that they share.",
};

pub const STRATEGIES: Limit = Limit {
    most: 256,
    unit: "strategies, each a choice at every decision that it leads to",
    hint: "Remove the later choices that are never best. With no willingness_to_pay, iterations 0 gives the base case.",
};

pub const THRESHOLDS: Limit = Limit { most: 101, unit: "thresholds", hint: "Space them more widely." };

pub const COHORT_STATES: Limit =
    Limit { most: 100, unit: "states in a Markov node", hint: "Merge those that are alike." };

pub const CYCLES: Limit = Limit { most: 5_000, unit: "cycles", hint: "Make each cycle longer." };

pub const TRACED_SHARES: Limit = Limit {
    most: 3_000_000,
    unit: "shares in the traces of a reply",
    hint: "Leave include_trace out, or solve the cohorts one at a time.",
};

/// Its hint is followed by the iterations that fit, as is that of `FLOAT_OPERATIONS`.
pub const STORED_VALUES: Limit =
    Limit { most: 30_000_000, unit: "stored values in a simulation", hint: "Use fewer strategies or drawn variables" };

pub const FLOAT_OPERATIONS: Limit =
    Limit { most: 4_000_000_000, unit: "float operations in a simulation", hint: "Use a smaller model" };

pub const STEPS_IN_A_DRAW: Limit = Limit {
    most: 3_000_000,
    unit: "operations in one draw",
    hint: "Use fewer cycles or transitions, or set iterations to 0 for the base case alone.",
};

pub const EXPRESSION_LENGTH: Limit =
    Limit { most: 4_096, unit: "characters in an expression", hint: "Move parts of it into variables." };

pub const EXPRESSION_DEPTH: Limit =
    Limit { most: 64, unit: "levels of nesting in an expression", hint: "Move parts of it into variables." };

pub const DMN_EXPRESSION_LENGTH: Limit =
    Limit { most: 100_000, unit: "characters in a DMN expression", hint: "Move parts of it into other decisions." };

/// For one case through a rule set or a model.
pub const STEPS: Limit = Limit {
    most: 10_000_000,
    unit: "steps of loops, calls and items for one case",
    hint: "Check that its loops end, or give it shorter lists.",
};

/// A tree's formulas are worked out thousands of times.
pub const FORMULA_STEPS: Limit = Limit {
    most: 100_000,
    unit: "steps of loops, calls and items in a formula",
    hint: "Check that its loops end, or give it shorter lists.",
};

/// It keeps within the stack of a browser's worker.
pub const CALL_DEPTH: Limit = Limit {
    most: 400,
    unit: "levels of calls and operators at work at once",
    hint: "Check that its recursion ends, or write it as a loop with for.",
};

pub const VALUE_DEPTH: Limit =
    Limit { most: 100, unit: "levels of lists and objects within each other", hint: "Keep the value flatter." };

pub const DECISIONS: Limit =
    Limit { most: 5_000, unit: "inputs, decisions and functions in a model", hint: "Split it into several models." };

pub const IMPORTS: Limit = Limit { most: 100, unit: "files that a DMN model imports", hint: "Merge some of them." };

pub const CHAINED_DECISIONS: Limit = Limit { most: 500, unit: "decisions in a chain", hint: "Split it into several." };

pub const COMPUTED_LENGTH: Limit = Limit {
    most: MIB,
    unit: "bytes of text, or items of a list, made by an expression",
    hint: "Give it less to work on.",
};

/// The most memory that one regular expression may take.
pub const PATTERN_BYTES: usize = 1 << 17;
/// The letters of all alphabets take 6 KB each time that a pattern has them.
pub const UNICODE_PATTERN_BYTES: usize = 1 << 21;
pub const PATTERN_HINT: &str = "Use a short regular expression with no look-around or back-references.";

pub const RULES: Limit = Limit { most: 20_000, unit: "rules in a rule set", hint: "Split it into several rule sets." };

pub const FIELDS: Limit = Limit { most: 5_000, unit: "fields in a schema", hint: "Leave out those that no rule uses." };

pub const SAVED_TESTS: Limit = Limit { most: 5_000, unit: "saved tests", hint: "Run the rest as a CSV of inputs." };

pub const INPUTS: Limit = Limit {
    most: 10_000,
    unit: "inputs in one call",
    hint: "Send them in several calls, or stream a CSV file through `weighpoint rules eval`.",
};

pub const UNDECLARED_INPUTS: Limit =
    Limit { most: 200, unit: "inputs that a DMN table uses without declaring", hint: "Declare them as input data." };

pub const XML_DEPTH: Limit =
    Limit { most: 100, unit: "levels of nested XML", hint: "Export the decision tables alone." };

pub const STATES: Limit = Limit { most: 500, unit: "states or test results", hint: "Merge those that are alike." };

pub const STATES_AS_TREE: Limit =
    Limit { most: 30, unit: "states or test results in a table made into a tree", hint: "Merge those that are alike." };

pub const LEAVES_AS_TREE: Limit = Limit {
    most: 5_000,
    unit: "leaves in a table made into a tree",
    hint: "Use fewer options, states or test results.",
};

/// A unit is about one multiplication and addition.
pub const WORK: Limit = Limit {
    most: 30_000_000,
    unit: "units of work in one call",
    hint: "Ask for fewer steps, iterations or variables, or use a smaller model or a simpler method.",
};

/// For analyses that may be left out: a matrix's searched break-evens, a payoff table's tree, and all
/// of them in the page.
pub const LIVE_WORK: usize = 3_000_000;

/// The search for a portfolio takes its steps in floats, which are this much quicker.
pub const SEARCH_STEPS_IN_A_UNIT: u64 = 80;

/// For each kind of warning that ranks a matrix again. Every result pays it, so it is small.
pub const WARNING_WORK: usize = 100_000;

/// Of the decisions that `decisionFramework` builds up, the least recently used are forgotten past these.
pub const DECISIONS_REMEMBERED: usize = 1_000;
pub const BYTES_REMEMBERED: usize = 64 * MIB;

/// A count of work that is the same on every platform as far as any budget reaches.
pub fn units(work: u64) -> usize {
    work.min(u32::MAX.into()) as usize
}

impl Limit {
    pub fn check(&self, count: usize, path: &str) -> Result<()> {
        alarm::checkpoint();
        if count <= self.most { Ok(()) } else { Err(self.exceeded().at(path)) }
    }

    pub fn described(&self) -> String {
        format!("the limit of {} {}", Number::from(self.most).grouped(), self.unit)
    }

    pub fn exceeded(&self) -> Error {
        Error::new(ErrorKind::TooLarge, format!("This is over {}.", self.described()), self.hint)
    }
}
