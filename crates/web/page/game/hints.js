// What each move is worth, refined by ever longer searches while the board stays put.

import { showHints } from "../board/view.js";
import * as api from "../core/api.js";
import { cellOf, inShort, signed } from "../core/notation.js";
import { isEngineTurn } from "./engine.js";
import { board, isEditing, report, state, watch } from "./state.js";

/** @import { MoveValue } from "../core/types.js" */

const ROUNDS_IN_SECONDS = [0.1, 1, 8];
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

function areWanted() {
  const { hints, motion, playing, view } = state;
  return (
    hints && motion === "still" && !playing && view === "board" && !isEditing() && !board().over && !isEngineTurn()
  );
}

/** @param {AbortSignal} signal */
async function refine(signal) {
  const [setup, shown] = [state.game.setupAt(state.node), board()];
  for (const seconds of ROUNDS_IN_SECONDS) {
    const { moves, best, best_proved, exact } = await api.hints(setup, seconds, signal);
    signal.throwIfAborted();
    const star = best_proved ? ", a best move" : ", the most promising move";
    const hints = new Map();
    for (const value of moves) {
      const { kind, text, spoken } = worth(value, shown.players === 1);
      const { move, again } = value;
      const said = `${again ? "keeps" : "ends"} the turn, ${spoken}${move === best ? star : ""}`;
      hints.set(cellOf(shown, move), { kind, text, spoken: said, again, best: move === best });
    }
    showHints(hints);
    if (exact || seconds >= state.options.seconds) return;
  }
}

/** Shows hints whenever the switch is on and a person has a move to make. */
export function initHints() {
  watch(
    () => [areWanted() && state.node],
    () => {
      searching.abort();
      showHints(new Map());
      searching = new AbortController();
      if (areWanted()) refine(searching.signal).catch(report);
    },
  );
}
