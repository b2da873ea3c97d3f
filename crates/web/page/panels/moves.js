// The list of moves, turn by turn, with the other branches where the line forks.

import { byId, make } from "../core/dom.js";
import { counted, inFull, inShort } from "../core/notation.js";
import { report } from "../core/notice.js";
import * as session from "../game/session.js";

/** @import { Node } from "../game/tree.js" */

/** Of a longer line, only the moves around the current one are listed. */
const PAGE = 100;
const list = byId("moves");

/**
 * @param {Node} node
 * @param {boolean} isBranch
 */
function chip(node, isBranch) {
  const move = node.step?.move ?? "";
  const isCurrent = node === session.current;
  return make(
    "button",
    {
      type: "button",
      className: `move${isBranch ? " branch" : ""}${node.ply > session.current.ply ? " ahead" : ""}`,
      ariaLabel: `${isBranch ? "Switch to branch" : "Move"} ${node.ply}: ${move}`,
      ariaCurrent: isCurrent ? "step" : null,
      // The arrow keys reach the rest.
      tabIndex: isCurrent || isBranch ? 0 : -1,
      onclick: () => session.goTo(node).catch(report),
    },
    move,
  );
}

function refresh() {
  const line = session.current.line().slice(1);
  const first = Math.max(0, (Math.floor(session.current.ply / PAGE) - 1) * PAGE);
  const shown = line.slice(first, first + 3 * PAGE);
  const rows = [];
  let chips = [];
  for (const node of shown) {
    const branches = node.parent?.children.filter((other) => other !== node) ?? [];
    chips.push(chip(node, false), ...branches.map((branch) => chip(branch, true)));
    if (!node.step || (node.step.again && node !== shown.at(-1))) continue;
    const { mover, trough } = node.step;
    const banked = make("span", { className: "banked", title: `Her trough is then ${inFull(trough)}` });
    // A turn that goes on among the unlisted moves has no total to show yet.
    if (!node.step.again || node === line.at(-1)) banked.append(inShort(trough));
    const who = make("b", { className: "seat" }, mover.toUpperCase());
    rows.push(make("li", { className: `turn side-${mover}` }, who, make("div", {}, ...chips), banked));
    chips = [];
  }
  /** @type {(count: number, word: string) => HTMLElement[]} */
  const folded = (count, word) =>
    count > 0 ? [make("li", { className: "quiet" }, counted(count, `${word} move`))] : [];
  if (line.length === 0) rows.push(make("li", { className: "quiet" }, "None yet. Pick a hole, or ask a question."));

  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...folded(first, "earlier"), ...rows, ...folded(line.length - first - shown.length, "later"));
  const marked = list.querySelector("[aria-current]");
  if (!(marked instanceof HTMLElement)) return;
  list.scrollTop = marked.offsetTop - list.clientHeight / 2;
  if (hadFocus) marked.focus({ preventScroll: true });
}

/** Keeps the list in step with the game. */
export function initMoves() {
  session.on(["leave", "line"], refresh);
}
