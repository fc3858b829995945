// The boxes for notes and talk. Each says who will read it, grows with its text, and keeps the cursor and
// whatever was typed or ticked while the last line was on its way.
import { isByPointer } from "../presses.js";
import "./links.js";

const SECRET_MARK = /^\s*([!！](?!\[[^[])|(secret|warden|gm) *:)\s*\S/i; // as in note_syntax.py
const PLACEHOLDERS = { note: "What happened?", say: "Say to everyone", whisper: "Whisper" };
const HAS_NOTED = "has noted"; // on this device, which then needs the help no more
const isWarden = document.body.matches(".warden");
const isBox = (form) => form?.matches(".note-box");
const commandOf = (form) => form.elements.command?.value || form.dataset.command;
const write = (element, words) => element.textContent === words || (element.textContent = words);

// Who will read it, and whether that is fewer than everyone.
function readersOf(form) {
  const data = new FormData(form);
  const command = commandOf(form);
  if (data.has("secret") || SECRET_MARK.test(data.get("text"))) {
    return [isWarden ? "A secret note, for you alone." : "Only the Warden will read this.", true];
  }
  if (command === "note") return ["Everyone can read this in the journal.", false];
  if (command === "say") return ["Everyone will read this.", false];
  if (!data.has("to")) return ["Choose who will read this.", true];
  const names = [...form.querySelectorAll("[name=to]:checked + span")].map((name) => name.textContent.trim());
  if (isWarden) return [`Only ${names.join(" and ")} will read this.`, true];
  return [names.length ? `To: ${names[0]}.` : "Only the Warden will read this.", true];
}

function fitToText(field) {
  field.style.height = "";
  if (!field.value || !field.scrollHeight) return;
  field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
}

function updateBoxes() {
  for (const form of document.querySelectorAll(".note-box")) {
    const [words, isPrivate] = readersOf(form);
    const command = commandOf(form);
    write(form.querySelector(".heard-by"), words);
    write(form.querySelector("button"), command === "note" ? "Add" : "Send");
    form.elements.text.placeholder = PLACEHOLDERS[command];
    form.classList.toggle("private", isPrivate);
    fitToText(form.elements.text);
  }
}

function hideHelpOnceUsed() {
  document.body.classList.toggle("has-noted", HAS_NOTED in localStorage);
}

document.addEventListener("done", ({ target: form, edited, data }) => {
  if (!isBox(form)) return;
  const { text } = form.elements;
  const [sent] = data.text;
  if (data.sort) localStorage.setItem(HAS_NOTED, "yes"), hideHelpOnceUsed();
  // Say and Whisper stay chosen, so that the next line goes to the same readers.
  if (!edited && data.sort) form.reset();
  else if (text.value.startsWith(sent)) text.setRangeText("", 0, sent.length);
  text.dispatchEvent(new Event("input", { bubbles: true }));
});

// After a tap on Clue or Whisper, typing and Enter go on where they left off.
document.addEventListener("click", ({ target }) => {
  if (isByPointer() && isBox(target.form) && target.closest(".option")) target.form.elements.text.focus();
});

// Enter sends, unless it has just picked a suggestion. With Shift it starts a paragraph.
document.addEventListener("keydown", (event) => {
  const { form } = event.target;
  if (event.key !== "Enter" || !isBox(form) || event.target !== form.elements.text) return;
  if (event.shiftKey || event.isComposing || event.defaultPrevented) return;
  event.preventDefault();
  form.querySelector("button").click();
});

for (const type of ["input", "change", "drawn", "focusin"]) document.addEventListener(type, updateBoxes);
updateBoxes();
hideHelpOnceUsed();
