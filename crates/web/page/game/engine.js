// The engine's seats, and its moves when one of them is to move.

import { rest } from "../board/sowing.js";
import * as api from "../core/api.js";
import { byId } from "../core/dom.js";
import { report } from "../core/notice.js";
import * as session from "./session.js";
import { strategyAt } from "./strategy.js";

/** @import { Node } from "./tree.js" */

/** @type {Set<string>} The letters of the players that the engine plays. */
export const engineSeats = new Set();

let thinking = new AbortController();
/** @type {{after?: Node, moves: string[]}} What is left of the line that it chose, and where that applies. */
let plan = { moves: [] };

/** Whether the engine's move is awaited on the board on show. */
export const isEngineTurn = () => !session.board.over && engineSeats.has(session.board.mover);

/** Whether it is choosing that move now. */
export const isThinking = () => byId("status").classList.contains("thinking");

/** Makes the engine's move if it is its turn. Stepping through a line does not call this, so the line stays put. */
export async function wakeEngine() {
  thinking.abort();
  if (!session.settled || !isEngineTurn()) return;
  thinking = new AbortController();
  const { signal } = thinking;
  const { tree, current, board } = session;
  signal.addEventListener("abort", () => byId("status").classList.remove("thinking"));
  byId("status").classList.add("thinking");
  try {
    const planned = plan.after === current.parent && plan.moves[0] === current.step?.move ? plan.moves.slice(1) : [];
    const known = planned.length > 0 ? planned : strategyAt(board.position);
    plan = { after: current, moves: known ?? (await api.engineLine(tree.setupAt(current), signal)) };
    if (known) await rest();
    if (!signal.aborted) await session.play(plan.moves[0]);
  } catch (error) {
    report(error);
    if (!signal.aborted) thinking.abort();
  }
}

session.on(["leave"], () => thinking.abort());
session.on(["played"], wakeEngine);
session.on(["open"], () => {
  plan = { moves: [] };
});
