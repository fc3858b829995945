// On a player's screen, revealed answers shrink to their verdict once narration or a picture has followed.
const folded = new Map(); // true, or false once the player has opened them again
const keyOf = (button) => `${button.parentNode.id} ${button.value}`; // its value is the time of the reveal

function fold(wouldMoveASlip) {
  const later = [...document.querySelectorAll(".narration[data-at], #panel-shown .shown")];
  const newest = Math.max(0, ...later.map(({ dataset, id }) => dataset.at ?? id.replace("shown-", "")));
  for (const button of document.querySelectorAll(".unfold")) {
    const key = keyOf(button);
    if (!folded.has(key) && !wouldMoveASlip && newest > button.value) folded.set(key, true);
    button.parentNode.classList.toggle("folded", folded.get(key) ?? false);
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".unfold")) folded.set(keyOf(target), false), fold(false);
});
document.addEventListener("drawn", () => fold(document.querySelector(".panel [data-your-move]")));
fold(false);
