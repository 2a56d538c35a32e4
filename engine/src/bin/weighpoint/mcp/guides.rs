//! What the server offers beside tools: instructions, prompts for the main jobs, examples, templates and the chart view.

use rmcp::ErrorData;
use rmcp::model::{
    GetPromptResult, JsonObject, Prompt, PromptArgument, PromptMessage, Resource, ResourceContents, Role,
};
use weighpoint::Tool;
use weighpoint::unstable::examples::EXAMPLES;
use weighpoint::unstable::templates::{TEMPLATES, Template};

pub const CHART_VIEW: &str = "ui://weighpoint/chart";
pub const VIEW_TYPE: &str = "text/html;profile=mcp-app";
const EXAMPLE_ADDRESS: &str = "weighpoint://examples/";
const TEMPLATE_ADDRESS: &str = "weighpoint://templates/";

/// Each is said only if its tool is on offer.
const INSTRUCTIONS: [(&str, &str); 10] = [
    (
        "share_link",
        "Weighpoint does the arithmetic of decisions exactly. Pass on each result's verdict or explanation, and its \
         warnings and notes.",
    ),
    ("decide", "Whenever there is a choice to make, give decide a table or a model, and invent no scores."),
    (
        "save_document",
        "save_document keeps it by name, which the other tools then take; ask what if with a patch. list_documents \
         finds earlier work, and export_document writes a report, a record or an editable file.",
    ),
    (
        "create_decision",
        "Which option is best on several criteria? create_decision; then sensitivity_analysis for how firm that is.",
    ),
    (
        "analyze_tree",
        "Which is best when outcomes are uncertain? analyze_payoffs for one choice, analyze_tree for a sequence or \
         for figures that are guesses.",
    ),
    (
        "evaluate_decision",
        "What do our business rules give for this case? list_decisions, then evaluate_decision. define_rules writes \
         and checks rules.",
    ),
    (
        "query-decisions",
        "What did we decide before, and did it work? query-decisions. record-decision and \
         record-outcome add to that journal.",
    ),
    ("import_document", "import_document turns a pasted table into a document."),
    ("render_chart", "To show a person, use render_chart or share_link."),
    ("connect_page", "To work on one decision with a person, live: connect_page, then read_page and edit_page."),
];

struct Job {
    name: &'static str,
    title: &'static str,
    /// Without this tool it is not offered.
    needs: &'static str,
    steps: &'static str,
}

const JOBS: [Job; 6] = [
    Job {
        name: "decide_and_keep",
        title: "Decide, and keep the decision",
        needs: "save_document",
        steps: "Help me decide, and keep the work. Look with list_documents for an earlier draft. Otherwise ask for \
            my options and what matters, and invent no scores. Save it with save_document, and tell me what to \
            choose, why, and what would change that. Try my changes with decide, and give me a share_link.",
    },
    Job {
        name: "choose_among_options",
        title: "Choose among options",
        needs: "create_decision",
        steps: "Help me choose. If I have a table, read it with import_document; otherwise ask for my options, \
            criteria, weights and must-haves; the resources under weighpoint://templates/ suggest criteria. Invent no \
            scores: where I do not know, give a range. Call create_decision and sensitivity_analysis. \
            Tell me what to choose, why, and the smallest change that would overturn it, and give me a share_link.",
    },
    Job {
        name: "decide_under_uncertainty",
        title: "Decide under uncertainty",
        needs: "analyze_tree",
        steps: "Help me decide despite an uncertain outcome. Ask for my options, what could happen, how likely it is \
            and what it is worth; where I do not know a figure, for a range that holds it 9 times in 10. Call \
            analyze_payoffs for one choice, or analyze_tree for a sequence or for ranges. Tell me the best policy, its \
            risk, and the most that more information is worth, and show the risk_profile or the distribution with \
            render_chart.",
    },
    Job {
        name: "write_business_rules",
        title: "Write business rules",
        needs: "define_rules",
        steps: "Turn my policy into a decision table, with tests from my own examples. Check it with define_rules and \
            dry_run. Ask me about each gap and overlap rather than guessing. Store it when I agree, and try a case \
            with evaluate_decision.",
    },
    Job {
        name: "keep_the_journal",
        title: "Record a decision, or review past ones",
        needs: "record-decision",
        steps: "Look with query-decisions for what I decided before on this. Record a new decision with \
            record-decision, asking me for predictions with a figure, a confidence and a date. For predictions that \
            are due, ask what happened and call record-outcome. Then tell me what journal-report shows.",
    },
    Job {
        name: "work_together",
        title: "Work on a decision together",
        needs: "connect_page",
        steps: "Draft a model of my decision, call connect_page with it, and give me the link. When I have opened it \
            and turned the Agents switch on, call read_page before each reply, and change it with edit_page. Never \
            overwrite my changes.",
    },
];

