// A field for a figure brings up a phone's digits, which have no minus, unit or letter. This key swaps the two.

import { element } from "./element.js";

/** Matches `.swap-keyboard` in the style sheet. */
const KEY_PIXELS = 44;

export function offerLetters() {
  const key = element("button", { className: "swap-keyboard", tabIndex: -1 });
  /** @type {HTMLInputElement | undefined} */
  let field;
  let isSwapping = false;

  /** @param {boolean} hasLetters */
  function show(hasLetters) {
    if (!field) return;
    field.inputMode = hasLetters ? "text" : "decimal";
    key.textContent = hasLetters ? "123" : "abc";
    key.ariaLabel = hasLetters ? "Type digits" : "Type letters and signs";
    // On the field's own line, where it hides no figure: in its empty end, or else just before it.
    const { left, right, top, width, height } = field.getBoundingClientRect();
    const isAtTheLeft = getComputedStyle(field).textAlign === "right";
    const x = width < 3 * KEY_PIXELS ? left - KEY_PIXELS : isAtTheLeft ? left + 3 : right - KEY_PIXELS - 3;
    key.style.translate = `${x + scrollX}px calc(${top + height / 2 + scrollY}px - 50%)`;
  }

  document.addEventListener("focusin", ({ target }) => {
    const isForAFigure = target instanceof HTMLInputElement && target.inputMode === "decimal" && !target.readOnly;
    if (isSwapping || !isForAFigure || !matchMedia("(pointer: coarse)").matches) return;
    field = target;
    document.body.append(key);
    show(/\p{L}{2}/u.test(field.value));
  });
  document.addEventListener("focusout", () => {
    if (isSwapping || !field) return;
    field.inputMode = "decimal";
    field = undefined;
    key.remove();
  });
  // The field keeps the focus.
  key.onmousedown = (event) => event.preventDefault();
  key.onclick = () => {
    show(field?.inputMode === "decimal");
    // A phone reads the mode when a field gets the focus.
    isSwapping = true;
    field?.blur();
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
    isSwapping = false;
  };
}
