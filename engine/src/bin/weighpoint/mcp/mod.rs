//! The MCP server: the tool table behind rmcp, for either transport.

mod call;
mod envelope;
mod guides;
pub mod http;
mod message;
mod result;
mod stdio;

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, GetPromptRequestParams, GetPromptResponse, Implementation,
    ListPromptsResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams,
    ReadResourceResponse, ReadResourceResult, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::{Host, Reply, Session};

use crate::host::{Caller, READ_ON_DEMAND};
use crate::watchdog::{self, Allowance, Leash};
use crate::{locks, web};
use call::Call;
use result::{meta, tool_result};
use stdio::Stdio;

const LONGEST_WAIT_FOR_A_TURN: Duration = Duration::from_secs(2);

type Context = RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;

pub fn serve_stdio(caller: Caller) -> Result<()> {
    let server = Server::new(caller);
    // The list of tools is made while the client is still being greeted.
    let lister = server.clone();
    std::thread::spawn(move || lister.listed().len());
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_time().thread_stack_size(web::STACK_BYTES).build().map_err(Error::internal)?.block_on(async {
        match server.serve(Stdio::open()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(Error::internal),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(fault) => {
                Err(Error::invalid(format!("The client did not start a session: {fault}."), "Send initialize first."))
            }
        }
    })
}

#[derive(Clone)]
struct Server {
    /// Only tools with state wait for it.
    caller: Arc<Mutex<Caller>>,
    host: Host,
    allowance: Allowance,
    tools: Arc<[&'static weighpoint::Tool]>,
    listed: Arc<OnceLock<Vec<Tool>>>,
    /// One more than the heavy calls may hold, so that light ones still pass.
    turns: Arc<Semaphore>,
}

impl Server {
    fn new(caller: Caller) -> Self {
        let (host, tools) = (caller.host.clone(), caller.tools().into());
        Self {
            host,
            tools,
            allowance: caller.allowance(),
            listed: Arc::default(),
            turns: Arc::new(Semaphore::new(watchdog::most_heavy() + 1)),
            caller: Arc::new(Mutex::new(caller)),
        }
    }

    fn listed(&self) -> &[Tool] {
        self.listed.get_or_init(|| self.tools.iter().filter_map(describe).collect())
    }

    fn call(&self, tool: &weighpoint::Tool, arguments: &str, leash: &Leash) -> Reply {
        // Busy is in our own shape whatever the tool, so that a client needs one check to try again.
        let refuse = |why: Error| if why.kind == ErrorKind::Busy { why.into() } else { tool.refuse(why) };
        leash.run(self.allowance, || self.answer(tool, arguments)).unwrap_or_else(refuse)
    }

