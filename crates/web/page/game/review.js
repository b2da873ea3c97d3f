// The review of a line: what each of its moves cost.

import { search } from "./questions.js";
import { state, update } from "./state.js";
import { movesOf } from "./tree.js";

/** @import { MoveCost, Review } from "../core/types.js" */
/** @import { Node } from "./tree.js" */

/** Reviews the line that is being followed, from the start to its end. */
export async function reviewLine() {
  const { game, seconds } = state;
  const request = { setup: game.setup, line: movesOf(game.line), strict: false, seconds };
  const { answer } = await search(game.root, { ...request, question: "review" });
  game.review = /** @type {Review} */ (/** @type {unknown} */ (answer));
  update();
}

/** The nodes of the reviewed line, root first. */
export const reviewedNodes = () => state.game.root.along(state.game.review?.moves.map(({ move }) => move) ?? []);

/** @returns {Map<Node, MoveCost>} By the node that each move leads to. */
export function costs() {
  const nodes = reviewedNodes();
  return new Map(state.game.review?.moves.map((cost, index) => [nodes[index + 1], cost]));
}

/**
 * The marks of chess annotation, for what is proved.
 * @param {MoveCost} [cost]
 */
export function markOf(cost) {
  if (cost?.changed_outcome) return { sign: "??", kind: "blunder", spoken: "changed the outcome" };
  if (cost && cost.loss_low !== "0") return { sign: "?", kind: "mistake", spoken: "lost stones" };
  return undefined;
}
