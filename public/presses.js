// One press does one thing. What a button did may put another under the pointer, which a double click would press too.

/** A button that is meant to be pressed over and over says so. */
const ACTS_ONCE = "button:not(.repeats), a, summary";

/** @param {Event} event */
const actsOnce = (event) => event.target instanceof Element && event.target.closest(ACTS_ONCE) !== null;

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function ignoreSecondPresses() {
  let hasActed = false;
  /** @param {MouseEvent} event */
  const onSecond = (event) => event.detail > 1 && hasActed && ignore(event);
  /** @param {MouseEvent} event */
  function onClick(event) {
    if (event.detail <= 1) hasActed = actsOnce(event);
    onSecond(event);
  }
  /** @param {KeyboardEvent} event */
  const onKey = (event) =>
    event.repeat && event.key === "Enter" && (actsOnce(event) || isInAForm(event)) && ignore(event);
  window.addEventListener("mousedown", onSecond, true);
  window.addEventListener("click", onClick, true);
  window.addEventListener("keydown", onKey, true);
}

/** A press takes the focus from a field, which may change the verdict and move the button before the press ends. */
export function keepPressesOnWhatMoved() {
  const MOST_PIXELS_IF_STILL = 4;
  /** @type {MouseEvent | undefined} */
  let press;
  /** @param {MouseEvent} event */
  function onClick(event) {
    const began = press;
    press = undefined;
    if (!began || event.detail !== 1 || !(began.target instanceof Element && event.target instanceof Node)) return;
    const pressed = began.target.closest("button, a, summary, label");
    const isStill = Math.hypot(event.clientX - began.clientX, event.clientY - began.clientY) <= MOST_PIXELS_IF_STILL;
    if (isStill && pressed instanceof HTMLElement && !pressed.contains(event.target)) {
      ignore(event);
      pressed.click();
    }
  }
  window.addEventListener("mousedown", (event) => (press = event), true);
  window.addEventListener("click", onClick, true);
}

/** @param {Event} event */
const isInAForm = (event) => event.target instanceof HTMLInputElement && event.target.form !== null;

/** WebKit ends the click that focuses a field by placing the caret, even if the field has just selected its text. */
export function keepSelectionOnFirstClick() {
  /** @type {EventTarget | null} */
  let newlyFocused = null;
  window.addEventListener("pointerdown", () => (newlyFocused = null), true);
  window.addEventListener("focusin", ({ target }) => (newlyFocused = target));
  window.addEventListener("mouseup", (event) => {
    const field = event.target;
    if (field !== newlyFocused || !(field instanceof HTMLInputElement)) return;
    if (field.value && field.selectionStart === 0 && field.selectionEnd === field.value.length) event.preventDefault();
  });
}
