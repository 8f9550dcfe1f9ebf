// Writing on a page that the browser may be translating.

const WORD_CHARACTER = "[\\p{L}\\p{N}]";
// Capitals spell a word that was guessed or a square, such as CRANE or B4.
const CAPITALS = "[A-Z][A-Z\\d]+";

/**
 * What each node was last given. A translator replaces the text, so the node itself cannot say.
 * @type {WeakMap<Element, string>}
 */
const written = new WeakMap();

/**
 * Writes a sentence and its subtitle, and keeps the names in it from being translated. Only a change is
 * written, since each one is translated again, and read out again by screen readers.
 * @param {Element} node
 * @param {string} english
 * @param {{ names?: string[], japanese?: string }} [more]
 */
export function write(node, english, { names = [], japanese = "" } = {}) {
  if (written.get(node) === english + japanese) return;
  written.set(node, english + japanese);
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const literals = [...longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")), CAPITALS];
  const pattern = new RegExp(`(?<!${WORD_CHARACTER})(${literals.join("|")})(?!${WORD_CHARACTER})`, "u");
  const parts = english
    .split(pattern)
    .map((part, index) => (index % 2 ? wrap("bdi", part, { translate: false }) : part));
  node.replaceChildren(...parts.filter(Boolean));
  if (japanese) node.append(" ", wrap("small", japanese, { lang: "ja" }));
}

/** @param {import("./endings.js").View} view */
export const namesIn = ({ code, players }) => [code, ...players.flatMap((player) => player?.name ?? [])];

/**
 * @param {string} tag
 * @param {string} textContent
 * @param {Partial<HTMLElement>} properties
 */
const wrap = (tag, textContent, properties) =>
  Object.assign(document.createElement(tag), { textContent }, properties);
