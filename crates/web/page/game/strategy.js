// The strategy of the latest proof: a table from position to the moves to play there.

import * as session from "./session.js";

/** @type {Map<string, string[]>} */
let table = new Map();
session.on(["open"], () => table.clear());

/**
 * Keeps the strategy of a proof, and says whether it had one.
 * @param {string} proof
 */
export function keepStrategy(proof) {
  const { strategy } = JSON.parse(proof);
  if (strategy) table = new Map(Object.entries(strategy));
  return Boolean(strategy);
}

/** @type {(position: string) => string[] | undefined} */
export const strategyAt = (position) => table.get(position);
