//! A session whose stores are on disk.

use std::io;
use std::path::Path;

use weighpoint::unstable::error::{Error, ErrorKind, Result};
use weighpoint::unstable::stores::{Change, Store};
use weighpoint::{Host, Reply, Session, Tool, ToolSet};

use crate::cli::Settings;
use crate::rules::Folder;

pub struct Caller {
    session: Session,
    rules: Folder,
}

pub fn now() -> String {
    chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Micros, false)
}

pub fn storage_error(doing: &str, path: &Path, fault: &io::Error) -> Error {
    let hint = match fault.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "Free some space, and try again."
        }
        _ => "Check the path and its permissions, and try again.",
    };
    Error::new(ErrorKind::StorageFailed, format!("Cannot {doing} {}: {fault}.", path.display()), hint)
}

impl Caller {
    pub fn new(settings: &Settings, tool_sets: Option<Vec<ToolSet>>) -> Self {
        let mut host = Host::default();
        (host.app_url, host.tool_sets, host.now) = (settings.app_url.clone(), tool_sets, now);
        Self { session: Session::new(host), rules: Folder::new(settings.rules_folder()) }
    }

    pub fn tools(&self) -> Vec<&'static Tool> {
        self.session.tools()
    }

    pub fn call(&mut self, name: &str, arguments: &str) -> Reply {
        match self.tools().into_iter().find(|tool| tool.name() == name).map(|tool| (tool, tool.store())) {
            Some((tool, Some(Store::Rules))) => {
                self.call_on_rules(name, arguments).unwrap_or_else(|error| tool.refuse(error))
            }
            _ => self.session.call(name, arguments),
        }
    }

    /// A call that turns out to change nothing takes no lock and makes no folder.
    fn call_on_rules(&mut self, tool: &str, arguments: &str) -> Result<Reply> {
        self.rules.refresh(&mut self.session.stores)?;
        let (mut reply, mut change) = self.session.prepare(tool, arguments);
        if change.is_none() {
            return Ok(reply);
        }
        let _lock = self.rules.lock()?;
        if self.rules.refresh(&mut self.session.stores)? {
            (reply, change) = self.session.prepare(tool, arguments);
        }
        match change {
            Some(Change::SaveRules(sets)) => self.rules.save(&sets)?,
            Some(Change::RemoveRules(id)) => self.rules.remove(&id)?,
            None => {}
        }
        Ok(reply)
    }
}
