// What games, positions and questions are called, so that every panel calls them the same.

import { counted, isTrough } from "../core/notation.js";

/** @import { Question } from "../core/types.js" */
/** @import { Game, Node } from "./tree.js" */

/** @type {Record<Question, (who: string) => string>} */
export const QUESTIONS = {
  turn: (who) => `Can ${who} win in this turn?`,
  shortest: () => "In how few moves?",
  most: (who) => `What is the most ${who} can bank?`,
  reach: () => "Can this be reached?",
  outcome: () => "Who wins the game?",
  margin: () => "By how much?",
};

/** @type {(question: Question, mover: string, strict: boolean) => string} */
export const questionName = (question, mover, strict) =>
  `${QUESTIONS[question](mover.toUpperCase())}${strict ? " (strict)" : ""}`;

/** @param {Game} game */
export function boardName({ start, typed }) {
  const isEven = typed.every((count, cell) => count === (isTrough(start, cell) ? "0" : typed[0]));
  const holes = counted(start.holes, "hole");
  return isEven ? `${holes} of ${counted(typed[0], "stone")}` : `A position on ${holes} a side`;
}

/** @type {(game: Game) => string} */
export const gameName = (game) => `${boardName(game)}, ${game.preset}`;

/** @type {(node: Node) => string} */
export const placeName = ({ ply, step }) => (step ? `after move ${ply} (${step.move})` : "at the start");
