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
  chime: [
    [0, 880],
    [0.16, 1319],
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
let wanted = { sound: false, chime: false };

/** @param {typeof wanted} preferences */
export function switchSound({ sound, chime }) {
  wanted = { sound, chime };
}

function wake() {
  audio ??= new AudioContext();
  void audio.resume();
  return audio;
}

// Safari allows sound only if a touch has begun it, and a chime comes long after any.
addEventListener('click', () => (wanted.sound || wanted.chime) && wake());

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  const isOn = name === 'chime' ? wanted.chime : wanted.sound;
  if (!isOn || navigator.userActivation?.hasBeenActive === false) return;
  const audio = wake();
  for (const [delay, frequency] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const end = start + (name === 'win' || name === 'chime' ? 0.5 : 0.07);
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
