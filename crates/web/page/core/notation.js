// Names of cells and players, and counts as people read them.

/** @typedef {{players: number, holes: number}} Shape */

const FULL = new Intl.NumberFormat("en");
const SHORT = new Intl.NumberFormat("en", { notation: "compact", roundingMode: "trunc" });
const POWER = new Intl.NumberFormat("en", { notation: "scientific", maximumFractionDigits: 0, roundingMode: "trunc" });

/** @type {(seat: number) => string} */
export const letterOf = (seat) => "abcdefgh".charAt(seat);

/** @type {(letter: string) => number} */
export const seatOf = (letter) => "abcdefgh".indexOf(letter);

/** @type {(shape: Shape, cell: number) => number} */
export const sideOf = ({ holes }, cell) => Math.floor(cell / (holes + 1));

/** @type {(shape: Shape, seat: number) => number} */
export const troughOf = ({ holes }, seat) => seat * (holes + 1) + holes;

/** @type {(shape: Shape, cell: number) => boolean} */
export const isTrough = ({ holes }, cell) => cell % (holes + 1) === holes;

/** @type {(shape: Shape, cell: number) => string} */
export const holeName = (shape, cell) => `${letterOf(sideOf(shape, cell))}${(cell % (shape.holes + 1)) + 1}`;

/** @type {(shape: Shape, hole: string) => number} */
export const cellOf = ({ holes }, hole) => seatOf(hole.charAt(0)) * (holes + 1) + Number(hole.slice(1)) - 1;

/** @type {(shape: Shape) => number[]} */
export const seats = ({ players }) => Array.from({ length: players }, (_, seat) => seat);

/** @type {(moves: string[]) => string} A line as a sentence or a button names it. */
export const abridged = (moves) => (moves.length > 4 ? `${moves.slice(0, 3).join(" ")} …` : moves.join(" "));

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: string | number | bigint) => string} */
export const inFull = (count) => FULL.format(BigInt(count));

/** @type {(count: string | number | bigint, noun: string) => string} */
export const counted = (count, noun) => `${inFull(count)} ${noun}${BigInt(count) === 1n ? "" : "s"}`;

/**
 * At most four digits and a unit. It is cut, not rounded, so that 999,999 never reads as a million.
 * @param {string | number} count
 */
export function inShort(count) {
  const digits = `${count}`.replace("-", "").length;
  return digits <= 4 ? `${count}` : (digits <= 15 ? SHORT : POWER).format(BigInt(count));
}

/** @type {(lead: string, format?: (count: string) => string) => string} */
export const signed = (lead, format = inFull) => (BigInt(lead) > 0n ? "+" : "") + format(lead).replace("-", "−");

/** @type {(shape: Shape, cells: string[], mover: string) => string} */
export function positionText(shape, cells, mover) {
  const troughs = seats(shape).map((seat) => troughOf(shape, seat));
  return [...troughs.map((end) => `${cells.slice(end - shape.holes, end)}:${cells[end]}`), mover].join("/");
}
