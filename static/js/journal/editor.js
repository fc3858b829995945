// The report editor's passage buttons and its preview.
import "./autosave.js";
import "./shorthand.js";

const form = document.getElementById("editor");
const { text, proof } = form.elements;
const preview = document.getElementById("preview");

// Makes a passage of the chosen text, or of the paragraph at the cursor. An existing passage changes its kind.
function wrap(kind) {
  const { value } = text;
  let [start, end] = [text.selectionStart, text.selectionEnd];
  if (start === end) {
    const [before, after] = [value.lastIndexOf("\n\n", start - 1), value.indexOf("\n\n", end)];
    [start, end] = [before < 0 ? 0 : before + 2, after < 0 ? value.length : after];
  }
  const chosen = value.slice(start, end).trim();
  const words = /^:::(?:warden|spoiler).*\n((?:(?!:::)[^])*)\n:::$/.exec(chosen)?.[1] ?? chosen;
  const [opens, closes] = [start && value[start - 1] !== "\n" ? "\n\n" : "", /^\n|^$/.test(value.slice(end)) ? "" : "\n\n"];
  text.focus();
  text.setSelectionRange(start, end);
  // Unlike setting the value, this can be undone with the keyboard.
  document.execCommand("insertText", false, `${opens}:::${kind}\n${words}\n:::${closes}`);
}

form.addEventListener("click", ({ target }) => target.dataset.wraps && wrap(target.dataset.wraps));

// The server draws the editor with the Warden's preview chosen.
let chosenPreview;
document.addEventListener("htmx:beforeSwap", () => (chosenPreview = proof.value));
document.addEventListener("htmx:afterSwap", () => (proof.value = chosenPreview));

// What an autosave draws again holds buttons. It is morphed, so that none goes from under a finger or the focus.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (!detail.target.matches("#preview, #hints, #memories")) return;
  detail.shouldSwap = false;
  const callbacks = { beforeAttributeUpdated: (name) => name !== "open" };
  Idiomorph.morph(detail.target, [...detail.fragment.childNodes], { morphStyle: "innerHTML", callbacks });
});

text.addEventListener("scroll", () => {
  const share = text.scrollTop / (text.scrollHeight - text.clientHeight);
  preview.scrollTop = share * (preview.scrollHeight - preview.clientHeight);
});
