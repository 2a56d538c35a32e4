use super::described;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json;
use crate::document::{Document, FILE_ENDING};
use crate::export::{self, Edition, Format, app_file};
use crate::import::Hints;
use crate::journal::markdown;
use crate::kinds::matrix::edit::{members, warnings};
use crate::tools::stores::{Change, Exported, Store, Stores};
use crate::tools::tool::{Call, Effect};
use crate::tools::{Body, Session, Tool, ToolSet, schema, subject};

/// What is written, and how its file's name ends. An app file is the host's to make.
type Form = (Option<Format>, &'static str);

const FORMS: [(&str, Form); 9] = [
    ("md", (Some(Format::Markdown), ".md")),
    ("adr", (Some(Format::Adr), ".adr.md")),
    ("html", (Some(Format::Html), ".html")),
    ("xlsx", (Some(Format::Xlsx), ".xlsx")),
    ("csv", (Some(Format::Csv), ".csv")),
    ("json", (Some(Format::Json), FILE_ENDING)),
    ("dmn", (Some(Format::Dmn), ".dmn")),
    ("dmn13", (Some(Format::OlderDmn), ".13.dmn")),
    ("app", (None, app_file::ENDING)),
];

pub static TOOL: Tool = Tool {
    name: "export_document",
    title: "Write a report or file",
    description: "Write a decision to a file, and return its path. md and html are reports; adr is a decision record \
        (MADR), with what the journal has on it; app is one HTML file that opens as the editor on any computer, \
        offline; dmn is for rules. md and adr also come as text.",
    set: Some(ToolSet::Documents),
    effect: Effect::Merges,
    store: Some(Store::Documents),
    schema: || {
        let properties = [
            ("name", schema::text("A saved decision.")),
            ("document", schema::document("Or as for decide.")),
            ("format", schema::one_of("Default md.", &FORMS)),
            ("no_link", schema::flag("Leave out a report's link, which holds every score.")),
            ("debrief", schema::text("A bidder: a report of only their scores and the winner's.")),
            ("view_of", schema::text("An evaluator: a copy to score, without other members.")),
        ];
        schema::object(properties, &[])
    },
    run,
    ..Tool::USUAL
};

fn run(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let (format, ending) = json::keyword(&arguments, "format", &FORMS)?.unwrap_or(FORMS[0].1);
    let (mut document, kept) = subject::read(&arguments, &Hints::default(), session, &mut notes)?;
    let edition = Edition {
        address: (!json::flag(&arguments, "no_link")?).then(|| session.host.app_url.clone()),
        now: Some(session.host.now()),
        debrief: json::optional_text(&arguments, "debrief")?.filter(|name| !name.is_empty()).map(String::from),
    };
    edition.check_fits(format)?;
    let mut stem = kept.and_then(|kept| kept.stem).unwrap_or_else(|| document.file_stem());
    if let Some(name) = json::optional_text(&arguments, "view_of")?.filter(|name| !name.is_empty()) {
        members::check_can_ask(&document, name).map_err(|error| error.at("/view_of"))?;
        (document, stem) = (members::as_view_of(&document, name), members::view_stem(&stem, name));
    }
    let file_name = edition.file_stem(stem) + ending;
    let path = session.stores.library.exports.as_ref().map(|folder| format!("{folder}{file_name}"));
    let content = match format {
        Some(Format::Adr) => Exported::Bytes(decision_record(&document, edition.address.as_deref(), session)?.into()),
        Some(format) => Exported::Bytes(export::export(&document, format, edition, &mut notes)?),
        None => Exported::App(document.clone()),
    };
    let text = match &content {
        Exported::Bytes(bytes) if ending.ends_with(".md") || path.is_none() => str::from_utf8(bytes).ok(),
        _ => None,
    };
    let explanation = match (&path, text) {
        (Some(path), _) => format!("Wrote {} to {path}.", described(&document)),
        (None, Some(_)) => "This host writes no files, so it comes as text.".into(),
        (None, None) => {
            let hint = "Use a format that is text, such as md or json.";
            return Err(Error::new(ErrorKind::Unsupported, "This host writes no files.", hint).at("/format"));
        }
    };
    let body = Body::success().with_some("path", path).with_some("text", text);
    let body = body.warned(&warnings::unsettled(&document), explanation, &notes);
    Ok(body.storing(Some(Change::Export { file_name, content })))
}

/// With what the journal has on it. Where saved decisions share a title, only an equal model shows that it is this one.
fn decision_record(document: &Document, address: Option<&str>, session: &mut Session) -> Result<String> {
    let has_journal = session.offers(Store::Journal);
    if has_journal {
        session.need(Store::Journal)?;
    }
    let Stores { library, journal, .. } = &session.stores;
    let namesakes = library.kept.iter().filter(|kept| kept.document().title() == document.title()).count();
    let recorded = has_journal.then(|| journal.latest_about(document, namesakes > 1)).flatten();
    markdown::record(Some(document), recorded.as_ref(), Some(session.host.moment()?), address)
}
