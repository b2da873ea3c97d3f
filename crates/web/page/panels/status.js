// The words under the board: what just happened, what the page waits for, and the race for the stones.

import { byId, make, setText, styled } from "../core/dom.js";
import { counted, inFull, isTrough, letterOf, seats, troughOf } from "../core/notation.js";
import { enteredCells, enteredMover } from "../game/editing.js";
import { isEngineTurn, isThinking, resumeEngine } from "../game/engine.js";
import { attempt, board, isEditing, state, watch } from "../game/state.js";

/** @import { Board } from "../core/types.js" */
/** @import { Node } from "../game/tree.js" */

const LANDINGS = {
  "own-trough": "in her trough",
  "other-trough": "in another’s trough",
  "empty-hole": "in an empty hole",
  "occupied-hole": "in a hole with stones",
};

/** @param {Board} board */
function headline(board) {
  const { over, winner, players, mover } = board;
  if (over && players === 1) return winner ? "Solved: every stone is in the trough" : "Lost: the turn has ended";
  const troughs = seats(board).map((seat) => BigInt(board.cells[troughOf(board, seat)]));
  const score = troughs
    .sort((a, b) => Number(b - a))
    .map(inFull)
    .join(" to ");
  if (over) return winner ? `${winner.toUpperCase()} wins, ${score}` : `A draw, ${score}`;
  return winner ? `${winner.toUpperCase()} has won, whatever follows` : `${mover.toUpperCase()} to move`;
}

/**
 * @param {Node} node
 * @param {Board} board
 */
function lastMove({ step, sowing }, { over, winner, mover }) {
  if (!step) return over || isEngineTurn() ? "" : "Pick a hole to sow it.";
  const relays = sowing?.relays ? ` after ${counted(sowing.relays, "relay")}` : "";
  const capture = step.captured === "0" ? "" : ` and captured ${counted(step.captured, "stone")}`;
  const next = step.again ? " She moves again." : winner ? ` ${mover.toUpperCase()} to move.` : "";
  return `${step.mover.toUpperCase()}’s ${step.move} ended ${LANDINGS[step.landing]}${relays}${capture}.${over ? "" : next}`;
}

function showRace() {
  const shown = board();
  const cells = isEditing() ? enteredCells() : shown.cells;
  const left = cells.reduce((sum, count, cell) => (isTrough(shown, cell) ? sum : sum + BigInt(count)), 0n);
  const shares = seats(shown).map((seat) => {
    const letter = letterOf(seat);
    return { className: `side-${letter}`, name: letter.toUpperCase(), count: cells[troughOf(shown, seat)] };
  });
  // Two players close in on the middle from either end.
  shares.splice(shown.players === 2 ? 1 : shown.players, 0, { className: "left", name: "In play", count: `${left}` });
  const total = shares.reduce((sum, { count }) => sum + Number(count), 0) || 1;
  const bar = byId("race");
  bar.classList.toggle("halved", shown.players === 2);
  if (bar.childElementCount !== shares.length)
    bar.replaceChildren(...shares.map(({ className }) => make("i", { className })));
  bar.querySelectorAll("i").forEach((part, index) => {
    styled(part, { share: Number(shares[index].count) / total });
  });
  const labels = shares.map(({ className, name, count }) =>
    make("span", { className }, `${name} `, make("b", {}, inFull(count))),
  );
  byId("score").replaceChildren(...labels);
}

/** The side whose colour the status has, its headline and its detail. */
function words() {
  const { node, motion } = state;
  if (motion === "sowing" && node.step) {
    return [node.step.mover, `${node.step.mover.toUpperCase()} sows ${node.step.move}`, ""];
  }
  if (isEditing()) {
    const mover = enteredMover();
    return [
      mover,
      "Setting up",
      `${mover.toUpperCase()} is to move. A click edits the board; open Ask or Play to sow.`,
    ];
  }
  return [board().winner ?? board().mover, headline(board()), lastMove(node, board())];
}

const isFetching = () => state.opening || state.motion === "fetching";

/** Whether the engine has the move and needs a word from the reader. */
const engineWaits = () =>
  isEngineTurn() && !isThinking() && !isEditing() && !state.playing && !state.opening && state.motion === "still";

function awaited() {
  if (isFetching()) return "Waiting for the board…";
  if (isThinking()) return "The engine is thinking…";
  if (engineWaits()) return state.stalled === state.node ? "The engine got no answer." : "The engine waits for you.";
  if (state.search) return state.search.question === "review" ? "Reviewing the game…" : "Searching…";
  return "";
}

function showStatus() {
  const [side, main, detail] = words();
  byId("status").className = `side-${side}${isThinking() ? " thinking" : ""}${isFetching() ? " fetching" : ""}`;
  byId("status").ariaBusy = `${state.opening || state.motion !== "still"}`;
  setText("headline", main);
  setText("last-move", detail);
  setText("waiting", awaited());
  if (!engineWaits() && document.activeElement === byId("resume")) byId("play").focus();
  byId("resume").hidden = !engineWaits();
}

/** Keeps the status and the race in step with the game. */
export function initStatus() {
  byId("resume").onclick = () => attempt(resumeEngine);
  watch(() => [state.node, state.motion, state.opening, isEditing(), isThinking(), awaited()], showStatus);
  watch(
    () => [state.motion === "sowing" || state.node, isEditing()],
    () => state.motion === "sowing" || showRace(),
  );
}
