// The web board contract, and the parts that boards share. games/tic_tac_toe is the example.
//
// A game's board.js imports this file as "../board-kit.js", its own modules as "./name.js", and exports:
//
//   export function mount(root, play, tell, draft) {
//     return function update(view, before) {};
//   }
//
// root    An empty element. Each round, a rematch too, gets a new mount, and the wall mounts many at once:
//         keep state inside `mount`, and use no ids.
// play    `await play(move)` is true if the move counted, and its view has then been given to `update`.
//         Otherwise the page shows why. It is false at once while another move is on its way.
//         Never call it from `update`. The page drops the second half of a double tap that made a move.
// tell    `tell({ news, hint, problem, scores, turn })`, at any time and with any of:
//           news    what just happened, read out by screen readers. The page adds the turn and the result.
//           hint    a short line shown under whose turn it is, until it is replaced. "" clears it.
//                   There is room for about 90 characters.
//           problem why a tap did nothing. It covers the hint until the next tap, move or view. "" clears it,
//                   and the server's last refusal too. A tap on anything that is aria-disabled shows its
//                   `data-why` in this way, or else that it is not the player's turn.
//           scores  [seat 1's, seat 2's], shown beside the names.
//           turn    the seat whose move is being replayed. Tell it only within `update`: the page shows it as
//                   that seat's turn until `update` is done.
// draft   For a move that takes several steps: `draft.set(json)` after each, and `draft.get()` has it after a
//         reload, or else undefined. It stays in this tab, until `play` is called or the round ends.
// update  Draws `view`: `state` (from redact_for), `options`, `seat` (0 for a spectator), `canMove`, `turn`,
//         `status`, `winner` and `players`. `before` is the view drawn last, or null: then do not animate.
//         Any number of moves may lie between the two, such as yours and the bot's reply. If it returns a
//         promise, the next view and the result wait for it, so `await pause(ms)` plays moves in order.
//
// board.css keeps every rule under [data-game="<id>"], and takes colours from tokens.css.
//   .board is `root`: the largest rectangle of shape `--aspect` (width / height, 1 unless you set it in CSS
//     or with `root.style.setProperty`) that fits its box. Size what is inside it in % and cqw. The box is
//     about 344 × 342 on a small phone, 800 × 640 on a laptop, and down to 230 × 230 on the wall. It keeps
//     its size all game. To lay a tall board out sideways where there is room, use
//     `@container box (min-aspect-ratio: 6/5)`. Keep text at `--smallest-text` or more.
//   .marker[data-seat] is the disc beside a player's name. Restyle it, or set --seat-1 and --seat-2.
//   [data-seat="1"] and [data-seat="2"] set --seat to that side's colour. `.button` is the site's button.
//   The page styles these class names too, so avoid them: card, choices, felt, field, icon, message, table.
// The page allows no inline styles or scripts; `element.style` and the `style` option below do work.
// Under reduced motion, CSS animations and transitions end at once, as do `pause` and `animate`.

/** `element("p", { class: "note", onclick, style: { "--row": 2 } }, "text", child)`. Text stays text. */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** As `element`, for SVG. */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Set attributes. `true` sets an empty one and `false` or `null` removes it, but aria-* spell both out. */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") for (const entry of Object.entries(value)) node.style.setProperty(...entry);
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

