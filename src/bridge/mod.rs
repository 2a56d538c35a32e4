//! How agents reach the page: `window.weighpoint.call`, which `public/boot.js` hands to `call_tool`.

mod worker;

use wasm_bindgen::prelude::*;
use weighpoint::Reply;

#[wasm_bindgen]
pub async fn call_tool(tool: String, arguments: String) -> String {
    worker::call(&tool, &arguments).await.unwrap_or_else(|error| Reply::from(error).text)
}
