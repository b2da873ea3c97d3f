// A game: a start position and every move tried from it. The tree only ever grows.

import * as api from "../core/api.js";

/** @import { Board, Finding, Question, Replay, Review, Setup, Sowing, Step } from "../core/types.js" */

/**
 * The cell of a map that a game was opened from.
 * @typedef {object} MapCell
 * @property {number} index The map.
 * @property {boolean} strict
 * @property {Question} question
 * @property {string} [verdict] The map's answer to that question, unless it is open.
 */

/** A position in the tree. */
export class Node {
  /** @type {Node[]} */
  children = [];
  /** @type {Node | undefined} The child on the line that is being followed. */
  next;
  /** @type {Board | undefined} Fetched when it is first needed. */
  board;
  /** @type {Sowing | null} How its move was sown. */
  sowing = null;
  /** How many moves lead here. */
  ply = 0;

  /**
   * @param {Node} [parent]
   * @param {Step} [step] The move that leads here from the parent.
   */
  constructor(parent, step) {
    this.parent = parent;
    this.step = step;
    if (parent) this.ply = parent.ply + 1;
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.step?.move === move);
  }

  /** The nodes from the root to this one. */
  path() {
    /** @type {Node[]} */
    const nodes = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /**
   * This node and those that the moves lead through, as far as they have been tried.
   * @param {string[]} moves
   */
  along(moves) {
    /** @type {Node[]} */
    const nodes = [this];
    for (const move of moves) {
      const child = nodes[nodes.length - 1].child(move);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  }
}

/** @type {(nodes: Node[]) => string[]} */
export const movesOf = (nodes) => nodes.flatMap(({ step }) => (step ? [step.move] : []));

export class Game {
  id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  root = new Node();
  /** The line that is being followed, root first. Any change of the tree makes it a new array. */
  line = [this.root];
  /** The node that was last on show. */
  bookmark = this.root;
  /** @type {string[]} The letters of the players that the engine plays. */
  engines = [];
  /** @type {{node: Node, finding: Finding}[]} The answers about its positions, the latest last. */
  findings = [];
  /** @type {Finding | undefined} The answer whose strategy the engine follows. */
  defended;
  /** @type {Review | undefined} */
  review;
  /** @type {MapCell | undefined} */
  cell;

  /**
   * @param {Setup} setup
   * @param {Replay} replay
   */
  constructor(setup, replay) {
    this.setup = setup;
    this.preset = replay.preset;
    this.rules = replay.rules;
    this.typed = replay.typed;
    this.start = this.root.board = replay.start;
    this.#graft(this.root, replay);
  }

  /**
   * A game with a line of moves, marked at the end of them unless a ply is given.
   * @param {Setup} setup
   * @param {string} [moves]
   * @param {number} [ply]
   */
  static async open(setup, moves = "", ply = Infinity) {
    const game = new Game(setup, await api.replay(setup, moves));
    game.bookmark = game.line[ply] ?? game.end;
    await game.load(game.bookmark);
    return game;
  }

  /** The last node of the line. */
  get end() {
    return this.line[this.line.length - 1];
  }

  /**
   * What the solver needs to know of a node whose board has been fetched.
   * @param {Node} node
   * @returns {Setup}
   */
  setupAt(node) {
    return node.parent && node.board ? { ...this.setup, position: node.board.position } : this.setup;
  }

  /**
   * Fetches a node's board, from the nearest board before it that is known.
   * @param {Node} node
   * @returns {Promise<Board>}
   */
  async load(node) {
    if (node.board) return node.board;
    const path = node.path();
    const known = path.findLastIndex(({ board }) => board);
    const { end, sowing } = await api.replay(this.setupAt(path[known]), movesOf(path.slice(known + 1)).join(" "));
    Object.assign(node, { board: end, sowing });
    return end;
  }

  /**
   * Adds moves after a node, as a branch if others were made there. Returns the last node.
   * @param {Node} from
   * @param {string[]} moves
   */
  async extend(from, moves) {
    const known = from.along(moves);
    const [last, rest] = [known[known.length - 1], moves.slice(known.length - 1)];
    if (rest.length === 0) return last;
    await this.load(last);
    return this.#graft(last, await api.replay(this.setupAt(last), rest.join(" ")));
  }

  /**
   * Makes the line pass through a node.
   * @param {Node} node
   */
  follow(node) {
    if (this.line[node.ply] === node) return;
    for (const step of node.path()) if (step.parent) step.parent.next = step;
    this.#trace();
  }

  /** The last node of every branch. */
  leaves() {
    const nodes = [this.root];
    for (const node of nodes) nodes.push(...node.children);
    return nodes.filter(({ children }) => children.length === 0);
  }

  /**
   * @param {Node} from
   * @param {Replay} replay
   */
  #graft(from, { steps, end, sowing }) {
    let node = from;
    for (const step of steps) {
      const known = node.child(step.move);
      const child = known ?? new Node(node, step);
      if (!known) node.children.push(child);
      node.next ??= child;
      node = child;
    }
    this.#trace();
    return node === from ? node : Object.assign(node, { board: end, sowing });
  }

  #trace() {
    this.line = [];
    for (let node = /** @type {Node | undefined} */ (this.root); node; node = node.next) this.line.push(node);
  }
}
