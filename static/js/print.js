// The printable sheet: its type shrinks until it fits one page of A4 or US Letter.
const TALLEST = (250 * 96) / 25.4; // px in 250 mm
const page = document.getElementById("page");

function fit() {
  for (let size = 14; size >= 6; size -= 0.5) {
    document.documentElement.style.fontSize = `${size}px`;
    if (page.offsetHeight <= TALLEST) return;
  }
}

// On a narrow screen the whole page is shown small. A transform leaves its measured height alone.
function scaleToScreen() {
  const room = document.documentElement.clientWidth - 16;
  page.style.setProperty("--scale", Math.min(1, room / page.offsetWidth));
}

scaleToScreen();
addEventListener("resize", scaleToScreen);
document.fonts.ready.then(fit);
addEventListener("beforeprint", fit);
document.getElementById("print").addEventListener("click", () => print());
