// The game that is open, the place in it that is on show, and the ways to move about.

import { animate, isAnimated, rest, skipSowing } from "../board/sowing.js";
import { showBoard } from "../board/view.js";
import * as api from "../core/api.js";
import { cellOf } from "../core/notation.js";
import { Tree } from "./tree.js";

/** @import { Board, Setup } from "../core/types.js" */
/** @import { Node } from "./tree.js" */

/**
 * `open`: another game. `leave`: on the way to another node. `sow`: its move is being shown.
 * `arrive`: its board is on show. `played`: someone has made a move.
 * `line`: the line changed, or started or stopped playing.
 * @typedef {"open" | "leave" | "sow" | "arrive" | "played" | "line"} Change
 */

/** @type {Tree} */
export let tree;
/** @type {Node} */
export let current;
/** @type {Board} The board that was last arrived at. */
export let board;
/** Whether the line is playing by itself. */
export let playing = false;
/** Whether `board` is that of `current`, with no move under way. */
export let settled = false;

const changes = new EventTarget();
let [visits, openings] = [0, 0];

/** @type {(kinds: Change[], listener: () => void) => void} */
export function on(kinds, listener) {
  for (const kind of kinds) changes.addEventListener(kind, listener);
}

/** @param {Change} kind */
function announce(kind) {
  changes.dispatchEvent(new Event(kind));
}

/**
 * Shows a node. Returns false if another visit came in between.
 * @param {Node} node
 * @param {boolean} animated
 */
async function visit(node, animated) {
  const mine = ++visits;
  skipSowing();
  current = node;
  settled = false;
  node.follow();
  announce("leave");
  const sown = animated && isAnimated() && node.parent;
  const before = sown ? await tree.load(sown) : null;
  if (mine !== visits) return false;
  const after = await tree.load(node);
  if (mine !== visits) return false;

  const played = node.step ? cellOf(after, node.step.move) : -1;
  if (before && node.sowing) {
    showBoard(before, played);
    announce("sow");
    await animate(node.sowing);
    if (mine !== visits) return false;
  }
  board = after;
  settled = true;
  showBoard(after, played);
  announce("arrive");
  return true;
}

/**
 * Opens a game, at the end of its moves unless a ply is given. A refused one changes nothing.
 * @param {Setup} setup
 * @param {string} [moves]
 * @param {number} [ply]
 */
export async function open(setup, moves = "", ply = Infinity) {
  const mine = ++openings;
  const opened = new Tree(setup, await api.replay(setup, moves));
  const line = opened.root.line();
  const node = line[ply] ?? line[line.length - 1];
  const first = await opened.load(node);
  if (mine !== openings) return;
  [tree, current, board, playing] = [opened, node, first, false];
  announce("open");
  await visit(node, false);
}

/**
 * Stops the line and shows a node, if there is one.
 * @param {Node | undefined} node
 * @param {boolean} [animated]
 */
export async function goTo(node, animated = false) {
  playing = false;
  return node ? visit(node, animated) : false;
}

/**
 * Makes a move, as a new branch if another was made here before.
 * @param {string} move
 */
export async function play(move) {
  const [from, mine] = [current, visits];
  const node = from.child(move) ?? (await tree.extend(from, move));
  if (mine === visits && (await goTo(node, true))) announce("played");
}

/**
 * Makes `moves` the line that follows a node.
 * @param {Node} from
 * @param {string} moves
 */
export async function addLine(from, moves) {
  const last = await tree.extend(from, moves);
  last.next = undefined;
  current.follow();
  announce("line");
  return last;
}

let playback = 0;

/** Plays the line on from here, or from its start if it has ended. */
export async function playLine() {
  const mine = ++playback;
  if (!current.next && !(await goTo(tree.root))) return;
  playing = true;
  const goesOn = () => playing && mine === playback;
  try {
    while (goesOn() && current.next && (await visit(current.next, true))) if (current.next) await rest();
  } finally {
    if (mine === playback) pauseLine();
  }
}

/** Lets the move under way be the last. */
export function pauseLine() {
  playing = false;
  announce("line");
}
