"""Synthesises the board's sounds into the folder given: wooden knocks and soft chimes."""

import math
import struct
import sys
import wave
from pathlib import Path
from typing import NamedTuple

RATE = 22050


class Tone(NamedTuple):
    """A sine wave that is struck and dies away. Times are seconds."""

    start: float
    hertz: float
    decay: float
    level: float

    def at(self, time: float) -> float:
        age = time - self.start
        if age < 0:
            return 0.0
        attack = min(1.0, age / 0.0012)  # without it the onset clicks
        swing = math.sin(math.tau * self.hertz * age)
        return self.level * attack * math.exp(-age / self.decay) * swing


def knock(start: float, hertz: float, level: float) -> list[Tone]:
    """Wood has overtones that are out of tune and die first."""
    modes = [(1.0, 0.020, 1.0), (1.63, 0.013, 0.6), (2.71, 0.008, 0.45), (4.9, 0.004, 0.3)]
    return [Tone(start, hertz * ratio, decay, level * share) for ratio, decay, share in modes]


def chime(start: float, hertz: float, level: float) -> list[Tone]:
    return [Tone(start, hertz, 0.13, level), Tone(start, hertz * 3, 0.04, level / 8)]


SOUNDS = {
    "move": knock(0, 360, 0.16),
    "capture": knock(0, 540, 0.15) + knock(0.045, 330, 0.15),
    "crown": knock(0, 360, 0.14) + chime(0.05, 784, 0.07) + chime(0.14, 1175, 0.07),
    # A win climbs to a major chord, a loss sinks softly, and a draw says one note twice.
    "win": chime(0.1, 523, 0.07) + chime(0.21, 659, 0.07) + chime(0.32, 784, 0.08)
    + chime(0.5, 1047, 0.08) + chime(0.5, 784, 0.04) + chime(0.5, 659, 0.04),
    "loss": chime(0.1, 392, 0.07) + chime(0.34, 311, 0.07) + chime(0.6, 262, 0.07),
    "draw": chime(0.1, 440, 0.08) + chime(0.36, 440, 0.07),
}


def write(path: Path, tones: list[Tone]) -> None:
    count = int(RATE * max(tone.start + 6 * tone.decay for tone in tones))
    samples = [round(32767 * sum(tone.at(i / RATE) for tone in tones)) for i in range(count)]
    with wave.open(str(path), "wb") as out:
        out.setnchannels(1)
        out.setsampwidth(2)
        out.setframerate(RATE)
        out.writeframes(struct.pack(f"={count}h", *samples))


if __name__ == "__main__":
    for name, sound in SOUNDS.items():
        write(Path(sys.argv[1]) / f"{name}.wav", sound)
