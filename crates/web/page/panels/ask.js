// The Ask tab: putting a question about the board on show.

import * as api from "../core/api.js";
import { byId, make } from "../core/dom.js";
import { messageOf, report } from "../core/notice.js";
import * as session from "../game/session.js";
import { clearAnswer, showAnswer, showSearching, showUnanswered, watch } from "./answer.js";
import { openTab } from "./tabs.js";
import { verdictOf } from "./verdict.js";

/** @import { Options, Question } from "../core/types.js" */

/** @type {[Question, (who: string) => string][]} */
const QUESTIONS = [
  ["turn", (who) => `Can ${who} win in this turn?`],
  ["shortest", () => "In how few moves?"],
  ["most", (who) => `What is the most ${who} can bank?`],
  ["reach", () => "Can this be reached?"],
  ["outcome", () => "Who wins the game?"],
  ["margin", () => "By how much?"],
];
const seconds = byId("seconds", HTMLSelectElement);
const strict = byId("strict", HTMLInputElement);
let searching = new AbortController();

/**
 * Asks about the current node, and lays the answer's line out after it.
 * @param {Question} question
 * @param {{atlas?: number, strict?: boolean, andWatch?: boolean}} [how] An atlas may have kept the proof.
 */
export async function ask(question, { andWatch = false, ...how } = {}) {
  searching.abort();
  const mine = new AbortController();
  searching = mine;
  openTab("ask");
  const { tree, current: node } = session;
  const onProgress = showSearching(() => {
    mine.abort();
    showUnanswered("Stopped", "The search was stopped before it had an answer.");
  });
  try {
    const asked = { question, node, board: await tree.load(node) };
    const request = {
      setup: tree.setupAt(node),
      question,
      strict: strict.checked,
      seconds: Number(seconds.value),
      ...how,
    };
    const reply = await api.ask(request, mine.signal, onProgress);
    const verdict = verdictOf(question, reply.answer, asked.board);
    showAnswer(asked, reply, verdict);
    if (andWatch) watch(asked, reply.answer, verdict.line).catch(report);
    else if (question !== "reach" && verdict.line.length > 0 && node === session.current) {
      session.addLine(node, verdict.line.join(" ")).catch(report);
    }
  } catch (error) {
    if (!mine.signal.aborted) showUnanswered("Not answered", `The reason: ${messageOf(error)}.`);
  }
}

async function watchThePuzzle() {
  await session.goTo(session.tree.root);
  await ask("shortest", { strict: false, andWatch: true });
}

/** @param {Options} options */
export function initAsk(options) {
  const times = [...[2, 10, 60].filter((time) => time < options.seconds), options.seconds];
  seconds.append(...times.map((time) => new Option(`${time} s`, `${time}`, false, time <= 10)));
  for (const [question, label] of QUESTIONS) {
    const button = make("button", { type: "button", className: "question", onclick: () => ask(question) });
    byId("questions").append(button);
    session.on(["arrive"], () => {
      const { mover, over, players } = session.board;
      button.textContent = label(mover.toUpperCase());
      button.disabled = (over && question !== "reach") || (players === 1 && question === "margin");
    });
  }
  byId("watch").onclick = () => watchThePuzzle().catch(report);
  session.on(["open"], () => {
    searching.abort();
    clearAnswer();
  });
}