function fill(node, attributes, children) {
  set(node, attributes).append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

/**
 * A grid of bare buttons that is one tab stop, with arrow keys, Home and End.
 * Returns `{ node, cells, locate }`, where `cells[row][column]` is a button with the class "cell". Give each an
 * aria-label, and aria-disabled when it cannot be played: it can then be read, but `press` is not called.
 * `locate(event)` is the `[row, column]` under a pointer, in fractions: a cell's middle is a whole number.
 * `drag(from)`, if given, is as `begin` in `onDrag`, with such places for events. A drag that it declines, or
 * that ends in the cell where it began, is a tap on that cell.
 */
export function grid({ label, rows, columns, press, drag }) {
  const cells = range(rows).map((row) => range(columns).map((column) => cell(row, column)));
  const lines = cells.map((buttons) =>
    element("div", { role: "row" }, buttons.map((button) => element("div", { role: "gridcell" }, button))),
  );
  const style = { "--rows": rows, "--columns": columns };
  let stop = set(cells[0][0], { tabindex: 0 });

  function cell(row, column) {
    const targets = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, columns - 1],
    };
    const button = element("button", {
      type: "button",
      class: "cell",
      tabindex: -1,
      onclick: () => button.getAttribute("aria-disabled") === "true" || press(row, column),
      onfocus() {
        stop.tabIndex = -1;
        stop = set(button, { tabindex: 0 });
      },
      onkeydown(event) {
        const target = targets[event.key];
        if (!target || event.altKey || event.metaKey) return;
        event.preventDefault();
        cells[target[0]]?.[target[1]]?.focus();
      },
    });
    return button;
  }

  function locate({ clientX, clientY }) {
    const [first, last] = [cells[0][0], cells.at(-1).at(-1)].map((button) => button.getBoundingClientRect());
    const along = (at, start, end, count) => ((at - start) / (end - start)) * count - 0.5;
    return [along(clientY, first.top, last.bottom, rows), along(clientX, first.left, last.right, columns)];
  }

  function beginDrag(start) {
    const origin = start.target.closest(".cell");
    const dragging = (origin && drag(locate(start))) || null;
    return {
      move: (event) => dragging?.move?.(locate(event)),
      end(event) {
        const isTap = event && (!dragging || isOver(origin, event));
        dragging?.end(event && !isTap ? locate(event) : null);
        if (isTap) origin?.click();
      },
    };
  }

  const node = element("div", { class: "grid", role: "grid", "aria-label": label, style }, lines);
  if (drag) onDrag(node, beginDrag);
  else forgiveSlips(node);
  return { node, cells, locate };
}

// Browsers give up on a tap that slides 8 px or more, and a child's often slides twice as far.
const SLIP_PX = 6;
const DRAG_PX = 18;

const isOver = (node, { clientX, clientY }) => node?.contains(document.elementFromPoint(clientX, clientY));

/** Returns `node`, whose buttons now take a tap that slides. `grid` and `onDrag` do this already, so do not nest them. */
export function forgiveSlips(node) {
  onDrag(node, ({ target }) => {
    const button = target.closest("button");
    return { move() {}, end: (event) => event && isOver(button, event) && button.click() };
  });
  return node;
}

/**
 * Calls `begin(event)` with a press on `node` once it has moved too far for a tap. That returns
 * `{ move(event), end(event) }`. `end` gets null if the drag is called off, and no click follows it.
 * A shorter slide clicks the button where it began.
 */
export function onDrag(node, begin) {
  let press, dragging, dragged;
  const isOurs = (event) => event.pointerId === press?.pointerId;
  node.style.touchAction = "pinch-zoom";

  function finish(event) {
    if (!isOurs(event)) return;
    const [{ target }, ended, isLifted] = [press, dragging, event.type === "pointerup"];
    press = dragging = null;
    if (ended) ended.end(isLifted ? event : null);
    else if (dragged && isLifted) setTimeout(() => target.closest("button")?.click());
  }

  set(node, {
    onpointerdown(event) {
      if (event.isPrimary && !event.button) [press, dragged] = [event, false];
    },
    onpointermove(event) {
      if (!isOurs(event) || !event.buttons) return;
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (!dragged && distance < SLIP_PX) return;
      node.setPointerCapture(event.pointerId);
      dragged = true;
      if (distance >= DRAG_PX) dragging ??= begin(press);
      dragging?.move(event);
    },
    // Or Chromium takes a quick drag for a fling, and the next tap for the stopping of it.
    ontouchmove: (event) => dragged && event.cancelable && event.preventDefault(),
    // The page drops the double of the last click that it saw, so ours follows a mouse's and replaces a finger's.
    ontouchend: (event) => dragged && event.cancelable && event.preventDefault(),
    onpointerup: finish,
    onpointercancel: finish,
  });
  // A click from a key or a script has no `detail`.
  node.addEventListener("click", (event) => dragged && event.detail && event.stopImmediatePropagation(), true);
}

export const range = (length) => Array.from({ length }, (_, index) => index);

/** "You", or the name of whoever has this seat. */
export const who = (view, seat) => (seat === view.seat ? "You" : (view.players[seat - 1]?.name ?? `Player ${seat}`));

/** As `who`, for the board itself: a name comes as an element that the browser does not translate. */
export const nameTag = (view, seat) => (seat === view.seat ? "You" : element("bdi", { translate: "no" }, who(view, seat)));

// A hidden tab's timers and animations are held back, and the next view must not wait for them.
const still = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

export async function pause(milliseconds) {
  if (!still()) await new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** `node.animate`, as a promise of its end. */
export async function animate(node, keyframes, options) {
  if (!still()) await node.animate(keyframes, options).finished.catch(() => {}); // Cancelled is ended too.
}
