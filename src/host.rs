//! What the scripts in `public/` do for the page.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = weighpointHost)]
extern "C" {
    pub fn pair(code: &str);
    pub fn unpair();
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(document: Option<String>);
    #[wasm_bindgen(js_name = takeRescued)]
    pub fn take_rescued() -> Option<String>;
    /// The address of one of this release's files.
    #[wasm_bindgen(js_name = addressOf)]
    pub fn address_of(file: &str) -> String;
    /// A `Picture` as JSON text, to a PNG in base64.
    #[wasm_bindgen(catch)]
    pub async fn png(picture: String) -> Result<JsValue, JsValue>;
    /// Whether the binary serves this page for pairing, from an address where the browser can hold nothing.
    #[wasm_bindgen(js_name = isForPairing)]
    pub fn is_for_pairing() -> bool;
    /// Whether the binary serves this page, and so saves for it.
    #[wasm_bindgen(js_name = isServed)]
    pub fn is_served() -> bool;
    /// Whether the browser has promised to keep this site's storage.
    #[wasm_bindgen(js_name = isPromised)]
    pub async fn is_promised() -> JsValue;
    #[wasm_bindgen(js_name = askToKeep)]
    pub async fn ask_to_keep() -> JsValue;
    #[wasm_bindgen(js_name = askQuietlyToKeep)]
    pub fn ask_quietly_to_keep();
    /// Whether the browser had an offer to show.
    pub async fn install() -> JsValue;
    #[wasm_bindgen(js_name = canLinkFiles)]
    pub fn can_link_files() -> bool;
    /// Nothing, if the person picks none.
    #[wasm_bindgen(js_name = pickFile)]
    pub async fn pick_file(name: &str) -> JsValue;
    #[wasm_bindgen(js_name = linkFile)]
    pub async fn link_file(id: &str, file: JsValue) -> JsValue;
    #[wasm_bindgen(js_name = isLinked)]
    pub async fn is_linked(id: &str) -> JsValue;
    #[wasm_bindgen(js_name = writeLinkedFile)]
    pub async fn write_linked_file(id: &str, text: String, how: &str) -> JsValue;
    #[wasm_bindgen(js_name = showReport)]
    pub fn show_report(html: &str, name: &str);
    /// JSON text to the binary's storage, and back.
    #[wasm_bindgen(catch)]
    pub async fn store(request: String) -> Result<JsValue, JsValue>;
}
