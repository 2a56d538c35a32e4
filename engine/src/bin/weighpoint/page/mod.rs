//! The binary's side of the page: serving it, and pairing with a tab so that an agent can work in it.

mod app_file;
mod library;
mod own_page;
mod peer;
mod server;
mod site;
mod tabs;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use serde_json::{Value, json};
use tokio::sync::Semaphore;
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::base::json;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::{Document, link};
use weighpoint::unstable::import;

use weighpoint::unstable::stores::PageServer;

use crate::documents::{self, Places};
use crate::journal::Log;
use crate::settings::Settings;
use crate::{secret, terminal, web};
pub use app_file::app_file;
use library::Library;
use server::Bridge;
use site::Site;

pub struct Pages {
    settings: Settings,
    /// Nothing listens until an agent asks.
    bridge: Option<Arc<Bridge>>,
}

fn listen(port: u16) -> Result<(TcpListener, String)> {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|listener| {
        listener.set_nonblocking(true)?;
        listener.local_addr().map(|address| (listener, address.to_string()))
    });
    let hint = "If Weighpoint is running already, use that one. Otherwise choose another port with --port.";
    bound.map_err(|fault| {
        Error::new(ErrorKind::PageUnavailable, format!("Cannot listen on 127.0.0.1:{port}: {fault}."), hint)
    })
}

/// `weighpoint open`: serves the page until it is stopped.
pub fn open(settings: &Settings, port: u16, document: Option<&Document>, opens_a_browser: bool) -> Result<()> {
    let (site, (listener, host)) = (Site::find(settings.site_folder())?, listen(port)?);
    let address = format!("http://{host}/");
    let url = document.map_or(Ok(address.clone()), |document| link::encode(&address, document))?;
    terminal::print(&url)?;
    terminal::print_aside("Serving the page. Press Ctrl+C to stop.");
    if opens_a_browser && open::that_detached(&url).is_err() {
        terminal::print_warning("No browser could be started. Open the address yourself.");
    }
    web::serve(listener, own_page::router(site, library_of(settings)), 1)
}

pub fn documents_of(settings: &Settings) -> documents::Folder {
    let own = settings.clone();
    documents::Folder::new(Places::of(settings), Box::new(move |document| app_file(&own, document)))
}

fn library_of(settings: &Settings) -> Library {
    Library::new(documents_of(settings), Log::new(settings.journal_file()))
}

/// Serves the page behind the links that an MCP server returns, from the first link until the server ends.
#[derive(Debug)]
pub struct HandOver {
    settings: Settings,
    address: Mutex<Option<String>>,
}

impl HandOver {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), address: Mutex::default() }
    }
}

impl PageServer for HandOver {
    fn address(&self) -> Result<String> {
        let mut address = self.address.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(address) = &*address {
            return Ok(address.clone());
        }
        // Clients run several servers at once, so none may count on a port.
        let (site, (listener, host)) = (Site::find(self.settings.site_folder())?, listen(0)?);
        let router = own_page::router(site, library_of(&self.settings));
        std::thread::spawn(move || web::serve(listener, router, 1).inspect_err(terminal::print_error));
        Ok(address.insert(format!("http://{host}/")).clone())
    }
}

impl Pages {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), bridge: None }
    }

    pub fn call(&mut self, tool: &str, text: &str) -> Result<Reply> {
        let parsed = if text.trim().is_empty() { Value::Null } else { json::parse(text)? };
        let none = json::Object::new();
        let arguments = if parsed.is_null() { &none } else { json::object(&parsed, "the arguments", "{}")? };
        if tool == "connect_page" {
            return self.connect(arguments);
        }
        self.bridge.as_ref().ok_or_else(tabs::nobody)?.tabs.call(json::optional_text(arguments, "page_id")?, tool, text)
    }

    fn connect(&mut self, arguments: &json::Object) -> Result<Reply> {
        let mut notes = Notes::default();
        json::note_unknown_keys(arguments, &["document"], "the arguments", &mut notes);
        let document =
            json::given(arguments, "document").map(|given| import::from_argument(given, &mut notes)).transpose()?;
        let bridge = self.bridge.clone().map_or_else(|| self.start(), Ok)?;
        self.bridge = Some(bridge.clone());
        // As text, since JavaScript would round its numbers.
        let (page_id, token) = bridge
            .tabs
            .invite(document.map(|document| document.to_json()).into(), Instant::now() + tabs::INVITATION)?;
        let code = format!("{}-{token}", bridge.host.rsplit(':').next().unwrap_or_default());
        let explanation = format!(
            "Ask the person to open the url, or to paste the code into the Agents panel of their tab at {}. Either \
             works once. They must then turn the Agents switch to read or edit.",
            self.settings.app_url()
        );
        let reply = json!({
            "explanation": explanation,
            "notes": notes,
            "status": "success",
            "page_id": page_id,
            "url": format!("http://{}/#pair={code}", bridge.host),
            "code": code,
            "expires_in_seconds": tabs::INVITATION.as_secs(),
        });
        Ok(Reply::new(reply.to_string(), false))
    }

    fn start(&self) -> Result<Arc<Bridge>> {
        let (site, (listener, host)) = (Site::find(self.settings.site_folder())?, listen(0)?);
        let bridge = Arc::new(Bridge {
            host,
            app_origin: web::origin_of(self.settings.app_url()),
            site,
            tabs: tabs::Tabs::default(),
            library: Arc::new(Mutex::new(library_of(&self.settings))),
            storage_key: secret::token()?,
            handshakes: Arc::new(Semaphore::new(server::MOST_HANDSHAKES)),
        });
        let router = server::router(bridge.clone());
        std::thread::spawn(move || web::serve(listener, router, 1).inspect_err(terminal::print_error));
        Ok(bridge)
    }
}
