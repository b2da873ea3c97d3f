// Zooming and panning along one axis of the map.

/** Cells stay large enough to tell apart, however many there are. */
const [SMALLEST_CELL, LARGEST_CELL] = [2, 72];

export class Axis {
  /** The pixels that the axis spans. */
  length = 1;
  /** 1 fits as much as can be shown. */
  zoom = 1;
  /** The index, with its fraction, at the start of the view. */
  start = 0;

  /** @param {number[]} values Those that occur. Gaps between them take no room. */
  constructor(values) {
    this.values = [...new Set(values)].sort((a, b) => a - b);
  }

  /** Pixels a cell. */
  get cell() {
    return Math.min(LARGEST_CELL, Math.max(SMALLEST_CELL, this.length / this.values.length) * this.zoom);
  }

  /** @type {(index: number) => number} */
  pixelOf = (index) => (index - this.start) * this.cell;

  /** @type {(pixel: number) => number} */
  indexAt = (pixel) => Math.floor(this.start + pixel / this.cell);

  /** The indices in view. */
  visible() {
    const [first, end] = [this.indexAt(0), Math.min(this.values.length, this.indexAt(this.length) + 1)];
    return Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
  }

  /** Whether some cells lie out of view. */
  get isCut() {
    return this.values.length * this.cell > this.length + 1;
  }

  /** @param {number} pixels */
  pan(pixels) {
    const last = this.values.length - this.length / this.cell;
    this.start = Math.max(0, Math.min(last, this.start - pixels / this.cell));
  }

  /**
   * @param {number} factor
   * @param {number} pixel The point that stays where it is.
   */
  zoomAt(factor, pixel) {
    const [before, anchor] = [this.cell, this.start + pixel / this.cell];
    this.zoom = Math.max(1, this.zoom * factor);
    if (this.cell === before && factor > 1) this.zoom /= factor;
    this.start = anchor - pixel / this.cell;
    this.pan(0);
  }

  /** @param {number} index */
  reveal(index) {
    this.start = Math.min(index, Math.max(this.start, index + 1 - this.length / this.cell));
    this.pan(0);
  }
}
