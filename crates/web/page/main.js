// Starts the page: wires the parts together and opens what the address names.

import { initAtlas, showAtlas } from "./atlas/panel.js";
import { listenToPits } from "./board/input.js";
import { skipSowing } from "./board/sowing.js";
import { followWindow } from "./board/view.js";
import * as api from "./core/api.js";
import { byId } from "./core/dom.js";
import { holeName } from "./core/notation.js";
import { notify, report } from "./core/notice.js";
import { isThinking } from "./game/engine.js";
import { initHints } from "./game/hints.js";
import { initLink } from "./game/link.js";
import * as session from "./game/session.js";
import { initAsk } from "./panels/ask.js";
import { initMoves } from "./panels/moves.js";
import { initSeats } from "./panels/seats.js";
import { initSetup, paintCell } from "./panels/setup.js";
import { initStatus } from "./panels/status.js";
import { initTabs, isOpen } from "./panels/tabs.js";
import { initTransport } from "./panels/transport.js";

/** @type {(cell: number, shifted: boolean) => void} */
function onPit(cell, shifted) {
  const { settled, board } = session;
  if (!settled) skipSowing();
  else if (isOpen("setup")) paintCell(cell, shifted);
  else if (!isThinking() && board.legal.includes(cell)) session.play(holeName(board, cell)).catch(report);
}

/** The board is drawn anew when editing begins or ends. */
function onTab() {
  const editing = isOpen("setup");
  if (editing === byId("board").classList.contains("editing")) return;
  byId("board").classList.toggle("editing", editing);
  session.goTo(session.current).catch(report);
}

function initTheme() {
  const root = document.documentElement;
  root.style.colorScheme = localStorage.getItem("theme") ?? "";
  byId("theme").onclick = () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || preferred) === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.style.colorScheme);
    if (!byId("atlas-view").hidden) showAtlas();
  };
}

async function start() {
  initTheme();
  byId("dismiss").onclick = () => notify("");
  const options = await api.options();
  initStatus(options);
  initTransport();
  initMoves();
  initTabs(onTab);
  initAsk(options);
  initSeats();
  initSetup(options);
  initHints(options);
  initAtlas(options.atlases);
  await initLink(showAtlas);
  listenToPits(onPit);
  followWindow();
}

start().catch(report);
