// Moving about in the game: stepping, making a move, and playing a line. Each journey ends the one before it.

import { animate, pause } from "../board/sowing.js";
import { state, update } from "./state.js";

/** @import { Node } from "./tree.js" */

/** Milliseconds at normal speed: the most for a move by itself, for a move of a line, and for a whole line. */
const [LONGEST_MOVE, LONGEST_IN_LINE, LONGEST_LINE] = [5000, 1500, 50_000];
/** A line with less time than this for each move is shown as boards, without the sowing. */
const SHORTEST_SOWING = 400;
/** Boards follow one another no faster than this, so a very long line leaves some out. */
const SHORTEST_STOP = 250;
/** However late a line runs, the browser gets this long to draw and to listen. */
const SHORTEST_REST = 30;
/** The stop at each board under "No motion". */
const STOP_WITHOUT_MOTION = 500;

let journey = new AbortController();
/** @type {Promise<unknown>} Boards are fetched one at a time, or a dragged slider would swamp the solver. */
let fetching = Promise.resolve();

/** Ends the journey under way, at the last position that it came to. */
export function halt() {
  journey.abort();
  update({ motion: "still", target: undefined, playing: false });
}

/** Stops the line, if it is playing. */
export function pauseLine() {
  if (state.playing) halt();
}

/** @type {(kind: {live?: boolean, playing?: boolean}, steps: (signal: AbortSignal) => Promise<void>) => Promise<void>} */
async function travel(kind, steps) {
  journey.abort();
  journey = new AbortController();
  const { signal } = journey;
  update({ motion: "fetching", target: undefined, live: false, playing: false, ...kind });
  try {
    await steps(signal);
  } finally {
    if (!signal.aborted) halt();
  }
}

/**
 * Puts a node on show once its board is there.
 * @param {Node} node
 * @param {number} sowingTime The most that showing its move may take.
 * @param {AbortSignal} signal
 */
async function arrive(node, sowingTime, signal) {
  const { game } = state;
  update({ motion: "fetching", target: node });
  for (const needed of sowingTime > 0 && node.parent ? [node.parent, node] : [node]) {
    if (needed.board) continue;
    const load = async () => signal.aborted || game.load(needed);
    fetching = fetching.then(load, load);
    await fetching;
  }
  signal.throwIfAborted();
  game.follow(node);
  game.bookmark = node;
  const sowing = sowingTime > 0 && node.sowing;
  update({ node, target: undefined, motion: sowing ? "sowing" : "still" });
  if (!sowing) return;
  await animate(sowing, sowingTime, Number(state.speed), signal);
  signal.throwIfAborted();
  update({ motion: "still" });
}

const timeForMove = () => (state.speed === "0" ? 0 : LONGEST_MOVE / Number(state.speed));

/** Where the next step starts from: quick steps add up, even while their boards are on the way. */
export const place = () => state.target ?? state.node;

/**
 * Shows a node, if there is one.
 * @param {Node | undefined} node
 * @param {boolean} [animated]
 */
export async function goTo(node, animated = false) {
  if (node) await travel({}, (signal) => arrive(node, animated ? timeForMove() : 0, signal));
}

/**
 * Makes a move, as a new branch if another was made here before.
 * @param {string} move
 */
export function play(move) {
  const { game, node } = state;
  return travel({ live: true }, async (signal) => {
    const child = await game.extend(node, [move]);
    signal.throwIfAborted();
    await arrive(child, timeForMove(), signal);
  });
}

/** @type {(from: Node, last: Node, signal: AbortSignal) => Promise<void>} */
async function playBetween(from, last, signal) {
  const line = last.path();
  await arrive(from, 0, signal);
  state.game.follow(last);
  let due = performance.now();
  while (state.node !== last) {
    const speed = Number(state.speed);
    const slot = Math.min(speed ? LONGEST_IN_LINE : STOP_WITHOUT_MOTION, LONGEST_LINE / line.length) / (speed || 1);
    const isHurried = slot < SHORTEST_SOWING;
    // A slow machine takes longer strides, and so keeps to the time.
    const stride = isHurried ? Math.max(1, Math.round((SHORTEST_STOP + performance.now() - due) / slot)) : 1;
    const sowingTime = speed > 0 && !isHurried ? 0.8 * slot : 0;
    await arrive(line[state.node.ply + stride] ?? last, sowingTime, signal);
    due = isHurried ? due + stride * slot : performance.now() + slot - sowingTime;
    if (state.node !== last) await pause(Math.max(due - performance.now(), SHORTEST_REST), signal);
    signal.throwIfAborted();
  }
}

/** Plays the line on from here, or from its start if it has ended. */
export function playLine() {
  const { game, node } = state;
  return travel({ playing: true }, (signal) => playBetween(node.next ? node : game.root, game.end, signal));
}

/**
 * Plays moves from a node. Whatever else was played from there stays, as a branch or as the rest of the line.
 * @param {Node} from
 * @param {string[]} moves
 */
export function playMoves(from, moves) {
  const { game } = state;
  return travel({ playing: true }, async (signal) => {
    const last = await game.extend(from, moves);
    signal.throwIfAborted();
    await playBetween(from, last, signal);
  });
}
