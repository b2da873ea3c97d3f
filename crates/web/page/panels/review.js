// The review card: the verdict, the graph, and what the move on show cost.

import { button, byId, make, refill, styled } from "../core/dom.js";
import { abridged, counted, inFull, signed } from "../core/notation.js";
import { costs, markOf, reviewedNodes, reviewLine } from "../game/review.js";
import { attempt, state, watch } from "../game/state.js";
import { goTo, playMoves } from "../game/travel.js";
import { playInView } from "./answer.js";
import { drawGraph } from "./graph.js";

/** @import { MoveCost, Standing } from "../core/types.js" */
/** @import { Node } from "../game/tree.js" */

const card = byId("review");
const graph = byId("graph");
const cursor = make("i", { className: "cursor" });

const isReviewing = () => state.search?.question === "review";

/** @type {(standing: Standing) => string} */
const margin = ({ low, high }) => (low === high ? signed(low) : `between ${signed(low)} and ${signed(high)}`);

/** @type {(node: Node, cost: MoveCost) => string} */
function sentence({ ply }, { move, player, loss, loss_low, loss_high, before, after, changed_outcome }) {
  const name = `Move ${ply}, ${player.toUpperCase()}’s ${move},`;
  if (loss === "0") return `${name} was a best move. Her margin stays ${margin(after)}.`;
  const lost = loss ? inFull(loss) : `from ${inFull(loss_low)} to ${inFull(loss_high)}`;
  const outcome = changed_outcome ? " and changed the outcome" : "";
  return `${name} cost ${lost}${outcome}. Her margin was ${margin(before)}, and is now ${margin(after)}.`;
}

function showMove() {
  const [{ node }, nodes, byNode] = [state, reviewedNodes(), costs()];
  const fork = node.path().findLast((step) => nodes[step.ply] === step) ?? nodes[0];
  styled(cursor, { x: fork.ply / (nodes.length - 1) });
  const [cost, { parent }] = [byNode.get(node), node];
  /** @type {(label: string, target: Node) => HTMLElement} */
  const jump = (label, target) => button(label, () => attempt(() => goTo(target)));
  const actions = [];
  if (cost && parent && cost.better.length > 0) {
    const show = () => attempt(() => playInView(playMoves(parent, cost.better)));
    actions.push(button(`Better: ${abridged(cost.better)}`, show, "primary"));
  }
  if (fork !== node) actions.push(jump("Back to the game", nodes[fork.ply + 1] ?? fork));
  const mistakes = nodes.filter((other) => other !== node && markOf(byNode.get(other)));
  const next = mistakes.find(({ ply }) => ply > fork.ply + (fork === node ? 0 : 1)) ?? mistakes[0];
  if (next) actions.push(jump(next.ply > fork.ply ? "Next mistake" : "First mistake", next));

  const elsewhere = fork === node ? "Press the graph to go to a move." : "The board on show is off the reviewed line.";
  byId("review-move").textContent = cost ? sentence(node, cost) : elsewhere;
  refill(byId("review-actions"), ...actions);
}

function showReview() {
  const { review, start } = state.game;
  card.hidden = !review && !isReviewing();
  byId("review-result").hidden = !review || isReviewing();
  if (!isReviewing() && document.activeElement === byId("stop-review")) card.focus();
  byId("review-search").hidden = !isReviewing();
  if (!review) return;
  const whose = start.players === 2 ? "A’s final lead" : "The mover’s final lead against all others";
  const band = review.exact ? "" : " A grey band holds what is not proved; a longer search may narrow it.";
  byId("review-verdict").textContent = review.verdict;
  byId("review-key").textContent = `${whose} under best play, over ${counted(review.moves.length, "move")}.${band}`;
  graph.replaceChildren(...drawGraph(review.moves, start.players), cursor);
}

async function reviewInView() {
  const reviewing = reviewLine();
  card.focus();
  await reviewing;
  card.scrollIntoView({ block: "nearest" });
}

/** Wires up the review. */
export function initReview() {
  const isPossible = () => state.game.end.ply > 0 && state.game.start.players > 1;
  byId("to-review").onclick = () => isPossible() && attempt(reviewInView);
  byId("stop-review").onclick = () => {
    byId("to-review").focus();
    state.search?.stop();
  };
  graph.onclick = ({ clientX }) => {
    const [nodes, { left, width }] = [reviewedNodes(), graph.getBoundingClientRect()];
    attempt(() => goTo(nodes[Math.max(0, Math.round(((clientX - left) / width) * (nodes.length - 1)))]));
  };
  watch(
    () => [isPossible(), state.progress],
    () => {
      byId("to-review").ariaDisabled = `${!isPossible()}`;
      byId("review-progress").textContent = `Reviewing… ${state.progress}`;
    },
  );
  watch(() => [state.game.review, isReviewing()], showReview);
  watch(
    () => [state.game.review, state.node],
    () => state.game.review && showMove(),
  );
}
