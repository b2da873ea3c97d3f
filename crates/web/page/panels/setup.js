// The Set up tab. Each field shows the game on show, unless the reader has typed something else into it.

import { byId, make } from "../core/dom.js";
import { capitalised, isTrough, letterOf, seats } from "../core/notation.js";
import * as editing from "../game/editing.js";
import { board, isEditing, state, update, watch } from "../game/state.js";
import { revealBoard } from "./board.js";

/** @type {Record<string, string>} */
const SWITCH_LABELS = {
  pick: "Lift from",
  troughs: "Sow into troughs",
  relay: "Relay",
  capture: "Capture",
  end: "Ends on empty",
};
const preset = byId("preset", HTMLSelectElement);
const mover = byId("mover", HTMLSelectElement);
const brush = byId("brush", HTMLFormElement);
/** @type {Map<string, HTMLSelectElement>} */
const switches = new Map();

/** @type {Record<string, () => string>} What each text field holds when nothing is typed into it. */
const FIELDS = {
  players: () => `${board().players}`,
  holes: () => `${board().holes}`,
  stones() {
    const holes = state.game.typed.filter((_, cell) => !isTrough(board(), cell));
    return holes[0] !== "0" && holes.every((count) => count === holes[0]) ? holes[0] : "4";
  },
  position: () => editing.enteredPosition(),
  line: () => "",
};

function showForm() {
  if (!isEditing()) return;
  const { game, draft } = state;
  preset.value = game.preset;
  for (const [name, select] of switches) select.value = game.rules[name];
  for (const [id, usual] of Object.entries(FIELDS)) {
    const [field, text] = [byId(id, HTMLInputElement), draft[id] ?? usual()];
    if (field.value !== text) field.value = text;
  }
  const isTyped = draft.position !== undefined;
  // A typed position may have more players than the board on show.
  const players = Math.max(board().players, Math.min(8, draft.position?.match(/:/g)?.length ?? 0));
  const letters = seats({ players, holes: 1 }).map(letterOf);
  mover.replaceChildren(...letters.map((letter) => new Option(letter.toUpperCase(), letter)));
  const typedMover = draft.mover ?? draft.position?.match(/\/\s*([a-h])\W*$/i)?.[1].toLowerCase() ?? "a";
  mover.value = isTyped ? typedMover : editing.enteredMover();
  byId("unloaded").hidden = !isTyped;
  for (const radio of brush.querySelectorAll("input")) radio.checked = radio.value === state.brush;
}

/** @param {Promise<unknown>} edit A refused one puts its control back. */
const settle = (edit) => edit.then(showForm);

/** @type {(id: string, edit: () => Promise<boolean>) => void} */
function onSubmit(id, edit) {
  byId(id).onsubmit = async (event) => {
    event.preventDefault();
    if (await edit()) revealBoard();
  };
}

/** Wires up the Set up tab. */
export function initSetup() {
  const { options } = state;
  preset.append(...options.presets.map(({ name }) => new Option(capitalised(name), name)));
  preset.onchange = () => settle(editing.choosePreset(preset.value));
  for (const [name, label] of Object.entries(SWITCH_LABELS)) {
    const select = make("select", {}, ...options.switches[name].map((word) => new Option(word)));
    select.onchange = () => settle(editing.chooseSwitch(name, select.value));
    switches.set(name, select);
    byId("switches").append(make("label", { className: "field" }, label, select));
  }
  for (const id of Object.keys(FIELDS)) {
    const field = byId(id, HTMLInputElement);
    field.oninput = () => update({ draft: { ...state.draft, [id]: field.value }, notice: "" });
  }

  const size = () => Object.fromEntries(editing.SIZES.map((id) => [id, byId(id, HTMLInputElement).value]));
  onSubmit("size-form", () => editing.fill(size()));
  onSubmit("position-form", editing.loadTyped);
  byId("position").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    byId("position-form", HTMLFormElement).requestSubmit();
  };
  mover.onchange = () => settle(editing.chooseMover(mover.value));
  brush.onchange = () => update({ brush: `${new FormData(brush).get("brush")}` });
  byId("clear").onclick = editing.clearBoard;
  byId("usual").onclick = () => editing.fill({});
  watch(() => [state.node, state.draft, state.tab], showForm);
}
