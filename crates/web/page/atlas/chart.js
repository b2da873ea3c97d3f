// The map: holes across, stones upwards, drawn on a canvas.

import { inFull } from "../core/notation.js";
import { Axis } from "./camera.js";

/** @import { Atlas } from "../core/types.js" */
/** @typedef {{column: number, row: number}} Place */
/** @typedef {{holes: number, stones: number}} Cell */

const MARGIN = { bottom: 42, top: 6, right: 14 };
/** Pixels: the room for the name of the upright axis, and for a character of a label. */
const [TITLE_WIDTH, DIGIT_WIDTH] = [28, 8];

/**
 * The indices to label: round values, at least `spacing` pixels apart.
 * @type {(axis: Axis, spacing: number) => number[]}
 */
function ticks(axis, spacing) {
  const step = [1, 2, 5, 10, 20, 50].find((size) => size * axis.cell >= spacing) ?? 100;
  const inView = axis
    .visible()
    .filter((index) => axis.pixelOf(index + 0.5) >= 0 && axis.pixelOf(index + 0.5) <= axis.length);
  const round = inView.filter((index) => axis.values[index] % step === 0);
  const isEven = round.length > 0 && round.every((index, at) => at === 0 || index - round[at - 1] >= step);
  return isEven ? round : inView.filter((index) => index % step === 0);
}

/** @type {(axis: Axis, name: string) => string} */
function rangeOf(axis, name) {
  const inView = axis.visible();
  const [first, last, most] = [inView[0], inView.at(-1) ?? 0, -1].map((index) => inFull(axis.values.at(index) ?? 0));
  return `${name} ${first} to ${last}${axis.isCut ? ` of ${most}` : ""}`;
}

export class Chart {
  /** @type {Map<number, Map<number, number>>} The shade by holes, then by stones. */
  #shades = new Map();
  /** @type {Place | null} */
  cursor = null;
  /** @type {number[]} The shades that are drawn faintly. */
  muted = [];
  #left;
  #tellRange;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Atlas} atlas
   * @param {(text: string) => void} tellRange Hears which part of the map is in view, unless all is.
   */
  constructor(canvas, atlas, tellRange) {
    this.#tellRange = tellRange;
    this.canvas = canvas;
    this.atlas = atlas;
    this.across = new Axis(atlas.cells.map(([holes]) => holes));
    this.up = new Axis(atlas.cells.map(([, stones]) => stones));
    this.#left = TITLE_WIDTH + DIGIT_WIDTH * inFull(this.up.values.at(-1) ?? 0).length;
    for (const holes of this.across.values) this.#shades.set(holes, new Map());
    for (const [holes, stones, shade] of atlas.cells) this.#shades.get(holes)?.set(stones, shade);
  }

  /** @type {(place: Place) => Cell} */
  cellAt = ({ column, row }) => ({ holes: this.across.values[column], stones: this.up.values[row] });

  /** @param {Cell} cell */
  shadeOf({ holes, stones }) {
    const index = this.#shades.get(holes)?.get(stones);
    return index === undefined ? undefined : this.atlas.shades[index];
  }

  /**
   * Puts the cursor on a cell and brings it into view, if the map has a place for it.
   * @param {Cell} cell
   */
  point({ holes, stones }) {
    const [column, row] = [this.across.values.indexOf(holes), this.up.values.indexOf(stones)];
    this.cursor = column < 0 || row < 0 ? null : { column, row };
    if (!this.cursor) return;
    this.across.reveal(column);
    this.up.reveal(row);
  }

  /**
   * A point on screen, as pixels along the two axes.
   * @param {{clientX: number, clientY: number}} point
   */
  alongAxes({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return { x: clientX - box.left - this.#left, y: box.bottom - MARGIN.bottom - clientY };
  }

  /**
   * @param {{clientX: number, clientY: number}} point
   * @returns {Place | null}
   */
  placeAt(point) {
    const { x, y } = this.alongAxes(point);
    const [column, row] = [this.across.indexAt(x), this.up.indexAt(y)];
    const inView = x >= 0 && y >= 0 && x < this.across.length && y < this.up.length;
    return inView && column < this.across.values.length && row < this.up.values.length ? { column, row } : null;
  }

  draw() {
    const { canvas, across, up } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const pen = canvas.getContext("2d");
    if (!pen || width === 0) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    across.length = width - this.#left - MARGIN.right;
    up.length = height - MARGIN.top - MARGIN.bottom;
    across.pan(0);
    up.pan(0);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(this.#left, height - MARGIN.bottom);
    this.#drawAxes(pen);
    pen.beginPath();
    pen.roundRect(0, -up.length, across.length, up.length, 4);
    pen.clip();
    this.#drawCells(pen);
    this.#tellRange(across.isCut || up.isCut ? `${rangeOf(across, "N")}, ${rangeOf(up, "K")}. Drag to see more.` : "");
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawAxes(pen) {
    const { across, up } = this;
    const { color, fontFamily } = getComputedStyle(this.canvas);
    Object.assign(pen, { fillStyle: color, font: `12px ${fontFamily}`, textBaseline: "middle", textAlign: "center" });
    for (const column of ticks(across, Math.max(34, DIGIT_WIDTH * (`${across.values.at(-1)}`.length + 1))))
      pen.fillText(`${across.values[column]}`, across.pixelOf(column + 0.5), 13);
    pen.fillText("holes a side, N", across.length / 2, 33);
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.fillText("stones a hole, K", up.length / 2, 8 - this.#left);
    pen.restore();
    pen.textAlign = "right";
    for (const row of ticks(up, 24)) pen.fillText(inFull(up.values[row]), -6, -up.pixelOf(row + 0.5));
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawCells(pen) {
    const { across, up, cursor } = this;
    const gap = Math.min(across.cell, up.cell) >= 9 ? 1 : 0;
    /** @type {(place: Place) => [number, number, number, number]} Whole pixels, or seams would show. */
    const box = ({ column, row }) => {
      const [left, top] = [Math.round(across.pixelOf(column)), Math.round(up.pixelOf(row + 1))];
      return [left, -top, Math.round(across.pixelOf(column + 1)) - left - gap, top - Math.round(up.pixelOf(row)) - gap];
    };
    const rows = up.visible();
    for (const column of across.visible()) {
      const shades = this.#shades.get(across.values[column]);
      const inColumn = rows.map((row) => shades?.get(up.values[row]));
      // Without gaps, a run of one shade is one rectangle.
      for (let from = 0, to = 0; from < rows.length; from = ++to) {
        const shade = inColumn[from];
        while (gap === 0 && to + 1 < rows.length && inColumn[to + 1] === shade) to += 1;
        if (shade === undefined) continue;
        const [[left, top, width], [, low, , height]] = [to, from].map((at) => box({ column, row: rows[at] }));
        pen.fillStyle = this.atlas.shades[shade].colour;
        pen.globalAlpha = this.muted.includes(shade) ? 0.08 : 1;
        pen.fillRect(left, top, width, low + height - top);
      }
    }
    pen.globalAlpha = 1;
    if (!cursor) return;
    const [left, top, width, height] = box(cursor);
    pen.fillStyle = "#ffffff40";
    pen.fillRect(0, top, left, height);
    pen.fillRect(left, top + height, width, -top - height);
    Object.assign(pen, { strokeStyle: "#000", lineWidth: 4 }).strokeRect(left - 1, top - 1, width + 2, height + 2);
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 2 }).strokeRect(left - 1, top - 1, width + 2, height + 2);
  }
}
