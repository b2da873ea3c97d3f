// What lies around both views: the theme, the notice, and the switch between the board and the atlas.

import { byId } from "../core/dom.js";
import { switchView } from "../game/history.js";
import { isEmbedded } from "../game/link.js";
import { state, update, watch } from "../game/state.js";

function initTheme() {
  const root = document.documentElement;
  root.style.colorScheme = localStorage.getItem("theme") ?? "";
  byId("theme").onclick = () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.style.colorScheme || preferred) === "dark" ? "light" : "dark";
    root.style.colorScheme = theme;
    localStorage.setItem("theme", theme);
    update();
  };
}

/** Wires up what needs no solver. */
export function initFrame() {
  byId("dismiss").onclick = () => update({ notice: "" });
  watch(
    () => [state.notice],
    () => {
      byId("notice").hidden = state.notice === "";
      byId("notice-text").textContent = state.notice;
    },
  );
  document.body.classList.toggle("compact", isEmbedded);
  if (!isEmbedded) initTheme();
}

function showView() {
  const focused = document.activeElement;
  for (const name of ["board", "atlas"]) {
    byId(`${name}-view`).hidden = name !== state.view;
    byId(`to-${name}`).ariaCurrent = name === state.view ? "page" : null;
  }
  if (focused?.closest(".view[hidden]")) byId(state.view === "atlas" ? "map" : `${state.tab}-tab`).focus();
}

/** Wires up the switch between the views. The focus never stays behind in the hidden one. */
export function initViews() {
  byId("to-board").onclick = () => switchView("board");
  byId("to-atlas").onclick = () => switchView("atlas");
  watch(() => [state.view], showView);
}
