// The list of moves, turn by turn, with the other branches where the line forks.

import { byId, make } from "../core/dom.js";
import { counted, inFull, inShort } from "../core/notation.js";
import { costs, markOf } from "../game/review.js";
import { attempt, state, watch } from "../game/state.js";
import { goTo } from "../game/travel.js";

/** @import { MoveCost } from "../core/types.js" */
/** @import { Node } from "../game/tree.js" */

/** Of a longer line, only three such pages around the current move are listed. */
const PAGE = 30;
const list = byId("moves");
/** @type {Map<Node, HTMLElement>} The buttons stay while the line plays, or a click on one would be lost. */
const chips = new Map();
/** A line of more moves than this plays too fast for the list to keep up. */
const MOST_FOLLOWED = 500;
let listedFrom = 0;

/** How many moves come before the listed ones. While a line plays, the list holds still under the pointer. */
function firstListed() {
  const holdsStill = state.playing && (state.game.end.ply > MOST_FOLLOWED || list.matches(":hover"));
  if (!holdsStill || listedFrom > state.node.ply)
    listedFrom = Math.max(0, (Math.floor(state.node.ply / PAGE) - 1) * PAGE);
  return listedFrom;
}

/**
 * @param {Node} node
 * @param {boolean} isBranch
 * @param {MoveCost} [cost]
 */
function chip(node, isBranch, cost) {
  const [move, mark] = [node.step?.move ?? "", markOf(cost)];
  const element = make(
    "button",
    {
      type: "button",
      className: `move${isBranch ? " branch" : ""}`,
      ariaLabel: `${isBranch ? "Switch to branch" : "Move"} ${node.ply}: ${move}${mark ? `, ${mark.spoken}` : ""}`,
      onclick: () => attempt(() => goTo(node)),
    },
    move,
    mark ? make("b", { className: mark.kind }, mark.sign) : "",
  );
  if (!isBranch) chips.set(node, element);
  return element;
}

function listMoves() {
  const { line, end } = state.game;
  const [first, costOf] = [firstListed(), costs()];
  const shown = line.slice(first + 1, first + 1 + 3 * PAGE);
  const rows = [];
  let turn = [];
  chips.clear();
  for (const node of shown) {
    const branches = node.parent?.children.filter((other) => other !== node) ?? [];
    turn.push(...[node, ...branches].map((one) => chip(one, one !== node, costOf.get(one))));
    if (!node.step || (node.step.again && node !== shown.at(-1))) continue;
    const { mover, trough } = node.step;
    const banked = make("span", { className: "banked", title: `Her trough is then ${inFull(trough)}` });
    // A turn that goes on among the unlisted moves has no total to show yet.
    if (!node.step.again || node === end) banked.append(inShort(trough));
    const who = make("b", { className: "seat" }, mover.toUpperCase());
    rows.push(make("li", { className: `turn side-${mover}` }, who, make("div", {}, ...turn), banked));
    turn = [];
  }
  /** @type {(count: number, word: string) => HTMLElement[]} */
  const folded = (count, word) =>
    count > 0 ? [make("li", { className: "quiet" }, counted(count, `${word} move`))] : [];
  if (end.ply === 0) rows.push(make("li", { className: "quiet" }, "None yet."));

  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...folded(first, "earlier"), ...rows, ...folded(end.ply - first - shown.length, "later"));
  markCurrent(hadFocus);
}

/** @param {boolean} takesFocus */
function markCurrent(takesFocus) {
  for (const [node, element] of chips) {
    element.classList.toggle("ahead", node.ply > state.node.ply);
    element.ariaCurrent = node === state.node ? "step" : null;
    // The arrow keys reach the rest.
    element.tabIndex = node === state.node ? 0 : -1;
  }
  const marked = chips.get(state.node);
  if (takesFocus) (marked ?? list).focus({ preventScroll: true });
  if (!marked && state.node.parent) return;
  requestAnimationFrame(() => {
    if (!state.playing || !list.matches(":hover")) list.scrollTop = (marked?.offsetTop ?? 0) - list.clientHeight / 2;
  });
}

/** Keeps the list in step with the game. */
export function initMoves() {
  watch(() => [state.game.line, state.game.review, firstListed()], listMoves);
  watch(
    () => [state.node],
    () => markCurrent(list.contains(document.activeElement)),
  );
}
