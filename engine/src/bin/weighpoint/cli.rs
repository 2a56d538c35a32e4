//! The command line's arguments.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Parser, Subcommand, ValueEnum};
use weighpoint::ToolSet;

use crate::journal::JournalCommand;
use crate::mcp::http::Http;
use crate::panel::{ReportFlags, ViewFlags};
use crate::rules::RulesCommand;
use crate::settings::Settings;
use crate::source::Source;

/// What to choose, why, and what would change that.
#[derive(Parser)]
#[command(name = "weighpoint", version, after_help = "Exit status: 0, 1 for a refused input, 2 for wrong usage.")]
pub struct Cli {
    #[command(flatten)]
    pub settings: Settings,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the tools to an MCP client, on standard input and output or over HTTP
    Mcp {
        /// Offer only these sets of tools, separated by commas
        #[arg(long, value_delimiter = ',', value_name = "SETS", value_parser = TypedSetName)]
        tools: Option<Vec<Option<SetName>>>,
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
    /// List the saved decisions, with their verdicts
    List {
        /// Only those that have all of these words
        words: Vec<String>,
        /// List the versions that were replaced or removed instead
        #[arg(long)]
        earlier: bool,
    },
    /// Bring back a version that `list --earlier` shows
    Restore { name: String, revision: u32 },
    /// Print a link that opens a table or a document in the page
    Link {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        views: ViewFlags,
    },
    /// Serve the page with your saved decisions, rule sets and journal, and open it in the browser
    #[command(mut_arg("file_or_link", |argument| argument.required(false).default_value("").hide_default_value(true)))]
    Open {
        #[command(flatten)]
        source: Source,
        /// What the browser itself holds is shown only at the port where it was saved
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
        /// ranking, heat_map, head_to_head, weights, rank_acceptability, method_agreement, frontier, regret,
        /// distribution, tree, risk_profile, tornado, map, information, cost_effectiveness, acceptability or trace
        /// [default: the first that fits]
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
        /// A file ending in .html or .md for a report, .csv or .xlsx for the table, .svg or .png for a chart,
        /// .dmn for rules as DMN 1.5 (.13.dmn for 1.3),
        /// .adr.md for a decision record, .app.html for a page that opens as the editor, or .json
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        views: ViewFlags,
        #[command(flatten)]
        report: ReportFlags,
    },
    /// Solve every decision in files or folders, and exit with 1 on a fault, a warning or a failing rule test
    Check {
        /// Files, or folders to search for *.weighpoint.json and *.dmn
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Say what changed between two versions of a decision, and exit with 1 if the choice did
    #[command(override_usage = "weighpoint diff <OLD> <NEW>")]
    Diff {
        /// Two files or links; or what git gives a diff driver
        #[arg(required = true, value_name = "OLD NEW")]
        versions: Vec<PathBuf>,
    },
    /// Check, test or run rule sets
    #[command(subcommand)]
    Rules(RulesCommand),
    /// Read, export or merge the decision journal
    #[command(subcommand)]
    Journal(JournalCommand),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SetName {
    Matrix,
    Uncertainty,
    Rules,
    Journal,
    Page,
    Documents,
    /// A short list with which an agent can decide, keep, hand over and record
    Lean,
}

/// A client's settings form passes on what was typed into it: spaces after commas, or nothing.
#[derive(Clone)]
struct TypedSetName;

impl TypedValueParser for TypedSetName {
    type Value = Option<SetName>;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&Arg>,
        typed: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let typed = typed.to_string_lossy();
        let name = Some(typed.trim()).filter(|name| !name.is_empty());
        name.map(|name| EnumValueParser::new().parse_ref(command, flag, name.as_ref())).transpose()
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(SetName::value_variants().iter().filter_map(SetName::to_possible_value)))
    }
}

impl From<SetName> for ToolSet {
    fn from(name: SetName) -> Self {
        match name {
            SetName::Matrix => Self::Matrix,
            SetName::Uncertainty => Self::Uncertainty,
            SetName::Rules => Self::Rules,
            SetName::Journal => Self::Journal,
            SetName::Page => Self::Page,
            SetName::Documents => Self::Documents,
            SetName::Lean => Self::Lean,
        }
    }
}
