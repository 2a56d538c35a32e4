// Starts the worker. A failure is reported, so that the page does not wait for ever.

importScripts("tool-worker.js");
wasm_bindgen({ module_or_path: "tool-worker_bg.wasm" }).catch(reportError);
