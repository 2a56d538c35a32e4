//! The MCP server: the tool table behind rmcp.

mod envelope;
mod stdio;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use weighpoint::Reply;
use weighpoint::unstable::error::{Error, Result};

use crate::host::Caller;
use stdio::{Arguments, Stdio};

const INSTRUCTIONS: &str = "Weighpoint does the arithmetic of decisions exactly. To choose among options on weighted \
    criteria, call create_decision; to see how firm the winner is, sensitivity_analysis. When outcomes \
    are uncertain, call analyze_payoffs for one choice, or analyze_tree for a sequence of them. For business rules, list_decisions and \
    evaluate_decision run those that define_rules has stored. record-decision keeps a decision and its predictions in a \
    journal, which query-decisions searches. import_document reads a pasted \
    table, and share_link gives a person a link to the same decision. Pass on each result's explanation and notes.";

pub fn serve_stdio(caller: Caller) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(Error::internal)?;
    let server = Server { caller: Mutex::new(caller) };
    runtime.block_on(async {
        match server.serve(Stdio::open()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(Error::internal),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(fault) => {
                Err(Error::invalid(format!("The client did not start a session: {fault}."), "Send initialize first."))
            }
        }
    })
}

struct Server {
    caller: Mutex<Caller>,
}

impl Server {
    fn caller(&self) -> MutexGuard<'_, Caller> {
        self.caller.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn describe(tool: &weighpoint::Tool) -> Tool {
    let schema: JsonObject = serde_json::from_str(&tool.input_schema()).unwrap_or_default();
    let annotations = ToolAnnotations::new()
        .read_only(tool.is_read_only())
        .destructive(tool.is_destructive())
        .idempotent(tool.is_idempotent())
        .open_world(false);
    Tool::new(tool.name(), tool.description(), schema).with_title(tool.title()).with_annotations(annotations)
}

fn tool_result(reply: Reply) -> CallToolResult {
    let structured = serde_json::from_str(&reply.text).ok();
    let content = vec![ContentBlock::text(reply.text)];
    let mut result = if reply.is_error { CallToolResult::error(content) } else { CallToolResult::success(content) };
    result.structured_content = structured;
    result
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities = ServerCapabilities::builder().enable_tools().build();
        capabilities.tools.iter_mut().for_each(|tools| tools.list_changed = Some(false));
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("Weighpoint", weighpoint::VERSION))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.caller().tools().into_iter().map(describe).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let mut caller = self.caller();
        if !caller.tools().iter().any(|tool| tool.name() == request.name) {
            let details = serde_json::from_str(&caller.call(&request.name, "").text).ok();
            return Err(ErrorData::invalid_params(format!("Unknown tool: {}", request.name), details));
        }
        let arguments = context.extensions.get::<Arguments>().map_or("", |arguments| &arguments.0);
        let reply = catch_unwind(AssertUnwindSafe(|| caller.call(&request.name, arguments)));
        Ok(tool_result(reply.unwrap_or_else(|_| Error::internal("a call stopped unexpectedly").into())).into())
    }
}
