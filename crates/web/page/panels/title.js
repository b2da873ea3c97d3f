// The title above the board, and the rules of the game on show in words.

import { byId, make } from "../core/dom.js";
import { capitalised, counted } from "../core/notation.js";
import { rulesOf } from "../game/editing.js";
import { boardName } from "../game/names.js";
import { state, watch } from "../game/state.js";

const PUZZLE = "4,4,4,4,4,4:0/4,4,4,4,4,4:0/a";

/** @type {Record<string, Record<string, string>>} A sentence for each value of each switch. */
const RULES = {
  pick: {
    any: "To move, lift all the stones of any hole, on any side.",
    own: "To move, lift all the stones of a hole on your own side.",
  },
  troughs: {
    all: "Sow them counterclockwise, one to each hole and to every trough.",
    own: "Sow them counterclockwise, one to each hole and to your own trough. Skip the other troughs.",
  },
  relay: {
    on: "If the last stone falls on other stones in a hole, lift them all and sow on. If it falls in your own trough, move again. Anywhere else, your turn ends.",
    off: "If the last stone falls in your own trough, move again. Anywhere else, your turn ends.",
  },
  capture: {
    none: "Nothing is ever captured.",
    occupied: "A last stone in an empty hole of yours goes to your trough with the stones facing it, if there are any.",
    always: "A last stone in an empty hole of yours goes to your trough, with any stones facing it.",
  },
  end: {
    board: "The game ends when all holes are empty. A player with no move passes.",
    side: "The game ends when any side is empty. Each player then banks the stones on her own side.",
  },
};

function showTitle() {
  const { preset, rules, start } = state.game;
  const changes = Object.keys(rules).filter((name) => rules[name] !== rulesOf(preset)[name]);
  const isPuzzle = preset === "puzzle" && changes.length === 0 && start.position === PUZZLE;
  byId("puzzle-title").hidden = !isPuzzle;
  byId("game-title").hidden = isPuzzle;
  byId("game-name").textContent = boardName(state.game);
  const rulesName = `${preset} rules${changes.map((name) => `, ${name} ${rules[name]}`).join("")}`;
  byId("game-rules").textContent = `${counted(start.players, "player")}, ${rulesName}.`;

  const goal =
    start.players === 1
      ? "You win by banking every stone in the trough before your turn ends."
      : "Your trough is the one to your right, and the fullest trough wins. You have won as soon as your lead exceeds the stones left in the holes.";
  const sentences = [goal, ...Object.entries(RULES).map(([name, words]) => words[rules[name]])];
  byId("rules-title").textContent = capitalised(rulesName);
  byId("rules-list").replaceChildren(...sentences.map((sentence) => make("li", {}, sentence)));
}

/** Keeps the title and the rules in step with the game. */
export function initTitle() {
  for (const link of document.querySelectorAll(".to-rules")) {
    link.addEventListener("click", () => byId("rules", HTMLDialogElement).showModal());
  }
  watch(() => [state.game], showTitle);
}
