// Undo and Redo, and the way to the other games of this browser tab. Past the first move, Undo goes on as Back does.

import { button, byId, make } from "../core/dom.js";
import { counted } from "../core/notation.js";
import { enter } from "../game/history.js";
import { isEmbedded } from "../game/link.js";
import { playedGames, takeDown } from "../game/shelf.js";
import { attempt, isEditing, state, watch } from "../game/state.js";
import { goTo, place } from "../game/travel.js";

/** @import { Node } from "../game/tree.js" */

/** @type {(node: Node) => boolean} */
const isByPerson = ({ step }) => step !== undefined && !state.game.engines.includes(step.mover);

/** They go by a person's moves, and take the engine's replies along. */
const undoTarget = () => (place().path().findLast(isByPerson) ?? place()).parent;

function redoTarget() {
  let node = place().next;
  while (node?.next && !isByPerson(node.next)) node = node.next;
  return node;
}

const canGoBack = () => !isEmbedded && state.depth > 0;
const canGoForward = () => !isEmbedded && state.depth < state.deepest;

async function undo() {
  if (place().parent) await goTo(undoTarget());
  else if (canGoBack()) history.back();
}

async function redo() {
  if (canGoForward() && (isEditing() || !place().next)) history.forward();
  else await goTo(redoTarget());
}

/** @param {string} id */
async function reopen(id) {
  await enter(takeDown(id).then((game) => game ?? Promise.reject(new Error("that game is no longer stored"))));
  byId("play").focus();
}

function showOtherGames() {
  const others = playedGames().filter(({ id }) => id !== state.game.id);
  const rows = others.map(({ id, name, moves }) => {
    const open = () => attempt(() => reopen(id));
    return make("li", {}, button(`${name}, ${counted(moves, "move")}`, open, "link"));
  });
  byId("other-games").hidden = rows.length === 0;
  byId("game-list").replaceChildren(...rows);
}

/** Wires up the head and the foot of the list of moves. */
export function initUndo() {
  byId("undo").onclick = () => attempt(undo);
  byId("redo").onclick = () => attempt(redo);
  watch(
    () => [Boolean(place().parent) || canGoBack(), Boolean(place().next) || canGoForward()],
    () => {
      byId("undo").ariaDisabled = `${!place().parent && !canGoBack()}`;
      byId("redo").ariaDisabled = `${!place().next && !canGoForward()}`;
    },
  );
  if (!isEmbedded) watch(() => [state.game], showOtherGames);
}
