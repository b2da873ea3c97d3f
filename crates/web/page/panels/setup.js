// The Set up tab: rules, size, and a position that is typed or clicked together.

import { showBoard } from "../board/view.js";
import { byId, make } from "../core/dom.js";
import { letterOf, positionText, seats } from "../core/notation.js";
import { messageOf, notify } from "../core/notice.js";
import * as session from "../game/session.js";
import { isOpen } from "./tabs.js";

/** @import { Options, Setup } from "../core/types.js" */

/** @type {Record<string, string>} */
const SWITCH_LABELS = {
  pick: "Lift from",
  troughs: "Sow into troughs",
  relay: "Relay",
  capture: "Capture",
  end: "Ends on empty",
};
const SIZES = ["players", "holes", "stones"];
const preset = byId("preset", HTMLSelectElement);
const mover = byId("mover", HTMLSelectElement);
const position = byId("position", HTMLTextAreaElement);
const line = byId("line", HTMLInputElement);
/** @type {Map<string, HTMLSelectElement>} */
const switches = new Map();
/** @type {Options["presets"]} */
let presets = [];
/** Edits wait for one another, so that quick clicks all count. */
let edits = Promise.resolve();

/** @param {() => Promise<unknown>} change */
function edit(change) {
  edits = edits.then(async () => {
    notify("");
    await change().catch((error) => notify(`That cannot be set up: ${messageOf(error)}.`));
  });
}

/** @returns {Setup} The preset, and the switches that differ from it. */
function chosenRules() {
  const usual = presets.find(({ name }) => name === preset.value)?.rules ?? {};
  const changed = [...switches].filter(([name, { value }]) => value !== usual[name]);
  return { rules: preset.value, ...Object.fromEntries(changed.map(([name, { value }]) => [name, value])) };
}

/** As clicked together: a rule may have swept a half-finished board into the troughs. */
const draft = () => (session.current.parent ? session.board.cells : session.tree.typed);

/** @type {(cells: string[], who?: string) => Promise<void>} */
function openCells(cells, who = mover.value) {
  return session.open({ ...chosenRules(), position: positionText(session.board, cells, who) });
}

/**
 * Applies the brush to a pit.
 * @param {number} cell
 * @param {boolean} reversed
 */
export function paintCell(cell, reversed) {
  const brush = new FormData(byId("brush", HTMLFormElement)).get("brush");
  const change = (brush === "add") !== reversed ? 1n : -1n;
  edit(() => {
    const count = brush === "empty" ? 0n : BigInt(draft()[cell]) + change;
    return openCells(draft().with(cell, `${count < 0n ? 0n : count}`));
  });
}

/** While the tab is open, the board shows the draft and every pit can be pressed. */
export function showDraft() {
  if (!session.settled) return;
  const cells = draft();
  showBoard({ ...session.board, cells, legal: [...cells.keys()] }, -1);
}

function showPosition() {
  const { board, current, tree } = session;
  // While a board is half built, the rules may end its game or make its player pass.
  const typed = (!current.parent && tree.setup.position) || board.position;
  mover.replaceChildren(...seats(board).map((seat) => new Option(letterOf(seat).toUpperCase(), letterOf(seat))));
  mover.value = typed.match(/\/([a-h])$/)?.[1] ?? board.mover;
  position.value = typed;
  if (isOpen("setup")) showDraft();
}

function showRules() {
  const { preset: name, rules, start, setup, typed } = session.tree;
  preset.value = name;
  line.value = "";
  for (const [key, select] of switches) select.value = rules[key];
  byId("players", HTMLInputElement).value = `${start.players}`;
  byId("holes", HTMLInputElement).value = `${start.holes}`;
  const stones = byId("stones", HTMLInputElement);
  stones.value = setup.position ? stones.value || "4" : typed[0];
}

/** @type {(id: string, change: () => Promise<unknown>) => void} */
function onSubmit(id, change) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    edit(change);
  };
}

/** @param {Options} options */
export function initSetup(options) {
  presets = options.presets;
  preset.append(...presets.map(({ name }) => new Option(name.charAt(0).toUpperCase() + name.slice(1), name)));
  preset.onchange = () => edit(() => session.open({ rules: preset.value }));
  for (const [name, label] of Object.entries(SWITCH_LABELS)) {
    const select = make("select", { onchange: () => edit(() => openCells(draft())) });
    select.append(...options.switches[name].map((word) => new Option(word)));
    switches.set(name, select);
    byId("switches").append(make("label", { className: "field" }, label, select));
  }

  const size = () => Object.fromEntries(SIZES.map((id) => [id, byId(id, HTMLInputElement).value]));
  onSubmit("size-form", () => session.open({ ...chosenRules(), ...size() }));
  onSubmit("position-form", () => session.open({ ...chosenRules(), position: position.value }, line.value));
  position.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    position.form?.requestSubmit();
  };
  mover.onchange = () => edit(() => openCells(draft()));
  byId("clear").onclick = () => edit(() => openCells(draft().map(() => "0")));
  session.on(["open"], showRules);
  session.on(["arrive"], showPosition);
}
