// What the person sees if a bug stops the page's program. It cannot draw any more, so this is plain script.

import { element } from "./element.js";

const RESCUED = "weighpoint-rescued";

/** @param {string} [open] The open document as JSON text. */
export function showCrash(open) {
  if (document.querySelector(".crash")) return;
  const reload = () => {
    try {
      if (open) sessionStorage.setItem(RESCUED, open);
    } catch {
      // The file is still on offer, and every change before this one was saved.
    }
    // From the home screen, lest the same decision stop it again.
    history.replaceState(null, "", "#");
    location.reload();
  };
  const actions = element("div", { className: "actions" });
  actions.append(element("button", { className: "primary", textContent: "Reload", onclick: reload }));
  if (open) {
    const href = URL.createObjectURL(new Blob([open], { type: "application/json" }));
    const download = "decision.weighpoint.json";
    actions.append(element("a", { className: "button", textContent: "Save the decision as a file", href, download }));
  }
  const words = element("p", { textContent: "A bug has stopped Weighpoint. Your work is not lost." });
  const dialog = element(
    "dialog",
    { className: "crash", role: "alertdialog", ariaLabel: "Weighpoint stopped" },
    words,
    actions,
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** The document that was open when the page last stopped, once. */
export function takeRescued() {
  try {
    const text = sessionStorage.getItem(RESCUED);
    sessionStorage.removeItem(RESCUED);
    return text;
  } catch {
    return null;
  }
}
