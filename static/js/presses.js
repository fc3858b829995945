// One press does one thing, on every page. A double click, tap or keystroke is one press, and an ordinary
// form that is on its way is not posted again.
const DOUBLE = 350; // ms from the end of a press to the start of its double
const NEAR = 30; // px
const GIVE_UP = 30000; // ms, for a browser that does not report a stopped page load
// Stored, because the second half of a double click can land on the next page.
const STORE = "last press";

let press = {}; // the one under way: a key or a place, and its time
let pressedButton;

export const isByPointer = () => "x" in press;

// When it happened, however long a busy page took to hear of it.
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

function begin(event, where) {
  const last = JSON.parse(sessionStorage.getItem(STORE));
  press = { ...where, at: timeOf(event) };
  if (!last) return;
  const soon = event.repeat || Math.abs(press.at - last.at) < DOUBLE;
  const isNear = Math.hypot(press.x - last.x, press.y - last.y) < NEAR;
  const samePlace = isNear || pressedButton?.contains(event.target);
  press.double = soon && (isByPointer() ? "x" in last && samePlace : press.key === last.key);
}

// Remembers a press that did something. No other can have a double, so typing and ticking are not held back.
function acted() {
  if (press.at) sessionStorage.setItem(STORE, JSON.stringify(press));
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const before = (type, listener) => addEventListener(type, listener, { capture: true });

before("pointerdown", (event) => begin(event, { x: event.clientX, y: event.clientY }));
before("pointerup", (event) => (press.at = timeOf(event)));
before("keydown", (event) => {
  begin(event, { key: event.key });
  if (press.double) swallow(event);
  else sessionStorage.removeItem(STORE);
});
before("input", (event) => event.inputType && sessionStorage.removeItem(STORE));
before("click", (event) => {
  if (press.double && event.isTrusted) {
    press = {};
    return swallow(event);
  }
  pressedButton = event.target.closest("button");
  if (pressedButton) acted();
});
before("submit", (event) => {
  if (!event.target.dataset.command && event.target.ariaBusy === "true") swallow(event);
  else acted();
});

// A form that is posted plainly stays busy until the next page comes.
const posted = new Map(); // each form's timer

function release(form) {
  clearTimeout(posted.get(form));
  posted.delete(form);
  form.ariaBusy = null;
}

const releaseAll = () => [...posted.keys()].forEach(release);

function holdUntilNextPage(form) {
  form.ariaBusy = "true";
  posted.set(form, setTimeout(release, GIVE_UP, form));
}

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (!defaultPrevented && form.getAttribute("method") === "post") holdUntilNextPage(form);
});
addEventListener("pageshow", ({ persisted }) => persisted && releaseAll());
window.navigation?.addEventListener("navigateerror", releaseAll);

// A form that htmx posts stays busy until its answer comes, or the page that the answer leads to.
addEventListener("htmx:confirm", (event) => {
  if (event.detail.verb !== "get" && event.detail.elt.ariaBusy === "true") event.preventDefault();
});
addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (requestConfig.verb === "get") return;
  elt.ariaBusy = "true";
  xhr.addEventListener("loadend", () => {
    const leaves = xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh");
    (leaves ? holdUntilNextPage : release)(elt);
  });
});
