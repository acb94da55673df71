// The sounds of a table, each made of a few short knocks.

/** Each knock's delay in seconds, and its pitch in hertz. */
const SOUNDS = {
  step: [[0, 620]],
  draw: [
    [0, 980],
    [0.07, 1250],
    [0.12, 860],
    [0.21, 1100],
  ],
  bump: [
    [0, 240],
    [0.08, 170],
  ],
  win: [
    [0, 523],
    [0.14, 659],
    [0.28, 784],
    [0.42, 1047],
  ],
};

/** @type {AudioContext | undefined} */
let audio;
let isOn = false;

/** @param {boolean} wanted */
export function switchSound(wanted) {
  isOn = wanted;
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  // A browser allows no sound before the first touch.
  if (!isOn || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [delay, frequency] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const end = start + (name === 'win' ? 0.5 : 0.07);
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
