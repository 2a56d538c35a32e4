declare function importScripts(url: string): void;
declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;
declare const weighpoint_tables: { initSync(options: { module: ArrayBuffer }): unknown };
declare var loadTables: () => typeof weighpoint_tables;
