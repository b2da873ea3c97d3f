// Setting up. An edit never changes a game: it opens another, and Back or Undo returns to the one before.

import * as api from "../core/api.js";
import { positionText } from "../core/notation.js";
import { enter } from "./history.js";
import { attempt, board, messageOf, state, update } from "./state.js";
import { Game } from "./tree.js";

/** @import { Rules, Setup } from "../core/types.js" */

/** Edits wait for one another, so that quick clicks all count. */
let edits = Promise.resolve();
/** @type {Game | undefined} The game that the last click made. A run of clicks is one step of the history. */
let clicked;

/** @type {(preset: string) => Rules} */
export const rulesOf = (preset) => state.options.presets.find(({ name }) => name === preset)?.rules ?? {};

/** @type {(preset: string, rules: Rules) => Setup} The preset, and the switches that differ from it. */
function ruleSetup(preset, rules) {
  const changed = Object.entries(rules).filter(([name, value]) => value !== rulesOf(preset)[name]);
  return { rules: preset, ...Object.fromEntries(changed) };
}

const sameRules = () => ruleSetup(state.game.preset, state.game.rules);

/** The cells as they were entered: the rules may have swept a half-finished board into the troughs. */
export const enteredCells = () => (state.node.parent ? board().cells : state.game.typed);

/** The player to move as she was entered: the rules may have made her pass. */
export const enteredMover = () =>
  (!state.node.parent && state.game.setup.position?.match(/\/([a-h])$/)?.[1]) || board().mover;

/** @type {(cells?: string[], mover?: string) => string} */
export const enteredPosition = (cells = enteredCells(), mover = enteredMover()) => positionText(board(), cells, mover);

/** @returns {Setup} The board on show. If none was ever chosen, it is left to the rules. */
function sameBoard() {
  const { setup } = state.game;
  if (state.node.parent || setup.position) return { position: enteredPosition() };
  return Object.fromEntries(Object.entries(setup).filter(([key]) => SIZES.includes(key)));
}

/** The fields that give a start board. */
export const SIZES = ["players", "holes", "stones"];

/** @type {(setup: Setup, moves?: string, joinsLastStep?: boolean) => Promise<void>} */
function open(setup, moves = "", joinsLastStep = false) {
  const { engines } = state.game;
  const coming = Game.open(setup, moves).then((game) => Object.assign(game, { engines }));
  return enter(coming, joinsLastStep);
}

/**
 * Resolves to whether the change was accepted.
 * @param {() => Promise<void>} change
 * @param {string[]} [used] The typed fields that it takes up. All others stay as they are.
 */
async function edit(change, used = []) {
  let isAccepted = false;
  const typed = state.draft;
  const apply = async () => {
    await change().catch((error) => {
      throw error.name === "AbortError" ? error : new Error(`That cannot be set up: ${messageOf(error)}.`);
    });
    const left = Object.entries(state.draft).filter(([key, text]) => !used.includes(key) || text !== typed[key]);
    update({ draft: Object.fromEntries(left) });
    isAccepted = true;
  };
  edits = edits.then(() => attempt(apply));
  await edits;
  return isAccepted;
}

/** @type {(preset: string) => Promise<boolean>} */
export const choosePreset = (preset) => edit(() => open({ rules: preset, ...sameBoard() }));

/** @type {(name: string, value: string) => Promise<boolean>} */
export const chooseSwitch = (name, value) =>
  edit(() => open({ ...ruleSetup(state.game.preset, { ...state.game.rules, [name]: value }), ...sameBoard() }));

/** @type {(size: Setup) => Promise<boolean>} Without a size, the board is the one that the preset is usually played on. */
export const fill = (size) => edit(() => open({ ...sameRules(), ...size }), SIZES);

/** Empties every cell. */
export const clearBoard = () =>
  edit(() => open({ ...sameRules(), position: enteredPosition(enteredCells().map(() => "0")) }));

/**
 * Gives the move to a player: on the board, or in the typed position once that is loaded.
 * @param {string} mover
 */
export async function chooseMover(mover) {
  if (state.draft.position !== undefined) update({ draft: { ...state.draft, mover } });
  else await edit(() => open({ ...sameRules(), position: enteredPosition(enteredCells(), mover) }));
}

/** Opens the typed position and moves. A typed size says how a flat ring is cut. */
export function loadTyped() {
  const { position, line, mover, players, holes } = state.draft;
  const load = async () => {
    if (position === undefined) return open({ ...sameRules(), ...sameBoard() }, line);
    const cut = /[/:]/.test(position) ? {} : { ...(players && { players }), ...(holes && { holes }) };
    const { start, typed } = await api.replay({ ...sameRules(), ...cut, position }, "");
    await open({ ...sameRules(), position: positionText(start, typed, mover ?? start.mover) }, line);
  };
  return edit(load, ["position", "line", "mover"]);
}

/**
 * Changes the count of one cell.
 * @param {number} cell
 * @param {(count: bigint) => bigint} change
 */
export function paintCell(cell, change) {
  return edit(async () => {
    const count = change(BigInt(enteredCells()[cell]));
    const position = enteredPosition(enteredCells().with(cell, `${count < 0n ? 0n : count}`));
    const { game, depth, deepest } = state;
    await open({ ...sameRules(), position }, "", game === clicked && !game.root.next && depth === deepest);
    clicked = state.game;
  });
}
