// The switch for sound, which is off until this device turns it on, and the buzz, which needs no switch.
const STORE = "sound";
const BUZZES = { flip: 40, wound: [160, 60, 160], panic: [60, 40, 60, 40, 60, 40, 200], fall: 500, wreck: 500 };
const isOn = () => localStorage.getItem(STORE) === "on";
let speaker, sounds;

// `hurts` says that it is bad news for this phone's own character.
export function play(name, hurts = false) {
  const buzz = hurts ? (BUZZES[name] ?? 90) : name === "flip" && BUZZES.flip;
  if (buzz && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  if (isOn() && speaker?.state === "running") sounds?.[name]?.(speaker);
}

// A browser plays nothing until the page has been touched.
async function wake() {
  if (!isOn()) return;
  speaker ??= new AudioContext();
  await Promise.all([speaker.resume(), import("./sounds.js").then((module) => (sounds = module))]);
}

function label() {
  document.getElementById("sound")?.replaceChildren(isOn() ? "Turn sound off" : "Turn sound on");
}

document.addEventListener("click", async ({ target }) => {
  const isSwitch = target.id === "sound";
  if (isSwitch) localStorage.setItem(STORE, isOn() ? "off" : "on");
  label();
  await wake();
  if (isSwitch) play("dice");
});
document.addEventListener("keydown", wake);
document.addEventListener("drawn", label);
label();
wake();
