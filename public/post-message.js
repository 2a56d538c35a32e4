// MCP over postMessage, in the envelope of @mcp-b/transports: from this tab, or from a parent frame once approved.

import { asResult, callTool, listTools } from "./tools.js";

const NEWEST = "2026-07-28";
const WITH_A_HANDSHAKE = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const META = "io.modelcontextprotocol/";
const INSTRUCTIONS =
  "Weighpoint does the arithmetic of decisions exactly. read_page and edit_page work on the decision that the person has open.";

/** @typedef {{ id?: string | number, method?: string, params?: Record<string, any> }} Message */
/** @typedef {{ window: Window, origin: string, channel: string, name: string }} Peer */

/**
 * @param {Page} page
 * @param {Peer} peer
 * @param {Message} message
 * @param {AbortSignal} signal
 * @returns {Promise<{ result: object } | { error: { code: number, message: string, data?: object } }>}
 */
async function answer(page, peer, { method, params }, signal) {
  const requested = params?._meta?.[`${META}protocolVersion`];
  const supported = [NEWEST, ...WITH_A_HANDSHAKE];
  if (requested && !supported.includes(requested)) {
    return { error: { code: -32022, message: "Unsupported protocol version", data: { supported, requested } } };
  }
  const serverInfo = { name: "Weighpoint", version: page.version() };
  const about = { capabilities: { tools: { listChanged: false } }, instructions: INSTRUCTIONS };
  const newer = requested === NEWEST && { resultType: "complete", _meta: { [`${META}serverInfo`]: serverInfo } };
  const cached = newer && { ...newer, ttlMs: 0, cacheScope: "private" };
  switch (method) {
    case "initialize": {
      const protocolVersion = WITH_A_HANDSHAKE.find((it) => it === params?.protocolVersion) ?? WITH_A_HANDSHAKE[0];
      return { result: { protocolVersion, serverInfo, ...about } };
    }
    case "server/discover":
      return { result: { supportedVersions: supported, ...about, ...cached } };
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools: await listTools(page), ...cached } };
    case "tools/call": {
      if (!(await listTools(page)).some((tool) => tool.name === params?.name)) {
        return { error: { code: -32602, message: `Unknown tool: ${params?.name}` } };
      }
      const options = { isFromAFrame: peer.window !== window, signal };
      const reply = await callTool(page, peer.name, params?.name, params?.arguments, options);
      return { result: { ...(await asResult(reply)), ...newer } };
    }
    default:
      return { error: { code: -32601, message: `Unknown method: ${method}` } };
  }
}

/**
 * @param {Peer} peer
 * @param {unknown} payload
 */
function send({ window: target, origin, channel }, payload) {
  target.postMessage({ channel, type: "mcp", direction: "server-to-client", payload }, origin);
}

/** @param {Promise<Page>} started */
export function listenForMessages(started) {
  const own = { window, origin: location.origin, channel: "mcp-default", name: "A client in this tab" };
  /** @type {Map<string, Promise<boolean>>} */
  const approvals = new Map();
  /** @type {Map<string, AbortController>} */
  const running = new Map();

  /** @param {MessageEvent} event */
  async function approvedPeer({ source, origin, data }) {
    if (source === window) return origin === own.origin && data.channel === own.channel ? own : undefined;
    if (source !== window.parent || origin === "null" || data.channel !== "mcp-iframe") return undefined;
    if (!approvals.has(origin))
      approvals.set(
        origin,
        started.then((page) => page.approve(origin)),
      );
    return (await approvals.get(origin))
      ? { window: window.parent, origin, channel: data.channel, name: origin }
      : undefined;
  }

  window.addEventListener("message", async (event) => {
    if (event.data?.type !== "mcp" || event.data.direction !== "client-to-server") return;
    const [peer, page, { payload }] = [await approvedPeer(event), await started, event.data];
    if (!peer) return;
    page.set_connected(peer.name, true);
    if (payload === "mcp-check-ready") return send(peer, "mcp-server-ready");
    const keyOf = (/** @type {unknown} */ id) => JSON.stringify([peer.name, id]);
    if (payload?.method === "notifications/cancelled") return running.get(keyOf(payload.params?.requestId))?.abort();
    if (!payload?.method || payload.id === undefined) return;
    const request = new AbortController();
    running.set(keyOf(payload.id), request);
    const failed = (/** @type {unknown} */ fault) => ({ error: { code: -32603, message: String(fault) } });
    const answered = await answer(page, peer, payload, request.signal).catch(failed);
    running.delete(keyOf(payload.id));
    if (!request.signal.aborted) send(peer, { jsonrpc: "2.0", id: payload.id, ...answered });
  });
  // A client asks only once, and may have done so before this ran.
  if (location.origin !== "null") send(own, "mcp-server-ready");
}
