// A live screen: redraws the panels that the server sends, and runs its tabs and keys.
import { restoreForms, toast } from "./commands.js";
import { open, sendLeftovers } from "./connection.js";
import { followRedraw, startFollowing } from "./missed.js";
import { announce, updateTimes } from "./news.js";
import { inOrder } from "./reveal.js";

const SIGNALS = { live: "Live", slow: "Slow link", lost: "Reconnecting" };
const TAB = `tab ${location.pathname}`;
const TYPED_IN = "textarea, select, input:not([type=radio], [type=checkbox])";
const dialog = document.getElementById("dialog");
const scene = document.querySelector("[data-page=main]");
// A socket's first frame has null for each panel that is still as this page was loaded with it.
const loaded = new Map([...document.querySelectorAll(".panel")].map((panel) => [panel.id, panel.innerHTML]));
let failedImports = 0;
const isTyping = () => document.activeElement.matches(TYPED_IN);
const heading = () => document.getElementById("panel-heading").textContent;

// Stop idiomorph using this: moving a focused form into a closed fold with it breaks Chromium's layout.
delete Element.prototype.moveBefore;

function redraw(panels, wasAway) {
  const before = heading();
  const focused = document.activeElement;
  for (const [key, html] of Object.entries(panels)) {
    const panel = document.getElementById(`panel-${key}`);
    // The server has been upgraded since this page was loaded.
    if (!panel && html) return location.reload();
    if (!panel) continue;
    morph(panel, html);
    for (const way of document.querySelectorAll(`[data-tab="${key}"], [href="#panel-${key}"]`)) way.hidden = !html;
  }
  // A new stage starts at the top. Within one, nobody's scroll position is touched.
  const isNewStage = heading() !== before;
  if (isNewStage && !isTyping()) {
    if (heading() && (!before || document.body.matches(".player"))) openTab("main");
    if (!scene?.hidden) toTop();
  }
  // On a laptop the scene scrolls by itself, so typing in another column need not hold it.
  if (isNewStage && !scene?.contains(document.activeElement)) scene?.scrollTo(0, 0);
  followRedraw(wasAway, isNewStage);
  if (scene && (isNewStage || focused !== document.body)) recoverFocus(focused);
  announce();
  updateTimes();
}

// When the focused control has gone or been folded away, Tab starts again from the top of the scene.
function recoverFocus(focused) {
  const isFolded = focused.closest("[data-page=main] details:not([open]) > :not(summary)");
  const isLost = isFolded || document.activeElement === document.body;
  if (isLost && document.hasFocus()) scene.focus({ preventScroll: true });
}

const isOursToKeep = (name, node) =>
  (name === "open" && node.tagName === "DETAILS") || ["aria-busy", "data-overdue"].includes(name);

export function morph(panel, html) {
  const openers = panel.querySelectorAll("[hx-get]");
  panel.querySelectorAll(".refusal").forEach((refusal) => refusal.remove());
  Idiomorph.morph(panel, html.trim(), {
    morphStyle: "innerHTML",
    ignoreActiveValue: isTyping(),
    callbacks: { beforeAttributeUpdated: (name, node) => !isOursToKeep(name, node) },
  });
  // The old openers too, since one may have been morphed into a button that opens nothing.
  for (const element of [panel, ...openers]) window.htmx?.process(element);
  restoreForms(panel);
  panel.dispatchEvent(new Event("drawn", { bubbles: true }));
}

function toTop() {
  for (const scroller of [window, document.querySelector("main"), scene]) scroller?.scrollTo(0, 0);
}

function openTab(key) {
  if (!document.querySelector(`[data-tab="${key}"]:not([hidden])`)) return;
  document.querySelectorAll("[data-page]").forEach((page) => (page.hidden = page.dataset.page !== key));
  document.querySelectorAll("[data-tab]").forEach((tab) => (tab.ariaPressed = tab.dataset.tab === key));
  sessionStorage.setItem(TAB, key);
}

export function sayNoDialog() {
  const isPreview = "preview" in document.body.dataset;
  toast(isPreview ? "You are only viewing." : "The server did not answer. Try again.");
}

// A browser remembers that an import failed, so the next try needs another address.
function importDialogs(path) {
  import(`./dialogs.js?${failedImports}`).then(
    ({ openFirstDialog }) => openFirstDialog(path),
    () => (failedImports++, sayNoDialog()),
  );
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { tab, hides, close } = button?.dataset ?? {};
  if (tab) openTab(tab), toTop();
  if (button?.hasAttribute("hx-get") && !window.htmx) importDialogs(button.getAttribute("hx-get"));
  if (hides) document.getElementById(hides).hidden = true;
  if (close !== undefined) dialog.close();
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(target)) menu.open = false;
});

// A fold that holds one small form was opened in order to type in it.
const focusInFold = ({ target: fold }) =>
  fold.open && fold.querySelector(":scope > form [data-focus]")?.focus();
document.addEventListener("toggle", focusInFold, true);

document.addEventListener("keydown", (event) => {
  if (isTyping() || dialog.open || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("button")) control.click();
  else control.focus();
});

// The form that was just sent folds away, and the slip that takes its place is at the top.
// So are the next dice to roll.
document.addEventListener("done", ({ target, edited }) => {
  if (!edited && target.closest(".player :is(.prompt:only-of-type, [data-command=faces])")) toTop();
});
// A reveal scrolls down to each card. Afterwards the next move is at the top, as are a phone's own cards.
document.addEventListener("revealed", ({ hasScrolled }) => {
  if (!hasScrolled || !scene?.offsetParent || isTyping() || document.querySelector(".telling")) return;
  if (document.querySelector(".player, #panel-prompts .prompt:not(.is-down)")) toTop();
});
// Without a listener, iPhones do not apply :active, and a slip could not be held to peek.
document.addEventListener("touchstart", () => {}, { passive: true });
setInterval(updateTimes, 20000);

restoreForms(document);
document.body.classList.add("script-loaded");
openTab(sessionStorage.getItem(TAB) ?? "main");
startFollowing(toTop);
announce();
updateTimes();
const take = inOrder(redraw);
const withLoaded = ([key, html]) => [key, html ?? loaded.get(`panel-${key}`)];
const receive = (panels, wasAway) => take(Object.fromEntries(Object.entries(panels).map(withLoaded)), wasAway);
open(receive, (state) => {
  const signal = document.getElementById("signal");
  if (signal.dataset.state !== state) [signal.dataset.state, signal.textContent] = [state, SIGNALS[state]];
});
for (const sent of sendLeftovers()) {
  sent.then((reply) => Object.values(reply?.errors ?? {}).forEach(toast));
}
