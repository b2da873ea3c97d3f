// The hand that carries the stones round, following the steps that the server sent.

import { byId, styled } from "../core/dom.js";
import { inShort } from "../core/notation.js";
import { reveal, showCount, spotOf } from "./view.js";

/** @import { Sowing } from "../core/types.js" */

/** At normal speed: milliseconds a stone, and the most that a whole move takes. */
const [BEAT, LONGEST_MOVE] = [170, 7000];
const BEATS_TO_LIFT = 2;
const hand = byId("hand");
const speed = byId("speed", HTMLSelectElement);
let running = new AbortController();

/** Ends the animation, if one is running. */
export function skipSowing() {
  running.abort();
}

/** @type {(milliseconds: number, signal: AbortSignal) => Promise<void>} */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    signal.addEventListener("abort", wake);
  });
}

/** @type {(cell: number, milliseconds: number) => void} */
function carryTo(cell, milliseconds) {
  const { x, y } = spotOf(cell);
  reveal(cell);
  styled(hand, { x, y, beat: `${milliseconds}ms` });
}

/** Whether the reader wants moves to be animated at all. */
export const isAnimated = () => speed.value !== "0";

/**
 * Plays a move on the board that is on show. The caller then shows the board that results.
 * @param {Sowing} sowing
 */
export async function animate({ lifts }) {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const beats = lifts.reduce((sum, lift) => sum + BEATS_TO_LIFT + lift.drops.length, 0);
  const beat = () => Math.min(BEAT, LONGEST_MOVE / beats) / Number(speed.value);
  let due = performance.now();
  /** Waits against the clock, so that beats shorter than a frame do not add up to a long wait. */
  const goesOn = async (/** @type {number} */ count) => {
    if (!isAnimated()) return false;
    due += count * beat();
    if (due - performance.now() > 8) await pause(due - performance.now(), signal);
    return !signal.aborted;
  };

  const stop = () => byId("board").classList.remove("sowing");
  signal.addEventListener("abort", stop);
  byId("board").classList.add("sowing");
  for (const { from, stones, drops } of lifts) {
    carryTo(from, 0);
    showCount(from, "0");
    hand.textContent = inShort(stones);
    if (!(await goesOn(BEATS_TO_LIFT / 2))) break;
    for (const drop of drops) {
      carryTo(drop.cells[drop.cells.length - 1], beat());
      if (!(await goesOn(1))) break;
      for (const [index, cell] of drop.cells.entries()) showCount(cell, drop.counts[index]);
      hand.textContent = inShort(drop.hand);
    }
    if (signal.aborted || !(await goesOn(BEATS_TO_LIFT / 2))) break;
  }
  if (!signal.aborted) stop();
}

/**
 * Lets the eye rest on a board between two moves of a line.
 * @returns {Promise<void>}
 */
export function rest() {
  running = new AbortController();
  return pause(isAnimated() ? 260 / Number(speed.value) : 500, running.signal);
}
