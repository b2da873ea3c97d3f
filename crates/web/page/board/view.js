// The board on screen. A long one scrolls, and only the pits near the view exist.

import { byId, styled } from "../core/dom.js";
import { layOut } from "./layout.js";
import { Pit } from "./pit.js";

/** @import { Layout } from "./layout.js" */
/** @import { Hint } from "./pit.js" */

/**
 * @typedef {object} Picture
 * @property {number} players
 * @property {number} holes
 * @property {string[]} cells
 * @property {number[]} legal The cells that can be pressed.
 * @property {number} turn The trough of the player to move, or -1.
 * @property {number} played The cell of the move that led here, or -1.
 */

/** Below this many pixels a hole shows its count alone. */
const UNIT_FOR_STONES = 38;
/** More changes than this wait for the next frame, so that no one frame holds up a slow machine. */
const PITS_A_FRAME = 64;
const scroller = byId("table");
const surface = byId("board");

/** @type {Picture} */
let board;
/** @type {Layout} */
let layout;
/** @type {string[]} The counts on show, which run ahead of `board` during a move. */
let counts = [];
/** @type {Map<number, Hint>} */
let hints = new Map();
/** @type {Map<number, Pit>} */
const pits = new Map();
let pressable = new Set([0]);
let focus = 0;
/** Kept, since reading it between two drawings would force a layout. */
let scrolled = 0;
let nextFrame = 0;

const isPlain = () => layout.kind === "trays" || layout.unit < UNIT_FOR_STONES;

/** @type {(cell: number, pit: Pit) => boolean} Returns whether its count or hint changed. */
function paint(cell, pit) {
  const [disabled, tabIndex] = [`${!pressable.has(cell)}`, cell === focus ? 0 : -1];
  if (pit.element.ariaDisabled !== disabled) pit.element.ariaDisabled = disabled;
  if (pit.element.tabIndex !== tabIndex) pit.element.tabIndex = tabIndex;
  pit.element.classList.toggle("played", cell === board.played);
  pit.element.classList.toggle("to-move", cell === board.turn);
  return pit.show(counts[cell], hints.get(cell));
}

function paintAll() {
  const [top, reach] = [scrolled, 2 * layout.unit];
  const bottom = layout.kind === "trays" ? top + window.innerHeight : Infinity;
  let changed = 0;
  layout.spots.forEach((spot, cell) => {
    let pit = pits.get(cell);
    if (cell !== focus && (spot.y < top - reach || spot.y > bottom + reach)) {
      pit?.element.remove();
      pits.delete(cell);
      return;
    }
    if (changed >= PITS_A_FRAME && cell !== focus) return;
    if (!pit) {
      pit = new Pit(board, cell, spot, !isPlain());
      pits.set(cell, pit);
      byId("pits").append(pit.element);
    }
    if (paint(cell, pit)) changed += 1;
  });
  cancelAnimationFrame(nextFrame);
  if (changed >= PITS_A_FRAME) nextFrame = requestAnimationFrame(paintAll);
}

function arrange() {
  // Hidden behind the atlas, the board has no room of its own.
  const room = scroller.clientWidth || window.innerWidth;
  const isCompact = document.body.classList.contains("compact");
  layout = layOut(board, room, isCompact ? Math.max(120, innerHeight - 130) : Math.max(340, innerHeight - 370));
  const { kind, unit, width, height, outline } = layout;
  scroller.dataset.kind = kind;
  surface.classList.toggle("plain", isPlain());
  styled(surface, { unit: `${unit}px`, width, height, outline: `path("${outline}")` });
  const hadFocus = surface.contains(document.activeElement);
  pits.clear();
  byId("pits").replaceChildren();
  focus = Math.min(focus, layout.spots.length - 1);
  scrolled = scroller.scrollTop;
  paintAll();
  if (hadFocus) focusCell(focus);
}

/** @param {Picture} next */
export function showBoard(next) {
  const sameShape = board?.players === next.players && board.holes === next.holes;
  board = next;
  counts = [...next.cells];
  pressable = new Set(next.legal);
  if (sameShape) paintAll();
  else arrange();
}

/** @param {{cells: number[], counts: string[]}[]} changes In the order in which they happen. */
export function showCounts(changes) {
  for (const change of changes) for (const [index, cell] of change.cells.entries()) counts[cell] = change.counts[index];
  paintAll();
}

/** @param {Map<number, Hint>} next */
export function showHints(next) {
  if (hints.size + next.size === 0) return;
  hints = next;
  paintAll();
}

/** @type {(cell: number) => import("./layout.js").Spot} */
export const spotOf = (cell) => layout.spots[cell];

/**
 * Scrolls a long board until a cell is in view.
 * @param {number} cell
 */
export function reveal(cell) {
  if (layout.kind !== "trays") return;
  const { y } = spotOf(cell);
  const hidden =
    y - layout.unit / 2 < scroller.scrollTop || y + layout.unit / 2 > scroller.scrollTop + scroller.clientHeight;
  if (hidden) scroller.scrollTop = y - scroller.clientHeight / 2;
}

/** @param {number} cell */
export function focusCell(cell) {
  focus = cell;
  reveal(cell);
  paintAll();
  pits.get(cell)?.element.focus();
}

/**
 * The cell that an arrow key leads to: the nearest that way, with a preference for straight ahead.
 * @type {(cell: number, dx: number, dy: number) => number}
 */
export function neighbour(cell, dx, dy) {
  const from = spotOf(cell);
  let best = { cell, cost: Infinity };
  layout.spots.forEach(({ x, y }, other) => {
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const cost = ahead + 1.5 * Math.abs((x - from.x) * dy - (y - from.y) * dx);
    if (ahead > layout.unit / 4 && cost < best.cost) best = { cell: other, cost };
  });
  return best.cell;
}

/** Keeps the board fitted to the window. Call it once a board is on show. */
export function followWindow() {
  scroller.addEventListener("scroll", () => {
    scrolled = scroller.scrollTop;
    paintAll();
  });
  let room = scroller.clientWidth;
  const observer = new ResizeObserver(() => {
    if (scroller.clientWidth === room || scroller.clientWidth === 0) return;
    room = scroller.clientWidth;
    requestAnimationFrame(arrange);
  });
  observer.observe(scroller);
}
