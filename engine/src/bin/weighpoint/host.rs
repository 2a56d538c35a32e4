//! A session whose stores are on disk.

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::stores::{Store, Stores};
use weighpoint::{Host, Reply, Session, Tool, ToolSet};

use crate::clock::now;
use crate::page::Pages;
use crate::settings::Settings;
use crate::storage::Storage;
use crate::{journal, rules};

pub struct Caller {
    pub host: Host,
    settings: Settings,
    pages: Pages,
    session: Session,
    rules: rules::Folder,
    journal: journal::Log,
}

impl Caller {
    pub fn new(settings: &Settings, tool_sets: Option<Vec<ToolSet>>, offers: fn(&Tool) -> bool) -> Self {
        let mut host = Host::default().with_clock(now);
        (host.app_url, host.tool_sets) = (settings.app_url.clone(), tool_sets);
        (host.offers, host.makes_png) = (offers, true);
        Self {
            session: Session::new(host.clone()),
            host,
            settings: settings.clone(),
            pages: Pages::new(settings),
            rules: rules::Folder::new(settings.rules_folder()),
            journal: journal::Log::new(settings.journal_file()),
        }
    }

    /// Makes the next call read the stores afresh, since a panic may have left them half read.
    pub fn forget_stores(&mut self) {
        self.session.stores = Stores::default();
        self.rules = rules::Folder::new(self.settings.rules_folder());
        self.journal = journal::Log::new(self.settings.journal_file());
    }

    /// For a process that ends with its call, and so cannot keep a page connected.
    pub fn for_one_call(settings: &Settings) -> Self {
        Self::new(settings, None, Host::default().offers)
    }

    pub fn tools(&self) -> Vec<&'static Tool> {
        self.session.tools()
    }

    pub fn call(&mut self, name: &str, arguments: &str) -> Reply {
        let tool = self.tools().into_iter().find(|tool| tool.name() == name);
        let (tool, storage): (_, &mut dyn Storage) = match tool.and_then(|tool| Some((tool, tool.store()?))) {
            Some((tool, Store::Rules)) => (tool, &mut self.rules),
            Some((tool, Store::Journal)) => (tool, &mut self.journal),
            Some((tool, Store::Page)) => {
                return self.pages.call(name, arguments).unwrap_or_else(|error| tool.refuse(error));
            }
            None => return self.session.call(name, arguments),
        };
        call_on(storage, &mut self.session, name, arguments).unwrap_or_else(|error| tool.refuse(error))
    }
}

/// A call that turns out to change nothing takes no lock, and makes no file or folder.
fn call_on(storage: &mut dyn Storage, session: &mut Session, tool: &str, arguments: &str) -> Result<Reply> {
    storage.refresh(&mut session.stores, None)?;
    let (mut reply, mut change) = session.prepare(tool, arguments);
    if change.is_none() {
        return Ok(reply);
    }
    let lock = storage.lock()?;
    if storage.refresh(&mut session.stores, Some(&lock))? {
        (reply, change) = session.prepare(tool, arguments);
    }
    change.map_or(Ok(()), |change| storage.commit(change, &mut session.stores, &lock)).map(|()| reply)
}
