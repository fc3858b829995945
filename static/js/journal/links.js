// Suggests the journal's pages after "[[" in any field marked `data-links`, and its places in `#journal-places`.
const KINDS = ["person", "place", "item", "lore", "thread"];
const MOST = 5;
const list = Object.assign(document.createElement("ul"), { id: "suggestions", className: "suggestions", hidden: true });
list.setAttribute("role", "listbox");
list.setAttribute("aria-label", "Journal pages");
document.body.append(list);

let pages = [];
let open = null; // the field being completed, where its link starts, the choices and the one picked

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/^the /, "");

async function fetchPages() {
  const address = document.querySelector("[data-names]")?.dataset.names;
  const response = address && (await fetch(address).catch(() => null));
  if (response?.ok) pages = (await response.json()).pages;
}

function choicesFor(typed, makesPages) {
  const wanted = plain(typed);
  const known = pages.filter((page) => plain(page.name).includes(wanted));
  known.sort((a, b) => plain(b.name).startsWith(wanted) - plain(a.name).startsWith(wanted));
  const fresh = makesPages && typed && !known.some((page) => plain(page.name) === wanted) ? KINDS : [];
  return [
    ...known.slice(0, MOST).map(({ name, kind, secret }) => ({ name, hint: secret ? `secret ${kind}` : kind, link: name })),
    ...fresh.map((kind) => ({ name: typed, hint: `new ${kind}`, link: `${kind}:${typed}` })),
  ];
}

function suggest(field) {
  const typed = /\[\[([^[\]|:\n]{0,80})$/.exec(field.value.slice(0, field.selectionStart));
  const choices = typed ? choicesFor(typed[1].trim(), field.dataset.links !== "known") : [];
  close();
  if (!choices.length) return;
  open = { field, start: typed.index, choices, picked: 0 };
  const box = field.getBoundingClientRect();
  const top = Math.min(box.bottom, Math.max(box.top + 44, innerHeight - 180));
  Object.assign(list.style, { left: `${box.left + scrollX}px`, top: `${top + scrollY}px`, width: `${Math.max(box.width, 260)}px` });
  list.replaceChildren(...choices.map(option));
  list.hidden = false;
  field.setAttribute("aria-controls", list.id);
  pick(0);
}

function option({ name, hint }, index) {
  const item = Object.assign(document.createElement("li"), { id: `suggestion-${index}`, textContent: name });
  item.setAttribute("role", "option");
  item.append(Object.assign(document.createElement("small"), { textContent: hint }));
  item.addEventListener("click", () => accept(index));
  return item;
}

function pick(index) {
  open.picked = (index + open.choices.length) % open.choices.length;
  [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === open.picked));
  open.field.setAttribute("aria-activedescendant", list.children[open.picked].id);
  list.children[open.picked].scrollIntoView({ block: "nearest" });
}

function accept(index) {
  const { field, start, choices } = open;
  const rest = /^[^[\]\n]*\]\]/.exec(field.value.slice(field.selectionStart))?.[0] ?? "";
  field.setRangeText(`[[${choices[index].link}]]`, start, field.selectionStart + rest.length, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function close() {
  open?.field.removeAttribute("aria-activedescendant");
  open = null;
  list.hidden = true;
}

const KEYS = {
  ArrowDown: () => pick(open.picked + 1),
  ArrowUp: () => pick(open.picked - 1),
  Enter: () => accept(open.picked),
  Tab: () => accept(open.picked),
  Escape: close,
};

document.addEventListener("keydown", (event) => {
  if (!open || event.isComposing || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});

document.addEventListener("input", async ({ target }) => {
  // Only a note makes links, so the console's box offers none while it says or whispers.
  if (!target.matches("[data-links]") || target.form?.querySelector("[name=sort]:disabled")) return;
  suggest(target);
  if (!target.value.slice(0, target.selectionStart).endsWith("[[")) return;
  await fetchPages();
  if (document.activeElement === target) suggest(target);
});

document.addEventListener("focusin", async ({ target }) => {
  if (target.list?.id !== "journal-places") return;
  await fetchPages();
  const places = pages.filter((page) => page.kind === "place");
  target.list?.replaceChildren(...places.map((page) => new Option(page.name)));
});

document.addEventListener("focusout", close);
// Keeps the focus, and a phone's keyboard, in the field while a suggestion is tapped.
list.addEventListener("mousedown", (event) => event.preventDefault());
