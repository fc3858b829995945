// Play by post: shows each deadline in this device's own time, and offers notifications once.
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

function offerNotifications(offer) {
  const answered = `offered notifications ${location.pathname}`;
  offer.hidden = !isSecureContext || answered in localStorage;
  document.addEventListener("click", ({ target }) => {
    const isAnswer = target.href === offer.querySelector("a").href || target.dataset.hides === offer.id;
    if (isAnswer) localStorage.setItem(answered, "yes");
  });
}

document.querySelectorAll("#notifications-offer").forEach(offerNotifications);
document.addEventListener("drawn", showDeadlines);
setInterval(showDeadlines, 20000);
showDeadlines();
