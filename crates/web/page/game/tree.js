// The moves tried so far, as a tree. Boards are fetched when they are first needed.

import * as api from "../core/api.js";

/** @import { Board, Replay, Setup, Sowing, Step } from "../core/types.js" */

/** A position in the tree. */
export class Node {
  /** @type {Node[]} */
  children = [];
  /** @type {Node | undefined} The child on the line that is being followed. */
  next;
  /** @type {Board | undefined} */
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

  /** The whole line that passes through this node, root first. */
  line() {
    const nodes = this.path();
    for (let node = this.next; node; node = node.next) nodes.push(node);
    return nodes;
  }

  /** Makes the line that is being followed pass through this node. */
  follow() {
    for (const node of this.path()) if (node.parent) node.parent.next = node;
  }
}

/** @type {(nodes: Node[]) => string[]} */
export const movesOf = (nodes) => nodes.flatMap(({ step }) => (step ? [step.move] : []));

/** A start position under a rule set, and every move tried from it. */
export class Tree {
  root = new Node();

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
   * What the server needs to know of a node whose board has been fetched.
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
   * Adds moves after a node, keeping whatever was tried there as a branch. Returns the last node.
   * @param {Node} from
   * @param {string} moves
   */
  async extend(from, moves) {
    if ((await this.load(from)).over && moves) throw new Error("the game is over");
    return this.#graft(from, await api.replay(this.setupAt(from), moves));
  }

  /**
   * @param {Node} from
   * @param {Replay} replay
   */
  #graft(from, { steps, end, sowing }) {
    let node = from;
    for (const step of steps) {
      const known = node.child(step.move);
      node.next = known ?? new Node(node, step);
      if (!known) node.children.push(node.next);
      node = node.next;
    }
    return node === from ? node : Object.assign(node, { board: end, sowing });
  }
}
