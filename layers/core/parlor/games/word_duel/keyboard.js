import { element, forgiveSlips, set } from "../board-kit.js";

const ROWS = [[..."qwertyuiop"], [..."asdfghjkl"], ["Enter", ..."zxcvbnm", "Backspace"]];
// From the least that can be known of a letter to the most.
const MEANINGS = { absent: "not in the word", present: "in another place", correct: "in the right place" };

/** A letter and its colour in words. Either may be unknown. */
export const say = (letter, mark) => [letter?.toUpperCase(), MEANINGS[mark]].filter(Boolean).join(" ");

/** The keys on the screen, and the real ones. Typing moves the focus to `home`, so that Enter then guesses. */
export function keyboard(press, home) {
  const buttons = new Map(ROWS.flat().map((key) => [key, button(key)]));
  const lines = ROWS.map((keys) => element("div", { translate: "no" }, keys.map((key) => buttons.get(key))));
  const node = forgiveSlips(element("div", { class: "keys", role: "group", "aria-label": "Keyboard" }, lines));
  let listening = false;

  function button(key) {
    const attributes = {
      type: "button",
      "data-key": key,
      "aria-label": key,
      "data-why": "You are out of guesses.",
      tabindex: -1, // Whoever can press Tab can type.
      onmousedown: (event) => event.preventDefault(),
      onclick: () => press(key),
    };
    return element("button", attributes, key === "Backspace" ? "⌫" : key);
  }

  document.addEventListener("keydown", function onKey(event) {
    if (!node.isConnected) return document.removeEventListener("keydown", onKey);
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    const taken = event.target.closest(`input, textarea, select, dialog${key === "Enter" ? ", a, button, summary" : ""}`);
    if (!listening || !node.offsetParent || !buttons.has(key) || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    home.focus({ preventScroll: true });
    press(key);
  });

  function show(rows, canType) {
    listening = canType;
    const seen = rows.flatMap(({ word, marks }) => marks.map((mark, place) => word[place] + mark));
    for (const [key, button] of buttons) {
      const mark = Object.keys(MEANINGS).findLast((mark) => seen.includes(key + mark));
      set(button, { "data-mark": mark, "aria-label": key.length > 1 ? key : say(key, mark), "aria-disabled": !canType });
    }
  }

  return { node, show };
}
