// What each move is worth, refined by ever longer searches while the board stays put.

import { showHints } from "../board/view.js";
import * as api from "../core/api.js";
import { byId } from "../core/dom.js";
import { cellOf, inShort, signed } from "../core/notation.js";
import { report } from "../core/notice.js";
import * as session from "./session.js";

/** @import { MoveValue, Options } from "../core/types.js" */

const ROUNDS_IN_SECONDS = [0.1, 1, 8];
/** The longest search that the server allows. */
let mostSeconds = Infinity;
const toggle = byId("hints", HTMLInputElement);
let searching = new AbortController();

/**
 * @param {MoveValue} value
 * @param {boolean} alone A lone player has no margin.
 */
function worth({ margin, outcome, low, high, guess }, alone) {
  const proved = outcome === "unknown" ? null : outcome;
  if (margin && !alone) {
    return { kind: `proved ${proved}`, text: signed(margin, inShort), spoken: `final lead ${signed(margin)}, proved` };
  }
  if (proved) return { kind: `proved ${proved}`, text: proved, spoken: `a proved ${proved}` };
  if (alone) return { kind: "guess", text: "?", spoken: "not decided" };
  const spoken = `final lead guessed at ${signed(guess)}, proved to be from ${signed(low)} to ${signed(high)}`;
  return { kind: "guess", text: `${signed(guess, inShort)}?`, spoken };
}

async function refresh() {
  searching.abort();
  byId("hint-key").hidden = !toggle.checked;
  if (!session.settled) return;
  showHints(new Map());
  const { tree, current, board } = session;
  if (!toggle.checked || board.over || session.playing) return;
  searching = new AbortController();
  const { signal } = searching;
  for (const seconds of ROUNDS_IN_SECONDS) {
    const { moves, best, exact } = await api.hints(tree.setupAt(current), seconds, signal);
    const hints = new Map();
    for (const value of moves) {
      const { kind, text, spoken } = worth(value, board.players === 1);
      const { move, again } = value;
      const said = `${again ? "keeps" : "ends"} the turn, ${spoken}${move === best ? ", the engine’s choice" : ""}`;
      hints.set(cellOf(board, move), { kind, text, spoken: said, again, best: move === best });
    }
    showHints(hints);
    if (exact || seconds >= mostSeconds) return;
  }
}

/**
 * Shows hints whenever the switch is on and the board is still.
 * @param {Options} options
 */
export function initHints(options) {
  mostSeconds = options.seconds;
  toggle.onchange = () => refresh().catch(report);
  session.on(["leave", "arrive", "line"], () => refresh().catch(report));
}
