// Draws assets as Topia would, and fits them to the window. A row of boards that will not fit scrolls.

import { byId, element } from "./dom.js";

const MARGIN = 16;
const GREATEST_ZOOM = 1.4;
const LEAST_ROW_ZOOM = 0.23;
// Bands of z-index. Targets lie over every picture, so that a piece under the board can be picked.
const BOTTOM = 100_000;
const TOP = 200_000;
const TARGETS = 400_000;

const px = (length) => `${length}px`;

function describe({ name, webhook, is_link: isLink }) {
  if (isLink) return `Open the ${name}`;
  const [, , route, value] = webhook?.split("?")[0].split("/") ?? [];
  if (route === "reset") return "Start or reset the board";
  if (route === "select-player") return value === "bot" ? "Play the bot" : `Take seat ${value}`;
  return route === "click" ? `Button ${value}` : name;
}

class Figure {
  root = element("div", { className: "asset" });
  #parts = {};

  constructor(onClick, onResize) {
    this.onClick = onClick;
    this.onResize = onResize;
  }

  draw(asset, { deleting, keys, beckoning, row }) {
    this.asset = asset;
    const { x, y, depth, text } = asset;
    this.root.dataset.name = asset.name;
    this.root.classList.toggle("beckoning", beckoning.includes(asset.name));
    Object.assign(this.root.style, { left: px(x), top: px(y) });

    for (const [layer, band] of [["bottom", BOTTOM], ["top", TOP]]) {
      const picture = this.#part(layer, asset[layer], () => this.#picture());
      if (!picture) continue;
      if (picture.getAttribute("src") !== asset[layer]) picture.src = asset[layer];
      picture.style.zIndex = band + Math.round(depth);
    }

    const caption = this.#part("text", text !== null, () => element("p", { dir: "auto" }));
    if (caption) {
      if (caption.textContent !== text) caption.textContent = text;
      const look = { fontSize: px(asset.size), width: px(asset.width), zIndex: TOP + Math.round(depth) };
      Object.assign(caption.style, look, { color: asset.color || "black" });
    }

    const clickable = deleting ? !keys.includes(asset.id) : asset.webhook || asset.is_link;
    const target = this.#part("target", clickable, () => element("button", { type: "button" }));
    if (target) {
      const where = row.length ? ` at board ${row.indexOf(asset.board) + 1}` : "";
      target.ariaLabel = (deleting ? `Delete ${asset.name}` : describe(asset)) + where;
      target.onclick = () => this.onClick(asset);
    }
  }

  edges() {
    const { bottom, top, text } = this.#parts;
    const pictures = [bottom, top].filter(Boolean);
    // A caption is given two lines, whatever it says, so that the view holds still.
    const width = Math.max(text ? this.asset.width : 0, ...pictures.map((each) => each.offsetWidth));
    const height = Math.max(text ? this.asset.size * 2.4 : 0, ...pictures.map((each) => each.offsetHeight));
    const { x, y } = this.asset;
    return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
  }

  /** Sizes the target. A smaller one lies over a larger. */
  cover({ left, right, top, bottom }) {
    const [width, height] = [right - left, bottom - top];
    const size = { width: px(width), height: px(height), zIndex: TARGETS - Math.round(width + height) };
    if (this.#parts.target) Object.assign(this.#parts.target.style, size);
  }

  /** A picture that does not load shows its file's name instead, and can still be clicked. */
  #picture() {
    const settle = ({ type, target }) => {
      target.alt = type === "error" ? `Missing: ${target.src.split("/").pop()}` : "";
      this.onResize();
    };
    return element("img", { alt: "", onload: settle, onerror: settle });
  }

  #part(name, wanted, make) {
    if (wanted) return (this.#parts[name] ??= this.root.appendChild(make()));
    this.#parts[name]?.remove();
    delete this.#parts[name];
  }
}

export class Stage {
  #stage = byId("stage");
  #scene = byId("scene");
  #figures = new Map();
  #camera = { x: 0, y: 0, zoom: 1 };
  #rowLength = 0;
  /** A board that is added is kept in sight while it is drawn, until the person turns to the stage. */
  #showsRowEnd = false;

  constructor(onClick) {
    this.onClick = onClick;
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    for (const type of ["pointerenter", "focusin"]) this.#stage.addEventListener(type, () => (this.#showsRowEnd = false));
  }

  draw(assets, mode) {
    for (const [id, figure] of this.#figures) {
      if (assets.some((asset) => asset.id === id)) continue;
      figure.root.remove();
      this.#figures.delete(id);
    }
    // In reading order, which is then the order of the Tab key.
    let previous;
    for (const asset of assets.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
      if (!this.#figures.has(asset.id)) {
        const figure = new Figure(this.onClick, () => this.#fit());
        this.#figures.set(asset.id, figure);
        if (previous) previous.root.after(figure.root);
        else this.#scene.prepend(figure.root);
      }
      previous = this.#figures.get(asset.id);
      previous.draw(asset, mode);
    }
    this.#stage.classList.toggle("deleting", mode.deleting);
    this.#stage.classList.toggle("boards", mode.row.length > 1);
    if (this.#rowLength && mode.row.length > this.#rowLength) this.#showsRowEnd = true;
    this.#rowLength = mode.row.length;
    this.#fit();
  }

  /** Where a point of the world is in the window. */
  locate({ x, y }) {
    const { left, top } = this.#stage.getBoundingClientRect();
    const camera = this.#camera;
    return { x: left - this.#stage.scrollLeft + camera.x + x * camera.zoom, y: top + camera.y + y * camera.zoom };
  }

  #fit() {
    const figures = [...this.#figures.values()];
    if (!figures.length) return;
    const edges = figures.map((figure) => figure.edges());
    figures.forEach((figure, index) => figure.cover(edges[index]));
    const [left, top] = ["left", "top"].map((side) => Math.min(...edges.map((each) => each[side])) - MARGIN);
    const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...edges.map((each) => each[side])) + MARGIN);
    const { clientWidth: width, clientHeight: height } = this.#stage;
    const least = this.#rowLength > 1 ? LEAST_ROW_ZOOM : 0;
    const zoom = Math.min(GREATEST_ZOOM, Math.max(least, width / (right - left)), height / (bottom - top));
    const x = Math.max((width - zoom * (left + right)) / 2, -zoom * left);
    const y = (height - zoom * (top + bottom)) / 2;
    this.#camera = { x, y, zoom };
    this.#scene.style.transform = `translate(${px(x)}, ${px(y)}) scale(${zoom})`;
    if (this.#showsRowEnd) this.#stage.scrollLeft = this.#stage.scrollWidth;
  }
}
