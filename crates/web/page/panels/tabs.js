// The three tabs beside the board.

import { byId } from "../core/dom.js";
import { state, update, watch } from "../game/state.js";
import { pauseLine } from "../game/travel.js";

const NAMES = ["ask", "game", "setup"];

/** @param {string} tab */
export function openTab(tab) {
  if (tab === "setup") pauseLine();
  update({ tab });
  byId(`${tab}-tab`).focus({ preventScroll: true });
}

function showTabs() {
  for (const name of NAMES) {
    const isOpen = name === state.tab;
    Object.assign(byId(`${name}-tab`), { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
    byId(`${name}-panel`).hidden = !isOpen;
  }
}

/** Wires up the tabs. */
export function initTabs() {
  NAMES.forEach((name, index) => {
    byId(`${name}-tab`).onclick = () => openTab(name);
    byId(`${name}-tab`).onkeydown = (event) => {
      const step = { ArrowLeft: NAMES.length - 1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      openTab(NAMES[(index + step) % NAMES.length]);
    };
  });
  watch(() => [state.tab], showTabs);
}
