// The map: holes across, stones upwards, drawn on a canvas.

import { inShort } from "../core/notation.js";
import { Axis } from "./camera.js";

/** @import { Atlas } from "../core/types.js" */
/** @typedef {{column: number, row: number}} Place */

const MARGIN = { left: 54, bottom: 42, top: 6, right: 8 };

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

export class Chart {
  /** @type {Map<number, Map<number, number>>} The shade by holes, then by stones. */
  #shades = new Map();
  /** @type {Place | null} */
  cursor = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Atlas} atlas
   */
  constructor(canvas, atlas) {
    this.canvas = canvas;
    this.atlas = atlas;
    this.across = new Axis(atlas.cells.map(([holes]) => holes));
    this.up = new Axis(atlas.cells.map(([, stones]) => stones));
    for (const [holes, stones, shade] of atlas.cells) {
      this.#shades.set(holes, (this.#shades.get(holes) ?? new Map()).set(stones, shade));
    }
  }

  /** @param {Place} place */
  cellAt({ column, row }) {
    const [holes, stones] = [this.across.values[column], this.up.values[row]];
    const index = this.#shades.get(holes)?.get(stones);
    return { holes, stones, shade: index === undefined ? undefined : this.atlas.shades[index] };
  }

  /**
   * A point on screen, as pixels along the two axes.
   * @param {{clientX: number, clientY: number}} point
   */
  alongAxes({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return { x: clientX - box.left - MARGIN.left, y: box.bottom - MARGIN.bottom - clientY };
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
    across.length = width - MARGIN.left - MARGIN.right;
    up.length = height - MARGIN.top - MARGIN.bottom;
    across.pan(0);
    up.pan(0);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(MARGIN.left, height - MARGIN.bottom);
    this.#drawAxes(pen);
    pen.beginPath();
    pen.roundRect(0, -up.length, across.length, up.length, 4);
    pen.clip();
    this.#drawCells(pen);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawAxes(pen) {
    const { across, up } = this;
    const { color, fontFamily } = getComputedStyle(this.canvas);
    Object.assign(pen, { fillStyle: color, font: `12px ${fontFamily}`, textBaseline: "middle", textAlign: "center" });
    for (const column of ticks(across, 34)) pen.fillText(`${across.values[column]}`, across.pixelOf(column + 0.5), 13);
    pen.fillText("holes a side, N", across.length / 2, 33);
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.fillText("stones a hole, K", up.length / 2, 8 - MARGIN.left);
    pen.restore();
    pen.textAlign = "right";
    for (const row of ticks(up, 24)) pen.fillText(inShort(up.values[row]), -6, -up.pixelOf(row + 0.5));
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
      for (const row of rows) {
        const { shade } = this.cellAt({ column, row });
        if (!shade) continue;
        pen.fillStyle = shade.colour;
        pen.fillRect(...box({ column, row }));
      }
    }
    if (!cursor) return;
    const [left, top, width, height] = box(cursor);
    pen.fillStyle = "#ffffff40";
    pen.fillRect(0, top, left, height);
    pen.fillRect(left, top + height, width, -top - height);
    Object.assign(pen, { strokeStyle: "#000", lineWidth: 4 }).strokeRect(left - 1, top - 1, width + 2, height + 2);
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 2 }).strokeRect(left - 1, top - 1, width + 2, height + 2);
  }
}
