import { animate, element, nameTag, pause, range, set, who } from "../board-kit.js";
import { keyboard, say } from "./keyboard.js";

const SHAKE = { translate: ["0", "-3%", "3%", "-2%", "2%", "0"] };

export function mount(root, play, tell, draft) {
  let view, sheets, keys;
  let typed = draft.get() ?? "";
  let sent = null;
  const answer = element("p", { class: "answer" });
  const myRows = () => view.state.guesses[view.seat - 1];

  function build() {
    const { length, tries } = view.state;
    sheets = [1, 2].map((seat) => sheet(seat, length, tries, seat === view.seat));
    keys = view.seat ? keyboard(press, sheets[view.seat - 1].table) : null;
    set(root, { "data-watching": !view.seat, style: { "--letters": length } });
    const nodes = sheets.map(({ node }) => node);
    root.replaceChildren(element("div", { class: "duel" }, view.seat === 2 ? nodes.reverse() : nodes, keys?.node, answer));
  }

  function press(key) {
    if (!view.canMove || typed === sent) return;
    if (key === "Enter") return submit();
    if (key !== "Backspace" && typed.length === view.state.length) return tell({ problem: "The row is full. Press Enter to guess." });
    typed = key === "Backspace" ? typed.slice(0, -1) : typed + key;
    draft.set(typed);
    sheets[view.seat - 1].pencil(myRows().length, typed);
    tell({ news: spell(typed) || "Empty.", problem: "" });
  }

  async function submit() {
    const row = sheets[view.seat - 1].rows[myRows().length];
    if (typed.length < view.state.length) {
      tell({ problem: `Type ${view.state.length} letters, then press Enter.` });
    } else {
      sent = typed;
      const counted = await play({ word: typed });
      sent = null;
      if (counted) return;
    }
    animate(row, SHAKE, 320);
  }

  return async function update(next, before) {
    view = next;
    if (!before) build();
    const { guesses, length } = view.state;
    const isNew = (seat) => before && guesses[seat - 1].length > before.state.guesses[seat - 1].length;
    const fresh = (view.seat === 2 ? [2, 1] : [1, 2]).filter(isNew);

    for (const [index, { ink, name }] of sheets.entries()) {
      name.replaceChildren(nameTag(view, index + 1));
      ink(guesses[index], before ? fresh.indexOf(index + 1) : null);
    }
    if (view.seat) {
      if (view.status !== "playing" || (isNew(view.seat) && myRows().at(-1).word === typed)) typed = "";
      sheets[view.seat - 1].pencil(myRows().length, typed, view.canMove);
      keys.show(myRows(), view.canMove);
    }
    const news = fresh.map((seat) => {
      const guess = guesses[seat - 1].at(-1);
      return `${who(view, seat)} guessed${guess.word ? "" : " a hidden word"}: ${describe(guess)}.`;
    });

    // Only the result waits for the tiles to turn: a quick player is already typing the next word.
    if (view.state.answer) {
      if (keys) keys.node.hidden = true;
      if (before) await pause(fresh.length * (length * 110 + 300));
      answer.replaceChildren("The word was ", element("strong", { translate: "no" }, view.state.answer));
      news.push(`The word was ${view.state.answer}.`);
    }
    tell({ hint: hintFor(view), ...(news.length && { news: news.join(" ") }) });
  };
}

/** One player's rows of tiles. */
function sheet(seat, length, tries, mine) {
  const tile = (place) => element("div", { class: "tile", role: "cell", translate: "no", style: { "--place": place } });
  const rows = range(tries).map(() => element("div", { role: "row" }, range(length).map(tile)));
  const label = mine ? "Your guesses. Type a word and press Enter." : `Player ${seat}'s guesses`;
  const table = element("div", { role: "table", "aria-label": label, tabindex: mine && 0 }, rows);
  const name = element("span");
  const title = element("p", {}, element("span", { class: "marker", "data-seat": seat }), name);

  /** Write the guesses. New ones turn over, after `wait` other rows have, or not at all if that is null. */
  function ink(guesses, wait) {
    for (const [index, { word, marks }] of guesses.entries()) {
      const row = set(rows[index], { "data-current": false, "data-won": marks.every((mark) => mark === "correct") });
      set(row, { "aria-label": word ? null : `A hidden word: ${describe({ marks })}` });
      if (wait != null && !row.firstChild.dataset.mark) set(row, { "data-fresh": true, style: { "--wait": wait } });
      for (const [place, mark] of marks.entries()) {
        const node = set(row.children[place], { "data-mark": mark, "aria-label": say(word?.[place], mark) });
        node.textContent = word?.[place] ?? "";
      }
    }
  }

  function pencil(index, typed, current = true) {
    if (!rows[index]) return;
    const tiles = set(rows[index], { "data-current": current }).children;
    for (const place of range(length)) tiles[place].textContent = typed[place] ?? "";
  }

  return { node: element("div", { class: "sheet", "data-mine": mine }, title, table), table, rows, name, ink, pencil };
}

function hintFor({ state, seat, status, options }) {
  if (!seat || status !== "playing") return "";
  const used = state.guesses[seat - 1].length;
  if (used === state.tries) return "You are out of guesses. If they miss too, it is a draw.";
  if (!used) return `Type any word of ${state.length} letters.`;
  return options.hard === "on" ? "Hard mode: use every letter that you have found." : "";
}

const spell = (letters) => [...letters.toUpperCase()].join(" ");
const describe = ({ word, marks }) => marks.map((mark, place) => say(word?.[place], mark)).join(", ");
