// Every game of this browser tab, and the reader's choices, kept where a reload finds them.

import { gameName } from "./names.js";
import { Game, movesOf } from "./tree.js";

/** @import { Finding, Setup } from "../core/types.js" */
/** @import { Choices } from "./state.js" */

/** @typedef {{game: string, depth: number}} Entry What an entry of the history holds beside its link. */

/**
 * A game as it is stored. The solver gives its boards again.
 * @typedef {object} Stored
 * @property {string} name
 * @property {Setup} setup
 * @property {string[]} line
 * @property {number} ply
 * @property {string[][]} branches
 * @property {{path: string[], finding: Finding}[]} findings
 * @property {Pick<Game, "engines" | "defended" | "review" | "cell">} rest
 */

const [GAME, CHOICES, ENTRY] = ["mancala game ", "mancala choices", "mancala entry"];
/** @type {Map<string, Game>} */
const games = new Map();

/** @type {(key: string) => any} */
const read = (key) => JSON.parse(sessionStorage.getItem(key) ?? "null");

/** @type {(key: string, value: object | null) => void} */
const write = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

/** @type {() => Partial<Choices> | null} */
export const storedChoices = () => read(CHOICES);

/** @type {() => Entry | null} The entry of the history that was last on show. */
export const storedEntry = () => read(ENTRY);

/**
 * Throws if the browser's storage is full. The game is then kept until the page is left.
 * @param {Game} game
 * @param {Partial<Choices>} choices
 * @param {Entry | null} entry
 */
export function shelve(game, choices, entry) {
  games.set(game.id, game);
  const { setup, engines, defended, review, cell } = game;
  const branches = game.leaves().filter((leaf) => leaf !== game.end);
  /** @type {Stored} */
  const stored = {
    name: gameName(game),
    setup,
    line: movesOf(game.line),
    ply: game.bookmark.ply,
    branches: branches.map((leaf) => movesOf(leaf.path())),
    findings: game.findings.map(({ node, finding }) => ({ path: movesOf(node.path()), finding })),
    rest: { engines, defended, review, cell },
  };
  write(ENTRY, entry);
  write(CHOICES, choices);
  write(GAME + game.id, stored);
}

/**
 * @param {string} id
 * @returns {Promise<Game | undefined>}
 */
export async function takeDown(id) {
  if (games.has(id)) return games.get(id);
  /** @type {Stored | null} */
  const stored = read(GAME + id);
  if (!stored) return undefined;
  const game = Object.assign(await Game.open(stored.setup, stored.line.join(" "), stored.ply), { id }, stored.rest);
  for (const moves of stored.branches) await game.extend(game.root, moves);
  game.findings = stored.findings.map(({ path, finding }) => ({ node: game.root.along(path)[path.length], finding }));
  games.set(id, game);
  return game;
}

/** The stored games that have moves, the latest first. */
export function playedGames() {
  const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(GAME));
  return keys
    .sort()
    .reverse()
    .flatMap((key) => {
      /** @type {Stored} */
      const { name, line } = read(key);
      return line.length > 0 ? [{ id: key.slice(GAME.length), name, moves: line.length }] : [];
    });
}
