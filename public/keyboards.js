// A field for a figure brings up a phone's digits, which have no minus, unit or letter. This key swaps the two.

import { element } from "./element.js";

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
    const { right, top } = field.getBoundingClientRect();
    key.style.translate = `calc(${right + scrollX}px - 100%) calc(${top + scrollY}px - 100%)`;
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
