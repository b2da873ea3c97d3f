// The page's one history, which is the browser's. An entry has a link and names a game on the shelf, so all entries of
// one game share its moves.

import { isEmbedded, linkTo, readLink } from "./link.js";
import { shelve, storedChoices, storedEntry, takeDown } from "./shelf.js";
import { attempt, messageOf, report, state, USUAL_CHOICES, update, watch } from "./state.js";
import { halt, pauseLine } from "./travel.js";
import { Game } from "./tree.js";

/** @import { Entry } from "./shelf.js" */

/** Browsers refuse a page that rewrites its address very often. */
const SAVE_DELAY = 350;
let timer = 0;
let opening = new AbortController();
/** The link that the state had when the address was last read or written. A link stays as it was given until then. */
let written = "";
/** Whether the browser has moved to an entry that is not yet on show. */
let isBehind = false;

const link = () => linkTo(state.game, state.node.ply, state.view);
const choices = () => Object.entries(state).filter(([key]) => key in USUAL_CHOICES);

/** @type {() => Entry} */
const entry = () => ({ game: state.game.id, depth: state.depth });

function save() {
  clearTimeout(timer);
  timer = 0;
  if (isEmbedded || !state.game) return;
  if (!isBehind && link() !== written) write("replaceState");
  try {
    shelve(state.game, Object.fromEntries(choices()), history.state);
  } catch {
    report("the browser has no room to store this game: a reload will lose what its link does not hold");
  }
}

/** @param {"pushState" | "replaceState"} how */
function write(how) {
  [written, isBehind] = [link(), false];
  if (!isEmbedded) history[how](entry(), "", written);
}

/**
 * Puts a game on show once it is there. A refused one changes nothing, and neither does one that is overtaken.
 * @param {Promise<Game>} coming
 * @param {Parameters<typeof update>[0]} change
 */
async function show(coming, change) {
  opening.abort();
  opening = new AbortController();
  const { signal } = opening;
  update({ opening: true });
  try {
    const game = await coming;
    signal.throwIfAborted();
    halt();
    save();
    update({ game, node: game.bookmark, live: false, opening: false, ...change });
  } finally {
    if (!signal.aborted) update({ opening: false });
  }
}

/**
 * Opens another game, in a step that Back undoes.
 * @param {Promise<Game>} coming
 * @param {boolean} [joinsLastStep] Whether one Back is to undo this and the step before it.
 */
export async function enter(coming, joinsLastStep = false) {
  const depth = state.depth + (joinsLastStep ? 0 : 1);
  await show(coming, { view: "board", depth, deepest: depth });
  write(joinsLastStep ? "replaceState" : "pushState");
}

/**
 * Changes the view, in a step that Back undoes.
 * @param {typeof state.view} view
 */
export function switchView(view) {
  if (view === state.view) return;
  pauseLine();
  save();
  update({ view, depth: state.depth + 1, deepest: state.depth + 1 });
  write("pushState");
}

/**
 * Shows what the browser's entry names: a game from the shelf, or else the link.
 * @param {Entry | null} known
 */
async function followAddress(known) {
  isBehind = true;
  const { view, setup, moves, ply } = readLink(location.hash);
  const depth = known?.depth ?? (state.game ? state.depth + 1 : 0);
  let notice = "";
  const fetchGame = async () => (known && (await takeDown(known.game))) ?? Game.open(setup, moves, ply);
  const coming = fetchGame().catch((error) => {
    notice = `This link cannot be opened: ${messageOf(error)}. Here is the puzzle instead.`;
    return Game.open({});
  });
  const deepest = known ? Math.max(depth, state.deepest) : depth;
  await show(coming, { view: view === "atlas" ? "atlas" : "board", depth, deepest });
  [written, isBehind] = [link(), false];
  if (notice) update({ notice });
  else if (known) write("replaceState");
  else if (!isEmbedded) history.replaceState(entry(), "");
}

/** Opens what the address names, and from then on keeps the address and the shelf in step with the state. */
export async function initHistory() {
  if (!isEmbedded) update({ ...storedChoices() });
  addEventListener("popstate", () => attempt(() => followAddress(history.state)));
  addEventListener("pagehide", save);
  // The browser drops the entry's state if the address is rewritten while a reload is under way.
  const [{ type }] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  await followAddress(history.state ?? (type === "reload" && !isEmbedded ? storedEntry() : null));
  watch(
    () => {
      const { game, node } = state;
      return [node, game.line, game.engines, game.findings, game.review, ...choices().map(([, value]) => value)];
    },
    () => {
      timer ||= setTimeout(save, SAVE_DELAY);
    },
  );
}
