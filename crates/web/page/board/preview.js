// A first board to look at while the solver loads. It is read off the link, since the page knows no rules.

/** @import { Setup } from "../core/types.js" */
/** @import { Picture } from "./view.js" */

const MOST_CELLS = 1000;

/**
 * The puzzle's size stands in for one that is left out, and the holes stay empty where a preset has the say.
 * @param {Setup} setup
 * @returns {Picture}
 */
export function preview({ rules = "puzzle", players = "2", holes = "6", stones, position }) {
  const isPlain = /^(\d+(,\d+)*:\d+\/)+[a-h]$/.test(position ?? "");
  const count = !position && /^\d+$/.test(stones ?? "") ? stones : !position && rules === "puzzle" ? "4" : "0";
  const fits = /^[1-8]$/.test(players) && /^[1-9]\d*$/.test(holes) && Number(players) * Number(holes) <= MOST_CELLS;
  const side = [...Array(fits ? Number(holes) : 6).fill(count), "0"];
  const typed = isPlain
    ? position
        .split("/")
        .slice(0, -1)
        .map((text) => text.split(/[,:]/))
    : [];
  const isEven = typed.length > 0 && typed.length <= 8 && typed.every(({ length }) => length === typed[0].length);
  const sides = isEven ? typed : Array(fits ? Number(players) : 2).fill(side);
  return { players: sides.length, holes: sides[0].length - 1, cells: sides.flat(), legal: [], turn: -1, played: -1 };
}
