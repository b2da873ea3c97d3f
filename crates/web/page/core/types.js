// The shapes of what the server sends. Stone counts travel as decimal strings: they can pass 2^53.

/** @typedef {Record<string, string>} Setup The rules and the board, under the names of the command's options. */
/** @typedef {Record<string, string>} Rules The five switches. */
/** @typedef {"win" | "draw" | "loss" | "unknown"} Outcome */

/**
 * @typedef {object} Board
 * @property {string} position
 * @property {number} players
 * @property {number} holes
 * @property {string[]} cells In sowing order: each side's holes, then its trough.
 * @property {string} left The stones still in holes.
 * @property {string} mover
 * @property {number[]} legal The cells that may be lifted.
 * @property {boolean} over
 * @property {string | null} winner The player who has won whatever follows.
 */

/**
 * @typedef {object} Step
 * @property {string} move
 * @property {string} mover
 * @property {"own-trough" | "other-trough" | "empty-hole" | "occupied-hole"} landing
 * @property {string} captured
 * @property {boolean} again
 * @property {string} trough The mover's trough afterwards.
 */

/** @typedef {{cells: number[], counts: string[], hand: string}} Drop The cells that change, and what is left in hand. */
/** @typedef {{from: number, stones: string, drops: Drop[]}} Lift */
/** @typedef {{lifts: Lift[], relays: number}} Sowing A long move lists only its first lifts. */

/**
 * @typedef {object} Replay
 * @property {string} preset
 * @property {Rules} rules
 * @property {string[]} typed The cells as given, before any rule has moved a stone.
 * @property {Board} start
 * @property {Step[]} steps
 * @property {Board} end
 * @property {Sowing | null} sowing That of the last move.
 */

/**
 * @typedef {object} Options
 * @property {{name: string, rules: Rules}[]} presets
 * @property {Record<string, string[]>} switches
 * @property {number} seconds The longest search that is allowed.
 */

/** @typedef {"turn" | "shortest" | "most" | "reach" | "outcome" | "margin"} Question */

/** @typedef {{move: string, rest: string[], reply: string[]}} Rebuttal A first move, the rest of its turn, and the answer. */

/**
 * The command's JSON answer. Which fields it has depends on the question.
 * @typedef {object} Answer
 * @property {"yes" | "no" | "unknown"} [answer]
 * @property {Outcome} [outcome]
 * @property {string[]} [line]
 * @property {string[]} [best_line]
 * @property {string[]} [winning_line]
 * @property {boolean | "unknown"} [winnable]
 * @property {string} [start] The board from which a reachable position is reached.
 * @property {boolean} [exact]
 * @property {boolean} [one_turn]
 * @property {string} [haul]
 * @property {string} [most]
 * @property {string | null} [margin]
 * @property {string} [low]
 * @property {string} [high]
 * @property {string | null} [reason]
 * @property {"checked" | "searched" | "theorem" | null} [evidence]
 * @property {"yes" | "no" | Outcome} [atlas] With an unknown: what the atlas holds, whose proof is not at hand.
 * @property {Rebuttal[]} [replies] Why a game is lost.
 * @property {string} method
 * @property {string} [positions_searched] Missing if a kept proof gave the answer.
 * @property {number} seconds
 */

/** @typedef {{answer: Answer, proof: string | null, proof_too_large: boolean}} Reply */

/**
 * @typedef {object} Request
 * @property {Setup} setup
 * @property {Question} question
 * @property {boolean} strict
 * @property {number} seconds
 * @property {number} [atlas] The map whose cell this is, which may have kept a proof.
 */

/**
 * An answer in words.
 * @typedef {object} Verdict
 * @property {"yes" | "no" | "even" | "open"} tone
 * @property {string} title
 * @property {string} text
 * @property {string[]} line The moves that go with it.
 * @property {boolean} isFinal Whether a longer search would add nothing.
 */

/**
 * An answer as the page keeps it.
 * @typedef {object} Finding
 * @property {Request} request
 * @property {string} mover
 * @property {Answer} answer
 * @property {Verdict} verdict
 * @property {"none" | "too large" | "plain" | "strategy" | "certificate"} proof A strategy is a table of moves.
 */

/** @typedef {{positions: string, note: string}} Progress */

/**
 * @typedef {object} MoveValue
 * @property {string} move
 * @property {boolean} again
 * @property {string} low
 * @property {string} high
 * @property {string | null} [margin]
 * @property {Outcome | null} [outcome]
 * @property {string} guess
 */

/** @typedef {{moves: MoveValue[], best: string | null, best_proved: boolean, exact: boolean}} Moves */

/**
 * @typedef {object} Shade
 * @property {string} label
 * @property {string} colour
 * @property {string} note What is known of such a board, and what would settle it. Empty if nothing is open.
 * @property {Question} question The one whose answer explains it.
 * @property {boolean} settled Whether the map has an answer to that question.
 */

/**
 * @typedef {object} Atlas
 * @property {Setup} setup
 * @property {boolean} strict
 * @property {Shade[]} shades
 * @property {[number, number, number][]} cells Holes, stones, and an index into the shades.
 * @property {boolean} complete False if the store has more cells than were sent.
 */

/** @typedef {{low: string, high: string}} Standing Proved bounds on the mover's margin. */

/**
 * @typedef {object} MoveCost
 * @property {string} move
 * @property {string} player
 * @property {string | null} loss
 * @property {string} loss_low
 * @property {string} loss_high
 * @property {Standing} before
 * @property {Standing} after
 * @property {boolean | null} changed_outcome
 * @property {string[]} better Moves to play in its place that are sure of more.
 */

/** @typedef {{verdict: string, moves: MoveCost[], exact: boolean}} Review */

export {};
