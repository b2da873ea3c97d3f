// The part of an address after `#`: the view, the rules, the position and the moves.

import { movesOf } from "./tree.js";

/** @import { Game } from "./tree.js" */

const SETUP_KEYS = "rules pick troughs relay capture end players holes stones position".split(" ");
/** Browsers refuse an address of more than about a megabyte. */
const MOST_MOVES = 100_000;

/** @param {string} hash */
export function readLink(hash) {
  const link = new URLSearchParams(hash.slice(1));
  return {
    view: link.get("view"),
    setup: Object.fromEntries([...link].filter(([key]) => SETUP_KEYS.includes(key))),
    moves: link.get("moves") ?? "",
    ply: Number(link.get("at") ?? Infinity),
  };
}

/** Whether this is the compact form for an iframe. It leaves the history and the storage to the page around it. */
export const isEmbedded = readLink(location.hash).view === "embed";

/**
 * @param {Game} game
 * @param {number} ply
 * @param {string} [view]
 */
export function linkTo(game, ply, view = "board") {
  const link = new URLSearchParams({ ...(view !== "board" && { view }), ...game.setup });
  const moves = movesOf(game.line.slice(0, MOST_MOVES + 1));
  if (moves.length > 0) link.set("moves", moves.join(","));
  if (ply < moves.length) link.set("at", `${ply}`);
  return `#${link}`.replace(/%2C|%2F|%3A/g, decodeURIComponent);
}
