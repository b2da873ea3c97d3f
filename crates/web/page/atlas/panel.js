// The atlas view: choosing a map, its legend, and opening a cell.

import * as api from "../core/api.js";
import { byId, make, styled } from "../core/dom.js";
import { counted, inFull } from "../core/notation.js";
import { report } from "../core/notice.js";
import { switchView } from "../game/link.js";
import * as session from "../game/session.js";
import { ask } from "../panels/ask.js";
import { Chart } from "./chart.js";
import { steer } from "./gestures.js";

/** @import { Atlas } from "../core/types.js" */
/** @import { Place } from "./chart.js" */

const canvas = byId("map", HTMLCanvasElement);
const choice = byId("atlas-choice", HTMLSelectElement);
/** @type {Chart | undefined} */
let chart;

/** @type {(colour?: string) => HTMLElement} */
const swatch = (colour = "transparent") => styled(make("i", { className: "swatch" }), { colour });

/** @param {Place} place */
function point(place) {
  if (!chart || (place.column === chart.cursor?.column && place.row === chart.cursor.row)) return;
  chart.cursor = place;
  chart.draw();
  const { holes, stones, shade } = chart.cellAt(place);
  byId("cell-name").textContent = `${counted(holes, "hole")} of ${counted(stones, "stone")}`;
  byId("cell-verdict").replaceChildren(swatch(shade?.colour), shade?.label ?? "not surveyed");
}

async function openCell() {
  if (!chart?.cursor) return;
  const { holes, stones, shade } = chart.cellAt(chart.cursor);
  const { setup, strict } = chart.atlas;
  switchView("board");
  await session.open({ ...setup, holes: `${holes}`, stones: `${stones}` });
  byId("ask-tab").focus({ preventScroll: true });
  await ask(shade?.question ?? "turn", { atlas: choice.selectedIndex, strict });
}

/** @param {Atlas} atlas */
function showLegend({ shades, cells, complete }) {
  const totals = shades.map(() => 0);
  for (const [, , shade] of cells) totals[shade] += 1;
  const rows = shades.map(({ colour, label }, index) => {
    return make("li", { hidden: totals[index] === 0 }, swatch(colour), label, make("b", {}, inFull(totals[index])));
  });
  byId("legend").replaceChildren(...rows);
  byId("atlas-size").textContent = `${complete ? "" : "Only the first "}${counted(cells.length, "board")}`;
}

async function load() {
  const index = choice.selectedIndex;
  const atlas = await api.atlas(index);
  if (index !== choice.selectedIndex) return;
  chart = new Chart(canvas, atlas);
  showLegend(atlas);
  const open = () => openCell().catch(report);
  steer(chart, point, open);
  byId("open-cell").onclick = open;
  byId("cell").hidden = atlas.cells.length === 0;
  chart.draw();
  const { start } = session.tree;
  const [column, row] = [chart.across.values.indexOf(start.holes), chart.up.values.indexOf(Number(start.cells[0]))];
  if (atlas.cells.length > 0) point({ column: Math.max(0, column), row: Math.max(0, row) });
}

/** Draws the map, which is fetched when it is first looked at. */
export function showAtlas() {
  if (chart) chart.draw();
  else load().catch(report);
}

/** @param {string[]} names The maps that the server has. */
export function initAtlas(names) {
  choice.append(...names.map((name) => new Option(name)));
  choice.onchange = () => load().catch(report);
  new ResizeObserver(() => chart?.draw()).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart?.draw());
}
