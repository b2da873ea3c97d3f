// Pressing the pits, and walking between them with the arrow keys.

import { byId } from "../core/dom.js";
import { focusCell, neighbour } from "./view.js";

/** @typedef {{shifted: boolean, repeated: boolean}} Press It is repeated if it is the second of a double click or tap. */

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Two taps this close, in milliseconds and pixels, are a double tap. Not every browser counts taps as it does clicks. */
const [TAP_TIME, TAP_REACH] = [350, 24];

/** @param {Event} event */
function cellAt({ target }) {
  const pit = target instanceof Element ? target.closest(".pit") : null;
  return pit instanceof HTMLElement ? Number(pit.dataset.cell) : null;
}

/** @param {(cell: number, press: Press) => void} onPress */
export function listenToPits(onPress) {
  const pits = byId("pits");
  /** @type {PointerEvent | undefined} */
  let lastTap;
  let isDoubleTap = false;
  document.addEventListener("pointerup", (tap) => {
    const { timeStamp = -Infinity, screenX = 0, screenY = 0 } = lastTap ?? {};
    const isNear = Math.hypot(tap.screenX - screenX, tap.screenY - screenY) < TAP_REACH;
    isDoubleTap = tap.pointerType === "touch" && isNear && tap.timeStamp - timeStamp < TAP_TIME;
    lastTap = tap;
  });
  // A click leaves the focus alone, so that the arrow keys go on stepping through the line.
  pits.addEventListener("mousedown", (event) => event.preventDefault());
  pits.addEventListener("click", (event) => {
    const cell = cellAt(event);
    const repeated = event.detail > 1 || (event.detail === 1 && isDoubleTap);
    if (cell !== null) onPress(cell, { shifted: event.shiftKey, repeated });
  });
  pits.addEventListener("keydown", (event) => {
    const [cell, direction] = [cellAt(event), DIRECTIONS[event.key]];
    if (cell === null || !direction || event.altKey) return;
    event.preventDefault();
    focusCell(neighbour(cell, ...direction));
  });
}
