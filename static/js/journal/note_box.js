// The note box keeps the cursor, and whatever was typed or ticked while the last note was on its way.
import { isByPointer } from "../presses.js";
import "./links.js";

const isBox = (form) => form?.getAttribute("id") === "note-box";

document.addEventListener("done", ({ target: form, edited, data }) => {
  if (!isBox(form)) return;
  const { text } = form.elements;
  const [sent] = data.text;
  if (!edited) form.reset();
  else if (text.value.startsWith(sent)) text.setRangeText("", 0, sent.length);
  text.dispatchEvent(new Event("input", { bubbles: true }));
});

// After a tap on Clue or Secret, typing and Enter go on where they left off.
document.addEventListener("click", ({ target }) => {
  if (isByPointer() && isBox(target.form) && target.closest(".option")) target.form.elements.text.focus();
});
