// The Ask tab: putting a question about the board on show.

import { byId, make } from "../core/dom.js";
import { placeName, QUESTIONS } from "../game/names.js";
import { ask, watchLine } from "../game/questions.js";
import { attempt, board, state, update, watch } from "../game/state.js";
import { goTo } from "../game/travel.js";
import { playInView, revealAnswer } from "./answer.js";

/** @import { Question } from "../core/types.js" */

const seconds = byId("seconds", HTMLSelectElement);
const strict = byId("strict", HTMLInputElement);

/**
 * Asks, with the card in view while it searches and when it has the answer.
 * @param {Question} question
 */
export async function askInView(question) {
  const asking = ask(question);
  revealAnswer();
  await asking;
  revealAnswer();
}

async function watchThePuzzle() {
  update({ tab: "ask", strict: false });
  await goTo(state.game.root);
  await playInView(watchLine(await ask("shortest")));
}

/** @param {Question} question */
function questionButton(question) {
  const onclick = () => attempt(() => askInView(question));
  const button = make("button", { type: "button", id: `ask-${question}`, className: "question", onclick });
  watch(
    () => [board().mover, board().over, board().players],
    () => {
      const { mover, over, players } = board();
      button.textContent = QUESTIONS[question](mover.toUpperCase());
      button.disabled = (over && question !== "reach") || (players === 1 && question === "margin");
    },
  );
  return button;
}

/** Wires up the questions and their conditions. */
export function initAsk() {
  const longest = state.options.seconds;
  const times = [...[2, 10, 60].filter((time) => time < longest), longest];
  seconds.append(...times.map((time) => new Option(`${time} s`, `${time}`)));
  update({ seconds: times.findLast((time) => time <= state.seconds) ?? times[0] });
  seconds.onchange = () => update({ seconds: Number(seconds.value) });
  strict.onchange = () => update({ strict: strict.checked });
  byId("questions").append(.../** @type {Question[]} */ (Object.keys(QUESTIONS)).map(questionButton));
  byId("watch").onclick = () => attempt(watchThePuzzle);
  byId("ask-start").onclick = () => {
    byId("ask-tab").focus();
    attempt(() => goTo(state.game.root));
  };
  watch(
    () => [state.seconds, state.strict, state.node],
    () => {
      seconds.value = `${state.seconds}`;
      strict.checked = state.strict;
      byId("asked-place").textContent = placeName(state.node);
      byId("ask-start").hidden = !state.node.parent;
    },
  );
}
