// The journal's ordinary pages.
import "../copying.js";
import "./links.js";

// A session is dated by the table's clock, not the server's.
function fillTimeZone({ target: form }) {
  if (form.elements.minutes_west) form.elements.minutes_west.value = new Date().getTimezoneOffset();
}

document.addEventListener("submit", fillTimeZone, { capture: true });
