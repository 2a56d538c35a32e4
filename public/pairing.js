// The socket to the binary. Each end proves that it holds the secret before anything else is sent.
// The other end is engine/src/bin/weighpoint/page/server.rs.

import { callTool } from "./tools.js";

const CLIENT = "The paired agent";
/** In the tab's storage: the code with which it comes back after a reload. */
const PAIRING = "weighpoint-pairing";
/** In the storage of all tabs at this address. */
const STORAGE_KEY = "weighpoint-storage-key";
const CODE = /(\d{1,5})-([0-9a-f]{32})\s*$/;
const encoder = new TextEncoder();
/** How the binary that serves this page stores for it: "open" needs no key, and "binary" the one from pairing. */
const servedAs = () => document.querySelector('meta[name="weighpoint-storage"]')?.getAttribute("content");
const isServed = () => Boolean(servedAs());

/** @param {ArrayBuffer} bytes */
const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {string} secret
 * @param {string} challenge
 */
async function proof(secret, challenge) {
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  return hex(await crypto.subtle.sign("HMAC", key, encoder.encode(challenge)));
}

/**
 * The next message, or nothing if the socket closes first.
 * @param {WebSocket} socket
 * @returns {Promise<Record<string, string> | undefined>}
 */
function next(socket) {
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => resolve(JSON.parse(data));
    socket.onclose = () => resolve(undefined);
    if (socket.readyState === WebSocket.CLOSED) resolve(undefined);
  });
}

/** Why nothing answered, as far as a page can tell. */
async function causeOfSilence() {
  const silent =
    "The agent's Weighpoint did not answer. It may have stopped, or not accept this site; see its --app-url.";
  if (location.hostname === "127.0.0.1") return silent;
  if (location.protocol === "https:" && navigator.vendor.startsWith("Apple")) {
    return "Safari does not let a page on https reach your computer. Use the agent's link.";
  }
  const name = /** @type {PermissionName} */ ("loopback-network");
  const permission = await navigator.permissions.query({ name }).catch(() => undefined);
  const cure = "Allow local network access for it, and try again.";
  if (permission?.state === "denied") return `This browser blocks this site from reaching your computer. ${cure}`;
  // Firefox says so whether it asked or not.
  return permission?.state === "prompt" ? `${silent} Or the browser has not let this site reach it. ${cure}` : silent;
}

/**
 * Resolves to the binary's welcome, or to nothing if it cannot be reached. Throws what the person should be told.
 * @param {string} address
 * @param {string} secret
 * @param {string} version
 */
async function shakeHands(address, secret, version) {
  const socket = new WebSocket(`${address}/pair`);
  try {
    const challenge = await next(socket);
    if (!challenge) return undefined;
    const nonce = hex(crypto.getRandomValues(new Uint8Array(16)).buffer);
    socket.send(JSON.stringify({ version, nonce, proof: await proof(secret, `page ${challenge.nonce}`) }));
    const welcome = await next(socket);
    if (welcome?.proof === (await proof(secret, `binary ${nonce}`))) return welcome;
    throw new Error(welcome?.refusal ?? "What answered is not the agent's Weighpoint. Ask the agent for a new code.");
  } finally {
    socket.close();
  }
}

/** @param {Promise<Page>} started */
export function startPairing(started) {
  /** @type {WebSocket | undefined} */
  let calls;

  /**
   * @param {Page} page
   * @param {WebSocket} socket
   */
  function answerCalls(page, socket) {
    calls?.close();
    calls = socket;
    socket.onopen = () => page.set_connected(CLIENT, true);
    socket.onclose = () => {
      if (calls !== socket) return;
      page.set_connected(CLIENT, false);
      const lost =
        "The agent is no longer connected: it stopped, or a copy of this tab took over. Ask it for a new link.";
      if (sessionStorage.getItem(PAIRING)) page.report_pairing(lost);
    };
    socket.onmessage = async ({ data }) => {
      const { id, tool, arguments: input } = JSON.parse(data);
      const { text, isError } = await callTool(page, CLIENT, tool, input);
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ id, text, isError }));
    };
  }

  /**
   * Resolves once the page can save. A tab that only comes back after a reload makes no fuss.
   * @param {string} code
   */
  async function pair(code, isReturning = false) {
    const [page, [, port, secret]] = [await started, code.match(CODE) ?? []];
    const link = port && port !== location.port ? `http://127.0.0.1:${port}/#pair=${port}-${secret}` : undefined;
    if (!port) return page.report_pairing("That is not a code. It has a port, a dash, and 32 letters and digits.");
    if (!isSecureContext) return page.report_pairing("A page that is not on https cannot pair.", link);
    try {
      const welcome = await shakeHands(`ws://127.0.0.1:${port}`, secret, page.version());
      if (!welcome) {
        if (isReturning) return unpair();
        return page.report_pairing(await causeOfSilence(), link);
      }
      sessionStorage.setItem(PAIRING, `${port}-${welcome.secret}`);
      if (welcome.storageKey) localStorage.setItem(STORAGE_KEY, welcome.storageKey);
      const opened = welcome.document ? page.open_document(welcome.document) : Promise.resolve();
      opened.finally(() => answerCalls(page, new WebSocket(`ws://127.0.0.1:${port}/calls/${welcome.ticket}`)));
      if (!isReturning) page.report_pairing();
    } catch (fault) {
      page.report_pairing(fault instanceof Error ? fault.message : String(fault));
    }
  }

  function unpair() {
    sessionStorage.removeItem(PAIRING);
    calls?.close();
  }

  /** Takes the code out of the address before anything else can read or keep it. */
  function pairByAddress() {
    if (!location.hash.startsWith("#pair=")) return undefined;
    const code = location.hash;
    history.replaceState(null, "", location.pathname + location.search);
    return pair(code);
  }

  async function comeBack() {
    const code = sessionStorage.getItem(PAIRING);
    if (code) await pair(code, true);
  }

  // Reading the tab's storage throws where it is blocked.
  let paired = pairByAddress() ?? comeBack().catch(() => {});
  window.addEventListener("hashchange", () => {
    paired = pairByAddress() ?? paired;
  });

  /** @param {string} body */
  async function store(body) {
    await paired;
    const key = servedAs() === "open" ? "none" : localStorage.getItem(STORAGE_KEY);
    if (!key) throw new Error("not paired");
    return (await fetch("storage", { method: "POST", body, headers: { "x-storage-key": key } })).text();
  }
  return { pair, unpair, isServed, isForPairing: () => servedAs() === "binary", store };
}
