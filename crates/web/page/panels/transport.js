// Stepping through the line with the buttons, the slider and the keys.

import { skipSowing } from "../board/sowing.js";
import { byId } from "../core/dom.js";
import { report } from "../core/notice.js";
import * as session from "../game/session.js";

const slider = byId("ply", HTMLInputElement);

/** @type {Record<string, () => Promise<unknown>>} */
const BUTTONS = {
  first: () => session.goTo(session.tree.root),
  back: () => session.goTo(session.current.parent),
  play: async () => (session.playing ? session.pauseLine() : session.playLine()),
  forward: () => session.goTo(session.current.next, true),
  last: () => session.goTo(session.current.line().at(-1)),
  skip: async () => skipSowing(),
};

/** @type {Record<string, string | undefined>} The control that each key presses. */
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  " ": "play",
  ArrowRight: "forward",
  End: "last",
  Escape: "skip",
  h: "hints",
  u: "undo",
  r: "redo",
};

function refresh() {
  const { current, playing } = session;
  const length = current.line().length - 1;
  Object.assign(slider, { max: length, value: current.ply, disabled: length === 0 });
  slider.ariaValueText = `move ${current.ply} of ${length}`;
  byId("ply-text").textContent = `${current.ply} / ${length}`;
  // Unlike `disabled`, this lets a button keep the focus at the end of the line.
  byId("first").ariaDisabled = byId("back").ariaDisabled = `${!current.parent}`;
  byId("last").ariaDisabled = byId("forward").ariaDisabled = `${!current.next}`;
  byId("skip").ariaDisabled = `${session.settled}`;
  byId("play").ariaDisabled = `${length === 0}`;
  byId("play").ariaLabel = playing ? "Pause the line" : "Play the line";
  byId("play").classList.toggle("playing", playing);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  const control = KEYS[key];
  if (!control || ctrlKey || metaKey || altKey || defaultPrevented || byId("board-view").hidden) return;
  const keepsKey =
    key === " " ? "input, textarea, select, button, summary" : "input:not([type=checkbox]), textarea, select";
  if (target instanceof Element && target.matches(keepsKey)) return;
  event.preventDefault();
  byId(control).click();
}

/** Wires up the controls under the board. */
export function initTransport() {
  for (const [id, press] of Object.entries(BUTTONS)) byId(id).onclick = () => press().catch(report);
  slider.oninput = () => session.goTo(session.current.line()[slider.valueAsNumber]).catch(report);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) byId("speed", HTMLSelectElement).value = "0";
  document.addEventListener("keydown", onKey);
  session.on(["leave", "arrive", "line"], refresh);
}
