// "While you were away", and the bookmark that tells the server how far this viewer has read.
import { movesAsked } from "./news.js";

const STORE = `read ${location.pathname}`;
const BRIEF = 10 * 60 * 1000;
const WAKING = 2000;
const REPORT_EVERY = 30000;
const box = document.getElementById("missed");
const list = box?.querySelector("ol");
const timeOf = (line) => Number(line.dataset.at);
const latest = () => Math.max(0, ...[...document.querySelectorAll(".panel [data-at]")].map(timeOf));
const beforeReload = JSON.parse(sessionStorage.getItem(STORE));

// Times of the server's: the newest thing that this page has shown, and the newest that counts as read.
let shown = beforeReload?.read ?? 0;
let read = shown;
let reported = 0;
let unread = false; // the box holds a long absence, which stays until the viewer is done with it
let more = false; // the server has more of it
let behind = false; // something came that has not been fetched
let fetching = false;
let wokeAt = 0;
let checked = ""; // the panels' lines when the box's remarks were last checked
let hasMoved = false; // the viewer has sent a move since the box was filled
let onClosed;
let movesListed = ""; // the forms that were asked for when the box said what is asked

export function followRedraw(wasAway, isNewStage) {
  if (!box) return;
  const isFresh = latest() > shown;
  // A slip that the seat's other device seals adds no line, so the forms are compared too.
  const isOutdated = isNewStage || (isFresh && !more) || movesAsked() !== movesListed;
  if (isOutdated) box.querySelector(".asked").replaceChildren();
  if (isFresh && !box.hidden) strikeUndone();
  if (movesAsked() !== movesListed) closeAfterMove();
  if (isNewStage && !unread) box.hidden = true;
  if (!box.hidden) checkRemarks(wasAway);
  // What was pushed while a phone slept can arrive just after it wakes.
  behind ||= isFresh && (wasAway || document.hidden || Date.now() - wokeAt < WAKING);
  if (document.hidden || more) return;
  if (behind) fetchMissed();
  else markShown(latest());
}

// Left open, the box would stand where the sealed slip or the roll's result is looked for.
function closeAfterMove() {
  if (!hasMoved || unread || box.hidden) return;
  box.hidden = true;
  onClosed();
}

// The lines of one change share a time, so those that the log has room for stand for the rest.
function strikeUndone() {
  const struck = [...document.querySelectorAll(".panel [data-at] > s")];
  const marks = new Map(struck.map((words) => [timeOf(words.parentElement), words.nextElementSibling]));
  for (const words of list.querySelectorAll("[data-at]:not(.remark) > span:first-child")) {
    const mark = marks.get(timeOf(words.parentElement));
    if (!mark) continue;
    const undone = Object.assign(document.createElement("s"), { textContent: words.textContent });
    words.replaceWith(undone, " ", mark.cloneNode(true));
  }
}

const linesOnShow = () => [...document.querySelectorAll(".panel [data-at]")].map((line) => line.textContent).join();

