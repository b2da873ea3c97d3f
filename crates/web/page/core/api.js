// Requests to the rules and the solver. Aborting one cancels its search.

import { send } from "./transport.js";

/** @import { Atlas, Moves, Options, Progress, Question, Replay, Reply, Setup } from "./types.js" */

/** @typedef {"options" | "replay" | "atlas" | "hints" | "engine" | "ask" | "verify"} Route */
/**
 * What a transport does: it takes JSON text or a file's bytes to a handler, and brings back the reply.
 * @callback Send
 * @param {Route} route
 * @param {string | ArrayBuffer} body
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<any>}
 */

const LARGEST_PROOF_IN_MIB = 256;

/** @type {(route: Route, request: object, signal?: AbortSignal) => Promise<any>} */
const post = (route, request, signal) => send(route, JSON.stringify(request), signal);

/** @type {() => Promise<Options & {atlases: string[]}>} */
export const options = () => post("options", {});

/** @type {(setup: Setup, moves: string) => Promise<Replay>} */
export const replay = (setup, moves) => post("replay", { setup, moves });

/** @type {(setup: Setup, seconds: number, signal: AbortSignal) => Promise<Moves>} */
export const hints = (setup, seconds, signal) => post("hints", { setup, seconds }, signal);

/** @type {(setup: Setup, signal: AbortSignal) => Promise<string[]>} */
export const engineLine = (setup, signal) => post("engine", { setup }, signal);

/** @type {(index: number) => Promise<Atlas>} */
export const atlas = (index) => post("atlas", { atlas: index });

/**
 * Asks a question. A review has the game's start in `setup` and its moves in `line`.
 * @param {{setup: Setup, question: Question | "review", seconds: number, strict?: boolean, atlas?: number,
 *   line?: string[]}} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Reply>}
 */
export const ask = (request, signal, onProgress) => send("ask", JSON.stringify(request), signal, onProgress);

/**
 * Checks a proof file. `holds` is null if that is undecided, and false for a file that is no proof.
 * @param {Blob} file
 * @param {AbortSignal} [signal]
 * @returns {Promise<{holds: boolean | null, sentence: string}>}
 */
export async function verify(file, signal) {
  if (file.size <= LARGEST_PROOF_IN_MIB * 2 ** 20) return send("verify", await file.arrayBuffer(), signal);
  return { holds: null, sentence: `The file is larger than the page’s limit of ${LARGEST_PROOF_IN_MIB} MiB.` };
}
