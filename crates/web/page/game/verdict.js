// An answer in words. Only what the server proved is said as a fact.

import { abridged, counted, inFull, signed } from "../core/notation.js";

/** @import { Answer, Board, Question, Verdict as Whole } from "../core/types.js" */
/** @typedef {Omit<Whole, "isFinal">} Verdict */

/** @type {(line: string[]) => string} */
const moves = (line) => `${counted(line.length, "move")}${line.length > 0 ? ` (${abridged(line)})` : ""}`;

/** @type {(line: string[]) => string} */
const opening = (line) => (line.length > 0 ? ` She starts with ${line[0]}.` : "");

/** @type {(answer: Answer, who: string) => Verdict} */
function turn({ answer, line = [], best_line = [], haul, exact, reason }, who) {
  if (answer === "no") {
    const text = reason ? `This is ${reason}.` : "Every line was ruled out.";
    return { tone: "no", title: `${who} cannot win in this turn`, text, line: [] };
  }
  if (answer === "unknown") {
    const text = `No win was found in time, and none was ruled out. The greediest line so far brings her trough to ${inFull(haul ?? 0)}.`;
    return { tone: "open", title: "Unknown", text, line: best_line };
  }
  if (line.length === 0) return { tone: "yes", title: `${who} has already won`, text: "No move is needed.", line };
  const fewest = exact === undefined ? "" : exact ? " No line is shorter." : " A shorter line may exist.";
  const trough = haul ? `, and brings her trough to ${inFull(haul)}` : "";
  return { tone: "yes", title: `${who} wins in this turn`, text: `It takes ${moves(line)}${trough}.${fewest}`, line };
}

/** @type {(answer: Answer, who: string, board: Board) => Verdict} */
function most({ most = "0", line = [], exact }, who, { players }) {
  const title = `${who}’s trough can reach ${exact ? "" : "at least "}${inFull(most)}`;
  const more = exact ? "No line of this turn banks more." : "More was not ruled out in time.";
  const greed = players > 1 ? " It looks no further than the turn: “Who wins the game?” finds how to play." : "";
  const text = `The greediest line${exact ? "" : " so far"} takes ${moves(line)}. ${more}${greed}`;
  return { tone: exact ? "yes" : "open", title, text, line };
}

/** @type {(answer: Answer) => Verdict} */
function reach({ answer, line = [], reason, winnable, winning_line = [] }) {
  if (answer === "no") {
    const text = reason ? `The reason: ${reason}.` : "No line of A’s first turn leads here.";
    return { tone: "no", title: "A cannot reach this", text, line: [] };
  }
  if (answer === "unknown") {
    return { tone: "open", title: "Unknown", text: "No line was found in time, and none was ruled out.", line: [] };
  }
  const onward = {
    true:
      winning_line.length > 0
        ? `She can go on to win in the same turn, with ${moves(winning_line)}.`
        : "She has won there.",
    false: "She cannot go on to win in the same turn.",
    unknown: "Whether she can go on to win in the same turn is unknown.",
  }[`${winnable ?? "unknown"}`];
  return { tone: "yes", title: "A can reach this", text: `It takes ${moves(line)} from the start. ${onward}`, line };
}

/** @type {(answer: Answer, who: string, board: Board) => Verdict} */
function outcome({ outcome, line = [], one_turn }, who, { players }) {
  const against = players > 2 ? ", even if all the others play together" : "";
  if (outcome === "win") {
    const text = one_turn
      ? `She wins within this turn, in ${moves(line)}.`
      : `She can force it${against}.${opening(line)}`;
    return { tone: "yes", title: `${who} wins`, text, line };
  }
  if (outcome === "draw")
    return {
      tone: "even",
      title: "It is a draw",
      text: `${who} can force a draw${against}, and no more.${opening(line)}`,
      line,
    };
  if (outcome === "loss") {
    const text =
      players > 2 ? "Whatever she plays, the others together can beat her." : "Nothing that she plays saves her.";
    return { tone: "no", title: `${who} loses`, text, line: [] };
  }
  return { tone: "open", title: "Unknown", text: "The game was not decided in time.", line: [] };
}

/** @type {(answer: Answer, who: string) => Verdict} */
function margin({ margin, low = "0", high = "0", line = [] }, who) {
  if (!margin) {
    const title = `${who}’s final lead is from ${signed(low)} to ${signed(high)}`;
    return { tone: "open", title, text: "These bounds are proved. The line is only the most promising start.", line };
  }
  const text = `That is the result of best play by everyone.${opening(line)}`;
  if (margin === "0") return { tone: "even", title: "It is a draw", text, line };
  const loses = margin.startsWith("-");
  return {
    tone: loses ? "no" : "yes",
    title: `${who} ${loses ? "loses" : "wins"} by ${inFull(margin.replace("-", ""))}`,
    text,
    line,
  };
}

/** @type {(question: Question, answer: Answer, board: Board) => Whole} */
export function verdictOf(question, answer, board) {
  const words = { turn, shortest: turn, most, reach, outcome, margin }[question];
  const verdict = words(answer, board.mover.toUpperCase(), board);
  const mayImprove = answer.answer === "yes" && (answer.exact === false || answer.winnable === "unknown");
  return { ...verdict, isFinal: verdict.tone !== "open" && !mayImprove };
}
