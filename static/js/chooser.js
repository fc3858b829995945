// Choosing a picture as a portrait or for a text, and uploading one: see templates/pictures/chooser.html.
import { uploadPicture } from "./pictures/upload.js";

const FIGURE = /!\[(?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])*\]\(picture:([\w-]+)\)/g;
const UNBROKEN = new RegExp(`${FIGURE.source}|\\[\\[.*?\\]\\]|:::spoiler.*|[\\p{L}\\p{N}.,;?'’]+`, "gu");
const visited = new WeakSet(); // texts whose cursor the Warden has placed

const textOf = (chooser) => document.getElementById(chooser.dataset.illustrates);

function showChosen(chooser) {
  const box = chooser.querySelector(".chosen");
  if (!box) return;
  const keys = chooser.dataset.illustrates
    ? [...textOf(chooser).value.matchAll(FIGURE)].map(([, key]) => key)
    : [chooser.querySelector(":checked")?.value];
  const choices = [...chooser.querySelectorAll(".thumbnails [value]")];
  const images = [...new Set(keys)]
    .flatMap((key) => choices.filter((choice) => choice.value === key))
    .map((choice) => choice.closest("button, label").querySelector("img"));
  const addresses = (list) => [...list].map((image) => image.src).join();
  if (addresses(images) === addresses(box.children)) return;
  box.replaceChildren(...images.map((image) => image.cloneNode()));
}

const showAllChosen = () => document.querySelectorAll(".chooser").forEach(showChosen);

// At the cursor, so that it stays in a Warden's passage, but after any word, link or picture that is there.
function placeIn(text) {
  if (!visited.has(text)) return text.value.length;
  const at = text.selectionEnd;
  const around = [...text.value.matchAll(UNBROKEN)].find((match) => match.index + match[0].length > at);
  return around?.index < at ? around.index + around[0].length : at;
}

// Makes the picture a paragraph of its own, and selects its caption so that typing replaces it.
function insert(chooser, { value: key, dataset: { caption } }) {
  const text = textOf(chooser);
  const at = placeIn(text);
  const [before, after] = [text.value.slice(0, at), text.value.slice(at)];
  const opens = before ? "\n\n".slice(/\n{0,2}$/.exec(before.slice(-2))[0].length) : "";
  const closes = after ? "\n\n".slice(/^\n{0,2}/.exec(after)[0].length) : "";
  chooser.open = false;
  text.focus();
  text.setSelectionRange(at, at);
  // Unlike setting the value, this can be undone with the keyboard.
  document.execCommand("insertText", false, `${opens}![${caption}](picture:${key})${closes}`);
  const start = at + opens.length + "![".length;
  text.setSelectionRange(start, start + caption.length);
}

// The server answers with a picture that it has already, if the same file is sent again.
function choiceOf(chooser, { key, name }) {
  const known = chooser.querySelector(`.thumbnails [value="${CSS.escape(key)}"]`);
  if (known) return known;
  const pattern = chooser.querySelector("template");
  const choice = pattern.content.firstElementChild.cloneNode(true);
  (choice.querySelector("input") ?? choice).value = key;
  const image = choice.querySelector("img");
  image.src = image.getAttribute("src").replace("KEY", key);
  choice.querySelector("small").textContent = name;
  pattern.after(choice);
  return choice;
}

async function upload(input, file) {
  if (!file || input.disabled) return;
  const chooser = input.closest(".chooser");
  const status = chooser.querySelector("[role=status]");
  const tell = (words, failed = false) => {
    status.textContent = words;
    status.classList.toggle("failed", failed);
  };
  tell("Uploading…");
  input.disabled = true;
  const picture = await uploadPicture(input.dataset.uploads, file);
  Object.assign(input, { disabled: false, value: "" });
  if (picture.refusal) return tell(picture.refusal, true);
  tell("");
  for (const other of document.querySelectorAll(".chooser")) {
    const choice = choiceOf(other, picture);
    if (other === chooser) choice.click();
  }
}

// A form that was saved now would lack the picture that is on its way.
function holdForUpload(event) {
  const input = event.target.querySelector("[data-uploads]:disabled");
  if (!input) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const status = input.closest(".chooser").querySelector("[role=status]");
  status.textContent = "Still uploading. Save once the picture is here.";
  status.scrollIntoView({ block: "center" });
}

// Text that is copied from a word processor comes with a picture of itself.
function paste(event) {
  const { files, types } = event.clipboardData;
  const near = event.target.closest(".chooser[open]") ?? document.querySelector(".chooser[open]");
  if (!near || !files.length || types.includes("text/plain")) return;
  event.preventDefault();
  upload(near.querySelector("[data-uploads]"), files[0]);
}

addEventListener("paste", paste, { capture: true });
addEventListener("submit", holdForUpload, { capture: true });
document.addEventListener("focusin", ({ target }) => visited.add(target));
document.addEventListener("change", ({ target }) => {
  if (target.dataset.uploads) upload(target, target.files[0]);
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-illustrates] .thumbnails button");
  if (button) insert(button.closest(".chooser"), button);
});
for (const change of ["input", "htmx:afterSettle"]) document.addEventListener(change, showAllChosen);
showAllChosen();
