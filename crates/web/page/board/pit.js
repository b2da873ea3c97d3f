// One hole or trough: its button, stones, count and hint.

import { make, styled } from "../core/dom.js";
import { counted, holeName, inShort, isTrough, letterOf, sideOf } from "../core/notation.js";

/** @import { Shape } from "../core/notation.js" */
/** @import { Spot } from "./layout.js" */
/** @typedef {{text: string, spoken: string, kind: string, again: boolean, best: boolean}} Hint */

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const STONE_COLOURS = 6;
/** The stones that cover the floor of a pit. Past three such layers, only the count grows. */
const LAYER = { hole: 8, trough: 24 };

export class Pit {
  #cell;
  #name;
  #layer;
  #isHole;
  /** @type {{count?: string, hint?: Hint}} */
  #shown = {};
  #stones = make("span", { className: "stones" });
  #figure = new Text();
  #count = make("span", { className: "count" }, this.#figure);
  #hint = make("span", { hidden: true });

  /**
   * @param {Shape} shape
   * @param {number} cell
   * @param {Spot} spot
   * @param {boolean} hasStones Whether there is room to draw them.
   */
  constructor(shape, cell, spot, hasStones) {
    const side = letterOf(sideOf(shape, cell));
    const kind = isTrough(shape, cell) ? "trough" : "hole";
    const label = kind === "trough" ? side.toUpperCase() : holeName(shape, cell);
    this.#cell = cell;
    this.#isHole = kind === "hole";
    this.#name = kind === "trough" ? `${label}’s trough` : label;
    this.#layer = hasStones ? LAYER[kind] : 0;
    const parts = [this.#stones, make("span", { className: "name" }, label), this.#count, this.#hint];
    if (kind === "hole") parts.push(make("span", { className: "onward" }));
    this.element = make("button", { type: "button", className: `pit ${kind} side-${side}`, tabIndex: -1 }, ...parts);
    this.element.dataset.cell = `${cell}`;
    const { x, y, width, height, out, on } = spot;
    styled(this.element, { x, y, width, height, "out-x": out.x, "out-y": out.y, on: Math.atan2(on.y, on.x) });
  }

  /**
   * Returns whether anything changed.
   * @param {string} count
   * @param {Hint} [hint]
   */
  show(count, hint) {
    if (count === this.#shown.count && hint === this.#shown.hint) return false;
    const [text, stones] = [inShort(count), counted(count, "stone")];
    // A long board has hundreds of pits, so a new count touches no style that it need not.
    const digits = text.length > 2 ? `${text.length}` : "";
    if (digits !== this.#count.style.getPropertyValue("--digits")) styled(this.#count, { digits });
    this.#figure.data = count === "0" && this.#isHole ? "" : text;
    this.element.title = `${this.#name}: ${stones}${hint ? `, ${hint.spoken}` : ""}`;
    this.element.ariaLabel = this.element.title;
    if (hint !== this.#shown.hint) this.#showHint(hint);
    this.#shown = { count, hint };

    const drawn = Math.min(Number(count), 3 * this.#layer);
    while (this.#stones.childElementCount > drawn) this.#stones.lastElementChild?.remove();
    while (this.#stones.childElementCount < drawn) this.#stones.append(this.#stone(this.#stones.childElementCount));
    return true;
  }

  /** @param {Hint} [hint] */
  #showHint(hint) {
    this.element.classList.toggle("again", hint?.again ?? false);
    this.element.classList.toggle("hinted", Boolean(hint?.text));
    this.#hint.hidden = !hint?.text;
    this.#hint.className = `hint ${hint?.kind}${hint?.best ? " best" : ""}`;
    this.#hint.textContent = hint?.text ?? "";
  }

  /**
   * Stones lie like the seeds of a sunflower, so a new one never moves the others.
   * @param {number} index
   */
  #stone(index) {
    const distance = Math.sqrt(((index % this.#layer) + 0.45) / this.#layer) * (index < this.#layer ? 1 : 0.9);
    const angle = index * GOLDEN_ANGLE + this.#cell * 1.7;
    const colour = (index * 5 + this.#cell * 2 + (this.#cell >> 2) + (index >> 3)) % STONE_COLOURS;
    const stone = make("i", { className: `stone tint-${colour}` });
    return styled(stone, { dx: distance * Math.cos(angle), dy: distance * Math.sin(angle) });
  }
}
