//! The tools for the decision that a person has open. The page runs them; the binary passes them on to it.

use serde_json::Value;

use super::stores::{Change, OpenPage, Store};
use super::tool::{Call, Effect};
use super::{Body, Tool, ToolSet, schema, subject};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json;
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::edit::warnings::reading_doubts;

const PAGE_TOOL: Tool = Tool { set: Some(ToolSet::Page), store: Some(Store::Page), ..Tool::USUAL };

pub static CONNECT_PAGE: Tool = Tool {
    name: "connect_page",
    title: "Work with a person in the page",
    description: "Start working on one decision together with a person, live, in their browser. Returns a link for \
        them to open, or a code to paste into a Weighpoint tab that is open already; each works once, within 10 \
        minutes. They then set the Agents switch, and you use read_page and edit_page. To just send a finished \
        decision, use share_link.",
    effect: Effect::Adds,
    schema: || schema::object([("document", schema::document("A document to open in the page at once."))], &[]),
    ..PAGE_TOOL
};

pub static READ_PAGE: Tool = Tool {
    name: "read_page",
    title: "Read the open page",
    description: "Read what the person has open in the Weighpoint page right now: its document, its revision and its \
        verdict. Call it again to see their changes. Needs the page's Agents switch at read or edit.",
    schema: || schema::object([("page_id", page_id())], &[]),
    run: read_page,
    ..PAGE_TOOL
};

pub static EDIT_PAGE: Tool = Tool {
    name: "edit_page",
    title: "Change the open page",
    description: "Change what the person has open in the Weighpoint page. They see it at once and can undo it. Give \
        the revision from read_page or your last edit, and either a JSON Patch or a whole document. If they have \
        changed something since, the error is a conflict: read again. Needs the page's Agents switch at edit.",
    effect: Effect::Replaces,
    schema: || {
        let properties = [
            ("page_id", page_id()),
            ("revision", schema::whole_number("The revision that this change is made against.")),
            ("patch", schema::patch("Applied whole or not at all.")),
            ("document", schema::document("Replaces the open document, or opens one.")),
        ];
        schema::object(properties, &["revision"])
    },
    run: edit_page,
    ..PAGE_TOOL
};

fn page_id() -> Value {
    schema::text("From connect_page. Needed only if several pages are connected.")
}

fn open_page<'a>(call: &'a Call) -> Result<&'a OpenPage> {
    let hint = "Call this in the page, or through the binary after connect_page.";
    call.session
        .stores
        .page
        .as_ref()
        .ok_or_else(|| Error::new(ErrorKind::PageUnavailable, "No page is connected.", hint))
}

/// An unfinished model is no error here: it is what a person has on their screen.
fn with_verdict(body: Body, document: &Document, mut notes: Notes) -> Body {
    let concluded = document.solve(Work::LIVE, &mut notes).and_then(|solved| solved.conclusion());
    let warnings = concluded.as_ref().map_or_else(|_| reading_doubts(document), |found| found.warnings.clone());
    let verdict = concluded.map(|conclusion| conclusion.warned().to_string());
    let body = body.with("verdict", verdict.as_ref().ok());
    let (body, explanation) = match verdict {
        Ok(verdict) => (body, verdict),
        Err(fault) => {
            (body.with("problem", fault.clone().under("/model")), format!("There is no verdict yet. {fault}"))
        }
    };
    body.after(Body::default().with("explanation", explanation).with("warnings", warnings).with("notes", notes))
}

fn read_page(call: Call) -> Result<Body> {
    let OpenPage { document, revision } = open_page(&call)?;
    let body = Body::success().with("revision", revision).with("document", document);
    Ok(match document {
        Some(document) => with_verdict(body, document, call.notes.clone()),
        None => body
            .with("verdict", ())
            .explained("No decision is open. Give edit_page a document to open one.", &call.notes),
    })
}

fn edit_page(mut call: Call) -> Result<Body> {
    ["patch", "document"].into_iter().for_each(|key| call.arguments.get_mut(key).into_iter().for_each(json::unpack));
    let (page, arguments, mut notes) = (open_page(&call)?, &call.arguments, call.notes.clone());
    let revision = json::whole_number(arguments, "revision", 0..=u32::MAX as usize)?;
    let revision = revision.ok_or_else(|| {
        Error::missing("There is no revision.", "Give the one that read_page returns.").at("/revision")
    })?;
    if revision != page.revision {
        let message = format!("The page has changed: it is at revision {}, not {revision}.", page.revision);
        let error = Error::new(
            ErrorKind::Conflict,
            message,
            "Nothing was changed. Call read_page, and edit what is there now.",
        );
        return Err(Error { revision: page.revision.try_into().ok(), ..error.at("/revision") });
    }
    let mut document = match (json::given(arguments, "patch"), json::given(arguments, "document"), &page.document) {
        (None, Some(_), _) => crate::import::from_argument(&arguments["document"], &mut notes)?,
        (Some(_), None, Some(open)) => subject::patched(open, &subject::patch(arguments)?, &mut notes)?,
        (Some(_), None, None) => {
            return Err(Error::invalid("No decision is open to patch.", "Give a document.").at("/patch"));
        }
        _ => {
            return Err(
                Error::missing("Exactly one of patch and document is needed.", "Give one of them.").at("/patch")
            );
        }
    };
    document.tidy_noting(&mut notes);
    let body = with_verdict(Body::success().with("revision", page.revision + 1), &document, notes);
    Ok(body.storing(Some(Change::EditPage(document))))
}
