// Steering the map by mouse, touch and keys.

import { byId } from "../core/dom.js";

/** @import { Chart, Place } from "./chart.js" */

/** A press that travels further than this many pixels is a drag. */
const SLOP = 5;
const ZOOM_STEP = 1.6;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {Chart} chart
 * @param {object} on
 * @param {(place: Place) => void} on.choose Called when the cursor is to move.
 * @param {(place: Place | null, pointer: PointerEvent) => void} on.hover
 * @param {() => void} on.open Called to open the cell under the cursor.
 */
export function steer(chart, { choose, hover, open }) {
  const { canvas, across, up } = chart;
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  let travelled = 0;

  /** @type {(factor: number, at?: {x: number, y: number}) => void} */
  const zoom = (factor, at) => {
    const { column, row } = chart.cursor ?? { column: across.start, row: up.start };
    across.zoomAt(factor, at?.x ?? across.pixelOf(column + 0.5));
    up.zoomAt(factor, at?.y ?? up.pixelOf(row + 0.5));
    chart.draw();
  };
  byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
  byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 200)), chart.alongAxes(event));
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pressed.size === 0 ? 0 : Infinity;
    pressed.set(event.pointerId, event);
  };
  canvas.onpointermove = (event) => {
    const before = pressed.get(event.pointerId);
    hover(before ? null : chart.placeAt(event), event);
    if (!before) return;
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((finger) => finger !== event);
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (other) return zoom(apart(event, other) / (apart(before, other) || 1), chart.alongAxes(other));
    travelled += apart(event, before);
    across.pan(event.clientX - before.clientX);
    up.pan(before.clientY - event.clientY);
    chart.draw();
  };
  canvas.onpointerleave = (event) => hover(null, event);
  canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointerup = (event) => {
    const place = chart.placeAt(event);
    if (!pressed.delete(event.pointerId) || travelled > SLOP || !place) return;
    // A finger cannot hover, so its first tap only points.
    const opens =
      event.pointerType !== "touch" || (place.column === chart.cursor?.column && place.row === chart.cursor.row);
    choose(place);
    if (opens) open();
  };

  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const from = chart.cursor ?? { column: across.indexAt(0), row: up.indexAt(0) };
      const stride = event.shiftKey ? 10 : 1;
      const column = Math.max(0, Math.min(across.values.length - 1, from.column + arrow[0] * stride));
      const row = Math.max(0, Math.min(up.values.length - 1, from.row + arrow[1] * stride));
      choose({ column, row });
    } else if (event.key === "Enter") open();
    else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
    else if (event.key === "-") zoom(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  };
}
