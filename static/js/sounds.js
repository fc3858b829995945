// The sounds of a reveal, made from tones and filtered noise. Each is named for its kind of beat.

// Rises at once to `level`, and dies away over `length` seconds.
function sound(speaker, source, { at = 0, length, level }, filter) {
  const start = speaker.currentTime + at;
  const volume = new GainNode(speaker, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(level, start + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  (filter ? source.connect(filter) : source).connect(volume).connect(speaker.destination);
  source.start(start);
  source.stop(start + length);
}

function glide(speaker, frequency, { at = 0, length, from, to = from }) {
  frequency.setValueAtTime(from, speaker.currentTime + at);
  frequency.exponentialRampToValueAtTime(to, speaker.currentTime + at + length);
}

function tone(speaker, shape) {
  const source = new OscillatorNode(speaker, { type: shape.type ?? "sine" });
  glide(speaker, source.frequency, shape);
  sound(speaker, source, shape);
}

function noise(speaker, shape) {
  const { sampleRate } = speaker;
  const buffer = new AudioBuffer({ sampleRate, length: Math.ceil(sampleRate * shape.length) });
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const filter = new BiquadFilterNode(speaker, { type: "bandpass", Q: shape.narrow ?? 1 });
  glide(speaker, filter.frequency, shape);
  sound(speaker, new AudioBufferSourceNode(speaker, { buffer }), shape, filter);
}

// Bounces that come closer and softer.
export function dice(speaker) {
  [0, 0.11, 0.2, 0.27, 0.32, 0.35].forEach((at, bounce) =>
    noise(speaker, { at, length: 0.05, level: 1.6 - bounce * 0.2, from: 1800 + Math.random() * 1400, narrow: 5 }),
  );
}

export function flip(speaker) {
  noise(speaker, { length: 0.4, level: 0.4, from: 700, to: 4500 });
  noise(speaker, { at: 0.42, length: 0.1, level: 0.9, from: 900 });
}

export function blow(speaker, at = 0) {
  tone(speaker, { at, length: 0.25, level: 0.5, from: 190, to: 55 });
  noise(speaker, { at, length: 0.08, level: 0.5, from: 600 });
}

// A heartbeat.
export function wound(speaker) {
  [0, 0.22, 0.8, 1.02].forEach((at) => blow(speaker, at));
}

// Two notes a semitone apart, rising.
export function panic(speaker) {
  for (const from of [440, 466]) tone(speaker, { type: "sawtooth", length: 1.6, level: 0.14, from, to: from * 2 });
}

export function fall(speaker) {
  tone(speaker, { type: "triangle", length: 1.5, level: 0.45, from: 260, to: 45 });
  blow(speaker, 0.5);
}

// Steel, whose overtones are no multiples of each other.
export function parry(speaker) {
  for (const from of [1180, 1870, 2950, 4130]) tone(speaker, { length: 1.4, level: 0.12, from });
  noise(speaker, { length: 0.04, level: 0.5, from: 5000 });
}

export function wreck(speaker) {
  noise(speaker, { length: 2, level: 1.2, from: 900, to: 60 });
  tone(speaker, { length: 1.8, level: 0.45, from: 110, to: 30 });
}

// A gavel.
export function verdict(speaker) {
  [0.1, 0.3].forEach((at) => blow(speaker, at));
}
