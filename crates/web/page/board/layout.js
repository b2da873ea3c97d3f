// Where each cell and each slab of wood lies, in pixels, for the room there is.

import { seats } from "../core/notation.js";

/** @import { Shape } from "../core/notation.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * A cell's centre and size. Its name lies towards `out`, and sowing leaves it towards `on`.
 * @typedef {Point & {width: number, height: number, out: Point, on: Point}} Spot
 */

/**
 * @typedef {object} Layout
 * @property {"row" | "polygon" | "trays"} kind
 * @property {number} unit The distance between neighbouring holes.
 * @property {number} width
 * @property {number} height
 * @property {Spot[]} spots
 * @property {string} outline The wood, as an SVG path.
 */

const HOLE = 0.86;
const LARGEST_UNIT = 104;
const UP = { x: 0, y: -1 };
const DOWN = { x: 0, y: 1 };
const LEFT = { x: -1, y: 0 };
const RIGHT = { x: 1, y: 0 };

/** @type {(from: Point, towards: Point, distance: number) => Point} */
const moved = (from, towards, distance) => ({ x: from.x + towards.x * distance, y: from.y + towards.y * distance });

/** @type {(point: Point, unit: number) => string} */
const pixels = ({ x, y }, unit) => `${(x * unit).toFixed(1)} ${(y * unit).toFixed(1)}`;

/**
 * The outline that keeps a distance from a convex polygon, whose corners are given counterclockwise.
 * @param {Point[]} corners
 * @param {number} margin
 * @param {number} unit
 */
function outlineAround(corners, margin, unit) {
  const edges = corners.map((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const out = { x: (from.y - to.y) / length, y: (to.x - from.x) / length };
    return [from, to].map((corner) => pixels(moved(corner, out, margin), unit));
  });
  const arc = `A ${margin * unit} ${margin * unit} 0 0 0`;
  const rounds = edges.map(([, to], index) => `L ${to} ${arc} ${edges[(index + 1) % edges.length][0]}`);
  return `M ${edges[0][0]} ${rounds.join(" ")} Z`;
}

/** @type {(top: number, width: number, height: number, radius: number, unit: number) => string} */
function roundedBox(top, width, height, radius, unit) {
  const [x0, x1, y0, y1] = [radius, width - radius, top + radius, top + height - radius];
  const corners = [
    { x: x0, y: y1 },
    { x: x1, y: y1 },
    { x: x1, y: y0 },
    { x: x0, y: y0 },
  ];
  return outlineAround(corners, radius, unit);
}

/**
 * The classic board: A's holes below, B's above, and a trough at each end. A lone player has one row.
 * @type {(shape: Shape, room: number, headroom: number) => Layout}
 */
function row({ players, holes }, room, headroom) {
  const rim = 0.16;
  const [width, height] = [holes + players * 1.04 + 2 * rim, players === 1 ? 2.1 : 3.3];
  const unit = Math.min(LARGEST_UNIT, room / width, headroom / height);
  const y = players === 1 ? height / 2 - 0.08 : height / 2 + 0.68;
  /** @type {Spot[]} */
  const side = Array.from({ length: holes }, (_, index) => {
    const x = width - rim - 1.04 - holes + index + 0.5;
    return { x, y, width: HOLE, height: HOLE, out: DOWN, on: RIGHT };
  });
  const trough = { x: width - rim - 0.5, y: players === 1 ? y : height / 2, out: DOWN, on: RIGHT };
  side.push({ ...trough, width: 0.9, height: players === 1 ? 1.2 : 2.22 });
  const facing = side.map((spot) => ({ ...spot, x: width - spot.x, y: height - spot.y, out: UP, on: LEFT }));
  const spots = players === 1 ? side : [...side, ...facing];
  return { kind: "row", unit, width, height, spots, outline: roundedBox(0, width, height, 0.6, unit) };
}

/**
 * A side for each player, with her trough in the corner to her right.
 * @type {(shape: Shape, room: number, headroom: number) => Layout}
 */
function polygon(shape, room, headroom) {
  const { players, holes } = shape;
  const [corner, margin, turn] = [players === 3 ? 1.55 : 1.25, 1.15, (2 * Math.PI) / players];
  const radius = (holes - 1 + 2 * corner) / (2 * Math.sin(turn / 2));
  /** @type {(angle: number) => Point} */
  const bearing = (angle) => ({ x: Math.sin(angle), y: Math.cos(angle) });
  const around = seats(shape).map((seat) => moved({ x: 0, y: 0 }, bearing((seat + 0.5) * turn), radius));
  const [xs, ys] = [around.map(({ x }) => x), around.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const [width, height] = [Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
  const unit = Math.min(LARGEST_UNIT, room / width, headroom / height);

  const corners = around.map(({ x, y }) => ({ x: x - left, y: y - top }));
  const spots = corners.flatMap((end, seat) => {
    const [out, on] = [bearing(seat * turn), bearing(seat * turn + Math.PI / 2)];
    const side = Array.from({ length: holes }, (_, index) => {
      return { ...moved(end, on, index + 1 - holes - corner), width: HOLE, height: HOLE, out, on };
    });
    return [...side, { ...end, width: 1.25, height: 1.25, out: bearing((seat + 0.5) * turn), on }];
  });
  return { kind: "polygon", unit, width, height, spots, outline: outlineAround(corners, margin, unit) };
}

/**
 * A board too long for the room: a tray for each side, read like lines of text, with the trough last.
 * @type {(shape: Shape, room: number) => Layout}
 */
function trays(shape, room) {
  const [rim, pitch, gap, troughColumns] = [0.25, 1.3, 0.3, 2];
  const rows = Math.ceil((shape.holes + troughColumns) / Math.max(troughColumns, Math.floor(room / 42 - 2 * rim)));
  const columns = Math.ceil((shape.holes + troughColumns) / rows);
  const width = columns + 2 * rim;
  const unit = Math.min(60, room / width);
  const tall = rows * pitch + 2 * rim;
  const tops = seats(shape).map((seat) => seat * (tall + gap));
  const spots = tops.flatMap((top) => {
    /** @type {(line: number, column: number, width: number) => Spot} */
    const spot = (line, column, width) => {
      return { x: rim + column, y: top + rim + 0.8 + line * pitch, width, height: HOLE, out: UP, on: RIGHT };
    };
    const side = Array.from({ length: shape.holes }, (_, index) => {
      return spot(Math.floor(index / columns), (index % columns) + 0.5, HOLE);
    });
    return [...side, spot(rows - 1, columns - troughColumns / 2, troughColumns - 1 + HOLE)];
  });
  const outline = tops.map((top) => roundedBox(top, width, tall, 0.4, unit)).join(" ");
  return { kind: "trays", unit, width, height: shape.players * (tall + gap) - gap, spots, outline };
}

/**
 * The board in its true shape if its holes stay large enough to read and to press, else in trays.
 * @param {Shape} shape
 * @param {number} room The width available.
 * @param {number} headroom The height available.
 * @returns {Layout}
 */
export function layOut(shape, room, headroom) {
  const whole = (shape.players <= 2 ? row : polygon)(shape, room, headroom);
  const layout = whole.unit >= (shape.players <= 2 ? Math.min(40, room / 11) : 24) ? whole : trays(shape, room);
  for (const box of [layout, ...layout.spots]) {
    box.width *= layout.unit;
    box.height *= layout.unit;
  }
  for (const spot of layout.spots) {
    spot.x *= layout.unit;
    spot.y *= layout.unit;
  }
  return layout;
}
