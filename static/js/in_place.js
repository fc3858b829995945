// Forms that are answered without a page load: see `posts_in_place` in templates/parts/htmx.html.
// The answer is morphed into <main>, so that the focus, open folds and unsent typing stay as they are.
const CONFLICT = 409; // the form comes back with a refusal, as it does with a 200
const NO_ANSWER = "The server did not answer. What you typed is still here: try again.";
const CONTROLS = "input:not([type=hidden], [type=file]), select, textarea";
const REFUSAL = ".refusal[role=alert]";

const main = document.querySelector("main");
const sent = new WeakMap(); // by form: its controls' values when it was last posted
let answered; // the form whose answer is being drawn

const postsInPlace = (element) => element.matches("form[hx-swap=in-place]");
const controlsIn = (root) => [...root.querySelectorAll(CONTROLS)];
const isTick = (control) => ["radio", "checkbox"].includes(control.type);
const valueOf = (control) => (isTick(control) ? control.checked : control.value);
const valuesIn = (form) => new Map(controlsIn(form).map((control) => [control, valueOf(control)]));

// Names a control in both the old page and the new. A form's `id` property could be a field of that name.
function keyOf(control) {
  const form = control.form?.getAttribute("id") ?? control.form?.getAttribute("action");
  return JSON.stringify([form, control.name, isTick(control) && control.value]);
}

function valueAsDrawn(control) {
  if (isTick(control)) return control.defaultChecked;
  if (!control.options) return control.defaultValue;
  return (control.querySelector("[selected]") ?? control.options[0])?.value ?? "";
}

// What the answer knows nothing of: changes to this form since it was posted, and to the other forms.
// One that was refused has been drawn with what was typed, so all of it counts.
function unsentValues(form) {
  const known = (control) => sent.get(form).get(control) ?? valueAsDrawn(control);
  const wasRefused = (other) => other !== form && other?.querySelector(REFUSAL);
  const isUnsent = (control) => valueOf(control) !== known(control) || wasRefused(control.form);
  const changed = controlsIn(main).filter(isUnsent);
  return new Map(changed.map((control) => [keyOf(control), valueOf(control)]));
}

function morph(fragment, form) {
  const unsent = unsentValues(form);
  const focused = document.activeElement;
  const caret = [focused.selectionStart, focused.selectionEnd];
  const staysOpen = (name, node, change) => name === "open" && change === "remove";
  Idiomorph.morph(main, [...fragment.childNodes], {
    morphStyle: "innerHTML",
    callbacks: { beforeAttributeUpdated: (...update) => !staysOpen(...update) },
  });
  for (const control of controlsIn(main).filter((control) => unsent.has(keyOf(control)))) {
    control[isTick(control) ? "checked" : "value"] = unsent.get(keyOf(control));
    if (control === focused && Number.isInteger(caret[0])) control.setSelectionRange(...caret);
  }
}

function showNotices(notices) {
  if (!notices.childElementCount) return;
  notices.className = "fresh";
  main.prepend(notices);
}

// Makes a change to the page, and scrolls so that what the user was working in has not moved on the screen.
// At the top of the page there is nothing to keep, and a notice must not cover the heading.
function keepingPlace(form, change) {
  const anchors = scrollY ? [document.activeElement, form].filter((anchor) => main.contains(anchor)) : [];
  const tops = anchors.map((anchor) => anchor.getBoundingClientRect().top);
  document.getElementById("notices")?.remove();
  change();
  const kept = anchors.findIndex((anchor) => anchor.isConnected);
  if (kept >= 0) scrollBy(0, anchors[kept].getBoundingClientRect().top - tops[kept]);
}

// Scrolls to a refusal only if it is off the screen, or under a sticky button.
function bringIntoView(refusal) {
  const { x, y, width, height } = refusal.getBoundingClientRect();
  const isSeen = refusal.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  if (!isSeen) refusal.scrollIntoView({ block: "center" });
}

function showFailure(form, text) {
  const notices = Object.assign(document.createElement("div"), { id: "notices" });
  const notice = notices.appendChild(document.createElement("p"));
  Object.assign(notice, { className: "notice error", role: "alert", textContent: text });
  keepingPlace(form, () => showNotices(notices));
}

// Our error pages say why in the paragraph under their heading. A proxy's page does not.
function reasonIn(html) {
  const heading = new DOMParser().parseFromString(html, "text/html").querySelector(".card > h1");
  return heading ? `${heading.textContent}. ${heading.nextElementSibling.textContent}` : NO_ANSWER;
}

htmx.defineExtension("in-place", {
  onEvent(name, { detail }) {
    const form = detail.requestConfig?.elt;
    if (!form || !postsInPlace(form)) return;
    if (name === "htmx:beforeSend") sent.set(form, valuesIn(form));
    if (name === "htmx:responseError") showFailure(form, reasonIn(detail.xhr.response));
    if (name === "htmx:sendError" || name === "htmx:timeout") showFailure(form, NO_ANSWER);
  },

  handleSwap(style, target, fragment) {
    if (style !== "in-place") return false;
    const notices = fragment.querySelector("#notices");
    const formId = answered.getAttribute("id");
    notices.remove();
    keepingPlace(answered, () => {
      morph(fragment, answered);
      showNotices(notices);
    });
    const redrawn = document.getElementById(formId);
    const refusal = redrawn?.querySelector(`[data-field] ${REFUSAL}`) ?? redrawn?.querySelector(REFUSAL);
    if (refusal) bringIntoView(refusal);
    return [...main.children]; // for htmx to find the hx- attributes in
  },
});

main.addEventListener("htmx:beforeSwap", ({ detail }) => {
  answered = detail.requestConfig.elt;
  if (!postsInPlace(answered) || detail.xhr.status !== CONFLICT) return;
  Object.assign(detail, { shouldSwap: true, isError: false });
});

// "Saved." is no longer true of what is on the screen.
main.addEventListener("input", () => document.getElementById("notices")?.classList.remove("fresh"));
