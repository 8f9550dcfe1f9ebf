import { element, grid, pause, set, who } from "../board-kit.js";

const LONGEST_REPLAY_MS = 2500;
const HOW_TO_DRAW = "Tap a line, or drag from one dot to the next.";
const NEXT_DOT = "Now tap a dot beside it.";
const ALREADY_DRAWN = "That line is already drawn.";

// The grid holds dots, lines and boxes alike. A box's row and column are both odd, and a line has one odd.
const SIDES = { top: [0, 1], bottom: [2, 1], left: [1, 0], right: [1, 2] };
const placeOf = ({ row, column, side }) => [2 * row + SIDES[side][0], 2 * column + SIDES[side][1]];
const kindAt = (y, x) => [["dot", "across"], ["down", "square"]][y % 2][x % 2];

function lineAt(y, x) {
  const side = x % 2 ? (y ? "bottom" : "top") : x ? "right" : "left";
  return { row: Math.max(y - 1, 0) >> 1, column: Math.max(x - 1, 0) >> 1, side };
}

const boxName = (row, column) => `${"ABCDE"[column]}${row + 1}`;
const lineName = ({ row, column, side }) => `${boxName(row, column)} ${side}`;

const nearestDot = (place) => place.map((at) => 2 * Math.round(at / 2));
const stepsBetween = (from, to) => (Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1])) / 2;
const midway = (from, to) => from.map((at, axis) => (at + to[axis]) / 2);

export function mount(root, play, tell) {
  let cells, last, seat;
  /** The cells of the lines that may be drawn, and the place of the dot that one is being drawn from. */
  let open = new Set();
  let anchor = null;
  const cellAt = ([y, x]) => cells[y]?.[x];
  const cellOf = (line) => cellAt(placeOf(line));
  const lineBetween = (from, to) => stepsBetween(from, to) === 1 && cellAt(midway(from, to));
  set(root, { onkeydown: ({ key }) => key === "Escape" && anchor && letGo() });

  function offer(lines) {
    open = new Set(lines.map(cellOf));
    for (const cell of cells.flat()) {
      const { kind, seat: owner } = cell.dataset;
      set(cell, {
        "aria-disabled": !(open.has(cell) || (kind === "dot" && open.size)),
        "data-offer": open.has(cell) && seat,
        "data-why": open.size > 0 && (kind === "square" ? HOW_TO_DRAW : owner && ALREADY_DRAWN),
      });
    }
    hold(null);
  }

  /** Mark a dot and the free lines that start from it, or only the one that leads `toward` another dot. */
  function hold(dot, toward) {
    anchor = dot;
    for (const [y, row] of cells.entries()) {
      for (const [x, cell] of row.entries()) {
        const isBeside = dot && stepsBetween(dot, [y, x]) === 0.5 && open.has(cell);
        set(cell, {
          "data-held": Boolean(dot) && cell === cellAt(dot) && seat,
          "data-aimed": isBeside && (!toward || cell === lineBetween(dot, toward)),
        });
      }
    }
  }

  function join(from, to) {
    const line = lineBetween(from, to);
    if (!open.has(line)) return letGo(line ? ALREADY_DRAWN : "A line joins two dots that are side by side.");
    letGo();
    play(lineAt(...midway(from, to)));
  }

  function press(...place) {
    if (kindAt(...place) !== "dot") return pressLine(place);
    if (anchor && lineBetween(anchor, place)) return join(anchor, place);
    hold(place);
    if (root.querySelector("[data-aimed]")) tell({ hint: NEXT_DOT, news: NEXT_DOT });
    else letGo("Every line from that dot is drawn.");
  }

  /** While a dot is held, only its own lines are drawn. A tap that just missed the next dot leaves it held. */
  function pressLine(place) {
    const steps = anchor ? stepsBetween(anchor, place) : 0;
    if (steps < 1) play(lineAt(...place));
    else if (steps < 2) tell({ problem: "That line does not touch your dot. Tap a dot beside yours." });
    else letGo("You let go of your dot. Tap the line again to draw it.");
  }

  function letGo(problem) {
    hold(null);
    tell({ hint: "", problem });
  }

  function drag(start) {
    const [from, held] = [nearestDot(start), anchor];
    if (!open.size) return null;
    return {
      move: (place) => hold(from, nearestDot(place)),
      end: (place) => (place ? join(from, nearestDot(place)) : hold(held)),
    };
  }

  function draw(view, line, fresh) {
    const marks = { "data-seat": line.seat, "data-fresh": fresh };
    last?.removeAttribute("data-last");
    last = set(cellOf(line), { ...marks, "data-last": true, "aria-label": `${lineName(line)}: drawn` });
    for (const [row, column] of line.closed) {
      const label = `Box ${boxName(row, column)}: ${who(view, line.seat)}`;
      set(cells[2 * row + 1][2 * column + 1], { ...marks, "aria-label": label });
    }
  }

  return async function update(view, before) {
    const { size, lines, legal, scores, again } = view.state;
    seat = view.seat;
    cells ??= build(root, size, press, drag);
    const unseen = lines.slice(before?.state.lines.length ?? 0);
    if (anchor && !unseen.length && view.canMove) return; // A new name, say, leaves the dot in hand.

    const beat = Math.min(240, LONGEST_REPLAY_MS / unseen.length);
    offer([]);
    for (const [index, line] of unseen.entries()) {
      if (before) tell({ turn: line.seat, hint: "" });
      // A chain falls quickly, and a change of turn takes a breath.
      if (before && index) await pause(unseen[index - 1].closed.length ? beat : 2 * beat);
      draw(view, line, Boolean(before));
    }
    offer(view.canMove ? legal : []);

    const hint = again ? `${who(view, view.turn)} closed a box: another turn.` : view.canMove && lines.length < 2 ? HOW_TO_DRAW : "";
    tell({ scores, hint, news: before && unseen.map((line) => describe(view, line)).join(" ") });
  };
}

function describe(view, line) {
  const boxes = line.closed.map((box) => boxName(...box)).join(" and ");
  return `${who(view, line.seat)} drew ${lineName(line)}${boxes && `, closing ${boxes}`}.`;
}

function build(root, size, press, drag) {
  const rows = 2 * size + 1;
  const { node, cells } = grid({ label: "Dots and Boxes board", rows, columns: rows, press, drag });
  for (const [y, row] of cells.entries()) {
    for (const [x, cell] of row.entries()) {
      const kind = kindAt(y, x);
      const label = { dot: "Dot", square: `Box ${boxName(y >> 1, x >> 1)}: open` }[kind] ?? `${lineName(lineAt(y, x))}: free`;
      set(cell, { "data-kind": kind, "aria-label": label }).append(element("span"));
    }
  }
  root.append(node);
  return cells;
}
