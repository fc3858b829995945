// How long the table gets for each beat of a reveal, in ms.
const LENGTHS = { dice: 2600, flip: 2000, heading: 600, line: 500, card: 1200, aside: 0, end: 0 };
const MOMENT = 2200;
const LONGEST = 9500;
export const FIRST = ["dice", "flip"];
export const isMoment = (kind) => !(kind in LENGTHS);
const usual = (kind) => LENGTHS[kind] ?? MOMENT;
const sum = (kinds) => kinds.reduce((total, kind) => total + usual(kind), 0);

// The share of its usual time that each result gets. A long round is hurried, but never its dice or its flip.
export function tempoOf(kinds) {
  const first = sum(kinds.filter((kind) => FIRST.includes(kind)));
  return Math.min(1, Math.max(0, LONGEST - first) / (sum(kinds) - first || 1));
}

export function lengthsOf(kinds) {
  const tempo = tempoOf(kinds);
  return kinds.map((kind) => usual(kind) * (FIRST.includes(kind) ? 1 : tempo));
}
