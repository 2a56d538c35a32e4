/** What the page's WebAssembly exports; see `src/bridge/mod.rs`. */
interface Page {
  version(): string;
  list_tools(): Promise<string>;
  call_tool(client: string, tool: string, argumentsText: string, isFromAFrame: boolean, isCancelled: () => boolean): Promise<string>;
  set_connected(client: string, isConnected: boolean): void;
  approve(origin: string): Promise<boolean>;
  report_pairing(problem?: string, link?: string): void;
  open_document(text: string): Promise<void>;
}

interface Picture {
  svg: string;
  size: [number, number];
  margin: number;
}

interface Reply {
  text: string;
  structured: string | null;
  isError: boolean;
  picture: Picture | null;
}

interface ListedTool {
  name: string;
  annotations: { readOnlyHint: boolean };
}

/** WebMCP, in the browsers that have it. */
interface ModelContext {
  registerTool(tool: object): Promise<void> | void;
}

interface Document {
  modelContext?: ModelContext;
}

interface Navigator {
  modelContext?: ModelContext;
}

/** The rest are Chromium's alone. */
interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

interface FileSystemFileHandle {
  queryPermission(options: { mode: string }): Promise<PermissionState>;
  requestPermission(options: { mode: string }): Promise<PermissionState>;
}

declare function showSaveFilePicker(options: { suggestedName: string }): Promise<FileSystemFileHandle>;
