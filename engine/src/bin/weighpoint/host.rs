//! A session whose stores are on disk.

use std::sync::Arc;

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::stores::{Change, Store, Stores};
use weighpoint::{Host, Reply, Session, Tool, ToolSet};

use crate::clock::now;
use crate::documents::Places;
use crate::page::{self, HandOver, Pages};
use crate::settings::Settings;
use crate::storage::Storage;
use crate::watchdog::{self, Allowance};
use crate::{documents, journal, rules};

/// The stores that a call may turn out to need beside its tool's own.
pub const READ_ON_DEMAND: [Store; 3] = [Store::Documents, Store::Earlier, Store::Journal];

pub struct Caller {
    pub host: Host,
    settings: Settings,
    pages: Pages,
    session: Session,
    disk: Disk,
}

struct Disk {
    rules: rules::Folder,
    documents: documents::Folder,
    journal: journal::Log,
}

impl Disk {
    fn of(settings: &Settings) -> Self {
        Self {
            rules: rules::Folder::new(Places::of(settings)),
            documents: page::documents_of(settings),
            journal: journal::Log::new(settings.journal_file()),
        }
    }

    fn storage(&mut self, store: Store) -> &mut dyn Storage {
        match store {
            Store::Rules => &mut self.rules,
            Store::Journal => &mut self.journal,
            _ => &mut self.documents,
        }
    }
}

impl Caller {
    /// For a server, which lives long enough to serve the page behind its links.
    pub fn new(settings: &Settings, tool_sets: Option<Vec<ToolSet>>, offers: fn(&Tool) -> bool) -> Self {
        let mut host = Self::host(settings);
        (host.tool_sets, host.offers) = (tool_sets, offers);
        if settings.given_app_url().is_none() {
            host.page_server = Some(Arc::new(HandOver::new(settings)));
        }
        Self::in_host(host, settings)
    }

    /// For a process that ends with its call, and so cannot serve a page or keep one connected.
    pub fn for_one_call(settings: &Settings) -> Self {
        Self::in_host(Self::host(settings), settings)
    }

    fn host(settings: &Settings) -> Host {
        let mut host = Host::default().with_clock(now);
        (host.app_url, host.makes_png) = (settings.app_url().into(), true);
        host
    }

    fn in_host(host: Host, settings: &Settings) -> Self {
        let (session, pages) = (Session::new(host.clone()), Pages::new(settings));
        Self { host, settings: settings.clone(), pages, session, disk: Disk::of(settings) }
    }

    /// Makes the next call read the stores afresh, since a panic may have left them half read.
    pub fn forget_stores(&mut self) {
        (self.session.stores, self.disk) = (Stores::default(), Disk::of(&self.settings));
    }

    pub fn allowance(&self) -> Allowance {
        self.settings.allowance()
    }

    pub fn tools(&self) -> Vec<&'static Tool> {
        self.session.tools()
    }

    pub fn call(&mut self, name: &str, arguments: &str) -> Reply {
        let Some(tool) = self.tools().into_iter().find(|tool| tool.name() == name) else {
            return self.session.call(name, arguments);
        };
        let reply = match tool.store() {
            Some(Store::Page) => self.pages.call(name, arguments),
            Some(store) => self.call_on(store, tool, arguments),
            None => self.prepare(tool, arguments).map(|(reply, _)| reply),
        };
        reply.unwrap_or_else(|error| tool.refuse(error))
    }

    /// A call that turns out to change nothing takes no lock, and makes no file or folder.
    fn call_on(&mut self, store: Store, tool: &Tool, arguments: &str) -> Result<Reply> {
        self.disk.storage(store).refresh(&mut self.session.stores, None)?;
        let (mut reply, mut change) = self.prepare(tool, arguments)?;
        if change.is_none() {
            return Ok(reply);
        }
        let lock = self.disk.storage(store).lock()?;
        if self.disk.storage(store).refresh(&mut self.session.stores, Some(&lock))? {
            (reply, change) = self.prepare(tool, arguments)?;
        }
        if let Some(change) = change {
            watchdog::before_writing();
            self.disk.storage(store).commit(change, &mut self.session.stores, &lock)?;
        }
        Ok(reply)
    }

    /// Reads each other store that the call asks for, and tries again.
    fn prepare(&mut self, tool: &Tool, arguments: &str) -> Result<(Reply, Option<Change>)> {
        self.session.stores.unread = READ_ON_DEMAND.into_iter().filter(|store| Some(*store) != tool.store()).collect();
        loop {
            let prepared = self.session.prepare(tool.name(), arguments);
            let Some(store) = self.session.stores.wanted.take().filter(|store| self.session.offers(*store)) else {
                return Ok(prepared);
            };
            let stores = &mut self.session.stores;
            match store {
                Store::Earlier => self.disk.documents.refresh_earlier(stores),
                _ => _ = self.disk.storage(store).refresh(stores, None)?,
            }
            stores.unread.retain(|other| *other != store);
        }
    }
}