async function fetchList(query) {
  const response = await fetch(`missed/?${query}`, { signal: AbortSignal.timeout?.(8000) });
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// A line of talk, a note or a picture can be changed or taken back while the box lists it.
async function checkRemarks(wasAway) {
  const remarks = [...list.querySelectorAll(".remark")];
  if (!remarks.length || (!wasAway && checked === linesOnShow())) return;
  const asked = (checked = linesOnShow());
  const times = remarks.map(timeOf);
  const answer = await fetchList(`again=${Math.min(...times)}&until=${Math.max(...times)}`).catch(() => null);
  if (!answer) checked = "";
  if (checked !== asked) return;
  const standing = [...answer.querySelectorAll(".remark")];
  const last = "more" in answer.querySelector("ol").dataset ? timeOf(standing.at(-1)) : Infinity;
  for (const remark of remarks.filter((line) => timeOf(line) <= last)) {
    const now = standing.find((line) => line.id === remark.id);
    if (!now) remark.remove();
    else if (now.innerHTML !== remark.innerHTML) remark.replaceChildren(...now.childNodes);
  }
  list.querySelectorAll(".when").forEach((row) => row.nextElementSibling?.matches(":not(.when)") || row.remove());
  if (list.children.length || more) return;
  box.hidden = true;
  markRead();
}

async function fetchMissed() {
  if (fetching) return;
  fetching = true;
  const known = latest();
  try {
    const answer = await fetchList(`after=${shown}`);
    behind = false;
    add(answer, known, true);
  } catch {
    // Still behind, so the next redraw or waking asks again.
  } finally {
    fetching = false;
  }
  if (!behind) followRedraw(true, false);
}

function add(answer, known, isSamePage) {
  const given = answer.querySelector("ol");
  const lines = [...given.children].filter((line) => timeOf(line) > shown);
  const wasMore = more;
  more = "more" in given.dataset;
  const isRecent = lines.every((line) => Date.now() - timeOf(line) / 1000 < BRIEF);
  const isBrief = isSamePage && isRecent && !(unread || wasMore || more || "byPost" in box.dataset);
  const kept = isBrief ? notInView(lines) : lines;
  if (box.hidden) list.replaceChildren();
  const added = kept.map(appendWithTime);
  box.querySelector(".asked").replaceChildren(...(isBrief ? [] : answer.querySelector(".asked").childNodes));
  movesListed = movesAsked();
  hasMoved = false;
  document.getElementById("missed-more").hidden = !more;
  box.hidden = !list.children.length && !more;
  unread ||= more || (!isBrief && kept.length > 0);
  if (wasMore) added[0]?.scrollIntoView({ block: "center" });
  markShown(Math.max(more ? 0 : known, ...lines.map(timeOf)));
}

// After a short sleep at a live table, only what the screen does not show already is worth a box.
function notInView(lines) {
  const panels = [...document.querySelectorAll(".panel")].filter((panel) => panel.offsetParent);
  const inView = panels.map((panel) => panel.textContent).join();
  const words = (line) => (line.querySelector("p") ?? line.firstElementChild).textContent.trim();
  return lines.filter((line) => !line.matches(".heading, .declared") && !inView.includes(words(line)));
}

function appendWithTime(line) {
  const date = new Date(timeOf(line) / 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? {} : { weekday: "short", day: "numeric", month: "short" };
  const words = date.toLocaleString(undefined, { ...day, hour: "numeric", minute: "2-digit" });
  const label = isToday ? `Today, ${words}` : words;
  if (label !== [...list.querySelectorAll("time")].at(-1)?.textContent) {
    const row = Object.assign(document.createElement("li"), { className: "when" });
    row.append(Object.assign(document.createElement("time"), { dateTime: date.toISOString(), textContent: label }));
    list.append(row);
  }
  return list.appendChild(line);
}

function markShown(time) {
  shown = Math.max(shown, time);
  if (!unread) read = shown;
  sessionStorage.setItem(STORE, JSON.stringify({ read, unread }));
}

function markRead() {
  unread = false;
  markShown(shown);
  report();
}

// A beacon, since it outlives a page that is closing.
function report() {
  if (read <= reported) return;
  const form = new URLSearchParams({ at: read, csrfmiddlewaretoken: document.body.dataset.csrf });
  if (navigator.onLine && navigator.sendBeacon("seen/", form)) reported = read;
}

export function startFollowing(whenClosed) {
  if (!box) return;
  onClosed = whenClosed;
  add(box.cloneNode(true), latest(), beforeReload && !beforeReload.unread);
  checked = linesOnShow();
  document.getElementById("missed-more").addEventListener("click", fetchMissed);
  document.getElementById("missed-done").addEventListener("click", () => {
    more = behind = false;
    shown = Math.max(shown, latest());
    markRead();
    onClosed();
  });
  // Whoever acts has read up to it. Judged on sending, since the form may be gone before its reply comes.
  document.addEventListener("submit", ({ target }) => {
    if (!target.closest("[data-page=main], .warden dialog")) return;
    hasMoved ||= Boolean(target.closest("[data-your-move], .prompt"));
    if (unread && !more) markRead();
  });
  document.addEventListener("done", ({ target }) => {
    if (target.closest("[data-page=main]")) box.querySelector(".asked").replaceChildren();
    if (target.closest(".prompt")) closeAfterMove();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return report();
    wokeAt = Date.now();
    followRedraw(true, false);
  });
  addEventListener("pagehide", report);
  setInterval(report, REPORT_EVERY);
}
