// The Warden adds pictures by a file field, a drop or a paste. They go one at a time, and none is shown.
import { uploadPicture } from "./upload.js";

const form = () => document.querySelector("form[data-adds]");
const opener = () => document.querySelector("#tool-show");
const waiting = [];
let target; // the form's address and limit, kept since the dialog may close while pictures are on their way
let report = []; // a line for each file
let isSending = false;

function drawReport() {
  const lines = report.map((line) => Object.assign(document.createElement("p"), line));
  form()?.querySelector(".progress").replaceChildren(...lines);
}

async function send(file) {
  if (file.size > target.most) return { refusal: `That file is over ${target.most / 2 ** 20} MB.` };
  return uploadPicture(target.adds, file);
}

async function sendWaiting() {
  if (isSending || !waiting.length || !form()) return;
  [isSending, target, report] = [true, { ...form().dataset }, []];
  const progress = { className: "hint" };
  const added = [];
  report.push(progress);
  for (let file; (file = waiting.shift()); ) {
    progress.textContent = `Adding ${file.name}${waiting.length ? `, and ${waiting.length} more` : ""}…`;
    drawReport();
    const { refusal, name } = await send(file);
    if (refusal) report.push({ className: "refusal", textContent: `${file.name}: ${refusal}` });
    else added.push(name);
  }
  progress.textContent = added.length > 1 ? `Added ${added.length} pictures.` : `Added “${added[0]}”.`;
  if (!added.length) report.shift();
  isSending = false;
  drawReport();
  if (added.length) form()?.dispatchEvent(new Event("done", { bubbles: true }));
  if (!form()) (await import("../commands.js")).toast(report.map((line) => line.textContent).join(" "));
}

function add(files) {
  waiting.push(...files);
  if (form()) sendWaiting();
  else opener().click();
}

// Another open dialog may hold typing, or take pictures itself.
const mayAdd = (event) =>
  !event.defaultPrevented && (form() || (opener() && !document.querySelector("dialog[open]")));
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
let isOwnDrag = false; // a picture dragged within the page counts as a file too

document.addEventListener("change", ({ target: field }) => {
  if (!field.matches("[data-adds] [type=file]")) return;
  add([...field.files]);
  field.value = "";
});
document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // Text copied from a word processor comes with a picture of itself.
  const isText = types.includes("text/plain") && event.target.matches("input:not([type=file]), textarea");
  if (!files.length || isText || !mayAdd(event)) return;
  event.preventDefault();
  add([...files]);
});
document.addEventListener("dragstart", () => (isOwnDrag = true));
document.addEventListener("dragend", () => (isOwnDrag = false));
document.addEventListener("dragover", (event) => hasFiles(event) && mayAdd(event) && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!hasFiles(event) || !mayAdd(event)) return;
  event.preventDefault();
  if (!isOwnDrag) add([...event.dataTransfer.files]);
});

// The dialog has opened, or it or the page has been drawn again.
for (const drawing of ["htmx:afterSettle", "drawn"]) {
  document.addEventListener(drawing, () => (drawReport(), sendWaiting()));
}
document.getElementById("dialog")?.addEventListener("close", () => {
  if (!isSending) report = [];
});
