// The Play tab: who sits in each seat.

import { byId, make } from "../core/dom.js";
import { letterOf, seats } from "../core/notation.js";
import { newGame, seatEngine } from "../game/engine.js";
import { attempt, state, watch } from "../game/state.js";

/** @param {string} letter */
function seatRow(letter) {
  const name = letter.toUpperCase();
  const choices = [false, true].map((isEngine) => {
    const onchange = () => {
      const others = state.game.engines.filter((other) => other !== letter);
      seatEngine(isEngine ? [...others, letter] : others);
    };
    const checked = state.game.engines.includes(letter) === isEngine;
    const radio = make("input", { type: "radio", name: `seat-${letter}`, checked, onchange });
    return make("label", {}, radio, isEngine ? "Engine" : "Person");
  });
  const group = make("div", { className: "segments", role: "radiogroup", ariaLabel: `Player ${name}` }, ...choices);
  return make("div", { className: `seat-row side-${letter}` }, make("b", { className: "seat" }, name), group);
}

function showSeats() {
  const { start, defended } = state.game;
  byId("seats").replaceChildren(...seats(start).map(letterOf).map(seatRow));
  byId("defended").hidden = !defended;
  const how = defended?.proof === "strategy" ? "follows the strategy that proves" : "solves each position, to keep to";
  byId("defended").textContent = `The engine ${how} “${defended?.verdict.title}”.`;
}

/** Wires up the Play tab. */
export function initSeats() {
  byId("restart").onclick = () => attempt(() => newGame(state.game.root, state.game));
  watch(() => [state.game], showSeats);
}
