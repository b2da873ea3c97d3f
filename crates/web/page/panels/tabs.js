// The three tabs beside the board.

import { byId } from "../core/dom.js";

const NAMES = ["ask", "game", "setup"];
/** @type {() => void} */
let onSwitch;

/** @type {(name: string) => boolean} */
export const isOpen = (name) => !byId(`${name}-panel`).hidden;

/** @param {string} chosen */
export function openTab(chosen) {
  for (const name of NAMES) {
    Object.assign(byId(`${name}-tab`), { ariaSelected: `${name === chosen}`, tabIndex: name === chosen ? 0 : -1 });
    byId(`${name}-panel`).hidden = name !== chosen;
  }
  onSwitch();
}

/** @param {() => void} listener Called after each switch. */
export function initTabs(listener) {
  onSwitch = listener;
  NAMES.forEach((name, index) => {
    byId(`${name}-tab`).onclick = () => openTab(name);
    byId(`${name}-tab`).onkeydown = (event) => {
      const step = { ArrowLeft: NAMES.length - 1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const next = NAMES[(index + step) % NAMES.length];
      openTab(next);
      byId(`${next}-tab`).focus();
    };
  });
}
