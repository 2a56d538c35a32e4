// The page's workers in an app file. One that a page on disk starts has an origin of its own, and can read none of
// the page's blobs: neither its program, nor the address that says whether a job is still wanted. So it is handed
// the program, and is replaced if it goes on with a job that was cancelled.

/** A new worker must solve the model again, so a job that is nearly done is worth waiting for. */
const PATIENCE_MILLISECONDS = 500;
/** With no means to look at a job's address, the worker runs every job to its end. */
const START = `
delete self.XMLHttpRequest;
onmessage = ({ data: [program, tables] }) => {
  let started;
  self.loadTables = () => {
    started ??= weighpoint_tables.initSync({ module: new FileReaderSync().readAsArrayBuffer(tables) });
    return weighpoint_tables;
  };
  wasm_bindgen({ module_or_path: program.arrayBuffer() }).catch(reportError);
};`;

/**
 * Takes the place of `Worker`, as far as src/worker/mod.rs uses it.
 * @param {Record<string, Blob>} files
 */
export function provideWorkers(files) {
  const { Worker: RealWorker } = window;
  const script = URL.createObjectURL(
    new Blob([files["tool-worker.js"], files["tables.js"], START], { type: "text/javascript" }),
  );
  /** @type {Map<string, DiskWorker>} By the address of its job. */
  const busy = new Map();

  class DiskWorker {
    /** @type {(event: MessageEvent) => void} */
    onmessage = () => {};
    onerror = () => {};
    #job = "";
    #worker = this.#start();

    #start() {
      const worker = new RealWorker(script);
      worker.onerror = () => this.onerror();
      worker.onmessage = (event) => {
        const isProgress = typeof event.data === "number";
        if (!isProgress) busy.delete(this.#job);
        this.onmessage(event);
      };
      worker.postMessage([files["tool-worker_bg.wasm"], files["tables_bg.wasm"]]);
      return worker;
    }

    /** @param {[name: string, request: string, address: string]} job */
    postMessage(job) {
      this.#job = job[2];
      busy.set(this.#job, this);
      this.#worker.postMessage(job);
    }

    terminate() {
      busy.delete(this.#job);
      this.#worker.onmessage = null;
      this.#worker.terminate();
    }

    /** The new worker says that it is ready, which the page takes for the end of the cancelled job. */
    restart() {
      this.terminate();
      this.#worker = this.#start();
    }
  }

  Object.assign(window, { Worker: DiskWorker });
  const revoke = URL.revokeObjectURL;
  URL.revokeObjectURL = (address) => {
    revoke(address);
    if (busy.has(address)) setTimeout(() => busy.get(address)?.restart(), PATIENCE_MILLISECONDS);
  };
}
