//! The command line's arguments.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};
use weighpoint::ToolSet;
use weighpoint::unstable::document::link::DEFAULT_ADDRESS;

use crate::files;

/// What to choose, why, and what would change that.
#[derive(Parser)]
#[command(name = "weighpoint", version, after_help = "Exit status: 0, 1 for a refused input, 2 for wrong usage.")]
pub struct Cli {
    #[command(flatten)]
    pub settings: Settings,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Args, Clone)]
pub struct Settings {
    /// The address of the page, which links begin with
    #[arg(long, global = true, env = "WEIGHPOINT_APP_URL", default_value = DEFAULT_ADDRESS, value_name = "URL")]
    pub app_url: String,
    /// The folder of rule sets [default: weighpoint/rules in your data folder]
    #[arg(long, global = true, env = "WEIGHPOINT_RULES", value_name = "DIR")]
    rules: Option<OsString>,
    /// The journal [default: ~/.local/share/mcp-decisions/decisions_log.json]
    #[arg(long, global = true, env = "MCP_DECISIONS_LOG_PATH", value_name = "FILE")]
    journal: Option<OsString>,
    /// The folder of the built page [default: the one in this binary]
    #[arg(long, global = true, value_name = "DIR")]
    site: Option<OsString>,
}

impl Settings {
    pub fn rules_folder(&self) -> PathBuf {
        given(&self.rules).map_or_else(|| data_folder("rules"), files::expand_home)
    }

    pub fn documents_folder(&self) -> PathBuf {
        data_folder("documents")
    }

    pub fn site_folder(&self) -> Option<PathBuf> {
        given(&self.site).map(files::expand_home)
    }

    /// Where mcp-server-decisions keeps it, on every system.
    pub fn journal_file(&self) -> PathBuf {
        files::expand_home(given(&self.journal).unwrap_or(Path::new("~/.local/share/mcp-decisions/decisions_log.json")))
    }
}

fn data_folder(name: &str) -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("weighpoint").join(name)
}

