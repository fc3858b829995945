// Forms with `data-command`: sending them, and showing a refusal beside its field.
import * as drafts from "./drafts.js";
import { send } from "./connection.js";
import { isByPointer } from "./presses.js";

const OVERDUE = 400; // ms before a slip is marked as not sent, so that a quick reply does not flash it
const answers = new Map(); // by form id: the latest refusal or notice, which a redraw must not wipe
const pending = new Set(); // what forms have sent and had no reply to
const pendingOf = (form) => [...pending].filter((request) => request.form === form);
const idOf = (form) => form.getAttribute("id");
const fieldOf = (form, name) =>
  [...form.querySelectorAll("[data-field]")].find((field) => field.dataset.field === name && !field.hidden);
let toastTimer;

export function toast(text) {
  const box = document.getElementById("toast");
  // Outside an open dialog it would lie under the backdrop.
  document.querySelector("dialog[open]")?.prepend(box);
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 6000);
}

// Brings freshly drawn forms back to how their user left them.
export function restoreForms(root) {
  // Forget the answer to a form that is gone, or a later form of that id would show it.
  for (const id of answers.keys()) if (!document.getElementById(id)) answers.delete(id);
  for (const form of root.querySelectorAll("form")) {
    drafts.restore(form);
    showWhatApplies(form);
    // Forget a refusal once its field is gone.
    if (answers.get(idOf(form))?.fields.some((name) => !fieldOf(form, name))) answers.delete(idOf(form));
    if (answers.has(idOf(form))) showAnswer(form, answers.get(idOf(form)));
  }
}

function showWhatApplies(form) {
  for (const part of form.querySelectorAll("[data-when]")) {
    const chosen = new FormData(form).getAll(part.dataset.when);
    part.hidden = part.disabled = !JSON.parse(part.dataset.is).some((value) => chosen.includes(value));
    // Tick the default again, since a hidden field of the same name may have taken its tick.
    if (part.hidden || part.querySelector(":checked")) continue;
    part.querySelectorAll("[type=radio][data-chosen]").forEach((radio) => (radio.checked = true));
  }
  for (const notes of form.querySelectorAll("[data-notes]")) {
    const ticked = [...notes.parentNode.querySelectorAll("[data-note]:checked")];
    const text = ticked.map((choice) => choice.dataset.note).join(" · ");
    if (notes.textContent !== text) notes.textContent = text;
  }
}

function read(form, button) {
  const data = {};
  for (const [name, value] of new FormData(form)) (data[name] ??= []).push(value);
  if (button?.name) data[button.name] = [button.value];
  if (button?.dataset.with) data[button.dataset.with] = ["on"];
  const [command] = data.command ?? [button?.dataset.command ?? form.dataset.command];
  delete data.command;
  return [command, data];
}

function showAnswer(form, { errors = {}, notice = "" }) {
  form.querySelectorAll(".refusal").forEach((old) => old.remove());
  form.querySelector("output")?.replaceChildren(notice);
  return Object.entries(errors).map(([name, text]) => {
    const line = document.createElement("p");
    Object.assign(line, { className: "refusal", role: "alert", textContent: text });
    const field = fieldOf(form, name);
    const folded = field?.closest("details");
    if (folded) folded.open = true;
    if (field) field.append(line);
    else form.insertBefore(line, form.querySelector(":scope > .submit"));
    return line;
  });
}

// Identifies a slip by its stage and prompts, whichever of its forms sends it.
const slipOf = (command, data) => JSON.stringify([command, data.stage, data.prompts]);
const filledIn = (form) => JSON.stringify([...new FormData(form)]);

async function submit(event) {
  const form = event.target;
  if (!form.dataset.command) return;
  event.preventDefault();
  const [command, data] = read(form, event.submitter);
  const slip = "slip" in form.dataset ? slipOf(command, data) : undefined;
  const button = [command, event.submitter?.name, event.submitter?.value].join();
  // Only a slip may be sent again before its reply: it replaces the last. Anything else would be done twice.
  const isRepeat = !slip && pendingOf(form).some((other) => other.button === button);
  if (isRepeat) return toast("Not sent: the last press is still on its way.");
  const request = { form, id: idOf(form), button, data, filledIn: filledIn(form), edited: false };
  pending.add(request);
  form.ariaBusy = "true";
  const overdue = setTimeout(() => form.toggleAttribute("data-overdue", true), OVERDUE);
  const beside = form.closest("[data-answers]")?.dataset.answers;
  const isToldAsCard = "told" in form.dataset;
  const reply = await send(command, data, slip);
  // A notice would run ahead of its card, so it is only for a tab that does not show the card.
  if (reply && isToldAsCard && document.querySelector("[data-page=main]").offsetParent) reply.notice = "";
  if (beside && reply?.notice) {
    answers.set(beside, { ...reply, fields: [] });
    restoreForms(document);
  }
  clearTimeout(overdue);
  pending.delete(request);
  if (!pendingOf(form).length) ["aria-busy", "data-overdue"].forEach((name) => form.removeAttribute(name));
  if (reply) showReply(request, reply);
}

