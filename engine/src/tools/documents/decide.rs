use super::brief::{self, Brief};
use super::{earlier, editing, import_document};
use crate::base::error::Result;
use crate::base::json;
use crate::import::Hints;
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet, schema, subject};

const DOCUMENT: &str = concat!(
    "A Markdown or CSV table, such as: Criterion,Weight,Direction,Oak,Elm / Price,3,min,$90,$70 / Finish,2,max,4,5. ",
    r#"Or a model: {options, criteria: [{name, weight, direction: "cost", require: {min, max}}], "#,
    r#"scores: {option: {criterion: value}}}, where a criterion may have criteria, scale ("0..10", "Poor < Good"), "#,
    r#"formula or budget, and a value may be "3..5" or "?"; "#,
    "or {options, states: [{name, probability}], payoffs: {option: {state: amount}}}; ",
    r#"or {tree: {type: "decision" or "chance", branches: [{name, probability, payoff, then: a node}]}, variables}; "#,
    r#"or {options: [{name, payoff: a formula}], variables: {name: a guess such as "10 to 50"}}. "#,
    "Or a Weighpoint document or link.",
);

pub static TOOL: Tool = Tool {
    name: "decide",
    title: "Decide",
    description: "Use whenever there is a choice among options, on several criteria or with uncertain outcomes. Says \
        what to choose, why, and what would change that, by exact arithmetic. Give document, or the name of a saved \
        decision. Pass on the verdict and any warnings. If a table is misread or refused, the other arguments guide \
        its reading; an error's choices say which. Saves nothing.",
    set: Some(ToolSet::Documents),
    schema: || {
        let own = [
            ("document", schema::document(DOCUMENT)),
            ("name", schema::text("A saved decision.")),
            ("patch", schema::patch("What if: a JSON Patch. before is then the choice without it.")),
            ("include_document", schema::flag("Also return the document, to see its paths.")),
            ("revision", schema::whole_number("With name: an earlier version.")),
        ];
        schema::object(own.into_iter().chain(import_document::terse_hints()), &[])
    },
    run,
    ..Tool::USUAL
};

fn run(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let includes_document = json::flag(&arguments, "include_document")?;
    let (base, kept) = match (subject::name(&arguments)?, earlier::revision(&arguments, "revision")?) {
        (Some(name), Some(revision)) if !subject::has_document(&arguments) => {
            let kept = earlier::find(name, revision, session)?;
            (subject::written_form(kept.document().clone()), Some(kept))
        }
        _ => subject::read(&arguments, &Hints::read(&arguments)?, session, &mut notes)?,
    };
    let changed =
        json::given(&arguments, "patch").map(|_| editing::patched(&base, &arguments, &mut notes)).transpose()?;
    let document = changed.as_ref().unwrap_or(&base);
    let body = match Brief::of(document, &mut notes) {
        Ok(mut brief) => {
            if changed.is_some() {
                brief.compare_with(&base);
            }
            brief.body(&notes)
        }
        // Whoever is to finish a saved draft has to see it.
        Err(fault) if includes_document && kept.is_some() => brief::unfinished(document, fault, &notes),
        Err(fault) => return Err(fault.under("/model")),
    };
    Ok(body
        .with_some("revision", kept.map(|kept| kept.version.revision))
        .with_some("document", includes_document.then_some(document)))
}
