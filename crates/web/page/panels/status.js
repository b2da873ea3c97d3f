// The words around the board: which game this is, what just happened, and the race for the stones.

import { byId, make, styled } from "../core/dom.js";
import { counted, inFull, letterOf, seats, troughOf } from "../core/notation.js";
import * as session from "../game/session.js";

/** @import { Board, Options } from "../core/types.js" */
/** @import { Node } from "../game/tree.js" */

const PUZZLE = "4,4,4,4,4,4:0/4,4,4,4,4,4:0/a";
const LANDINGS = {
  "own-trough": "in her trough",
  "other-trough": "in another’s trough",
  "empty-hole": "in an empty hole",
  "occupied-hole": "in a hole with stones",
};

/** @param {Options} options */
function showTitle({ presets }) {
  const { preset, rules, start } = session.tree;
  const usual = presets.find(({ name }) => name === preset)?.rules ?? {};
  const changes = Object.keys(rules).filter((name) => rules[name] !== usual[name]);
  const isPuzzle = preset === "puzzle" && changes.length === 0 && start.position === PUZZLE;
  byId("puzzle-title").hidden = !isPuzzle;
  byId("game-title").hidden = isPuzzle;

  const troughs = new Set(seats(start).map((seat) => troughOf(start, seat)));
  const isStart = start.cells.every((count, cell) => count === (troughs.has(cell) ? "0" : start.cells[0]));
  const holes = counted(start.holes, "hole");
  byId("game-name").textContent = isStart
    ? `${holes} of ${counted(start.cells[0], "stone")}`
    : `A position on ${holes} a side`;
  const changed = changes.map((name) => `, ${name} ${rules[name]}`).join("");
  byId("game-rules").textContent = `${counted(start.players, "player")}, ${preset} rules${changed}`;
}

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
  if (!step) return over ? "" : "Pick a hole to sow it.";
  const relays = sowing?.relays ? ` after ${counted(sowing.relays, "relay")}` : "";
  const capture = step.captured === "0" ? "" : ` and captured ${counted(step.captured, "stone")}`;
  const next = step.again ? " She moves again." : winner ? ` ${mover.toUpperCase()} to move.` : "";
  return `${step.mover.toUpperCase()}’s ${step.move} ended ${LANDINGS[step.landing]}${relays}${capture}.${over ? "" : next}`;
}

/** @param {Board} board */
function showRace(board) {
  const shares = seats(board).map((seat) => {
    const letter = letterOf(seat);
    return { className: `side-${letter}`, name: letter.toUpperCase(), count: board.cells[troughOf(board, seat)] };
  });
  // Two players close in on the middle from either end.
  shares.splice(board.players === 2 ? 1 : board.players, 0, { className: "left", name: "In play", count: board.left });
  const total = shares.reduce((sum, { count }) => sum + Number(count), 0) || 1;
  const bar = byId("race");
  bar.classList.toggle("halved", board.players === 2);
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

/** @param {Options} options */
export function initStatus(options) {
  session.on(["open"], () => showTitle(options));
  session.on(["leave"], () => {
    byId("status").ariaBusy = "true";
  });
  session.on(["sow"], () => {
    const { mover = "", move } = session.current.step ?? {};
    byId("status").className = `side-${mover}`;
    byId("headline").textContent = `${mover.toUpperCase()} sows ${move}`;
    byId("last-move").textContent = "";
  });
  session.on(["arrive"], () => {
    const { board, current } = session;
    byId("status").ariaBusy = "false";
    byId("status").className = `side-${board.winner ?? board.mover}`;
    byId("headline").textContent = headline(board);
    byId("last-move").textContent = lastMove(current, board);
    showRace(board);
  });
}
