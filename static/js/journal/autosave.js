// Decides when the report is saved. htmx sends it, and draws the status, preview or conflict that comes back.
// iOS gives no chance to warn before a page goes, so the last words leave in a beacon as it is hidden.
// A beacon needs the network and holds only 64 KB, so they also stay in the browser until they are confirmed.
import { FIELDS, forget, keep, restore, tab } from "./unsaved_words.js";

const PAUSE = 700;
const RETRY = 5000;
const CONFLICT = 409;
const form = document.getElementById("editor");
const autosave = document.getElementById("autosave");
const status = document.getElementById("saving");
const conflict = document.getElementById("conflict");

let edits = 0; // changes made in this tab
let confirmedEdits = 0;
let beaconEdits = 0;
let request; // the one on its way: what sent it, and the edits and version that it carries
let leavingFor; // the address of a link that waits for the save
let timer;

const needsSaving = () => edits > confirmedEdits && !conflict.firstElementChild;
// As opposed to an error page, or a proxy's.
const isAutosaveAnswer = (xhr) => xhr.response.includes("hx-swap-oob");

function tell(words, failed = false) {
  status.textContent = words;
  status.classList.toggle("failed", failed);
}

function save() {
  if (needsSaving() && !request) htmx.trigger(autosave, "save");
}

function saveSoon(wait) {
  clearTimeout(timer);
  timer = setTimeout(save, wait);
}

function edited() {
  edits += 1;
  if (needsSaving()) tell("Saving…");
  saveSoon(PAUSE);
  keep(edits);
}

function markSaved(savedEdits) {
  confirmedEdits = savedEdits;
  if (edits > confirmedEdits) keep(edits);
  else forget();
}

function sendLastWords() {
  if (edits > confirmedEdits) keep(edits); // a tab opened since may have taken the copy
  if (!needsSaving() || beaconEdits === edits) return;
  const data = new FormData(form);
  data.set("tab", tab);
  data.set("edits", edits);
  if (navigator.sendBeacon(autosave.getAttribute("hx-post"), data)) beaconEdits = edits;
  else save();
}

function autosaveEnded(xhr, sent) {
  if (!isAutosaveAnswer(xhr)) {
    tell("Not saved: the server did not answer. Trying again.", true);
    saveSoon(RETRY);
    return leave();
  }
  const refused = xhr.status !== 200;
  status.classList.toggle("failed", refused);
  if (refused) leavingFor = null;
  else markSaved(sent.edits);
  if (edits > sent.edits) saveLaterEdits();
  else leave();
}

function buttonEnded(xhr, sent) {
  const leaves = xhr.getResponseHeader("HX-Redirect");
  const saved = xhr.status === 200 && (leaves || !("unsaved" in form.dataset));
  // Words typed meanwhile were typed over the old version, and must not replace a redraft unasked.
  if (edits > sent.edits) form.elements.version.value = sent.version;
  if (saved) markSaved(sent.edits);
  if (saved && !leaves) tell(`Saved. ${status.textContent}`);
  if (xhr.status === CONFLICT) conflict.scrollIntoView({ block: "center" });
  saveLaterEdits();
}

function saveLaterEdits() {
  if (!needsSaving()) return;
  tell("Saving…");
  saveSoon(leavingFor ? 0 : PAUSE);
}

function leave() {
  if (leavingFor) location.assign(leavingFor);
  leavingFor = null;
}

form.addEventListener("input", ({ target }) => {
  if (FIELDS.includes(target.name)) edited();
  if (target.name === "number") tell("Save or Publish changes the number.");
});

form.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.parameters, { tab, edits }));

form.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  const [overtaken, sent] = [request, { target, xhr, edits, version: form.elements.version.value }];
  request = sent;
  // A button saves too, and the autosave's late answer would draw an older report over the button's.
  overtaken?.xhr.abort();
  xhr.addEventListener("loadend", () => {
    if (request !== sent) return;
    request = null;
    (target === autosave ? autosaveEnded : buttonEnded)(xhr, sent);
  });
});

// htmx would not draw a refusal, since its status is an error's.
autosave.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap = isAutosaveAnswer(detail.xhr)));

// A link waits for the save, since the page that it leads to may show the report. A second press does not.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if ("discards" in link.dataset) return markSaved(edits);
  if (!needsSaving() || leavingFor || status.matches(".failed") || request?.target === form) return;
  event.preventDefault();
  leavingFor = link.href;
  save();
});

document.addEventListener("visibilitychange", () => (document.hidden ? sendLastWords() : saveSoon(0)));
addEventListener("pagehide", sendLastWords);
addEventListener("online", () => saveSoon(0));

// Words typed before this script came. After a reload or Back they may be old ones that the browser put back.
const isFreshPage = !["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
const isChanged = (name) => form.elements[name].value !== form.elements[name].defaultValue;
const wasTypedIn = isFreshPage && FIELDS.some(isChanged);

if ("unsaved" in form.dataset || restore() || wasTypedIn) edited();
