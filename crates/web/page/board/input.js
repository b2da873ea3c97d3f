// Pressing the pits, and walking between them with the arrow keys.

import { byId } from "../core/dom.js";
import { focusCell, neighbour } from "./view.js";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Event} event */
function cellAt({ target }) {
  const pit = target instanceof Element ? target.closest(".pit") : null;
  return pit instanceof HTMLElement ? Number(pit.dataset.cell) : null;
}

/** @param {(cell: number, click: MouseEvent) => void} onPress */
export function listenToPits(onPress) {
  const pits = byId("pits");
  // A click leaves the focus alone, so that the arrow keys go on stepping through the line.
  pits.addEventListener("mousedown", (event) => event.preventDefault());
  pits.addEventListener("click", (event) => {
    const cell = cellAt(event);
    if (cell !== null) onPress(cell, event);
  });
  pits.addEventListener("keydown", (event) => {
    const [cell, direction] = [cellAt(event), DIRECTIONS[event.key]];
    if (cell === null || !direction || event.altKey) return;
    event.preventDefault();
    focusCell(neighbour(cell, ...direction));
  });
}
