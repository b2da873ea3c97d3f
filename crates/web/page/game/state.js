// All that the page shows, in one place. Actions change it through `update`, and panels draw it through `watch`.

import { capitalised } from "../core/notation.js";

/** @import { Board, Options, Question } from "../core/types.js" */
/** @import { Game, Node } from "./tree.js" */

/**
 * What the reader has chosen or typed. It outlasts a change of game, and a reload.
 * @typedef {object} Choices
 * @property {string} tab
 * @property {string} speed A multiple of the normal speed, or "0" for no motion.
 * @property {boolean} hints
 * @property {boolean} strict
 * @property {number} seconds
 * @property {Partial<Record<string, string>>} draft The fields of Set up that are typed and not yet loaded.
 * @property {string} brush What a click does in Set up.
 * @property {number} map
 * @property {{holes: number, stones: number} | null} cell The chosen cell of the map.
 * @property {number[]} muted The shades that the legend has switched off.
 */

/**
 * @typedef {object} Search
 * @property {Question | "review"} question
 * @property {Node} node
 * @property {boolean} strict
 * @property {() => void} stop
 */

/**
 * @typedef {object} Moment
 * @property {Options & {atlases: string[]}} options
 * @property {"board" | "atlas"} view
 * @property {Game} game
 * @property {Node} node The position on show. Its board has been fetched, and it lies on the game's line.
 * @property {"still" | "fetching" | "sowing"} motion
 * @property {Node | undefined} target The position that is being fetched, if it is known.
 * @property {boolean} opening Whether another game is being fetched.
 * @property {boolean} playing Whether the line plays by itself.
 * @property {boolean} live Whether the position came about by a move, and not by stepping through the line.
 * @property {Node | undefined} stalled Where the engine's request failed.
 * @property {Search | undefined} search
 * @property {string} progress What the search has done so far.
 * @property {number} depth How many steps Back can take within the page.
 * @property {number} deepest The depth at which Forward ends.
 * @property {string} notice What went wrong with the last action.
 */

/** @type {Choices} */
export const USUAL_CHOICES = {
  tab: "ask",
  speed: matchMedia("(prefers-reduced-motion: reduce)").matches ? "0" : "1",
  hints: false,
  strict: false,
  seconds: 10,
  draft: {},
  brush: "add",
  map: 0,
  cell: null,
  muted: [],
};

/** The options, the game and its node arrive before any panel but the notice is wired up. */
export const state = /** @type {Readonly<Choices & Moment>} */ ({
  ...USUAL_CHOICES,
  view: "board",
  motion: "still",
  opening: false,
  playing: false,
  live: false,
  progress: "",
  depth: 0,
  deepest: 0,
  notice: "",
});

/** The board on show. */
export const board = () => /** @type {Board} */ (state.node.board);

/** Whether a press on a hole edits the board. */
export const isEditing = () => state.tab === "setup";

/** @type {(() => void)[]} */
const watchers = [];

/**
 * Changes the state, and lets the watchers look at it. Without a change, it tells them that the game has one.
 * @param {Partial<Choices & Moment>} [change]
 */
export function update(change) {
  Object.assign(state, change);
  for (const look of watchers) look();
}

/**
 * Calls `react` now, and again whenever one of the selected values has changed.
 * @param {() => unknown[]} select
 * @param {() => void} react
 */
export function watch(select, react) {
  let seen = select();
  watchers.push(() => {
    const now = select();
    if (now.every((value, index) => value === seen[index])) return;
    seen = now;
    react();
  });
  react();
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);

/**
 * Shows an error, unless it only says that the page gave up a request itself.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  update({ notice: capitalised(messageOf(error)) });
}

/**
 * Does what the reader asked for. The notice of an earlier failure goes, and a new one is shown.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  update({ notice: "" });
  try {
    await action();
  } catch (error) {
    report(error);
  }
}
