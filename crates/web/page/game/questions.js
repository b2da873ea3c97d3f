// Asking the solver about a position, and keeping its answers with the game.

import * as api from "../core/api.js";
import { counted } from "../core/notation.js";
import { enter } from "./history.js";
import { board, state, update, watch } from "./state.js";
import { playMoves } from "./travel.js";
import { Game } from "./tree.js";
import { verdictOf } from "./verdict.js";

/** @import { Finding, Question, Rebuttal, Reply, Request } from "../core/types.js" */
/** @import { Search } from "./state.js" */
/** @import { Node } from "./tree.js" */
/** @typedef {Game["findings"][number]} Placed */

const CAN_BE_STRICT = ["turn", "shortest", "most"];
/** @type {WeakMap<Finding, Reply["proof"]>} Proofs are too large for the shelf. */
const proofs = new WeakMap();

/**
 * Runs the page's one search, which stops any other.
 * @param {Node} node
 * @param {Omit<Request, "question"> & {question: Search["question"], line?: string[]}} request
 */
export async function search(node, request) {
  state.search?.stop();
  const controller = new AbortController();
  /** @type {Search} */
  const mine = { question: request.question, node, strict: request.strict, stop: () => controller.abort() };
  update({ search: mine, progress: "" });
  try {
    const reply = await api.ask(request, controller.signal, ({ positions, note }) => {
      if (state.search === mine) update({ progress: `${counted(positions, "position")}${note && `, ${note}`}` });
    });
    controller.signal.throwIfAborted();
    return reply;
  } finally {
    if (state.search === mine) update({ search: undefined });
  }
}

/**
 * Makes an answer the latest, in place of any other to the same question.
 * @param {Placed} placed
 */
export function bringForward(placed) {
  const { question, strict } = placed.finding.request;
  const others = state.game.findings.filter(({ node, finding: { request } }) => {
    return node !== placed.node || request.question !== question || request.strict !== strict;
  });
  state.game.findings = [...others, placed];
  update();
  return placed;
}

/** @type {(proof: string | null) => Finding["proof"]} Told by its keys, since parsing a large proof takes long. */
function kindOf(proof) {
  if (!proof) return "none";
  return /** @type {const} */ (["certificate", "strategy"]).find((key) => proof.includes(`"${key}"`)) ?? "plain";
}

/** @type {(rebuttal: Rebuttal) => string[]} */
export const rebuttalLine = ({ move, rest, reply }) => [move, ...rest, ...reply];

/**
 * A one-turn win that the page has from another question, and which settles this one too.
 * @type {(node: Node, question: Question, strict: boolean) => Placed | undefined}
 */
function knownWin(node, question, strict) {
  if (!["turn", "shortest", "outcome"].includes(question)) return undefined;
  return state.game.findings.find(({ node: other, finding: { request, answer } }) => {
    const isWin = answer.one_turn || (request.question !== "reach" && answer.answer === "yes");
    return other === node && isWin && (request.strict || !strict);
  });
}

/**
 * Answers a question about the board on show. What is settled is not searched again, and never gives way to "unknown".
 * @param {Question} question
 * @returns {Promise<Placed>}
 */
export async function ask(question) {
  const { game, node, seconds } = state;
  const [asked, strict] = [board(), state.strict && CAN_BE_STRICT.includes(question)];
  const settled = game.findings.find(({ node: other, finding: { request, verdict } }) => {
    return other === node && request.question === question && request.strict === strict && verdict.isFinal;
  });
  if (settled) {
    state.search?.stop();
    return bringForward(settled);
  }

  const isCell = node === game.root && (game.cell?.strict === strict || !CAN_BE_STRICT.includes(question));
  const request = {
    setup: game.setupAt(node),
    question,
    strict,
    seconds,
    atlas: isCell ? game.cell?.index : undefined,
  };
  const { answer, proof, proof_too_large } = await search(node, request);
  const win = [answer.answer, answer.outcome].includes("unknown") && knownWin(node, question, strict);
  if (win) return bringForward(win);
  /** @type {Finding} */
  const finding = {
    request,
    mover: asked.mover,
    answer,
    verdict: verdictOf(question, answer, asked),
    proof: proof_too_large ? "too large" : kindOf(proof),
  };
  proofs.set(finding, proof);
  const placed = bringForward({ node, finding });
  // A proved line is laid out only where there is none, so that it never pushes the reader's own aside.
  if (question !== "reach" && finding.verdict.tone !== "open" && !node.next) {
    await game.extend(node, finding.verdict.line);
    update();
  }
  return placed;
}

/**
 * The answer that belongs beside the board on show: the latest about it, or about a board whose line leads here.
 * @returns {Placed | undefined}
 */
export function findingOnShow() {
  return state.game.findings.findLast(({ node, finding: { request, answer, verdict } }) => {
    const line = request.question === "reach" ? (answer.winning_line ?? []) : verdict.line;
    const lines = [line, ...(answer.replies ?? []).map(rebuttalLine)];
    return lines.some((moves) => node.along(moves).includes(state.node));
  });
}

/**
 * Plays an answer's line. The way to a reachable position begins at a start board, which may be another game's.
 * @param {Placed} placed
 */
export async function watchLine({ node, finding }) {
  const { start, winning_line = [] } = finding.answer;
  const { line } = finding.verdict;
  if (finding.request.question !== "reach" || !start) return playMoves(node, line);
  const whole = [...line, ...winning_line];
  const setup = { ...state.game.setup, position: start };
  if (start !== state.game.start.position) await enter(Game.open(setup, whole.join(" "), 0));
  const { game } = state;
  const reached = await game.extend(game.root, line);
  if (game !== state.game) return;
  bringForward({ node: reached, finding });
  await playMoves(game.root, whole);
}

/**
 * An answer's proof. After a reload it is asked for again.
 * @param {Finding} finding
 */
export async function proofOf(finding) {
  const proof = proofs.get(finding) ?? (await search(state.game.root, finding.request)).proof;
  if (!proof) throw new Error("the proof was not found again in time");
  proofs.set(finding, proof);
  return proof;
}

/** Stops the search when its game is left. */
export function initQuestions() {
  watch(
    () => [state.game],
    () => state.search?.stop(),
  );
}
