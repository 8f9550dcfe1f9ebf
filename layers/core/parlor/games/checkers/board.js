import { grid, pause, set, who } from "../board-kit.js";
import { layPieces, placeOf, squareAt } from "./pieces.js";

const COLOURS = { 1: "red", 2: "cream" };
const DARK_ONLY = "Pieces stay on the dark squares.";

export function mount(root, play, tell, draft) {
  let view, cells, pieces, turned;
  /** The squares tapped so far. The piece stands on the last of them. */
  let path = [];
  let busy = false;
  /** What the moves that were last shown took or crowned, in sentences. */
  let feats = [];

  /** What is left of each legal move that starts so. */
  const onward = (start) => {
    const moves = view.canMove ? view.state.legal.filter((move) => startsWith(move.path, start)) : [];
    return moves.map((move) => move.path.slice(start.length));
  };
  const ahead = (start) => [...new Set(onward(start).map(([square]) => square).filter(Boolean))];
  const pieceOn = (square) => view.state.pieces.find((piece) => piece.square === square);

  /** The ways for the piece in hand to reach a square. A single step or jump is meant before a longer way. */
  function routesTo(square) {
    if (!path.length) return [];
    if (ahead(path).includes(square)) return [[square]];
    const routes = onward(path).filter((rest) => rest.includes(square)).map((rest) => rest.slice(0, rest.indexOf(square) + 1));
    return [...new Map(routes.map((route) => [String(route), route])).values()];
  }

  function build() {
    // Seat 1 starts at the top of a diagram, so their board is turned round.
    turned = view.seat === 1;
    const board = grid({ label: "Checkers board", rows: 8, columns: 8, press: (...place) => tap(squareAt(place, turned)), drag });
    for (const cell of board.cells.flat()) set(cell, { "aria-label": "light square", "aria-disabled": true, "data-why": DARK_ONLY });
    cells = new Map();
    for (let square = 1; square <= 32; square++) {
      const [row, column] = placeOf(square, turned);
      cells.set(square, set(board.cells[row][column], { "data-square": square }));
    }
    pieces = layPieces(turned);
    root.append(set(board.node, { onkeydown: ({ key }) => key === "Escape" && !busy && hold([]) }), pieces.node);
  }

  function hold(squares) {
    path = squares;
    draft.set(path);
    pieces.show(view.state.pieces, path);
    mark();
  }

  function tap(square) {
    if (busy || square === path.at(-1)) return;
    if (routesTo(square).length) return moveTo(square);
    if (ahead([]).includes(square)) {
      tell({ news: `Holding ${square}. It can go to ${ahead([square]).join(" or ")}.` });
      return hold([square]);
    }
    hold([]);
    tell({ problem: view.state.mustJump ? "You can jump, so you must. Pick a marked piece." : "That piece is blocked." });
  }

  function drag(from) {
    const under = (place) => squareAt(place.map(Math.round), turned);
    const square = under(from);
    if (busy || (square !== path.at(-1) && !ahead([]).includes(square))) return null;
    if (square !== path.at(-1)) hold([square]);
    const isInHand = () => !busy && square === path.at(-1); // A new view may take it away.
    return {
      move: (place) => isInHand() && pieces.carry(square, place),
      end(place) {
        if (!isInHand()) return;
        pieces.carry(square, null);
        if (place && under(place) !== square) moveTo(under(place), { carried: true });
      },
    };
  }

  async function moveTo(square, how) {
    const [route, another] = routesTo(square);
    if (!route || another) return tell({ problem: another ? "Two ways lead there. Make one jump at a time." : whyNot(square) });
    busy = true;
    for (const [step, next] of route.entries()) {
      const landed = pieces.hop(path.at(-1), next, how);
      path = [...path, next];
      if (step < route.length - 1) await landed;
      if (!view.canMove) return; // The game has ended meanwhile.
    }
    draft.set(path);
    mark();
    if (ahead(path).length) tell({ news: `Jump again, to ${ahead(path).join(" or ")}.` });
    else if (!(await play({ path }))) hold([]);
    busy = false;
  }

  /** Why the piece in hand cannot go to a square. */
  function whyNot(square) {
    if (!square) return DARK_ONLY;
    if (!path.length) return "Pick one of your own pieces first.";
    if (view.state.mustJump) return "You must jump. Land on a marked square, just behind the piece that you take.";
    if (pieceOn(square)) return "That square is taken.";
    const isBackward = placeOf(square, turned)[0] > placeOf(path[0], turned)[0];
    return isBackward && !pieceOn(path[0]).king ? "Only a king may move backward." : "A piece moves one square diagonally.";
  }

  function mark() {
    const { canMove, seat, state } = view;
    const [movable, landings] = [ahead([]), path.length ? onward(path).flat() : []];
    for (const [square, cell] of cells) {
      const piece = pieceOn(square);
      const marks = {
        held: square === path.at(-1),
        landing: landings.includes(square),
        movable: !path.length && movable.includes(square),
        last: Boolean(state.recent.at(-1)?.path.includes(square)),
      };
      const notes = [
        piece ? `${COLOURS[piece.seat]} ${piece.king ? "king" : "man"}` : "empty",
        marks.held && "held",
        marks.landing && "land here",
        marks.movable && (state.mustJump ? "must jump" : "can move"),
        marks.last && "last move",
      ];
      set(cell, {
        "aria-label": `${square}: ${notes.filter(Boolean).join(", ")}`,
        "aria-disabled": !(canMove && (piece?.seat === seat || marks.landing || marks.held)),
        "data-why": canMove && whyNot(square),
        ...Object.fromEntries(Object.entries(marks).map(([name, on]) => [`data-${name}`, on])),
      });
    }
    root.classList.toggle("forced", state.mustJump);
    const said = path.length > 1 ? [landings.length && "Keep jumping."] : [...feats, canMove && state.mustJump && "You must jump."];
    tell({ hint: said.filter(Boolean).join(" ") });
  }

  async function replay(moves) {
    root.classList.add("moving");
    for (const [index, move] of moves.entries()) {
      tell({ turn: move.seat });
      // The player's own move has been shown as it was tapped.
      if (index || !startsWith(path, move.path)) {
        if (index) await pause(300);
        else pieces.putBack();
        for (const [step, square] of move.path.slice(1).entries()) await pieces.hop(move.path[step], square);
      }
      const feat = describeFeat(view, move, await pieces.settle(move));
      if (feat) feats.push(feat);
      tell({ hint: feats.join(" "), news: `${who(view, move.seat)} moved ${move.path.join(" to ")}. ${feat}`.trim() });
    }
    root.classList.remove("moving");
  }

  return async function update(latest, before) {
    view = latest;
    if (!cells) build();
    const { played, recent, scores } = view.state;
    const unseen = before ? played - before.state.played : 0;
    if (before && !unseen && view.canMove) return mark(); // A piece stays in hand.
    if (unseen) feats = [];
    // After a long absence there is too much to replay.
    if (unseen > 0 && unseen <= recent.length) {
      busy = true;
      await replay(recent.slice(-unseen));
      busy = false;
    }
    const tapped = (!before && draft.get()) || [];
    hold([]);
    if (ahead(tapped).length) for (const square of tapped) await tap(square);
    tell({ scores });
  };
}

/** "You took 2 pieces and got a king!", or "" for a plain move. */
function describeFeat(view, { seat, taken }, crowned) {
  const deeds = [taken.length && `took ${taken.length > 1 ? `${taken.length} pieces` : "a piece"}`, crowned && "got a king"].filter(Boolean);
  const mover = view.seat && view.seat !== seat ? "They" : who(view, seat);
  return deeds.length ? `${mover} ${deeds.join(" and ")}${crowned ? "!" : "."}` : "";
}

const startsWith = (path, start) => start.every((square, step) => path[step] === square);
