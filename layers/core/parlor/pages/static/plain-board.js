// The board of a game that has no board.js yet: its state as text, and a button for each move in `state.legal`.

import { element } from "./board-kit.js";

const inWords = (value) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.entries(value).map(([key, item]) => `${key} ${JSON.stringify(item)}`).join(", ")
    : JSON.stringify(value);

export function mount(root, play, tell) {
  const sheet = element("div", { class: "plain card", role: "group", "aria-label": "Board", tabindex: 0 });
  const typed = element("input", { required: true, autocomplete: "off" });
  const form = element(
    "form",
    { class: "join", onsubmit: submit },
    element("label", { class: "field" }, "Your move, as JSON", typed),
    element("button", { class: "button" }, "Play"),
  );
  root.append(sheet);

  function submit(event) {
    event.preventDefault();
    try {
      play(JSON.parse(typed.value));
    } catch {
      tell({ problem: "That is not JSON." });
    }
  }

  return function update({ state: { legal, ...facts }, canMove }) {
    const button = (move) => element("button", { class: "button", translate: "no", onclick: () => play(move) }, inWords(move));
    const moves = Array.isArray(legal) ? element("div", { class: "choices" }, legal.map(button)) : form;
    const lines = Object.entries(facts).map(([key, value]) => element("p", { translate: "no" }, `${key}: ${inWords(value)}`));
    sheet.replaceChildren(...lines, canMove ? moves : "");
  };
}
