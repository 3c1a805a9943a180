/** A button that appears under a finger already on its way down, as in a double click, must not fire. */

export const SETTLE_MS = 600;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Makes the buttons in `container` ignore the pointer for a moment.
 * @param {Element} container
 */
export function settle(container) {
  for (const key of container.querySelectorAll("button")) {
    key.setAttribute("aria-disabled", "true");
    clearTimeout(timers.get(key));
    timers.set(
      key,
      setTimeout(() => key.removeAttribute("aria-disabled"), SETTLE_MS),
    );
  }
}

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  dialog.showModal();
  settle(dialog);
}

addEventListener(
  "click",
  (event) => {
    // A click without a count came from the keyboard.
    if (event.detail && event.target instanceof Element && event.target.closest("[aria-disabled=true]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
