// One player's waters: a grid of cells, with ships beneath them and shots on top.

import { element, grid, range, set, svg } from "../board-kit.js";

const NAMES = { 5: "carrier", 4: "battleship", 3: "cruiser", 2: "destroyer" };
const letter = (column) => String.fromCharCode(65 + column);

export const shipName = ({ length }) => NAMES[length];
export const cellName = ({ row, column }) => `${letter(column)}${row + 1}`;

export const cellsOf = ({ row, column, length, horizontal }) =>
  range(length).map((step) => (horizontal ? { row, column: column + step } : { row: row + step, column }));
export const covers = (ship, { row, column }) => cellsOf(ship).some((cell) => cell.row === row && cell.column === column);

/** A ship from above, bow to the right, ten units to a cell. */
export function hull(length) {
  const bow = 10 * length - 0.7;
  const outline = `M3.5 1.6H${bow - 8}q5 0 8 3.4q-3 3.4-8 3.4H3.5q-2.5 0-2.5-3.4t2.5-3.4z`;
  const turret = (x, reach) => [svg("path", { class: "gun", d: `M${x} 5h${reach}` }), svg("circle", { cx: x, cy: 5, r: 1.6 })];
  const bridge = length > 2 && svg("rect", { x: 11, y: 3.2, width: bow - 23, height: 3.6, rx: 1.2 });
  const parts = [svg("path", { class: "deck", d: outline }), bridge, ...turret(6.5, -3.4), ...turret(bow - 8, 3.6)];
  return svg("svg", { class: "hull", viewBox: `0 0 ${10 * length} 10`, "aria-hidden": true, style: { "--length": length } }, parts);
}

export const cellAt = ([row, column]) => ({ row: Math.round(row), column: Math.round(column) });

export function laySea({ size, label, press, drag }) {
  const { node: waters, cells, locate } = grid({ label, rows: size, columns: size, press: (row, column) => press({ row, column }), drag });
  const scale = (side, text) => element("div", { class: side, translate: "no", "aria-hidden": true }, range(size).map((index) => element("span", {}, text(index))));
  const depths = element("div", { class: "depths" });
  const chart = element("div", { class: "chart" }, scale("letters", letter), scale("numbers", (row) => row + 1), depths, waters);
  const hulls = new Map();

  /** A ship keeps its drawing for as long as it keeps its `key`, so it glides when it is moved. */
  function moor(ships) {
    for (const [key, drawing] of hulls) if (!ships.some((ship) => ship.key === key)) hulls.delete(key) && drawing.remove();
    for (const { key, row, column, length, horizontal, look } of ships) {
      if (!hulls.has(key)) hulls.set(key, depths.appendChild(hull(length)));
      set(hulls.get(key), { "data-look": look, "data-upright": !horizontal, style: { "--row": row, "--column": column } });
    }
  }

  /** `open` says whether cells that have not been shot at can be pressed, and `why` why not. */
  function show({ ships, shots = [], open, why, aim }) {
    moor(ships);
    const fired = new Map(shots.map((shot) => [cellName(shot), shot]));
    for (const [row, line] of cells.entries()) {
      for (const [column, cell] of line.entries()) {
        const name = cellName({ row, column });
        const [shot, ship] = [fired.get(name), ships.find((each) => covers(each, { row, column }))];
        const result = shot && (ship?.look === "sunk" ? "sunk" : shot.result);
        const notes = [ship && shipName(ship), result].filter(Boolean).join(", ");
        set(cell, {
          "aria-label": notes ? `${name}: ${notes}` : name,
          "aria-disabled": !open || Boolean(shot),
          "data-why": why || (shot && `You have already fired at ${name}.`),
          "data-aimed": Boolean(aim) && name === cellName(aim),
          "data-result": result,
          "data-last": Boolean(shot) && shot === shots.at(-1),
        });
      }
    }
  }

  return { node: element("div", { class: "sea" }, chart), locate, show };
}
