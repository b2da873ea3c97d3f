// The card that shows a search under way, and then its answer and what can be done with it.

import { byId, make } from "../core/dom.js";
import { counted, letterOf, seats } from "../core/notation.js";
import { report } from "../core/notice.js";
import { wakeEngine } from "../game/engine.js";
import * as session from "../game/session.js";
import { keepStrategy } from "../game/strategy.js";
import { seatEngine } from "./seats.js";
import { openTab } from "./tabs.js";

/** @import { Answer, Board, Progress, Question, Reply } from "../core/types.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Verdict } from "./verdict.js" */
/** @typedef {{question: Question, node: Node, board: Board}} Asked */

const EVIDENCE = { checked: "Passed the independent checker", searched: "Found by a complete search" };
const card = byId("answer");

/** @type {(label: string, press: () => unknown, className?: string) => HTMLElement} */
function button(label, press, className = "") {
  return make(
    "button",
    { type: "button", className: `button ${className}`, onclick: () => Promise.resolve(press()).catch(report) },
    label,
  );
}

/** @type {(tone: string, title: string, ...parts: HTMLElement[]) => void} */
function fill(tone, title, ...parts) {
  card.className = tone;
  card.replaceChildren(make("h3", {}, title), ...parts);
}

/** Empties the card. */
export function clearAnswer() {
  card.replaceChildren();
}

/** @type {(title: string, text: string) => void} */
export function showUnanswered(title, text) {
  fill("open", title, make("p", {}, text));
}

/**
 * Shows that a search has begun, and returns the way to show its progress.
 * @param {() => void} stop
 * @returns {(progress: Progress) => void}
 */
export function showSearching(stop) {
  const text = make("p", { ariaLive: "off" }, "Starting");
  fill("searching", "Searching…", text, make("div", { className: "actions" }, button("Stop", stop)));
  return ({ positions, note }) => {
    text.textContent = `${counted(positions, "position")}${note && `, ${note}`}`;
  };
}

/**
 * Plays a line from the place where its question was asked.
 * @param {Asked} asked
 * @param {Answer} answer
 * @param {string[]} line
 */
export async function watch({ question, node }, { start, winning_line = [] }, line) {
  if (question === "reach" && start) {
    // Opening another game empties the card, but this answer still belongs to it.
    const parts = [...card.children];
    await session.open({ ...session.tree.setup, position: start }, [...line, ...winning_line].join(" "), 0);
    card.append(...parts);
  } else {
    await session.goTo(node);
    await session.addLine(node, line.join(" "));
  }
  byId("table").scrollIntoView({ block: "nearest" });
  await session.playLine();
}

/** @type {(asked: Asked, moverLoses: boolean) => Promise<void>} */
async function challenge({ node, board }, moverLoses) {
  const letters = seats(board).map(letterOf);
  await session.goTo(node);
  seatEngine(letters.filter((letter) => (letter === board.mover) !== moverLoses));
  openTab("game");
  byId("game-tab").focus();
  await wakeEngine();
}

/** @type {(proof: string, name: string) => void} */
function download(proof, name) {
  const href = URL.createObjectURL(new Blob([proof], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(asked: Asked, reply: Reply, verdict: Verdict) => void} */
export function showAnswer(asked, { answer, proof, proof_too_large }, { tone, title, text, line }) {
  const actions = [];
  if (line.length > 0) actions.push(button("Watch", () => watch(asked, answer, line), "primary"));
  if (proof && keepStrategy(proof)) actions.push(button("Try to beat it", () => challenge(asked, tone === "no")));
  if (proof) actions.push(button("Download proof", () => download(proof, `mancala-${asked.question}.json`)));

  const positions = answer.positions_searched;
  const notes = [
    `Asked ${asked.node.parent ? `after move ${asked.node.ply}` : "before the first move"}`,
    `${answer.method}, ${positions ? `${counted(positions, "position")}, ` : ""}${answer.seconds.toFixed(2)} s`,
  ];
  if (proof_too_large) notes.push("the proof is too large for the page: save it with the command’s --proof");
  const evidence =
    answer.evidence && tone !== "open" ? [make("p", { className: "evidence" }, EVIDENCE[answer.evidence])] : [];
  const small = make("p", { className: "quiet" }, notes.join(" · "));
  fill(tone, title, make("p", {}, text), ...evidence, make("div", { className: "actions" }, ...actions), small);
}
