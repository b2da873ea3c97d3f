// The hand that carries the stones round, following the steps that the solver sent.

import { byId, styled } from "../core/dom.js";
import { inShort } from "../core/notation.js";
import { reveal, showCounts, spotOf } from "./view.js";

/** @import { Drop, Sowing } from "../core/types.js" */

/** Milliseconds: a stone at normal speed, and the least between two drawings. */
const [BEAT, FRAME] = [170, 25];
const hand = byId("hand");
let skipping = new AbortController();

/** Ends the animation, if one is running. */
export function skipSowing() {
  skipping.abort();
}

/**
 * Waits, unless or until the signal is aborted.
 * @type {(milliseconds: number, signal: AbortSignal) => Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", wake);
  });
}

/** @type {(beat: Drop, milliseconds: number) => void} */
function carryTo({ cells }, milliseconds) {
  const cell = cells[cells.length - 1];
  const { x, y } = spotOf(cell);
  // A long board would only flicker if it scrolled after a faster hand.
  if (milliseconds >= FRAME) reveal(cell);
  styled(hand, { x, y, beat: `${milliseconds}ms` });
}

/**
 * Plays a move on the board that is on show. The clock says how far it has got, and each drawing takes in all beats
 * since the last one, so a slow machine draws less often and takes no longer.
 * @param {Sowing} sowing
 * @param {number} longest The most milliseconds that it may take.
 * @param {number} speed
 * @param {AbortSignal} cancelled
 */
export async function animate({ lifts }, longest, speed, cancelled) {
  skipping = new AbortController();
  const signal = AbortSignal.any([skipping.signal, cancelled]);
  const beats = lifts.flatMap(({ from, stones, drops }) => {
    const lift = { cells: [from], counts: ["0"], hand: stones };
    return [lift, lift, ...drops];
  });
  const beat = Math.min(BEAT / speed, longest / beats.length);
  const began = performance.now();
  for (let done = 0; done < beats.length && !signal.aborted; ) {
    const due = Math.min(beats.length, Math.max(done + 1, Math.floor((performance.now() - began) / beat) + 1));
    carryTo(beats[Math.min(due, beats.length - 1)], done === 0 ? 0 : beat);
    showCounts(beats.slice(done, due));
    hand.textContent = inShort(beats[due - 1].hand);
    done = due;
    await pause(Math.max(FRAME, began + done * beat - performance.now()), signal);
  }
}
