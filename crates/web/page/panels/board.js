// Ties the board on screen to the state: what it shows, and what a press on it does.

import { listenToPits } from "../board/input.js";
import { skipSowing } from "../board/sowing.js";
import { showBoard } from "../board/view.js";
import { byId } from "../core/dom.js";
import { cellOf, holeName, seatOf, troughOf } from "../core/notation.js";
import { enteredCells, enteredMover, paintCell } from "../game/editing.js";
import { isEngineTurn } from "../game/engine.js";
import { attempt, board, isEditing, state, watch } from "../game/state.js";
import { pauseLine, play } from "../game/travel.js";

/** @returns {import("../board/view.js").Picture} */
function picture() {
  const { node, motion } = state;
  const played = node.step ? cellOf(board(), node.step.move) : -1;
  const before = motion === "sowing" && node.parent?.board;
  if (before) return { ...before, turn: troughOf(before, seatOf(before.mover)), played };
  if (isEditing()) {
    const cells = enteredCells();
    return { ...board(), cells, legal: [...cells.keys()], turn: troughOf(board(), seatOf(enteredMover())), played: -1 };
  }
  const { over, mover, legal } = board();
  return { ...board(), legal: isEngineTurn() ? [] : legal, turn: over ? -1 : troughOf(board(), seatOf(mover)), played };
}

/** @type {(cell: number, press: import("../board/input.js").Press) => void} */
function onPress(cell, { shifted, repeated }) {
  const { motion, playing, opening, brush } = state;
  if (motion === "sowing") skipSowing();
  else if (playing) pauseLine();
  else if (isEditing()) {
    const step = (brush === "add") !== shifted ? 1n : -1n;
    paintCell(cell, (count) => (brush === "empty" ? 0n : count + step));
  } else {
    // The second click of a double click was aimed at whatever lay here before the first.
    const isMeant = !repeated && motion === "still" && !opening;
    if (isMeant && picture().legal.includes(cell)) attempt(() => play(holeName(board(), cell)));
  }
}

/** Scrolls a small window until the board is in view. */
export const revealBoard = () => byId("table").scrollIntoView({ block: "nearest" });

/** Keeps the board in step with the game. */
export function initBoard() {
  listenToPits(onPress);
  watch(
    () => [state.node, ...(state.motion === "sowing" ? [true, null, null] : [false, isEditing(), isEngineTurn()])],
    () => {
      byId("board").classList.toggle("sowing", state.motion === "sowing");
      byId("board").classList.toggle("editing", isEditing());
      showBoard(picture());
    },
  );
}