function showReply(request, reply) {
  const { form, id } = request;
  const refusals = Object.values(reply.errors);
  const present = form.isConnected && id === idOf(form);
  // Use the toast if the form is a lone button, or has gone with its stage.
  const hasRoom = present && form.querySelector("[data-field], output");
  if (!hasRoom) toast(refusals.join(" ") || (reply.notice ?? ""));
  else {
    const fields = Object.keys(reply.errors).filter((name) => fieldOf(form, name));
    if (id && form.closest(".panel, [data-refreshes]")) answers.set(id, { ...reply, fields });
    showAnswer(form, reply)[0]?.scrollIntoView({ block: "center" });
    if (reply.notice && !form.querySelector("output")) toast(reply.notice);
  }
  if (present && !refusals.length) finish(request, reply);
}

// Clears and closes a form that went through, unless it has been typed in or ticked since it was sent.
function finish({ form, data, edited }, { notice }) {
  form.dispatchEvent(Object.assign(new Event("done", { bubbles: true }), { data, edited }));
  if ("stays" in form.dataset || pendingOf(form).length) return;
  if (edited) return notice || toast("That went through. What you have changed since is not sent.");
  drafts.forget(form);
  HTMLFormElement.prototype.reset.call(form);
  showWhatApplies(form);
  form.closest("details[data-folds]")?.removeAttribute("open");
  if (!form.closest("[data-refreshes]")) form.closest("dialog")?.close();
}

function changed({ target: { form }, type }) {
  if (!form) return;
  drafts.keep(form);
  showWhatApplies(form);
  for (const request of pendingOf(form)) request.edited ||= filledIn(form) !== request.filledIn;
  if (answers.delete(idOf(form))) form.querySelectorAll(".refusal").forEach((old) => old.remove());
  // A crew sees each other's leanings as they tap. One that is not yet whole is refused unseen.
  if (type === "change" && "suggests" in form.dataset) lean(form);
}

function lean(form) {
  const [, data] = read(form);
  return send("suggest", data, `leaning ${slipOf("suggest", data)}`);
}

async function tellCrew(form) {
  const reply = await lean(form);
  if (reply) toast(Object.values(reply.errors).join(" ") || "Your crew can read it.");
}

function tickAll(button) {
  const { group } = button.dataset;
  const named = `[name="${button.dataset.ticks}"]:enabled`;
  const all = [...button.closest("fieldset, section").querySelectorAll(named)];
  const boxes = all.filter((box) => !group || box.dataset.group === group);
  const on = !boxes.every((box) => box.checked);
  boxes.forEach((box) => (box.checked = on));
  changed({ target: button, type: "change" });
}

// Ticks a partner for a combined action, and shows the tick, since the slip still has to be sealed.
function join(partner) {
  const box = document.querySelector(`.panel [data-invites]:not([hidden]) [value="${CSS.escape(partner)}"]`);
  if (!box) return toast("Choose an action that can be combined first.");
  for (let fold = box; (fold = fold.parentNode.closest("details")); ) fold.open = true;
  if (!box.checked) box.click();
  box.scrollIntoView({ block: "center" });
}

// Sends a form once its last choice is tapped. Not for arrow keys, which click their way through the choices.
function sendIfLast({ form }) {
  showWhatApplies(form);
  const more = form.querySelector("fieldset:has([data-sends]) ~ :is(fieldset:not([hidden]), details[open])");
  if (!more) form.querySelector(".submit button").click(); // iOS 15 has no requestSubmit
}

// Makes Enter press its own row's button, and not the form's first, which answers for every row.
function enterRow(event) {
  const isEnter = event.key === "Enter" && event.target.matches("input, select");
  const row = isEnter && event.target.closest("[data-enters]");
  if (!row) return;
  event.preventDefault();
  row.querySelector("button").click();
}

document.addEventListener("submit", submit);
document.addEventListener("keydown", enterRow);
document.addEventListener("input", changed);
document.addEventListener("change", changed);
document.addEventListener("click", (event) => {
  if (isByPointer() && event.target.matches("[data-sends] input")) sendIfLast(event.target);
  const ticks = event.target.closest("[data-ticks]");
  if (ticks) tickAll(ticks);
  if (event.target.matches("[data-leans]")) tellCrew(event.target.form);
  if (event.target.dataset.joins) join(event.target.dataset.joins);
});
