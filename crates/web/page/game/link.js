// The address bar: it holds the view, the rules, the position and the moves.

import { byId } from "../core/dom.js";
import { messageOf, notify } from "../core/notice.js";
import * as session from "./session.js";
import { movesOf } from "./tree.js";

/** @typedef {"board" | "atlas"} View */

const SETUP_KEYS = "rules pick troughs relay capture end players holes stones position".split(" ");
/** Browsers refuse a page that rewrites its address very often. */
const WRITE_DELAY = 100;

/** @type {View} */
let view = "board";
let timer = 0;
/** @type {() => void} */
let onAtlas;

/** @param {View} target */
function linkTo(target) {
  const line = session.current.line();
  const link = new URLSearchParams({ ...(target === "atlas" && { view: target }), ...session.tree.setup });
  if (line.length > 1) link.set("moves", movesOf(line).join(","));
  if (session.current.next) link.set("at", `${session.current.ply}`);
  return `#${link}`.replace(/%2C|%2F|%3A/g, decodeURIComponent);
}

/** @param {View} next */
function showView(next) {
  view = next;
  for (const name of ["board", "atlas"]) {
    byId(`${name}-view`).hidden = name !== view;
    byId(`to-${name}`).ariaCurrent = name === view ? "page" : null;
  }
  if (view === "atlas") {
    session.pauseLine();
    onAtlas();
  }
}

/**
 * Changes the view, in a way that the Back button undoes.
 * @param {View} next
 */
export function switchView(next) {
  if (next !== view) history.pushState(null, "", linkTo(next));
  showView(next);
}

async function followLink() {
  clearTimeout(timer);
  const link = new URLSearchParams(location.hash.slice(1));
  const wanted = link.get("view") === "atlas" ? "atlas" : "board";
  const setup = Object.fromEntries([...link].filter(([key]) => SETUP_KEYS.includes(key)));
  notify("");
  try {
    if (!session.tree || location.hash !== linkTo(wanted)) {
      await session.open(setup, link.get("moves") ?? "", Number(link.get("at") ?? Infinity));
    }
  } catch (error) {
    notify(`This link cannot be opened: ${messageOf(error)}. Here is the puzzle instead.`);
    await session.open({});
  }
  showView(wanted);
  // The link stays as it was given, so that a bad one can be mended.
  clearTimeout(timer);
}

/**
 * Opens what the address names, and from then on keeps the two in step.
 * @param {() => void} showAtlas
 */
export async function initLink(showAtlas) {
  onAtlas = showAtlas;
  session.on(["leave", "line"], () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", linkTo(view)), WRITE_DELAY);
  });
  window.addEventListener("hashchange", followLink);
  byId("to-board").onclick = () => switchView("board");
  byId("to-atlas").onclick = () => switchView("atlas");
  await followLink();
}
