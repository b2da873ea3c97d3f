// Carries requests to workers. On the static site this file takes the place of the one that talks to the server.

import { Seat } from "../solver/seat.js";

/** @import { Route, Send } from "../../page/core/api.js" */

const GIB = 2 ** 30;
/** A quarter of the device's memory, where the browser tells it. A module can address 4 GiB, with all its gaps. */
const QUESTION_MEMORY = Math.min((Reflect.get(navigator, "deviceMemory") ?? 4) / 4, 2) * GIB;

/**
 * Compiles a module once. A download that failed is tried again at the next request.
 * @param {string} name
 */
function loader(name) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let loading;
  const load = async () => {
    const response = await fetch(new URL(`../solver/${name}.wasm`, import.meta.url));
    if (!response.ok) throw new Error(`status ${response.status}`);
    // Compiling as it streams would need the host to know the file's type.
    return WebAssembly.compile(await response.arrayBuffer());
  };
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw new Error(`the ${name} could not be loaded: ${error.message}`);
    });
    return loading;
  };
}

const [loadRules, loadSolver] = [loader("rules"), loader("solver")];
const board = [new Seat(loadRules, QUESTION_MEMORY / 4)];
const questions = [new Seat(loadSolver, QUESTION_MEMORY), new Seat(loadSolver, QUESTION_MEMORY / 2)];

/** @type {Record<Route, Seat[]>} Each kind of work has seats of its own, so that a long search never holds up a move. */
const SEATS = {
  options: board,
  replay: board,
  atlas: board,
  ask: questions,
  verify: questions,
  hints: [new Seat(loadSolver, QUESTION_MEMORY / 4)],
  engine: [new Seat(loadSolver, QUESTION_MEMORY / 4)],
};

/** @type {Send} */
export function send(route, body, signal, onProgress) {
  const seats = SEATS[route];
  return (seats.find((seat) => !seat.isBusy) ?? seats[0]).answer({ route, body, signal, onProgress });
}

/** Fetches the solver ahead of its first question, and then keeps all files for visits without a network. */
async function prepare() {
  await loadRules();
  await loadSolver();
  await navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url));
}

// In another's page, the solver is fetched only if it is asked. A request that needs what failed here reports it.
if (window.top === window) prepare().catch(console.warn);
