//! What `public/pairing.js` does for the page.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = weighpointHost)]
extern "C" {
    pub fn pair(code: &str);
    pub fn unpair();
    /// Whether the binary serves this page from an address that will not last.
    #[wasm_bindgen(js_name = isServed)]
    pub fn is_served() -> bool;
    /// JSON text to the binary's storage, and back.
    #[wasm_bindgen(catch)]
    pub async fn store(request: String) -> Result<JsValue, JsValue>;
}