/// Clients' settings often hold a variable that is set but empty.
fn given(path: &Option<OsString>) -> Option<&Path> {
    path.as_ref().filter(|path| !path.is_empty()).map(Path::new)
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the tools to an MCP client, on standard input and output or over HTTP
    Mcp {
        /// Offer only these sets of tools, separated by commas
        #[arg(long, value_delimiter = ',', value_name = "SETS")]
        tools: Option<Vec<SetName>>,
        #[command(flatten)]
        http: Http,
    },
    /// Call one tool and print its result
    Call {
        tool: String,
        /// A file of arguments as JSON [default: standard input]
        file: Option<PathBuf>,
    },
    /// Say what to choose, given a table, a document or a link
    Solve {
        #[command(flatten)]
        source: Source,
        /// Rank a matrix with this method instead of the document's own
        #[arg(long)]
        method: Option<String>,
        /// Print the tool's result instead
        #[arg(long)]
        json: bool,
    },
    /// Print a link that opens a table or a document in the page
    Link {
        #[command(flatten)]
        source: Source,
    },
    /// Serve the page, and open it in the browser
    #[command(mut_arg("file_or_link", |it| it.required(false).default_value("").hide_default_value(true)))]
    Open {
        #[command(flatten)]
        source: Source,
        /// The browser keeps saved decisions by port, so another port starts with none
        #[arg(long, default_value_t = 8417)]
        port: u16,
        /// Only print the address
        #[arg(long)]
        no_browser: bool,
    },
    /// Draw a chart of a table, a document or a link
    Chart {
        #[command(flatten)]
        source: Source,
        /// ranking, heat_map, head_to_head, weights, rank_acceptability, method_agreement, regret, tree, risk_profile, tornado or map [default: the first that fits]
        chart: Option<String>,
        /// A file ending in .svg or .png [default: SVG to standard output]
        #[arg(short, long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// An option for head_to_head, a criterion for weights or a variable for map; give it twice for a pair
        #[arg(long, value_name = "NAME")]
        of: Vec<String>,
        #[arg(long, value_name = "PIXELS")]
        width: Option<u32>,
    },
    /// Write a report, a table or a chart of a decision
    Export {
        #[command(flatten)]
        source: Source,
        /// A file ending in .html or .md for a report, .csv or .xlsx for the table, .svg or .png for a chart, or .json
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Check, test or run rule sets
    #[command(subcommand)]
    Rules(RulesCommand),
    /// Read the decision journal
    #[command(subcommand)]
    Journal(JournalCommand),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Http {
    /// Serve Streamable HTTP at /mcp on this address, such as 127.0.0.1:8418
    #[arg(long = "http", value_name = "ADDR")]
    pub address: Option<String>,
    /// A web origin that may call it; give it once for each
    #[arg(long, value_delimiter = ',', value_name = "ORIGIN", requires = "address")]
    pub allow_origin: Vec<String>,
    /// A file of API keys, one a line, as KEY or KEY:CALLS_A_DAY; WEIGHPOINT_API_KEYS adds more
    #[arg(long, value_name = "FILE", requires = "address")]
    pub api_keys: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum JournalCommand {
    /// List decisions, newest first
    List(Filters),
    /// Show each technology's record, the open predictions and the calibration
    Report {
        /// Print the result of journal-report instead
        #[arg(long)]
        json: bool,
    },
    /// Write decisions as Markdown decision records
    Export {
        #[command(flatten)]
        filters: Filters,
        /// A folder to write one file for each into [default: all to standard output]
        #[arg(short, long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Filters {
    /// Text in the problem, the choice or a rejected alternative
    #[arg(long, default_value = "", hide_default_value = true, value_name = "TEXT")]
    pub keyword: String,
    #[arg(long, default_value = "", hide_default_value = true, value_name = "NAME")]
    pub technology: String,
    #[arg(long, default_value = "", hide_default_value = true, value_name = "TEXT")]
    pub domain: String,
    #[arg(long, value_parser = ["active", "superseded", "deprecated"], ignore_case = true)]
    pub status: Option<String>,
    /// One decision's id
    #[arg(long, default_value = "", hide_default_value = true)]
    pub id: String,
}

#[derive(Subcommand)]
pub enum RulesCommand {
    /// Look for gaps, overlaps and unreachable rules, and exit with 1 if there are any
    Check(RuleFiles),
    /// Run the saved tests, and exit with 1 if any fails
    Test(RuleFiles),
    /// Run a rule set on each row of a CSV file, and print the rows with their results
    Eval(Batch),
}

#[derive(Args)]
pub struct RuleFiles {
    /// Files or folders [default: the rules folder]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Batch {
    /// A file, or the id of a rule set in the rules folder
    pub rule_set: String,
    /// A CSV file whose first row names the inputs, or - for standard input
    #[arg(default_value = "-")]
    pub inputs: PathBuf,
    /// The decision to run, if the file has several
    #[arg(long, value_name = "ID")]
    pub decision: Option<String>,
    /// A JSON file to use in place of the default profile
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Settles numbers such as 1.250, and is used in the results
    #[arg(long, value_parser = [".", ","], value_name = "MARK")]
    pub decimal_mark: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SetName {
    Matrix,
    Uncertainty,
    Rules,
    Journal,
    Page,
}

impl From<SetName> for ToolSet {
    fn from(name: SetName) -> Self {
        match name {
            SetName::Matrix => Self::Matrix,
            SetName::Uncertainty => Self::Uncertainty,
            SetName::Rules => Self::Rules,
            SetName::Journal => Self::Journal,
            SetName::Page => Self::Page,
        }
    }
}

#[derive(Args)]
pub struct Source {
    /// A file, a link, or - for standard input
    pub file_or_link: String,
    /// The sheet to take from a workbook that has several
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The table to take from a sheet or text that has several, from 1
    #[arg(long, value_name = "NUMBER")]
    pub table: Option<usize>,
    /// Points at the names of a matrix's options, as in C1:E1 or C1,E1
    #[arg(long, value_name = "RANGES", requires = "scores")]
    pub options: Option<String>,
    /// Points at the names of its criteria
    #[arg(long, value_name = "RANGES", requires = "scores")]
    pub criteria: Option<String>,
    /// Points at its scores
    #[arg(long, value_name = "RANGES", requires_all = ["options", "criteria"])]
    pub scores: Option<String>,
    /// Points at its directions
    #[arg(long, value_name = "RANGES", requires = "scores")]
    pub directions: Option<String>,
    /// All of those ranges at once, as import_document takes them
    #[arg(long, value_name = "JSON", conflicts_with = "scores")]
    pub layout: Option<String>,
    /// Which way a table runs, if it is guessed wrongly
    #[arg(long, value_parser = ["criteria_in_rows", "criteria_in_columns"])]
    pub orientation: Option<String>,
    /// The heading of the weights, if a table has several; with --scores, their ranges
    #[arg(long, value_name = "HEADING")]
    pub weights: Option<String>,
    /// The heading of the column that names the rows, if it is guessed wrongly
    #[arg(long, value_name = "HEADING")]
    pub names: Option<String>,
    /// Settles numbers such as 1.250
    #[arg(long, value_parser = [".", ","], value_name = "MARK")]
    pub decimal_mark: Option<String>,
    /// With keep, a cell that is no number stays as text, to be mended in the page
    #[arg(long, value_parser = ["refuse", "keep"], value_name = "ACTION")]
    pub unreadable_cells: Option<String>,
    /// Settles a row or column such as Target, or one scored in words
    #[arg(long, value_parser = ["ignore", "keep"], value_name = "ACTION")]
    pub doubtful_lines: Option<String>,
    /// What a table holds, if it is guessed wrongly
    #[arg(long, value_parser = ["matrix", "payoffs", "rules"])]
    pub kind: Option<String>,
    /// The heading at which a rule table's outputs begin, if it is guessed wrongly
    #[arg(long, value_name = "HEADING")]
    pub first_output: Option<String>,
    /// The decision to take from a DMN file that has several
    #[arg(long, value_name = "NAME")]
    pub decision: Option<String>,
}
