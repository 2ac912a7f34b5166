// The window's knocks and chimes (ui/board/make-sounds.py), made on the spot: as files they would
// be larger than the page.
"use strict";
/* exported Sounds */

/** @typedef {"move" | "capture" | "crown" | "win" | "loss" | "draw"} Sound */

class Sounds {
  /** @param {boolean} on */
  constructor(on) {
    this.on = on;
    /** @type {AudioContext | undefined} */
    this.audio = undefined;
    // A browser lets sound start only in answer to the user, and again so after a lock.
    for (const gesture of ["pointerup", "click"]) {
      addEventListener(gesture, () => {
        if (!this.on) return;
        this.audio = this.audio ?? new AudioContext();
        this.audio.resume();
      });
    }
  }

  /**
   * A sine wave that is struck and dies away. Times are seconds.
   * @param {number} start
   * @param {number} hertz
   * @param {number} decay
   * @param {number} level
   */
  tone(start, hertz, decay, level) {
    if (!this.on || this.audio?.state !== "running") return;
    const at = this.audio.currentTime + start;
    const wave = new OscillatorNode(this.audio, { frequency: hertz });
    const volume = new GainNode(this.audio, { gain: 0 });
    volume.gain.setTargetAtTime(level, at, 0.0005).setTargetAtTime(0, at + 0.002, decay);
    wave.connect(volume).connect(this.audio.destination);
    wave.start(at);
    wave.stop(at + 7 * decay);
  }

  /**
   * @param {number} start
   * @param {number} hertz
   */
  knock(start, hertz) {
    const modes = [[1, 0.02, 1], [1.63, 0.013, 0.6], [2.71, 0.008, 0.45], [4.9, 0.004, 0.3]];
    for (const [ratio, decay, share] of modes) this.tone(start, hertz * ratio, decay, share / 4);
  }

  /**
   * @param {number} pace
   * @param {number[]} notes
   */
  chimes(pace, notes) {
    notes.forEach((hertz, place) => {
      this.tone(0.1 + place * pace, hertz, 0.13, 0.12);
      this.tone(0.1 + place * pace, hertz * 3, 0.04, 0.015);
    });
  }

  /** @param {Sound} sound */
  play(sound) {
    if (sound === "move") this.knock(0, 360);
    else if (sound === "crown") this.chimes(0.09, [784, 1175]);
    else if (sound === "win") this.chimes(0.12, [523, 659, 784, 1047]);
    else if (sound === "loss") this.chimes(0.25, [392, 311, 262]);
    else if (sound === "draw") this.chimes(0.26, [440, 440]);
    else [540, 330].forEach((hertz, place) => this.knock(place * 0.045, hertz));
  }
}
