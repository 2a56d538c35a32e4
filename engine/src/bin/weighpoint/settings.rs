//! The options that every subcommand takes, and the folders that they name.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use weighpoint::unstable::document::link::DEFAULT_ADDRESS;

use crate::files;
use crate::watchdog::Allowance;

/// A debug build is some thirty times slower.
const USUAL_SECONDS: u64 = if cfg!(debug_assertions) { 900 } else { 30 };

#[derive(Args, Clone, Debug)]
pub struct Settings {
    /// The address of the page, which links begin with [default: that of `weighpoint open`; mcp serves its own]
    #[arg(long, global = true, env = "WEIGHPOINT_APP_URL", value_name = "URL")]
    app_url: Option<String>,
    /// The folder of saved decisions [default: weighpoint/documents in your data folder]
    #[arg(long, global = true, env = "WEIGHPOINT_DOCUMENTS", value_name = "DIR")]
    documents: Option<OsString>,
    /// The folder of rule sets [default: weighpoint/rules in your data folder]
    #[arg(long, global = true, env = "WEIGHPOINT_RULES", value_name = "DIR")]
    rules: Option<OsString>,
    /// The journal [default: ~/.local/share/mcp-decisions/decisions_log.json]
    #[arg(long, global = true, env = "MCP_DECISIONS_LOG_PATH", value_name = "FILE")]
    journal: Option<OsString>,
    /// Post a JSON notice here when an outcome scores under 75
    #[arg(long, global = true, env = "WEIGHPOINT_WEBHOOK", hide_env_values = true, value_name = "URL")]
    #[arg(value_parser = crate::journal::webhook::address)]
    pub webhook: Option<String>,
    /// The folder of the built page [default: the one in this binary]
    #[arg(long, global = true, value_name = "DIR")]
    site: Option<OsString>,
    /// Refuse a call or a command that takes the process past this much memory
    #[arg(long, global = true, env = "WEIGHPOINT_MAX_MEMORY", value_name = "MB", default_value_t = 768)]
    max_memory: usize,
    /// Refuse a tool call that runs for this long
    #[arg(long, global = true, env = "WEIGHPOINT_MAX_SECONDS", value_name = "SECONDS", default_value_t = USUAL_SECONDS)]
    max_seconds: u64,
}

impl Settings {
    pub fn allowance(&self) -> Allowance {
        Allowance { megabytes: self.max_memory, seconds: Some(self.max_seconds) }
    }

    pub fn rules_folder(&self) -> PathBuf {
        given(&self.rules).map_or_else(|| data_folder("rules"), files::expand_home)
    }

    pub fn documents_folder(&self) -> PathBuf {
        given(&self.documents).map_or_else(|| data_folder("documents"), files::expand_home)
    }

    pub fn given_app_url(&self) -> Option<&str> {
        self.app_url.as_deref().filter(|address| !address.is_empty())
    }

    pub fn app_url(&self) -> &str {
        self.given_app_url().unwrap_or(DEFAULT_ADDRESS)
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
