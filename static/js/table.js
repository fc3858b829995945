// A live screen: redraws the panels that the server sends, and runs its tabs, dialog and keys.
import { restoreForms, toast } from "./commands.js";
import { forgetDialog } from "./drafts.js";
import { open, sendLeftovers } from "./connection.js";
import { tell, tellTimes } from "./news.js";

const SIGNALS = { live: "Live", slow: "Slow link", lost: "Reconnecting" };
const TAB = `tab ${location.pathname}`;
const dialog = document.getElementById("dialog");
const drawn = new Map();
let dialogPath;
let openings = 0;
const isTyping = () => document.activeElement.matches("textarea, select, input:not([type=radio], [type=checkbox])");
const heading = () => document.getElementById("panel-heading").textContent;

// Chromium loses the layout of its neighbours when idiomorph uses this to move a focused form into a closed fold.
delete Element.prototype.moveBefore;

function redraw(panels, wasAway) {
  const before = heading();
  for (const [key, html] of Object.entries(panels)) {
    const panel = document.getElementById(`panel-${key}`);
    if (!panel || drawn.get(key) === html) continue;
    drawn.set(key, html);
    morph(panel, html);
    document.querySelector(`[data-tab="${key}"]`)?.toggleAttribute("hidden", !html);
  }
  // A new stage starts at the top. Within one, nobody's scroll position is touched.
  if (heading() !== before && !isTyping()) {
    if (heading() && (!before || document.body.matches(".player"))) openTab("main");
    if (!document.querySelector("[data-page=main]")?.hidden) toTop();
    document.getElementById("missed")?.toggleAttribute("hidden", true);
  }
  tell(wasAway);
  tellTimes();
}

function morph(panel, html) {
  panel.querySelectorAll(".refusal").forEach((one) => one.remove());
  const keepsState = (name, node) => !((name === "open" && node.tagName === "DETAILS") || ["aria-busy", "data-overdue"].includes(name));
  Idiomorph.morph(panel, html.trim(), { morphStyle: "innerHTML", ignoreActiveValue: isTyping(), callbacks: { beforeAttributeUpdated: keepsState } });
  restoreForms(panel);
  panel.dispatchEvent(new Event("drawn", { bubbles: true }));
}

function toTop() {
  for (const scroller of [window, document.querySelector("main")]) scroller.scrollTo(0, 0);
}

function openTab(key) {
  if (!document.querySelector(`[data-tab="${key}"]:not([hidden])`)) return;
  document.querySelectorAll("[data-page]").forEach((page) => (page.hidden = page.dataset.page !== key));
  document.querySelectorAll("[data-tab]").forEach((tab) => (tab.ariaPressed = tab.dataset.tab === key));
  sessionStorage.setItem(TAB, key);
}

const fetchDialog = (path) => fetch(location.pathname + path).then((response) => response.ok && response.text()).catch(() => false);

async function openDialog(path) {
  const opening = ++openings;
  const html = await fetchDialog(path);
  // On a slow link the button is pressed again, and a second drawing would wipe what was typed in the first.
  if (opening !== openings) return;
  if (!html) return toast("preview" in document.body.dataset ? "You are only viewing." : "The server did not answer. Try again.");
  dialogPath = path;
  dialog.lastElementChild.innerHTML = html;
  forgetDialog();
  restoreForms(dialog);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTo(0, 0);
  dialog.querySelector("[name=name][value=''], [name=name]:not([value]), [autofocus]")?.focus();
}

document.addEventListener("click", ({ target }) => {
  const { tab, dialog: path, hides, close } = target.closest("button")?.dataset ?? {};
  if (tab) openTab(tab), toTop();
  if (path) openDialog(path);
  if (hides) document.getElementById(hides).hidden = true;
  if (close !== undefined) dialog.close();
  document.querySelectorAll(".menu[open]").forEach((menu) => menu.contains(target) || menu.removeAttribute("open"));
});

// A fold that holds one small form was opened in order to type in it.
document.addEventListener("toggle", ({ target }) => target.open && target.querySelector?.(":scope > form [data-focus]")?.focus(), true);

document.addEventListener("keydown", (event) => {
  if (isTyping() || dialog.open || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("button")) control.click();
  else control.focus();
});

// The form that was just sent folds away, and the slip that takes its place is at the top.
document.addEventListener("done", ({ target, edited }) => !edited && target.closest(".player .ask:only-of-type") && toTop());
document.addEventListener("done", async ({ target }) => {
  if (!("refreshes" in target.dataset)) return;
  const opening = openings;
  const html = await fetchDialog(dialogPath);
  if (html && dialog.open && opening === openings) morph(dialog.lastElementChild, html);
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  dialog.lastElementChild.replaceChildren();
  document.body.prepend(document.getElementById("toast"));
});
// Without a listener, iPhones do not apply :active, and a slip could not be held to peek.
document.addEventListener("touchstart", () => {}, { passive: true });
setInterval(tellTimes, 20000);

restoreForms(document);
document.body.classList.add("awake");
openTab(sessionStorage.getItem(TAB) ?? "main");
tell(true);
tellTimes();
open(redraw, (state) => {
  const signal = document.getElementById("signal");
  if (signal.dataset.state !== state) [signal.dataset.state, signal.textContent] = [state, SIGNALS[state]];
});
for (const sent of sendLeftovers()) {
  sent.then((reply) => Object.values(reply?.errors ?? {}).forEach(toast));
}
