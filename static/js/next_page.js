// Brings the form that comes next into view, for whoever led to it: the next page of a character being
// made, or the dice of a spell that was cast from the sheet.
const LEADS = [
  [".making, .begin", ".making > form[id]"],
  ["[data-command=cast]", "[data-command=spell_faces]"],
];
let next; // a selector for it
let before; // the forms of that kind that showed already
const pages = () => (next ? [...document.querySelectorAll(next)] : []);

document.addEventListener("submit", ({ target }) => {
  next = LEADS.find(([from]) => target.closest(from))?.[1];
  before = pages().map((page) => page.id);
});
document.addEventListener("drawn", () => {
  const page = pages().find(({ id }) => !before.includes(id));
  if (!page) return;
  next = null;
  document.getElementById("dialog").close();
  document.querySelector("[data-tab=main]")?.click();
  page.previousElementSibling?.focus({ preventScroll: true });
  page.parentNode.scrollIntoView();
});
