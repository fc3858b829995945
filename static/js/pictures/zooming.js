// A picture over the whole page, zoomed by a tap, a pinch or its buttons. It is fetched at the first use.
const MOST = 8;
const STEP = 2.5;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (textContent, onclick) => make("button", { type: "button", textContent, onclick });
const heading = () => document.getElementById("panel-heading")?.textContent;

const href = new URL("../../css/pictures_zoom.css", import.meta.url);
const styled = new Promise((done) => {
  document.head.append(make("link", { rel: "stylesheet", href, onload: done, onerror: done }));
});
const dialog = make("dialog", { className: "zoom" });
const frame = make("div", { tabIndex: 0 });
const buttons = make("nav", { className: "row" });
let image, scale, openedUnder, pinch;

// Keeps the point of the picture that is under (x, y) where it is.
function zoom(to, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
  if (!dialog.open || !image.naturalWidth) return;
  const before = image.getBoundingClientRect();
  const fitted = Math.min(frame.offsetWidth, (frame.offsetHeight * image.naturalWidth) / image.naturalHeight);
  // A long scroll must be able to reach the screen's width, however small it is when it fits.
  scale = Math.max(1, Math.min(to, Math.max(MOST, image.naturalWidth / fitted)));
  image.style.width = `${Math.floor(fitted * scale)}px`;
  const after = image.getBoundingClientRect();
  const grown = after.width / before.width;
  frame.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
}

export async function open(link) {
  await styled;
  const alt = link.querySelector("img")?.alt || "A picture";
  image = make("img", { src: link.href, alt, onload: () => zoom(1) });
  image.onclick = ({ clientX, clientY }) => zoom(scale > STEP ? 1 : scale * STEP, clientX, clientY);
  image.onerror = () => frame.replaceChildren(make("p", { textContent: "The picture did not load." }));
  [scale, openedUnder] = [1, heading()];
  frame.replaceChildren(image);
  if (!dialog.open) dialog.showModal();
}

const apart = ([first, second]) => Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
frame.addEventListener("touchstart", ({ touches }) => {
  if (touches.length === 2) pinch = scale / apart(touches);
});
frame.addEventListener("touchmove", (event) => {
  const [first, second] = event.touches;
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const between = [(first.clientX + second.clientX) / 2, (first.clientY + second.clientY) / 2];
  zoom(pinch * apart(event.touches), ...between);
});
addEventListener("resize", () => zoom(scale));

// It must not outlast what it shows, nor cover the next part of a round.
document.addEventListener("drawn", () => {
  if (!dialog.open) return;
  const isShown = [...document.querySelectorAll("a[data-zooms]")].some((link) => link.href === image.src);
  if (!isShown || heading() !== openedUnder) dialog.close();
});
dialog.addEventListener("close", () => dialog.open || frame.replaceChildren());

dialog.setAttribute("aria-label", "Picture");
buttons.setAttribute("aria-label", "Zoom");
buttons.append(
  button("Smaller", () => zoom(scale / STEP)),
  button("Larger", () => zoom(scale * STEP)),
  button("Close", () => dialog.close()),
);
dialog.append(frame, buttons);
document.body.append(dialog);
