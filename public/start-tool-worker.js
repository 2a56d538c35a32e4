// Starts the tool worker. A failure is reported, so that the page's calls fail instead of waiting for ever.

importScripts("tool-worker.js");
wasm_bindgen({ module_or_path: "tool-worker_bg.wasm" }).catch(reportError);
