// Brings each new page of a character being made into view, for whoever turned to it.
const pages = () => [...document.querySelectorAll(".making > form[id]")];
let before; // the pages that showed when a form was sent

document.addEventListener("submit", ({ target }) => {
  before = target.closest(".making, .begin") && pages().map((page) => page.id);
});
document.addEventListener("drawn", () => {
  const page = before && pages().find(({ id }) => !before.includes(id));
  if (!page) return;
  before = null;
  document.getElementById("dialog").close();
  document.querySelector("[data-tab=main]")?.click();
  page.previousElementSibling.focus({ preventScroll: true });
  page.parentNode.scrollIntoView();
});
