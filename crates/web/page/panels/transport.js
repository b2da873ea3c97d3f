// Stepping through the line with the buttons, the slider and the keys.

import { skipSowing } from "../board/sowing.js";
import { byId } from "../core/dom.js";
import { attempt, state, update, watch } from "../game/state.js";
import { goTo, pauseLine, place, playLine } from "../game/travel.js";

const slider = byId("ply", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const hints = byId("hints", HTMLInputElement);

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  first: () => goTo(state.game.root),
  back: () => goTo(place().parent),
  play: () => (state.playing ? pauseLine() : playLine()),
  forward: () => goTo(place().next, true),
  last: () => goTo(state.game.end),
  skip: skipSowing,
};

/** @type {Record<string, string | undefined>} The control that each key presses. */
const KEYS = {
  home: "first",
  arrowleft: "back",
  " ": "play",
  arrowright: "forward",
  end: "last",
  escape: "skip",
  h: "hints",
  u: "undo",
  r: "redo",
};

function refresh() {
  const [{ game, playing, motion }, { ply, parent, next }] = [state, place()];
  const length = game.end.ply;
  Object.assign(slider, { max: length, value: ply, disabled: length === 0 });
  slider.ariaValueText = `move ${ply} of ${length}`;
  byId("ply-text").textContent = `${state.node.ply} / ${length}`;
  // Unlike `disabled`, this lets a button keep the focus at the end of the line.
  byId("first").ariaDisabled = byId("back").ariaDisabled = `${!parent}`;
  byId("last").ariaDisabled = byId("forward").ariaDisabled = `${!next}`;
  byId("skip").ariaDisabled = `${motion !== "sowing"}`;
  byId("play").ariaDisabled = `${length === 0 && !playing}`;
  byId("play").ariaLabel = playing ? "Pause the line" : "Play the line";
  byId("play").classList.toggle("playing", playing);
}

/** @type {(key: string) => string} The controls that have their own use for a key. */
function keepersOf(key) {
  const typing = "textarea, select, input:not([type=checkbox], [type=radio], [type=range]), dialog *";
  if (key === " ") return `${typing}, input:not([type=range]), button, summary`;
  return key.startsWith("arrow") ? `${typing}, [type=radio], [type=range]` : typing;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  const key = event.key.toLowerCase();
  const control = KEYS[key];
  if (!control || ctrlKey || metaKey || altKey || defaultPrevented || state.view !== "board") return;
  if (target instanceof Element && target.matches(keepersOf(key))) return;
  event.preventDefault();
  byId(control).click();
}

/** Wires up the controls under the board. */
export function initTransport() {
  for (const [id, press] of Object.entries(BUTTONS)) byId(id).onclick = () => attempt(press);
  slider.oninput = () => {
    const node = state.game.line[slider.valueAsNumber];
    attempt(() => goTo(node));
  };
  speed.onchange = () => {
    update({ speed: speed.value });
    skipSowing();
  };
  hints.onchange = () => update({ hints: hints.checked, notice: "" });
  document.addEventListener("keydown", onKey);
  watch(() => [state.node, state.target, state.game.line, state.playing, state.motion], refresh);
  watch(
    () => [state.speed, state.hints],
    () => {
      speed.value = state.speed;
      hints.checked = state.hints;
      byId("hint-key").hidden = !state.hints;
    },
  );
}
