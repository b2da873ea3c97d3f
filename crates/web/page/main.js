// Starts the page: draws a first board, opens what the address names, and wires the parts to the state.

import { initAtlas } from "./atlas/panel.js";
import { preview } from "./board/preview.js";
import { followWindow, showBoard } from "./board/view.js";
import * as api from "./core/api.js";
import { byId } from "./core/dom.js";
import { initEngine } from "./game/engine.js";
import { initHints } from "./game/hints.js";
import { initHistory } from "./game/history.js";
import { readLink } from "./game/link.js";
import { initQuestions } from "./game/questions.js";
import { report, update } from "./game/state.js";
import { initAnswer } from "./panels/answer.js";
import { initAsk } from "./panels/ask.js";
import { initBoard } from "./panels/board.js";
import { initChecker } from "./panels/checker.js";
import { initFrame, initViews } from "./panels/frame.js";
import { initMoves } from "./panels/moves.js";
import { initReview } from "./panels/review.js";
import { initSeats } from "./panels/seats.js";
import { initSetup } from "./panels/setup.js";
import { initShare } from "./panels/share.js";
import { initStatus } from "./panels/status.js";
import { initTabs } from "./panels/tabs.js";
import { initTitle } from "./panels/title.js";
import { initTransport } from "./panels/transport.js";
import { initUndo } from "./panels/undo.js";

const PARTS = [
  initViews,
  initTitle,
  initBoard,
  initTransport,
  initTabs,
  initAsk,
  initAnswer,
  initSeats,
  initSetup,
  initMoves,
  initUndo,
  initReview,
  initShare,
  initAtlas,
  initQuestions,
  initHints,
  initStatus,
  initEngine,
];

async function start() {
  initFrame();
  initChecker();
  const { setup } = readLink(location.hash);
  byId(Object.keys(setup).length === 0 ? "puzzle-title" : "game-title").hidden = false;
  showBoard(preview(setup));
  followWindow();

  update({ options: await api.options() });
  await initHistory();
  for (const init of PARTS) init();
  for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
}

start().catch((error) => {
  byId("headline").textContent = "The solver did not load";
  byId("last-move").textContent = "Reload the page to try again.";
  report(error);
});
