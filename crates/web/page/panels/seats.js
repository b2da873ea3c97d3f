// The Play tab: who sits in each seat, and undo and redo.

import { byId, make } from "../core/dom.js";
import { letterOf, seats } from "../core/notation.js";
import { report } from "../core/notice.js";
import { engineSeats, isEngineTurn, wakeEngine } from "../game/engine.js";
import * as session from "../game/session.js";

/** @import { Node } from "../game/tree.js" */

/** @param {string} letter */
function seatRow(letter) {
  const name = letter.toUpperCase();
  const choices = [false, true].map((isEngine) => {
    const onchange = () => {
      engineSeats[isEngine ? "add" : "delete"](letter);
      refresh();
      wakeEngine();
    };
    const radio = make("input", {
      type: "radio",
      name: `seat-${letter}`,
      checked: engineSeats.has(letter) === isEngine,
      onchange,
    });
    return make("label", {}, radio, isEngine ? "Engine" : "Person");
  });
  const group = make("div", { className: "segments", role: "radiogroup", ariaLabel: `Player ${name}` }, ...choices);
  return make("div", { className: `seat-row side-${letter}` }, make("b", { className: "seat" }, name), group);
}

function showSeats() {
  byId("seats").replaceChildren(...seats(session.board).map(letterOf).map(seatRow));
}

/**
 * Gives the engine these seats and no others.
 * @param {string[]} letters
 */
export function seatEngine(letters) {
  engineSeats.clear();
  for (const letter of letters) engineSeats.add(letter);
  showSeats();
  refresh();
}

/** @type {(node: Node) => boolean} */
const isByPerson = ({ step }) => step !== undefined && !engineSeats.has(step.mover);

/** Undo and redo go by a person's moves, and take the engine's replies along. */
const undoTarget = () => (session.current.path().findLast(isByPerson) ?? session.current).parent;

function redoTarget() {
  let node = session.current.next;
  while (node?.next && !isByPerson(node.next)) node = node.next;
  return node;
}

function refresh() {
  byId("undo").ariaDisabled = `${!undoTarget()}`;
  byId("redo").ariaDisabled = `${!redoTarget()}`;
  byId("resume").ariaDisabled = `${!session.settled || !isEngineTurn()}`;
}

/** Wires up the Play tab. */
export function initSeats() {
  byId("undo").onclick = () => session.goTo(undoTarget()).catch(report);
  byId("redo").onclick = () => session.goTo(redoTarget()).catch(report);
  byId("resume").onclick = wakeEngine;
  byId("restart").onclick = () => session.open(session.tree.setup).then(wakeEngine, report);
  session.on(["open"], showSeats);
  session.on(["leave", "arrive", "line"], refresh);
}
