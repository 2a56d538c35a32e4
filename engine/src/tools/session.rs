//! A call's way to its tool: the name, the person's permission and the arguments are checked first.

use serde_json::Value;
use serde_json::value::RawValue;

use super::stores::{Access, Change, Store};
use super::tool::{Call, Host, Session, Takes};
use super::{Reply, TOOLS, Tool, ToolSet, subject};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::words::{did_you_mean, quoted};
use crate::base::{field, limits};

const LEAN: [&str; 9] = [
    "decide",
    "save_document",
    "list_documents",
    "export_document",
    "share_link",
    "record-decision",
    "record-outcome",
    "update-decision",
    "query-decisions",
];

impl Session {
    /// A session in this host.
    pub fn new(host: Host) -> Self {
        Self { host, ..Self::default() }
    }

    /// The tools on offer.
    pub fn tools(&self) -> Vec<&'static Tool> {
        let is_offered = |tool: &&Tool| match (&self.host.tool_sets, tool.set) {
            (None, _) => true,
            (Some(offered), _) if offered.contains(&ToolSet::Lean) && LEAN.contains(&tool.name) => true,
            (Some(offered), Some(set)) => offered.contains(&set),
            (Some(offered), None) => !offered.contains(&ToolSet::Lean),
        };
        TOOLS.into_iter().filter(is_offered).filter(|tool| (self.host.offers)(tool)).collect()
    }

    /// Calls a tool with its arguments as JSON text. Bad input gives an error reply, never a panic.
    pub fn call(&mut self, tool: &str, arguments: &str) -> Reply {
        let (reply, change) = self.prepare(tool, arguments);
        change.into_iter().for_each(|change| self.stores.apply(change));
        reply
    }

    /// For a host that keeps the stores itself: the reply to give once it has committed the change. Unstable.
    #[doc(hidden)]
    pub fn prepare(&mut self, tool: &str, arguments: &str) -> (Reply, Option<Change>) {
        let tools = self.tools();
        let Some(tool) = tools.iter().find(|known| known.name == tool) else {
            // Without those that only some hosts have, so that the bytes are the same in all.
            let names: Vec<&str> =
                tools.iter().filter(|tool| tool.set != Some(ToolSet::Page)).map(|tool| tool.name).collect();
            let hint = format!("{}The tools are {}.", did_you_mean(tool, names.iter().copied()), names.join(", "));
            return (
                Error::new(ErrorKind::UnknownTool, format!("There is no tool {}.", quoted(tool)), hint).into(),
                None,
            );
        };
        self.run(tool, arguments).unwrap_or_else(|error| {
            // A fault of the JSON in the part that was left as text shows as some other fault.
            let is_broken = tool.bulk.is_some() && serde_json::from_str::<&RawValue>(arguments).is_err();
            let of_the_json =
                (is_broken && !arguments.trim().is_empty()).then(|| json::parse(arguments).err()).flatten();
            (tool.refuse(of_the_json.unwrap_or(error)), None)
        })
    }

    /// Whether a host may read this store for a call that asks for it. Unstable.
    #[doc(hidden)]
    pub fn offers(&self, store: Store) -> bool {
        let owner = if store == Store::Earlier { Store::Documents } else { store };
        self.tools().iter().any(|tool| tool.store == Some(owner))
    }

    fn needed_access(tool: &Tool, arguments: &Object) -> Result<Access> {
        let is_dry = tool.store == Some(Store::Rules) && !tool.is_read_only() && json::flag(arguments, "dry_run")?;
        Ok(match tool.store {
            None => Access::Off,
            _ if is_dry && json::given(arguments, "remove").is_none() => Access::Off,
            _ if is_dry || tool.is_read_only() => Access::Read,
            _ => Access::Edit,
        })
    }

    fn run(&mut self, tool: &Tool, arguments: &str) -> Result<(Reply, Option<Change>)> {
        limits::INPUT_BYTES.check(arguments.len(), "")?;
        let parsed = match tool.bulk {
            _ if arguments.trim().is_empty() => Value::Null,
            Some(key) => json::parse_all_but(arguments, key)?,
            None => json::parse(arguments)?,
        };
        let mut arguments = match parsed {
            Value::Null => Object::new(),
            Value::Object(arguments) => arguments,
            other => {
                let message = format!("The arguments must be an object, not {}.", json::shown(&other));
                return Err(Error::invalid(message, "Put them in braces, each under its name."));
            }
        };
        self.check_access(Self::needed_access(tool, &arguments)?, tool.name)?;
        let mut notes = Notes::default();
        let of_the_model = if let Takes::Model(_, fields) = tool.takes { field::keys(fields) } else { Vec::new() };
        // Making the schema takes longer than solving a small model.
        if arguments.keys().any(|key| !of_the_model.contains(&key.as_str())) {
            let schema = tool.input_schema();
            let listed = schema["properties"].as_object().into_iter().flat_map(Object::keys).map(String::as_str);
            json::note_unknown_keys(
                &arguments,
                &listed.chain(of_the_model).collect::<Vec<_>>(),
                "the arguments",
                &mut notes,
            );
        }
        let source = subject::fill_in(tool.takes, &mut arguments, self, &mut notes)?;
        let mut body = (tool.run)(Call { arguments, notes, source, session: self })?;
        let change = body.change.take();
        Ok((body.finish()?, change))
    }
}
