// Shows each deadline in this device's own time, and how far off it is.
const WHEN = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

function howFar(minutes) {
  if (minutes <= 0) return "time is up";
  const words = new Intl.RelativeTimeFormat("en");
  if (minutes < 90) return words.format(Math.ceil(minutes), "minute");
  const hours = Math.round(minutes / 60);
  return hours <= 72 ? words.format(hours, "hour") : words.format(Math.round(hours / 24), "day");
}

function showDeadlines() {
  for (const time of document.querySelectorAll("[data-deadline]")) {
    const at = new Date(time.dateTime);
    const text = `${at.toLocaleString([], WHEN)} (${howFar((at - Date.now()) / 60000)})`;
    if (time.textContent !== text) time.textContent = text;
  }
}

document.addEventListener("drawn", showDeadlines);
setInterval(showDeadlines, 20000);
showDeadlines();
