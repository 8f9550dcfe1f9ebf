// A button often gives way to another in the same place, which the second half of a double tap would press.

const DOUBLE_TAP_MS = 500;

/**
 * @param {HTMLElement} area Where the buttons are.
 * @param {HTMLElement} [deaf] Takes no tap for a moment after one of them has been tapped.
 */
export function ignoreSecondTaps(area, deaf = area) {
  area.addEventListener("click", ({ target, detail }) => {
    // A click from a key has no `detail`.
    if (!(detail && target instanceof Element && target.closest("button"))) return;
    deaf.style.pointerEvents = "none";
    setTimeout(() => deaf.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
  });
}
