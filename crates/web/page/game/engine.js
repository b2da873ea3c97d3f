// The engine. Whether it is to move follows from the state, so no action has to wake it.

import { pause } from "../board/sowing.js";
import * as api from "../core/api.js";
import { letterOf, seats } from "../core/notation.js";
import { enter } from "./history.js";
import { proofOf } from "./questions.js";
import { board, isEditing, report, state, update, watch } from "./state.js";
import { play } from "./travel.js";
import { Game } from "./tree.js";

/** @import { Finding } from "../core/types.js" */
/** @import { Placed } from "./questions.js" */
/** @import { Node } from "./tree.js" */

/** Milliseconds before a move that needs no search, so that the eye can follow. */
const REST = 300;
let thinking = new AbortController();
/** @type {{after?: Node, moves: string[]}} What is left of the line that it chose, and where that applies. */
let plan = { moves: [] };
/** @type {WeakMap<Finding, Record<string, string[] | undefined>>} From position to the moves to play there. */
const strategies = new WeakMap();

/** Whether the engine has the seat that is to move. */
export const isEngineTurn = () => !board().over && state.game.engines.includes(board().mover);

/** Whether it is choosing that move now. It waits in the middle of a line that the reader steps through. */
export function isThinking() {
  const { node, live, stalled, motion, playing, opening, view } = state;
  const isAtRest = motion === "still" && !playing && !opening && view === "board" && !isEditing();
  return isAtRest && isEngineTurn() && (live || !node.next) && stalled !== node;
}

/** Lets the engine move from the board on show. */
export const resumeEngine = () => update({ live: true, stalled: undefined });

/**
 * Gives the engine these seats and no others.
 * @param {string[]} letters
 */
export function seatEngine(letters) {
  state.game.engines = letters;
  resumeEngine();
}

/** @param {Finding} finding */
async function strategyOf(finding) {
  if (!strategies.has(finding)) strategies.set(finding, JSON.parse(await proofOf(finding)).strategy ?? {});
  return strategies.get(finding);
}

/**
 * The moves that keep to a proof. A certificate has no table to look them up in, so its question is put again.
 * @type {(finding: Finding, signal: AbortSignal) => Promise<string[] | undefined>}
 */
async function defend(finding, signal) {
  const [setup, { position }] = [state.game.setupAt(state.node), board()];
  if (finding.proof === "strategy") return (await strategyOf(finding))?.[position];
  const { answer } = await api.ask({ ...finding.request, setup, atlas: undefined }, signal, () => {});
  return answer.line?.length ? answer.line.slice(0, 1) : undefined;
}

/** @param {AbortSignal} signal */
async function move(signal) {
  const { game, node } = state;
  const planned = plan.after === node.parent && plan.moves[0] === node.step?.move ? plan.moves.slice(1) : [];
  const known = planned.length > 0 ? planned : game.defended && (await defend(game.defended, signal));
  const moves = known ?? (await api.engineLine(game.setupAt(node), signal));
  if (known) await pause(REST, signal);
  signal.throwIfAborted();
  plan = { after: node, moves };
  await play(moves[0]);
}

/**
 * Starts a fresh game from a node of this one, with what is known there.
 * @param {Node} from
 * @param {Pick<Game, "engines" | "defended">} opponent
 */
export async function newGame(from, { engines, defended }) {
  const old = state.game;
  await old.load(from);
  const prepare = (/** @type {Game} */ game) => {
    const findings = old.findings
      .filter(({ node }) => node === from)
      .map(({ finding }) => ({ node: game.root, finding }));
    return Object.assign(game, { engines, defended, findings, cell: from.parent ? undefined : old.cell });
  };
  await enter(Game.open(old.setupAt(from)).then(prepare));
}

/**
 * Whether the engine can keep to an answer's proof. Among three or more, only a table says how to play together.
 * @param {Finding} finding
 */
export const canDefend = ({ proof }) => proof === "strategy" || (proof === "certificate" && board().players === 2);

/**
 * Seats the reader against the strategy of a proof.
 * @param {Placed} placed
 */
export async function challenge({ node, finding }) {
  const moverLoses = finding.verdict.tone === "no";
  const letters = seats(board()).map(letterOf);
  const engines = letters.filter((letter) => (letter === finding.mover) !== moverLoses);
  await newGame(node, { engines, defended: finding });
}

/** Makes the engine's move whenever it is due. */
export function initEngine() {
  watch(
    () => [isThinking() && state.node],
    () => {
      thinking.abort();
      if (!isThinking()) return;
      thinking = new AbortController();
      const [{ node }, { signal }] = [state, thinking];
      move(signal).catch((error) => {
        const wasOvertaken = signal.aborted && error.name === "AbortError";
        if (!wasOvertaken) update({ stalled: node });
        report(error);
      });
    },
  );
}
