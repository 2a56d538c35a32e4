// Starts the worker. A failure is reported, so that the page does not wait for ever.

importScripts("tool-worker.js");
wasm_bindgen({ module_or_path: "tool-worker_bg.wasm" }).catch(reportError);

let hasTables = false;

/** The tables of time zones and Unicode. The engine cannot wait for a promise, so they are fetched in one go. */
self.loadTables = () => {
  if (!hasTables) {
    importScripts("tables.js");
    const request = new XMLHttpRequest();
    request.open("GET", "tables_bg.wasm", false);
    request.responseType = "arraybuffer";
    request.send();
    weighpoint_tables.initSync({ module: request.response });
    hasTables = true;
  }
  return weighpoint_tables;
};
