// The atlas view: choosing a map and a cell, the legend, and opening a cell.

import * as api from "../core/api.js";
import { byId, make, styled } from "../core/dom.js";
import { counted, inFull } from "../core/notation.js";
import { enter } from "../game/history.js";
import { attempt, report, state, update, watch } from "../game/state.js";
import { Game } from "../game/tree.js";
import { askInView } from "../panels/ask.js";
import { Chart } from "./chart.js";
import { steer } from "./gestures.js";

/** @import { Shade } from "../core/types.js" */
/** @import { Place } from "./chart.js" */

const canvas = byId("map", HTMLCanvasElement);
const choice = byId("atlas-choice", HTMLSelectElement);
const fields = { holes: byId("cell-holes", HTMLInputElement), stones: byId("cell-stones", HTMLInputElement) };
/** @type {{index: number, chart: Chart} | undefined} */
let shown;

/** @type {(shade?: Shade) => HTMLElement} */
const swatch = (shade) => styled(make("i", { className: "swatch" }), { colour: shade?.colour ?? "transparent" });

/** @type {(cell: {holes: number, stones: number}) => string} */
const cellName = ({ holes, stones }) => `${counted(holes, "hole")} of ${counted(stones, "stone")}`;

function draw() {
  if (!shown) return;
  shown.chart.muted = state.muted;
  shown.chart.draw();
}

function showCell() {
  const { cell } = state;
  byId("cell").hidden = !shown || !cell;
  if (!shown || !cell) return;
  for (const field of Object.values(fields)) field.setCustomValidity("");
  const shade = shown.chart.shadeOf(cell);
  shown.chart.point(cell);
  draw();
  byId("cell-name").textContent = cellName(cell);
  byId("cell-verdict").replaceChildren(swatch(shade), shade?.label ?? "not surveyed");
  byId("cell-note").textContent = shade?.note ?? "Opening it starts a search.";
  for (const key of /** @type {const} */ (["holes", "stones"])) {
    if (typedNumber(fields[key]) !== cell[key]) fields[key].value = `${cell[key]}`;
  }
}

/** @type {(field: HTMLInputElement) => number} */
const typedNumber = ({ value }) => Number(value.replace(/[\s,_]/g, ""));

function readFields() {
  for (const field of Object.values(fields)) {
    const isWhole = Number.isSafeInteger(typedNumber(field)) && typedNumber(field) > 0;
    field.setCustomValidity(isWhole ? "" : "Type a whole number above 0.");
  }
  if (!Object.values(fields).every(({ validity }) => validity.valid)) return;
  update({ cell: { holes: typedNumber(fields.holes), stones: typedNumber(fields.stones) }, notice: "" });
}

/**
 * Names the cell under the pointer, which leaves the chosen one as it is.
 * @type {(place: Place | null, pointer: PointerEvent) => void}
 */
function showTip(place, { offsetX, offsetY }) {
  const tip = byId("map-tip");
  tip.hidden = !place;
  if (!shown || !place) return;
  const cell = shown.chart.cellAt(place);
  tip.textContent = `${cellName(cell)}: ${shown.chart.shadeOf(cell)?.label ?? "not surveyed"}`;
  styled(tip, { x: offsetX, y: offsetY, along: offsetX / canvas.clientWidth });
}

async function openCell() {
  const { cell } = state;
  if (!shown || !cell) return;
  const { index, chart } = shown;
  const [{ setup, strict }, shade] = [chart.atlas, chart.shadeOf(cell)];
  const coming = Game.open({ ...setup, holes: `${cell.holes}`, stones: `${cell.stones}` });
  const question = shade?.question ?? "turn";
  const verdict = shade?.settled ? shade.label : undefined;
  await enter(coming.then((game) => Object.assign(game, { cell: { index, strict, question, verdict } })));
  update({ tab: "ask", strict });
  byId("map-tip").hidden = true;
  byId("answer").focus({ preventScroll: true });
  await askInView(question);
}

/** @param {Chart} chart */
function showLegend({ atlas: { shades, cells, complete, strict } }) {
  const totals = shades.map(() => 0);
  for (const [, , shade] of cells) totals[shade] += 1;
  const rows = shades.map((shade, index) => {
    const onchange = () => {
      const others = state.muted.filter((other) => other !== index);
      update({ muted: box.checked ? others : [...others, index] });
    };
    /** @type {HTMLInputElement} */
    const box = make("input", { type: "checkbox", checked: !state.muted.includes(index), onchange });
    const label = make("label", {}, box, swatch(shade), shade.label, make("b", {}, inFull(totals[index])));
    return make("li", { hidden: totals[index] === 0 }, label);
  });
  byId("legend").replaceChildren(...rows);
  const size = `${complete ? "" : "Only the first "}${counted(cells.length, "board")}`;
  byId("atlas-size").textContent = `${size}${strict ? ", strict: the last move, too, ends in her trough" : ""}`;
}

async function load() {
  const index = state.map;
  choice.selectedIndex = index;
  if (state.view !== "atlas" || shown?.index === index) return;
  byId("atlas-size").textContent = "Loading the map…";
  const atlas = await api.atlas(index);
  if (index !== state.map) return;
  const chart = new Chart(canvas, atlas, (text) => byId("map-range").replaceChildren(text));
  shown = { index, chart };
  canvas.hidden = false;
  showLegend(chart);
  const choose = (/** @type {Place} */ place) => update({ cell: chart.cellAt(place) });
  steer(chart, { choose, hover: showTip, open: () => attempt(openCell) });
  chart.draw();

  const { start } = state.game;
  const [holes, stones] = atlas.cells[0] ?? [6, 4];
  const wanted = [state.cell, { holes: start.holes, stones: Number(start.cells[0]) }];
  update({ cell: { ...(wanted.find((cell) => cell && chart.shadeOf(cell)) ?? { holes, stones }) } });
}

/** @param {unknown} error */
function showFailure(error) {
  byId("atlas-size").textContent = "The map did not load.";
  // Another map must not stand under this one's name.
  shown = undefined;
  canvas.hidden = byId("cell").hidden = true;
  byId("legend").replaceChildren();
  report(error);
}

/** Wires up the atlas. A map is fetched when it is first looked at. */
export function initAtlas() {
  const { atlases } = state.options;
  choice.append(...atlases.map((name) => new Option(name)));
  if (state.map >= atlases.length) update({ map: 0 });
  choice.onchange = () => update({ map: choice.selectedIndex, notice: "" });
  for (const field of Object.values(fields)) field.oninput = readFields;
  byId("cell").onsubmit = (event) => {
    event.preventDefault();
    attempt(openCell);
  };
  new ResizeObserver(draw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  watch(() => [state.muted, document.documentElement.style.colorScheme], draw);
  watch(() => [state.cell], showCell);
  watch(
    () => [state.view, state.map],
    () => load().catch(showFailure),
  );
}
