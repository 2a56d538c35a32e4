// The tool table as every adapter calls it, and the thinnest of them: WebMCP.

/** @type {Promise<unknown>} */
let lastCall = Promise.resolve();

/**
 * One at a time, so that calls take effect in the order in which they arrive.
 * @param {Page} page
 * @param {string} client
 * @param {string} tool
 * @param {unknown} input
 * @param {{ isFromAFrame?: boolean, signal?: AbortSignal | undefined }} [options] An aborted call changes nothing.
 * @returns {Promise<Reply>}
 */
export function callTool(page, client, tool, input, { isFromAFrame = false, signal } = {}) {
  const text = typeof input === "string" ? input : JSON.stringify(input ?? {});
  const isCancelled = () => signal?.aborted === true;
  const reply = lastCall
    .then(() => page.call_tool(client, String(tool), text, isFromAFrame, isCancelled))
    .then(JSON.parse);
  lastCall = reply.catch(() => {});
  return reply;
}

/** @param {Picture} picture */
export async function pngInBase64({ svg, size: [width, height], margin }) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (context) context.fillStyle = "#faf9f6";
  context?.fillRect(0, 0, width, height);
  context?.drawImage(image, margin, margin, width - 2 * margin, height - 2 * margin);
  return canvas.toDataURL().split(",")[1];
}

/**
 * @param {Page} page
 * @param {string} client
 * @param {string} tool
 * @param {unknown} input
 */
export async function callForText(page, client, tool, input) {
  const { text, picture } = await callTool(page, client, tool, input);
  return picture ? `${text.slice(0, -1)},"png":"${await pngInBase64(picture)}"}` : text;
}

/**
 * As the result of an MCP `tools/call`.
 * @param {Reply} reply
 */
export async function asResult({ text, structured, isError, picture }) {
  const content = [{ type: "text", text }];
  if (!picture)
    return { content, isError, ...(text.startsWith("{") && { structuredContent: JSON.parse(structured ?? text) }) };
  return { content: [...content, { type: "image", mimeType: "image/png", data: await pngInBase64(picture) }], isError };
}

/**
 * @param {Page} page
 * @returns {Promise<ListedTool[]>}
 */
export const listTools = (page) => page.list_tools().then(JSON.parse);

/** @param {Page} page */
export async function offerToTheBrowser(page) {
  const context = document.modelContext ?? navigator.modelContext;
  // In a frame the tools would be the parent's to call, and that takes the person's approval.
  if (!context || window !== window.top) return;
  const client = "This browser's agent";
  for (const tool of await listTools(page)) {
    await context.registerTool({
      ...tool,
      annotations: { readOnlyHint: tool.annotations.readOnlyHint, untrustedContentHint: true },
      execute: async (/** @type {object} */ input, /** @type {{ signal?: AbortSignal }} */ { signal } = {}) => {
        page.set_connected(client, true);
        const { content, isError } = await asResult(await callTool(page, client, tool.name, input, { signal }));
        return { content, isError };
      },
    });
  }
}
