//! The command line's arguments.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use weighpoint::ToolSet;
use weighpoint::unstable::document::link::DEFAULT_ADDRESS;

/// What to choose, why, and what would change that.
#[derive(Parser)]
#[command(name = "weighpoint", version, after_help = "Exit status: 0, 1 for a refused input, 2 for wrong usage.")]
pub struct Cli {
    /// The address of the page, which links begin with
    #[arg(long, global = true, env = "WEIGHPOINT_APP_URL", default_value = DEFAULT_ADDRESS, value_name = "URL")]
    pub app_url: String,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the tools to an MCP client on standard input and output
    Mcp {
        /// Offer only these sets of tools, separated by commas
        #[arg(long, value_delimiter = ',', value_name = "SETS")]
        tools: Option<Vec<SetName>>,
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
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SetName {
    Matrix,
    Uncertainty,
}

impl From<SetName> for ToolSet {
    fn from(name: SetName) -> Self {
        match name {
            SetName::Matrix => Self::Matrix,
            SetName::Uncertainty => Self::Uncertainty,
        }
    }
}

#[derive(Args)]
pub struct Source {
    /// A file, a link, or - for standard input
    pub file_or_link: String,
    /// Which way a table runs, if it is guessed wrongly
    #[arg(long, value_parser = ["criteria_in_rows", "criteria_in_columns"])]
    pub orientation: Option<String>,
    /// The heading of the weights, if a table has several
    #[arg(long, value_name = "HEADING")]
    pub weights: Option<String>,
    /// Settles numbers such as 1.250
    #[arg(long, value_parser = [".", ","], value_name = "MARK")]
    pub decimal_mark: Option<String>,
    /// With keep, a cell that is no number stays as text, to be mended in the page
    #[arg(long, value_parser = ["refuse", "keep"], value_name = "ACTION")]
    pub unreadable_cells: Option<String>,
}
