// Checking a proof file that is dropped on the page or chosen. Its verdict has a dialog, as it is about no board here.

import * as api from "../core/api.js";
import { byId, make } from "../core/dom.js";
import { capitalised } from "../core/notation.js";
import { messageOf } from "../game/state.js";

const dialog = byId("checker", HTMLDialogElement);
const chooser = byId("proof-file", HTMLInputElement);
const VERDICTS = {
  true: { tone: "yes", title: "Holds" },
  false: { tone: "no", title: "Rejected" },
  null: { tone: "open", title: "Undecided" },
};
let checking = new AbortController();

/** @type {(row: HTMLElement, file: File, verdict: {tone: string, title: string}, text: string) => void} */
function show(row, { name }, { tone, title }, text) {
  row.className = `verdict ${tone}`;
  row.replaceChildren(make("p", { className: "asked" }, name), make("h3", {}, title), make("p", {}, capitalised(text)));
}

/** @param {File[]} files */
async function check(files) {
  if (files.length === 0) return;
  checking.abort();
  checking = new AbortController();
  const { signal } = checking;
  const rows = files.map(() => make("li"));
  for (const [index, file] of files.entries()) show(rows[index], file, { tone: "open", title: "Checking…" }, "");
  byId("checked").replaceChildren(...rows);
  dialog.showModal();
  for (const [index, file] of files.entries()) {
    try {
      const { holds, sentence } = await api.verify(file, signal);
      show(rows[index], file, VERDICTS[`${holds}`], sentence);
    } catch (error) {
      if (signal.aborted) return;
      show(rows[index], file, { tone: "open", title: "Not checked" }, `${messageOf(error)}.`);
    }
  }
}

/** @type {(event: DragEvent) => boolean} Text that is dragged into a field is left to the browser. */
const hasFiles = ({ dataTransfer }) => dataTransfer?.types.includes("Files") ?? false;

/** Makes the whole page a target for files. */
export function initChecker() {
  byId("choose-proof").onclick = () => chooser.click();
  chooser.onchange = () => {
    check([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  dialog.onclose = () => dialog.open || checking.abort();
  document.ondragover = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    check([...(event.dataTransfer?.files ?? [])]);
  };
}
