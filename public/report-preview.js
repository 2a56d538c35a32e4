// A report as it will be sent, in a frame that runs nothing.

import { element } from "./element.js";

/**
 * @param {string} html
 * @param {string} name That of its file.
 */
export function showReport(html, name) {
  // The frame has this page's policy, which forbids a style element but not a sheet that a script makes.
  const [, before, style, after] = html.match(/^(.*?)<style>(.*?)<\/style>(.*)$/s) ?? [];
  const frame = element("iframe", {
    title: "Report",
    sandbox: "allow-same-origin allow-modals",
    srcdoc: before + after,
  });
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  const close = () => dialog.close();
  const actions = element(
    "div",
    { className: "actions" },
    element("button", { textContent: "Print", onclick: () => frame.contentWindow?.print() }),
    element("a", { className: "button", textContent: "Save", href, download: name }),
    element("button", { textContent: "Close", onclick: close }),
  );
  const header = element("header", {}, element("h2", { textContent: "Report" }), actions);
  const dialog = element("dialog", { className: "report-preview", ariaLabel: "Report preview" }, header, frame);
  frame.onload = () => {
    const inside = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
    const sheet = new inside.CSSStyleSheet();
    sheet.replaceSync(style);
    inside.document.adoptedStyleSheets = [sheet];
    // Its one link leads to the decision that is open already.
    for (const link of inside.document.querySelectorAll("a")) {
      link.addEventListener("click", (event) => event.preventDefault());
      link.addEventListener("click", close);
    }
    inside.onkeydown = (event) => event.key === "Escape" && close();
    frame.classList.add("ready");
  };
  window.addEventListener("popstate", close, { once: true });
  dialog.onclose = () => {
    dialog.remove();
    URL.revokeObjectURL(href);
  };
  document.body.append(dialog);
  dialog.showModal();
}
