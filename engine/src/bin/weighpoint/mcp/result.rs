//! A tool's reply as MCP wraps it.

use rmcp::model::{CallToolResult, ContentBlock, MetaObject};
use serde_json::{Value, json};
use weighpoint::Reply;

use crate::png;

pub fn meta(value: Value) -> Option<MetaObject> {
    value.as_object().cloned().map(MetaObject)
}

pub fn tool_result(reply: Reply, with_structure: bool) -> CallToolResult {
    let Some(picture) = reply.picture else {
        let structured = with_structure.then(|| serde_json::from_str(&Reply::structured(&reply.text)?).ok()).flatten();
        let content = vec![ContentBlock::text(reply.text)];
        let mut result = if reply.is_error { CallToolResult::error(content) } else { CallToolResult::success(content) };
        result.structured_content = structured;
        return result;
    };
    // Some clients drop the image if there is structured content.
    let with_image =
        |image| CallToolResult::success(vec![ContentBlock::text(reply.text), ContentBlock::image(image, "image/png")]);
    let mut result = png::base64(&picture).map_or_else(|error| tool_result(error.into(), with_structure), with_image);
    result.meta = meta(json!({"weighpoint/svg": picture.svg}));
    result
}
