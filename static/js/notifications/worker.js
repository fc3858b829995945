// The service worker that shows each push. It caches nothing, and no page is within its scope.
const WHEN = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

async function pageAt(path) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find((page) => new URL(page.url).pathname === path);
}

// Browsers end a subscription whose pushes show nothing, so one for a page in view is only made silent.
async function show({ title, text, path, deadline }) {
  const inView = (await pageAt(path))?.visibilityState === "visible";
  await registration.showNotification(title, {
    body: deadline ? `${text}\nDeadline: ${new Date(deadline).toLocaleString([], WHEN)}` : text,
    icon: "/static/icons/192.png",
    tag: path, // a table's latest replaces its earlier ones
    renotify: !inView,
    silent: inView,
    data: path,
  });
}

async function goTo(path) {
  const page = await pageAt(path);
  await (page ? page.focus() : clients.openWindow(path));
}

addEventListener("install", () => skipWaiting());
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});
