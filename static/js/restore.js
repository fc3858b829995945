// Sends an archive in parts, and shows how far the sending and then the restoring have come.

const form = document.querySelector("[data-restore]");
const start = form.querySelector(".primary");
const refusal = form.querySelector("#refusal");
const progress = form.querySelector(".restoring");
const PART = Number(form.dataset.partBytes);
const POLL_MS = 400;
const RETRY_MS = 2000;
const GIVE_UP_MS = 120000;
const LOST = "The server cannot be reached. Look among your campaigns when it is back, or try again.";
const STALE = "This page is out of date, or you are signed out. Reload it and try again.";
const CHANGED = "The file has changed or moved since you chose it. Choose it again.";

let upload = null; // {address, stage}, while one is under way

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function body(fields) {
  const data = new FormData();
  data.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  return data;
}

function show(words, percent) {
  const [label, bar] = progress.children;
  if (label.textContent !== words) label.textContent = words; // A screen reader reads out each change.
  if (percent !== undefined) bar.value = percent;
}

function end(message) {
  upload = null;
  refusal.textContent = message;
  refusal.hidden = !message;
  setBusy(false);
  start.focus();
}

function setBusy(busy) {
  progress.hidden = !busy;
  start.hidden = form.elements.archive.disabled = form.elements.copy.disabled = busy;
}

// The server's word on the upload. Sending a part twice does no harm, so a lost request is sent again.
async function ask(own, fields) {
  const until = Date.now() + GIVE_UP_MS;
  while (upload === own && Date.now() < until) {
    try {
      const response = await fetch(own.address, fields ? { method: "POST", body: body(fields) } : {});
      if (response.ok && !response.redirected) return await response.json();
      if (response.status < 500) return { stage: "refused", message: STALE };
    } catch {
      // The connection dropped.
    }
    if (upload === own) show("Waiting for the server…");
    await pause(RETRY_MS);
  }
  return { stage: "refused", message: LOST };
}

async function sendPart(own, file, offset) {
  const bytes = await file.slice(offset, offset + PART).arrayBuffer().catch(() => null);
  if (!bytes) return { stage: "refused", message: CHANGED };
  const copy = form.elements.copy.checked ? "on" : "";
  return ask(own, { size: file.size, offset, copy, part: new Blob([bytes]) });
}

async function restore(file) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("");
  const own = (upload = { address: `${form.dataset.restore}?key=${key}`, stage: "sending" });
  let state = { stage: "sending", received: 0 };
  while (upload === own) {
    own.stage = state.stage;
    if (state.stage === "refused") return end(state.message);
    if (state.stage === "done") return location.assign(form.dataset.then);
    if (state.stage === "sending") {
      show("Step 1 of 2: sending the file. Keep this page open.", (100 * state.received) / file.size);
      state = await sendPart(own, file, state.received);
    } else {
      show("Step 2 of 2: restoring the campaign.", state.percent);
      await pause(POLL_MS);
      state = await ask(own);
    }
  }
}

async function cancel() {
  const own = upload;
  if (!own) return;
  end("");
  const sent = { method: "POST", body: body({ cancel: "on" }), keepalive: true };
  const state = await fetch(own.address, sent).then((response) => response.json()).catch(() => ({}));
  if (state.stage === "done") location.assign(form.dataset.then); // It was too late.
}

form.addEventListener("submit", (event) => {
  const [file] = form.elements.archive.files;
  if (!file?.size) return; // The plain form says what is wrong.
  event.preventDefault();
  if (upload) return;
  for (const earlier of form.querySelectorAll(".refusal")) earlier.hidden = true;
  setBusy(true);
  progress.querySelector("button").focus();
  restore(file);
});
progress.querySelector("button").addEventListener("click", cancel);
addEventListener("pagehide", () => upload?.stage === "sending" && cancel());
// Back, after it is done, may bring this page out of the browser's cache.
addEventListener("pageshow", () => upload?.stage === "done" && end(""));
