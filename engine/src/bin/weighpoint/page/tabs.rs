//! The pages that have been invited, and the state of each one's pairing.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::base::words::{quoted, quoted_list};
use weighpoint::{Reply, VERSION};

use crate::secret;

pub const INVITATION: Duration = Duration::from_secs(600);
/// Long enough for a tab to reload.
const GRACE: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(15);
const MOST_INVITATIONS: usize = 64;

/// A call on its way to a tab, and where its reply goes.
pub type Request = (Value, mpsc::Sender<Reply>);

#[derive(Default)]
pub struct Tabs {
    all: Mutex<Vec<Tab>>,
    changed: Condvar,
}

struct Tab {
    id: String,
    /// The invitation's token, and once that is used, the key with which the tab comes back after a reload.
    secret: String,
    state: State,
    /// Opens the main socket, once.
    ticket: Option<String>,
}

enum State {
    Invited { until: Instant, document: Value },
    OtherVersion(String),
    Paired(Option<UnboundedSender<Request>>),
}

fn unavailable(message: impl Into<String>, hint: &str) -> Error {
    Error::new(ErrorKind::PageUnavailable, message, hint)
}

pub fn nobody() -> Error {
    unavailable("No page is connected.", "Call connect_page, and give the person its link.")
}

impl Tab {
    fn link(&self) -> Option<&UnboundedSender<Request>> {
        if let State::Paired(link) = &self.state { link.as_ref().filter(|link| !link.is_closed()) } else { None }
    }

    fn why_unreachable(&self) -> Error {
        let again = "Call connect_page again, and give the person the new link.";
        match &self.state {
            State::Invited { until, .. } if *until > Instant::now() => {
                unavailable("The page has not been opened yet.", "Ask the person to open the link from connect_page.")
            }
            State::Invited { .. } => unavailable("The link expired before it was opened.", again),
            State::OtherVersion(version) => {
                unavailable(format!("The page is version {}, and this server is {VERSION}.", quoted(version)), again)
            }
            State::Paired(_) => unavailable("The page's tab was closed or disconnected.", again),
        }
    }
}

impl Tabs {
    fn lock(&self) -> MutexGuard<'_, Vec<Tab>> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The page's id, and its token.
    pub fn invite(&self, document: Value, until: Instant) -> Result<(String, String)> {
        let (id, token, mut all) = (format!("page-{}", &secret::token()?[..8]), secret::token()?, self.lock());
        let unused: Vec<usize> = (0..all.len()).filter(|at| all[*at].link().is_none()).collect();
        if unused.len() >= MOST_INVITATIONS {
            all.remove(unused[0]);
        }
        all.push(Tab {
            id: id.clone(),
            secret: token.clone(),
            state: State::Invited { until, document },
            ticket: None,
        });
        Ok((id, token))
    }

    /// The welcome for a page that has proved that it holds a secret, or why it is refused.
    pub fn admit(&self, challenge: &str, hello: &Value) -> Result<Value> {
        let [offered, nonce, version] =
            ["proof", "nonce", "version"].map(|key| hello[key].as_str().unwrap_or_default());
        let mut all = self.lock();
        let is_proved = |tab: &&mut Tab| {
            !matches!(tab.state, State::Invited { until, .. } if until <= Instant::now())
                && secret::are_equal(offered, &secret::proof(&tab.secret, &format!("page {challenge}")))
        };
        let refused = || unavailable("This link or code is wrong, used or expired.", "Ask the agent for a new one.");
        let tab = all.iter_mut().find(is_proved).ok_or_else(refused)?;
        let proof = secret::proof(&std::mem::replace(&mut tab.secret, secret::token()?), &format!("binary {nonce}"));
        if version != VERSION {
            tab.state = State::OtherVersion(version.into());
            let message = format!("This page is version {}, and the agent's Weighpoint is {VERSION}.", quoted(version));
            return Err(unavailable(message, "Ask the agent for a new link, and open that."));
        }
        let document = match std::mem::replace(&mut tab.state, State::Paired(None)) {
            State::Invited { document, .. } => document,
            _ => Value::Null,
        };
        tab.ticket = Some(secret::token()?);
        Ok(json!({"proof": proof, "secret": tab.secret, "ticket": tab.ticket, "document": document}))
    }

    /// Whether the ticket is good. If so, calls go to `link` from now on.
    pub fn attach(&self, ticket: &str, link: UnboundedSender<Request>) -> bool {
        let mut all = self.lock();
        let Some(tab) =
            all.iter_mut().find(|tab| tab.ticket.as_ref().is_some_and(|own| secret::are_equal(own, ticket)))
        else {
            return false;
        };
        (tab.ticket, tab.state) = (None, State::Paired(Some(link)));
        self.changed.notify_all();
        true
    }

    /// With no id: the one page that is connected, or else the latest.
    fn choose<'a>(all: &'a [Tab], id: Option<&str>) -> Result<&'a Tab> {
        let connected: Vec<&Tab> = all.iter().filter(|tab| tab.link().is_some()).collect();
        let ids = || format!("Give one of {}.", quoted_list(all.iter().map(|tab| &tab.id)));
        match (id, &connected[..]) {
            _ if all.is_empty() => Err(nobody()),
            (Some(id), _) => all
                .iter()
                .find(|tab| tab.id == id)
                .ok_or_else(|| unavailable(format!("There is no page {}.", quoted(id)), &ids()).at("/page_id")),
            (None, [only]) => Ok(only),
            (None, []) => all.last().ok_or_else(nobody),
            (None, _) => {
                Err(Error::missing("Several pages are connected, so page_id is needed.", ids()).at("/page_id"))
            }
        }
    }

    pub fn call(&self, id: Option<&str>, tool: &str, arguments: &str) -> Result<Reply> {
        let is_away = |all: &mut Vec<Tab>| {
            Self::choose(all, id).is_ok_and(|tab| matches!(tab.state, State::Paired(_)) && tab.link().is_none())
        };
        let (all, _) =
            self.changed.wait_timeout_while(self.lock(), GRACE, is_away).unwrap_or_else(PoisonError::into_inner);
        let (tab, (sender, reply)) = (Self::choose(&all, id)?, mpsc::channel());
        let sent = tab.link().and_then(|link| link.send((json!({"tool": tool, "arguments": arguments}), sender)).ok());
        sent.ok_or_else(|| tab.why_unreachable())?;
        drop(all);
        reply.recv_timeout(PATIENCE).map_err(|fault| {
            let cause = if fault == mpsc::RecvTimeoutError::Timeout {
                "did not answer"
            } else {
                "was closed or reloaded before it answered"
            };
            unavailable(
                format!("The page {cause}."),
                "An edit may or may not have been made. Ask the person to look at the tab, then call read_page.",
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_expires() {
        let tabs = Tabs::default();
        for (lifetime, is_admitted) in [(Duration::ZERO, false), (INVITATION, true)] {
            let (_, token) = tabs.invite(Value::Null, Instant::now() + lifetime).unwrap();
            let hello = json!({"proof": secret::proof(&token, "page 1"), "nonce": "2", "version": VERSION});
            assert_eq!(tabs.admit("1", &hello).is_ok(), is_admitted);
        }
    }
}
