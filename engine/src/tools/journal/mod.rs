//! The journal tools. Four keep the contract of mcp-server-decisions.

pub mod reading;
pub mod recording;

use super::stores::Store;
use super::{Tool, ToolSet};
use crate::compat::journal::refusal;

const JOURNAL_TOOL: Tool = Tool { set: Some(ToolSet::Journal), store: Some(Store::Journal), refusal, ..Tool::USUAL };
