//! Where a host and the tools meet.

use serde_json::Value;

use super::{Call, Reply, TOOLS, Tool, ToolSet};
use crate::document::link;
use crate::error::{Error, ErrorKind, Result};
use crate::framework::Memory;
use crate::json::{self, Object};
use crate::notes::Notes;
use crate::words::{did_you_mean, quoted};

/// What the engine cannot know by itself about where it runs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Host {
    /// The address of the page, which links begin with.
    pub app_url: String,
    /// The sets of tools on offer, or `None` for all of them.
    pub tool_sets: Option<Vec<ToolSet>>,
}

impl Default for Host {
    fn default() -> Self {
        Self { app_url: link::DEFAULT_ADDRESS.into(), tool_sets: None }
    }
}

/// One client's calls, in the order in which they arrive.
#[derive(Debug, Default)]
pub struct Session {
    pub(super) host: Host,
    pub(super) decisions: Memory,
}

impl Session {
    /// A session in this host.
    pub fn new(host: Host) -> Self {
        Self { host, decisions: Memory::default() }
    }

    /// The tools on offer.
    pub fn tools(&self) -> Vec<&'static Tool> {
        let is_offered = |tool: &&Tool| match (tool.set, &self.host.tool_sets) {
            (Some(set), Some(offered)) => offered.contains(&set),
            _ => true,
        };
        TOOLS.into_iter().filter(is_offered).collect()
    }

    /// Calls a tool with its arguments as JSON text. Bad input gives an error reply, never a panic.
    pub fn call(&mut self, tool: &str, arguments: &str) -> Reply {
        let tools = self.tools();
        let Some(tool) = tools.iter().find(|known| known.name == tool) else {
            let names: Vec<&str> = tools.iter().map(|tool| tool.name).collect();
            let hint = format!("{}The tools are {}.", did_you_mean(tool, names.iter().copied()), names.join(", "));
            return Error::new(ErrorKind::UnknownTool, format!("There is no tool {}.", quoted(tool)), hint).into();
        };
        self.run(tool, arguments).unwrap_or_else(|error| Reply::refusal((tool.refusal)(error)))
    }

    fn run(&mut self, tool: &Tool, arguments: &str) -> Result<Reply> {
        let arguments = match if arguments.trim().is_empty() { Value::Null } else { json::parse(arguments)? } {
            Value::Null => Object::new(),
            Value::Object(arguments) => arguments,
            other => {
                let message = format!("The arguments must be an object, not {}.", json::shown(&other));
                return Err(Error::invalid(message, "Put them in braces, each under its name."));
            }
        };
        let schema = (tool.schema)();
        let known: Vec<&str> =
            schema["properties"].as_object().into_iter().flat_map(Object::keys).map(String::as_str).collect();
        let mut notes = Notes::default();
        json::note_unknown_keys(&arguments, &known, "the arguments", &mut notes);
        (tool.run)(Call { arguments, notes, session: self })?.finish()
    }
}