    fn answer(&self, tool: &weighpoint::Tool, arguments: &str) -> Reply {
        if tool.is_stateless() {
            let mut session = Session::new(self.host.clone());
            session.stores.unread = READ_ON_DEMAND.into();
            let reply = session.call(tool.name(), arguments);
            if session.stores.wanted.is_none() {
                return reply;
            }
        }
        locks::value(&self.caller, Caller::forget_stores).call(tool.name(), arguments)
    }
}

/// On a thread of its own, so that a heavy call holds up no other, and a panic costs only this one. It is a new one,
/// since each that lives on keeps a heap of its own, as large as its largest call.
async fn in_isolation(call: impl FnOnce() -> CallToolResult + Send + 'static) -> CallToolResult {
    let (done, result) = oneshot::channel();
    let thread = std::thread::Builder::new().stack_size(web::STACK_BYTES).spawn(move || drop(done.send(call())));
    let fault = if thread.is_ok() { Error::internal("a call stopped unexpectedly") } else { watchdog::busy() };
    result.await.unwrap_or_else(|_| tool_result(fault.into(), true))
}

fn describe(tool: &&weighpoint::Tool) -> Option<Tool> {
    let mut entry = tool.entry();
    // Moved across, since reading it would copy it, and a client's start waits for that.
    let Value::Object(schema) = std::mem::replace(&mut entry["inputSchema"], json!({})) else { return None };
    let mut listed: Tool = serde_json::from_value(entry).ok()?;
    listed.input_schema = Arc::new(schema);
    listed.meta = meta(json!({"ui": {"resourceUri": guides::CHART_VIEW}})).filter(|_| tool.name() == "render_chart");
    Some(listed)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities = ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build();
        capabilities.tools.iter_mut().for_each(|tools| tools.list_changed = Some(false));
        let views = meta(json!({"mimeTypes": [guides::VIEW_TYPE]}))
            .map(|settings| ("io.modelcontextprotocol/ui".to_owned(), settings.0));
        capabilities.extensions = Some(views.into_iter().collect());
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("Weighpoint", weighpoint::VERSION))
            .with_instructions(guides::instructions(&self.tools))
    }

    async fn list_tools(&self, _: Page, _: Context) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.listed().to_vec()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        mut context: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(&tool) = self.tools.iter().find(|tool| tool.name() == request.name) else {
            let details = serde_json::from_str(&Session::new(self.host.clone()).call(&request.name, "").text).ok();
            return Err(ErrorData::invalid_params(format!("Unknown tool: {}", request.name), details));
        };
        let (server, client) = (self.clone(), http::Client::of(&context));
        let call = context.extensions.remove::<Call>().or_else(|| http::call_of(&context));
        let call = call.ok_or_else(|| ErrorData::internal_error("The call has lost its arguments.", None))?;
        // A call can take much memory before it shows itself heavy, so only a few may begin.
        let Ok(Ok(turn)) = timeout(LONGEST_WAIT_FOR_A_TURN, self.turns.clone().acquire_owned()).await else {
            return Ok(call.result(watchdog::busy().into()).into());
        };
        let result = in_isolation(move || {
            let _turn = turn;
            let answer = || server.call(tool, &call.arguments, &call.leash);
            call.result(client.map_or_else(answer, |client| client.metered(tool, answer)))
        });
        Ok(result.await.into())
    }

    async fn list_prompts(&self, _: Page, _: Context) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(guides::prompts(&self.tools)))
    }

    async fn get_prompt(&self, request: GetPromptRequestParams, _: Context) -> Result<GetPromptResponse, ErrorData> {
        guides::prompt(&self.tools, &request.name, request.arguments.as_ref()).map(Into::into)
    }

    async fn list_resources(&self, _: Page, _: Context) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(guides::resources()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        guides::resource(&request.uri).map(|contents| ReadResourceResult::new(vec![contents]).into())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use clap::Parser;

    use super::*;
    use crate::cli::Cli;

    static HAS_A_BUG: AtomicBool = AtomicBool::new(false);

    #[tokio::test]
    async fn a_panic_costs_only_its_own_call() {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log");
        let settings = Cli::parse_from(["weighpoint", "mcp", "--journal", log.to_str().unwrap()]).settings;
        let server =
            Server::new(Caller::new(&settings, None, |_| !HAS_A_BUG.load(Ordering::Relaxed) || panic!("a bug")));
        let call = async |name: &str, arguments: &'static str| {
            let (server, tool) = (server.clone(), *server.tools.iter().find(|tool| tool.name() == name).unwrap());
            in_isolation(move || tool_result(server.call(tool, arguments, &Leash::default()), true))
                .await
                .structured_content
                .unwrap()
        };
        call("record-decision", r#"{"problem": "Slow search", "chosen_solution": "An index"}"#).await;

        HAS_A_BUG.store(true, Ordering::Relaxed);
        for name in ["list_methods", "query-decisions"] {
            assert_eq!(call(name, "").await["error"]["type"], "internal_error");
        }
        HAS_A_BUG.store(false, Ordering::Relaxed);
        assert_eq!(call("list_methods", "").await["status"], "success");
        assert_eq!(call("query-decisions", "").await["results"][0]["problem"], "Slow search");
    }
}
