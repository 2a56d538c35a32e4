use super::described;
use crate::base::error::Result;
use crate::base::json;
use crate::document::link;
use crate::import;
use crate::kinds::matrix::edit::members;
use crate::tools::tool::{Call, Takes};
use crate::tools::{Body, Tool, schema, subject};

const FOR_OTHERS: &str = "For anyone else, or for later, export_document writes an app file that opens anywhere.";

pub static TOOL: Tool = Tool {
    name: "share_link",
    title: "Make a link",
    description: "Make a link that opens a decision in the Weighpoint page, where a person can see its charts and \
        change it. The link holds the whole document; nothing is uploaded or stored.",
    schema: || {
        let properties = [
            ("document", schema::document("A document, model or table, as for decide.")),
            ("view_of", schema::text("An evaluator: a copy to score, without other members.")),
        ];
        schema::object(properties, &[])
    },
    takes: Takes::Document,
    run,
    ..Tool::USUAL
};

fn run(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let mut document = import::from_argument(arguments.get("document").unwrap_or_default(), &mut notes)?;
    match json::optional_text(&arguments, "view_of")?.filter(|name| !name.is_empty()) {
        Some(name) => {
            members::check_can_ask(&document, name).map_err(|error| error.at("/view_of"))?;
            document = members::as_view_of(&document, name);
            notes.add("They score it and send a link back. Give that to save_document, in views.");
        }
        None if members::all(&document).is_empty() => {}
        None => notes.add("The link holds every member's scores. For an evaluator, give view_of."),
    }
    let served = session.host.page_server.as_ref().map(|server| server.address()).transpose();
    let served = served.inspect_err(|error| notes.add(format!("This server cannot serve the page. {error}")));
    let served = served.unwrap_or_default();
    let url = link::encode(served.as_ref().unwrap_or(&session.host.app_url), &document)?;
    if link::is_long(&url) {
        notes.add("The link is long, and some mail and chat programs may cut it. The document as a file is safer.");
    }
    let reach = match &served {
        Some(_) => format!(
            "It works on this server's computer, for as long as the server runs; after that, `weighpoint open LINK` \
             opens it. {FOR_OTHERS}"
        ),
        None if session.host.app_url == link::DEFAULT_ADDRESS => {
            format!("It works only on a computer where `weighpoint open` is running. {FOR_OTHERS}")
        }
        None => "Anyone who has it can read it.".into(),
    };
    let mut explanation = format!("The link opens a copy of {}. {reach}", described(&document));
    let name = subject::name(&arguments).unwrap_or_default();
    let kept = name.and_then(|name| session.stores.library.find(name).ok());
    let kept = kept.filter(|kept| subject::written_form(kept.document().clone()) == document);
    let saved_url = served.zip(kept).map(|(address, kept)| format!("{address}#doc={}", kept.id));
    if saved_url.is_some() {
        explanation += " saved_url opens the saved decision itself, so that you see the person's changes.";
    }
    Ok(Body::success().with("url", url).with_some("saved_url", saved_url).explained(explanation, &notes))
}
