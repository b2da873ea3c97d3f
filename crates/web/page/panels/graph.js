// The margin along a reviewed game, as a drawing. A band shows the bounds where it is not proved.

import { make, styled } from "../core/dom.js";
import { inShort, signed } from "../core/notation.js";
import { markOf } from "../game/review.js";

/** @import { MoveCost } from "../core/types.js" */
/** @typedef {{low: number, high: number}} Span */

/** @type {(tag: string, attributes: Record<string, string>, ...children: Element[]) => Element} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * The bounds before and after a move. Of two players they are A's, and of more the mover's.
 * @type {(cost: MoveCost, players: number) => Span[]}
 */
function spans({ player, before, after }, players) {
  const isTurned = players === 2 && player === "b";
  return [before, after].map(({ low, high }) => (isTurned ? { low: -high, high: -low } : { low: +low, high: +high }));
}

/**
 * @param {MoveCost[]} moves
 * @param {number} players
 * @returns {Element[]}
 */
export function drawGraph(moves, players) {
  const steps = moves.map((cost) => spans(cost, players));
  // Loose bounds would flatten all that is known, so only the bound nearer to zero sets the scale.
  const top = Math.max(2, ...steps.flat().map(({ low, high }) => Math.max(low, -high)));
  /** @type {(margin: number) => number} From 0 at the top to 1 at the bottom. */
  const yOf = (margin) => 0.5 - Math.max(-0.5, Math.min(0.5, (0.42 * margin) / top));
  /** @type {(index: number, from: number, to: number, sign: number) => string} A move's area on one side of zero. */
  const area = (index, from, to, sign) => {
    const [start, end] = [from, to].map((margin) => yOf(margin * sign > 0 ? margin : 0));
    const crossing = from * to < 0 ? `L${index + from / (from - to)} 0.5` : "";
    return `M${index} 0.5V${start}${crossing}L${index + 1} ${end}V0.5Z`;
  };

  /** @type {Map<string, string>} The outlines that share each look. */
  const paths = new Map([["zero", `M0 0.5H${moves.length}`]]);
  /** @type {(look: string, outline: string) => void} */
  const add = (look, outline) => void paths.set(look, (paths.get(look) ?? "") + outline);
  steps.forEach(([from, to], index) => {
    const [ahead, behind] = players === 2 ? ["a", "b"] : [moves[index].player, moves[index].player];
    add(`area side-${ahead}`, area(index, from.low, to.low, 1));
    add(`area side-${behind}`, area(index, from.high, to.high, -1));
    const floor = `M${index} ${yOf(from.low)}L${index + 1} ${yOf(to.low)}`;
    if (from.low === from.high && to.low === to.high) add("margin", floor);
    else add("band", `${floor}V${yOf(to.high)}L${index} ${yOf(from.high)}Z`);
  });

  const frame = { viewBox: `0 0 ${moves.length} 1`, preserveAspectRatio: "none" };
  const drawing = shape("svg", frame, ...[...paths].map(([look, d]) => shape("path", { class: look, d })));
  const dots = moves.flatMap((cost, index) => {
    const [mark, { low, high }] = [markOf(cost), steps[index][1]];
    const place = { x: (index + 1) / moves.length, y: yOf(Math.max(low, Math.min(high, 0))) };
    return mark ? [styled(make("i", { className: `dot ${mark.kind}` }), place)] : [];
  });
  const labels = [top, 0, -top].map((margin) => {
    return styled(make("span", { className: "level" }, signed(`${BigInt(margin)}`, inShort)), { y: yOf(margin) });
  });
  return [drawing, ...labels, ...dots];
}