fn offers(tools: &[&Tool], name: &str) -> bool {
    tools.iter().any(|tool| tool.name() == name)
}

pub fn instructions(tools: &[&Tool]) -> String {
    INSTRUCTIONS.iter().filter(|(tool, _)| offers(tools, tool)).map(|(_, line)| *line).collect::<Vec<_>>().join("\n")
}

pub fn prompts(tools: &[&Tool]) -> Vec<Prompt> {
    let about = || {
        vec![
            PromptArgument::new("about")
                .with_description("The decision, in your own words, or its table")
                .with_required(false),
        ]
    };
    let prompt =
        |job: &Job| Prompt::new(job.name, job.steps.split_inclusive('.').next(), Some(about())).with_title(job.title);
    JOBS.iter().filter(|job| offers(tools, job.needs)).map(prompt).collect()
}

pub fn prompt(tools: &[&Tool], name: &str, arguments: Option<&JsonObject>) -> Result<GetPromptResult, ErrorData> {
    let job = JOBS.iter().find(|job| job.name == name && offers(tools, job.needs));
    let job = job.ok_or_else(|| ErrorData::invalid_params(format!("Unknown prompt: {name}"), None))?;
    let about = arguments
        .and_then(|given| given.get("about")?.as_str())
        .map(|about| format!("\n\n{about}"))
        .unwrap_or_default();
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, format!("{}{about}", job.steps))])
        .with_description(job.title))
}

pub fn resources() -> Vec<Resource> {
    let examples = EXAMPLES.iter().map(|example| {
        let resource = Resource::new(format!("{EXAMPLE_ADDRESS}{}", example.id), example.id);
        resource.with_title(example.title).with_description(example.summary).with_mime_type("application/json")
    });
    let templates = TEMPLATES.iter().map(|(id, title)| {
        let about =
            format!("{title}: criteria for a matrix, with scales and what a good score means. Ask for weights.");
        let resource = Resource::new(format!("{TEMPLATE_ADDRESS}{id}"), format!("template-{id}"));
        resource.with_title(*title).with_description(about).with_mime_type("application/json")
    });
    let view = Resource::new(CHART_VIEW, "chart-view")
        .with_description("Shows the result of render_chart.")
        .with_mime_type(VIEW_TYPE);
    examples.chain(templates).chain([view]).collect()
}

pub fn resource(uri: &str) -> Result<ResourceContents, ErrorData> {
    if uri == CHART_VIEW {
        return Ok(
            ResourceContents::text(include_str!("../../../../assets/chart-view.html"), uri).with_mime_type(VIEW_TYPE)
        );
    }
    if let Some(text) = uri.strip_prefix(TEMPLATE_ADDRESS).and_then(Template::text) {
        return Ok(ResourceContents::text(text, uri).with_mime_type("application/json"));
    }
    let example = EXAMPLES.iter().find(|example| uri.strip_prefix(EXAMPLE_ADDRESS) == Some(example.id));
    let document = example.and_then(|example| example.document().ok());
    let unknown =
        || ErrorData::resource_not_found(format!("Unknown resource: {uri}"), Some(serde_json::json!({"uri": uri})));
    Ok(ResourceContents::text(document.ok_or_else(unknown)?.to_json(), uri).with_mime_type("application/json"))
}
