// Copy buttons. The clipboard API is missing on plain http, where most tables are served.
document.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.dataset.copies);
  if (!field) return;
  field.select();
  target.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it";
});
