// Opens a picture to be zoomed, and tells a player on another tab that something is being shown.
const newest = () => document.querySelector(".player #panel-shown .shown")?.id ?? "";
let seen = newest();

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-zooms]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  import("./zooming.js").then(({ open }) => open(link), () => location.assign(link.href));
});

document.addEventListener("drawn", async ({ target }) => {
  if (newest() <= seen) return;
  seen = newest();
  if (!target.offsetParent) (await import("../commands.js")).toast("The Warden shows something: see Now.");
});
