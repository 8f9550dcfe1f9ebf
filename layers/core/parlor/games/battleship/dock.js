// Placing a fleet. It stays in this browser until the player is ready.

import { element, forgiveSlips, onDrag, range, set } from "../board-kit.js";
import { cellAt, cellName, cellsOf, covers, hull, laySea, shipName } from "./sea.js";

const DOUBLE_TAP_MS = 400;

export function layDock({ size, lengths }, play, tell, draft) {
  // `next` is the marked ship: the one that a tap on the water puts there, and that Rotate turns.
  let { fleet = lengths.map(() => null), next = 0, horizontal = true } = draft.get() ?? {};
  let canSend = false;
  let placed = {};
  /** Where a ship lay before it was turned, for as long as it has not been moved since. */
  const unturned = new WeakMap();

  const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, ...children);
  const sea = laySea({ size, label: "Your waters. Enter places a ship, and R rotates it.", press, drag });
  const ships = lengths.map((length, index) => button({ onclick: () => pickUp(index) }, hull(length)));
  const turn = button({ class: "button", onclick: rotate });
  const random = button({ class: "button", onclick: scatter }, "Random");
  const ready = button({ class: "button primary", onclick: send }, "Ready");
  const slips = element("div", { class: "slips", role: "group", "aria-label": "Your ships" }, ships);
  const panel = element("div", { class: "dock" }, slips, forgiveSlips(element("div", { class: "orders" }, turn, random, ready)));
  const onkeydown = ({ key, ctrlKey, metaKey }) => key.toLowerCase() === "r" && !ctrlKey && !metaKey && rotate();
  const shipAt = (cell) => fleet.findIndex((ship) => ship && covers(ship, cell));
  const isWater = ({ row, column }) => Math.min(row, column) >= 0 && Math.max(row, column) < size;
  for (const [index, slip] of ships.entries()) onDrag(slip, () => launch(index));

  /** Everywhere that this ship could lie, clear of the others. */
  function berths(index, horizontal) {
    const others = fleet.filter((ship, each) => ship && each !== index);
    const taken = new Set(others.flatMap(cellsOf).map(cellName));
    const isClear = (cell) => cell.row < size && cell.column < size && !taken.has(cellName(cell));
    return range(size * size)
      .map((start) => ({ row: Math.floor(start / size), column: start % size, length: lengths[index], horizontal }))
      .filter((ship) => cellsOf(ship).every(isClear));
  }

  /** A ship starts from the cell if it can. Otherwise it slides back, or aside, until it fits. */
  function put(index, cell, across) {
    const distance = (ship) => Math.hypot(ship.row - cell.row, ship.column - cell.column) + (covers(ship, cell) ? 0 : size);
    fleet[index] = berths(index, across).sort((one, two) => distance(one) - distance(two))[0];
  }

  /** Say where a ship has come to lie, and mark the next that waits, if any does. */
  function moveOn(index) {
    const ship = fleet[index];
    if (fleet[next]) next = fleet.includes(null) ? fleet.indexOf(null) : index;
    show(`Your ${shipName(ship)} lies from ${cellName(ship)} to ${cellName(cellsOf(ship).at(-1))}.`);
  }

  const liesAcross = (index) => fleet[index]?.horizontal ?? horizontal;

  /** Turn a ship at one of its cells. A second turn puts it back, unless another ship has taken its place. */
  function turnShip(index, cell) {
    const ship = fleet[index];
    const back = unturned.get(ship);
    put(index, back ?? cell, !ship.horizontal);
    if (!back) unturned.set(fleet[index], ship);
  }

  function press(cell) {
    const there = shipAt(cell);
    if (there === placed.index && performance.now() < placed.at + DOUBLE_TAP_MS) return;
    if (there < 0) {
      placed = { index: next, at: performance.now() };
      put(next, cell, liesAcross(next));
    } else turnShip(there, cell);
    moveOn(there < 0 ? next : there);
  }

  /** A ship follows the finger. From open water, the marked ship is laid along the stroke. */
  function drag(start) {
    const from = cellAt(start);
    const grabbed = fleet[shipAt(from)];
    const index = grabbed ? shipAt(from) : next;
    return carry(index, (to) => {
      const [down, right] = [to.row - from.row, to.column - from.column];
      const across = grabbed?.horizontal ?? Math.abs(right) >= Math.abs(down);
      const back = (steps) => (steps < 0 ? 1 - lengths[index] : 0);
      const [rows, columns] = grabbed ? [down, right] : across ? [0, back(right)] : [back(down), 0];
      const { row, column } = grabbed ?? from;
      put(index, { row: row + rows, column: column + columns }, across);
    });
  }

  /** A ship is dragged from its slip onto the water. */
  function launch(index) {
    pickUp(index);
    const { move, end } = carry(index, (cell) => isWater(cell) && put(index, cell, liesAcross(index)));
    return { move: (event) => move(sea.locate(event)), end: (event) => end(event && isWater(cellAt(sea.locate(event)))) };
  }

  function carry(index, follow) {
    const before = fleet[index];
    return {
      move(place) {
        follow(cellAt(place));
        show();
      },
      end(isDropped) {
        if (isDropped) return moveOn(index);
        fleet[index] = before;
        show();
      },
    };
  }

  function pickUp(index) {
    next = index;
    show(`Your ${shipName({ length: lengths[index] })} is chosen.`);
  }

  function rotate() {
    if (fleet[next]) turnShip(next, fleet[next]);
    else horizontal = !horizontal;
    show(`Your ${shipName({ length: lengths[next] })} lies ${liesAcross(next) ? "across" : "down"}.`);
  }

  function scatter() {
    fleet.fill(null);
    for (const index of fleet.keys()) {
      const choices = [...berths(index, true), ...berths(index, false)];
      fleet[index] = choices[Math.floor(Math.random() * choices.length)];
    }
    pickUp(0);
    tell({ news: "All five ships are placed at random." });
  }

  function send() {
    if (canSend && fleet.every(Boolean)) play({ fleet });
  }

  function hint() {
    const name = shipName({ length: lengths[next] });
    if (fleet.every(Boolean)) return "Drag a ship to move it, or tap it to turn it. Then press Ready.";
    const task = fleet[next] ? `move your ${name}` : `place your ${name}, ${horizontal ? "across" : "down"}`;
    return `Tap the water to ${task}.${fleet.some(Boolean) ? " Tap a ship to turn it." : ""}`;
  }

  function show(news) {
    draft.set({ fleet, next, horizontal });
    const afloat = fleet.flatMap((ship, key) => (ship ? { ...ship, key, look: key === next && "chosen" } : []));
    sea.show({ ships: afloat, open: true });
    for (const [index, length] of lengths.entries()) {
      const label = `${shipName({ length })}, ${length} long${fleet[index] ? ", placed" : ""}`;
      set(ships[index], { "aria-label": label, "aria-pressed": index === next, "data-placed": Boolean(fleet[index]) });
    }
    turn.replaceChildren("Rotate ", element("small", {}, `${shipName({ length: lengths[next] })} ${liesAcross(next) ? "↔" : "↕"}\ufe0e`));
    set(ready, { "aria-disabled": !(canSend && fleet.every(Boolean)), "data-why": canSend && "Place all five ships first, or press Random." });
    tell({ news, hint: hint() });
  }

  function update(view) {
    canSend = view.canMove;
    show();
  }

  return { node: element("div", { class: "theatre", onkeydown }, sea.node, panel), update };
}
