// Weighpoint's tools in process: the page's worker, run in Node.

import { readFileSync } from "node:fs";
import { compileFunction } from "node:vm";

/**
 * A tool's entry in an MCP `tools/list`.
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} description
 * @property {{ type: "object", properties: Record<string, object>, required?: string[] }} inputSchema
 */

/**
 * @typedef {object} Reply
 * @property {string} text The result as JSON, as `weighpoint call` prints it. `JSON.parse` rounds long numbers.
 * @property {boolean} isError Whether the call was refused; the text then says why.
 */

/**
 * Compiles one of the page's programs at its first use. Its script runs inside a function, so it sets no global.
 * @param {string} name
 * @param {string} variable The one that the script defines.
 * @returns {(loadTables?: () => unknown) => any} Starts an instance, and gives its exports.
 */
function program(name, variable) {
  const read = (/** @type {string} */ ending) => readFileSync(new URL(name + ending, import.meta.url));
  /** @type {WebAssembly.Module | undefined} */
  let module;
  return (loadTables) => {
    module ??= new WebAssembly.Module(read("_bg.wasm"));
    const exports = compileFunction(`${read(".js")}\nreturn ${variable};`, ["loadTables"])(loadTables);
    exports.initSync({ module });
    return exports;
  };
}

const startWorker = program("tool-worker", "wasm_bindgen");
const startTables = program("tables", "weighpoint_tables");

/** @type {unknown} */
let tables;
const loadTables = () => (tables ??= startTables());

/** Keeps its rule sets, saved decisions and journal in memory, apart from every other session. It touches no file. */
export class Session {
  // An instance's memory never shrinks, so each session has its own, which is collected with it.
  #engine;

  /** @param {{ appUrl?: string }} [options] `appUrl` is the address of the page, which links begin with. */
  constructor({ appUrl } = {}) {
    this.#engine = new (startWorker(loadTables).Engine)(appUrl);
  }

  /**
   * Calls a tool, on this thread.
   * @param {string} tool
   * @param {string | object} [args] As JSON text, numbers keep digits that JavaScript's would lose.
   * @returns {Reply}
   */
  call(tool, args = {}) {
    if (typeof tool !== "string") throw new TypeError("The first argument must be a tool's name.");
    const answer = this.#engine.call(tool, typeof args === "string" ? args : (JSON.stringify(args) ?? ""));
    const reply = { text: answer.text, isError: answer.is_error };
    answer.free();
    return reply;
  }

  /** @returns {Tool[]} */
  tools() {
    return this.#engine.listings().map((/** @type {string} */ listing) => JSON.parse(listing));
  }
}
