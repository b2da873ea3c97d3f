// The card of a search under way, or of the answer that belongs to the board on show, and the list of the others.

import { button, byId, make, refill } from "../core/dom.js";
import { abridged, capitalised, counted } from "../core/notation.js";
import { canDefend, challenge } from "../game/engine.js";
import { boardName, placeName, questionName } from "../game/names.js";
import { bringForward, findingOnShow, proofOf, rebuttalLine, watchLine } from "../game/questions.js";
import { attempt, state, watch } from "../game/state.js";
import { goTo, playMoves } from "../game/travel.js";
import { revealBoard } from "./board.js";
import { openTab } from "./tabs.js";

/** @import { Finding, Question } from "../core/types.js" */
/** @import { Placed } from "../game/questions.js" */
/** @import { Node } from "../game/tree.js" */

const EVIDENCE = {
  checked: "Passed the independent checker",
  searched: "Found by a complete search",
  theorem: "Proved by a theorem",
};
/** @type {Record<string, string | undefined>} */
const ATLAS_VERDICTS = {
  yes: "A wins in one turn",
  no: "no one-turn win",
  win: "A wins",
  draw: "draw",
  loss: "A loses",
};
const card = byId("answer");
const progress = make("p", { ariaLive: "off" });
const elsewhere = make("p", { className: "quiet", ariaLive: "off" });

/** Scrolls a small window until the card is in view. */
export const revealAnswer = () => card.scrollIntoView({ block: "nearest" });

/**
 * Brings the board into view while a line plays, and gives Space to the button that pauses it.
 * @param {Promise<void>} playing
 */
export function playInView(playing) {
  byId("play").focus();
  revealBoard();
  return playing;
}

/** @type {(label: string, action: () => unknown, kind?: string) => HTMLElement} */
const action = (label, action, kind) => button(label, () => attempt(action), kind);

/** @type {(node: Node, question: Question, mover: string, strict: boolean) => HTMLElement} */
function heading(node, question, mover, strict) {
  const where = `${boardName(state.game)}, ${placeName(node)}`;
  return make("p", { className: "asked" }, make("b", {}, questionName(question, mover, strict)), " ", where);
}

/** @param {Finding} finding */
async function download(finding) {
  const href = URL.createObjectURL(new Blob([await proofOf(finding)], { type: "application/json" }));
  make("a", { href, download: `mancala-${finding.request.question}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Placed} placed */
function actions(placed) {
  const { verdict, proof } = placed.finding;
  const beat = async () => {
    await challenge(placed);
    openTab("game");
    revealBoard();
  };
  return [
    ...(verdict.line.length > 0 ? [action("Watch", () => playInView(watchLine(placed)), "primary")] : []),
    ...(canDefend(placed.finding) ? [action("Try to beat it", beat)] : []),
    ...(proof !== "none" && proof !== "too large" ? [action("Download proof", () => download(placed.finding))] : []),
  ];
}

/** @type {(placed: Placed) => HTMLElement | ""} */
function rebuttals({ node, finding: { answer } }) {
  if (!answer.replies?.length) return "";
  const rows = answer.replies.map((rebuttal) => {
    const { move, rest, reply } = rebuttal;
    const label = `${abridged([move, ...rest])}: ${abridged(reply) || "any reply wins"}`;
    return make(
      "li",
      {},
      action(label, () => playInView(playMoves(node, rebuttalLine(rebuttal))), "link"),
    );
  });
  const summary = make("summary", {}, "The reply to each first move");
  return make("details", {}, summary, make("ul", { id: "rebuttals" }, ...rows));
}

/**
 * What else is known of a board whose search gave out, and what would help.
 * @param {Placed} placed
 */
function beyond({ node, finding }) {
  const { game, options } = state;
  const { question, seconds, atlas } = finding.request;
  const inAtlas = finding.answer.atlas && ATLAS_VERDICTS[finding.answer.atlas];
  const mapped = inAtlas ?? (atlas !== undefined && game.cell?.question === question && game.cell.verdict);
  const settled = game.findings.filter((other) => other.node === node && other.finding.verdict.tone !== "open");
  const known = settled.map(({ finding: { verdict, request } }) => verdict.title + (request.strict ? " (strict)" : ""));
  return [
    mapped && `The map has this board as “${mapped}”, but that proof is not at hand.`,
    known.length > 0 && `Proved here: ${[...new Set(known)].join("; ")}.`,
    `This search had ${seconds} s.`,
    seconds < options.seconds ? "Choose a longer time and ask again." : "The mancala command can search for longer.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Placed} placed */
function showFinding(placed) {
  const { node, finding } = placed;
  const { request, mover, answer, verdict, proof } = finding;
  const { method, positions_searched: positions, seconds, evidence } = answer;
  const cost = [
    method !== "none" && (method === "record" ? "From a record, checked again" : method),
    Number(positions) > 0 && counted(positions ?? 0, "position"),
  ];
  const notes = [[...cost, `${seconds.toFixed(2)} s`].filter(Boolean).join(", ")];
  if (proof === "too large") notes.push("The proof is too large for the page: save it with the command’s --proof");
  const isOpen = verdict.tone === "open";
  card.className = `verdict ${verdict.tone}`;
  refill(
    card,
    heading(node, request.question, mover, request.strict),
    make("h3", {}, node.parent ? `After move ${node.ply}: ${verdict.title}` : verdict.title),
    make("p", {}, verdict.text),
    isOpen ? make("p", {}, beyond(placed)) : "",
    evidence && !isOpen ? make("p", { className: "evidence" }, EVIDENCE[evidence]) : "",
    make("div", { className: "actions" }, ...actions(placed)),
    rebuttals(placed),
    make("p", { className: "quiet" }, notes.join(". ")),
    elsewhere,
  );
}

function showCard() {
  const [{ search }, placed] = [state, findingOnShow()];
  if (search && search.question !== "review") {
    const { node, question, strict } = search;
    const stop = () => {
      search.stop();
      byId(`ask-${question}`).focus();
    };
    card.className = "verdict";
    const controls = make("div", { className: "actions" }, button("Stop", stop));
    refill(
      card,
      heading(node, question, node.board?.mover ?? "", strict),
      make("h3", {}, "Searching…"),
      progress,
      controls,
    );
  } else if (placed) showFinding(placed);
  else refill(card);
}

/** @param {Placed} placed */
async function revisit(placed) {
  byId("answer").focus({ preventScroll: true });
  await goTo(placed.node);
  bringForward(placed);
}

function listOthers() {
  const shown = findingOnShow();
  const others = state.game.findings.filter((placed) => placed !== shown).reverse();
  const rows = others.map((placed) => {
    const { request, mover } = placed.finding;
    const name = `${capitalised(placeName(placed.node))}: ${questionName(request.question, mover, request.strict)}`;
    const open = action(name, () => revisit(placed), "link");
    return make("li", {}, open);
  });
  byId("other-answers").hidden = rows.length === 0;
  byId("answer-list").replaceChildren(...rows);
}

/** Keeps the card in step with the board. */
export function initAnswer() {
  /** @type {Placed | undefined} */
  let shown;
  watch(
    () => [state.node, state.game.findings, state.game.line],
    () => {
      shown = findingOnShow();
      const further = shown ? state.node.ply - shown.node.ply : 0;
      elsewhere.textContent = further > 0 ? `The board on show is ${counted(further, "move")} along its line.` : "";
    },
  );
  watch(() => [state.search, shown], showCard);
  watch(() => [state.game.findings, shown], listOthers);
  watch(
    () => [state.progress],
    () => progress.replaceChildren(state.progress || "Starting"),
  );
}
