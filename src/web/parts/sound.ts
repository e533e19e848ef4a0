// The part for the `sound` attribute: a game's sounds, which are made with Web Audio, and the switch for them.
import type { GameEvent, GameView, Shot } from "../../client/index.ts";
import { recall, remember } from "../element/seat-storage.ts";
import type { Session } from "../element/session.ts";
import { button, type Child } from "../views/dom.ts";
import type { Frame } from "../views/frame.ts";

type Cue = "miss" | "hit" | "sunk" | "turn";

/** A note slides from one pitch to another, in hertz, while it fades. Its times are in seconds. */
type Note = readonly [wave: OscillatorType, from: number, to: number, start: number, length: number];

const NOTES: Readonly<Record<Cue, readonly Note[]>> = {
  miss: [["sine", 620, 170, 0, 0.18]],
  hit: [
    ["square", 170, 45, 0, 0.22],
    ["triangle", 320, 60, 0, 0.3],
  ],
  sunk: [
    ["square", 170, 45, 0, 0.25],
    ["sawtooth", 260, 35, 0.1, 0.7],
  ],
  turn: [
    ["sine", 660, 660, 0, 0.15],
    ["sine", 880, 880, 0.12, 0.3],
  ],
};
const SECONDS_APART = 0.4;
const VOLUME = 0.12;
const SWITCH = "battleship sound";

/** How many of each session's events have been heard, or were old when it began. */
const heard = new WeakMap<Session, number>();
let audio: AudioContext | undefined;

/** One sound for each seat's move, by the best of its shots, and then a call if another person has left you the turn. */
export function cuesFor(fresh: readonly GameEvent[], { opponent, turn, you }: GameView): Cue[] {
  const shots = fresh.filter((event) => event.type === "shot");
  const cueOf = (move: readonly Shot[]): Cue => {
    if (move.some(({ result, salvo }) => result === "sunk" || salvo?.sunk.length)) return "sunk";
    return move.some(({ result, salvo }) => result === "hit" || salvo?.hits) ? "hit" : "miss";
  };
  const shooters = [...new Set(shots.map(({ seat }) => seat))];
  const cues = shooters.map((shooter) => cueOf(shots.filter(({ seat }) => seat === shooter)));
  const isHandedOver = shooters.some((seat) => seat !== you) || fresh.some(({ type }) => type === "started");
  return opponent === "human" && turn !== null && turn === you && isHandedOver ? [...cues, "turn"] : cues;
}

/** A browser lets a page make sound only after a click or a key, and Safari only if it is asked during one. */
function wake(): void {
  audio ??= new AudioContext();
  void audio.resume();
}

function play(cues: readonly Cue[]): void {
  // Sounds that could not be played now would all come at once with the first click.
  if (cues.length === 0 || !navigator.userActivation.hasBeenActive) return;
  wake();
  const context = audio as AudioContext;
  for (const [index, cue] of cues.entries()) {
    for (const [type, frequency, to, start, length] of NOTES[cue]) {
      const time = context.currentTime + index * SECONDS_APART + start;
      const [oscillator, fader] = [new OscillatorNode(context, { type }), new GainNode(context)];
      oscillator.frequency.setValueAtTime(frequency, time).exponentialRampToValueAtTime(to, time + length);
      fader.gain.setValueAtTime(VOLUME, time).exponentialRampToValueAtTime(0.001, time + length);
      oscillator.connect(fader).connect(context.destination);
      oscillator.start(time);
      oscillator.stop(time + length);
    }
  }
}

/** It also plays whatever has happened since it was last drawn. The visitor's choice outweighs the attribute's. */
export function soundSwitch(session: Session, { say, stage }: Frame): Child {
  const { game, events, source } = session;
  const { sound } = stage.attributes;
  const fresh = events.filter(({ seq }) => seq > (heard.get(session) ?? game.version));
  heard.set(session, Math.max(heard.get(session) ?? game.version, events.length));
  if (sound === undefined || !source) return null;

  const isOn = recall<boolean>(SWITCH) ?? !/^(off|false)$/i.test(sound);
  if (isOn) play(cuesFor(fresh, game));
  stage.element.shadowRoot?.[isOn ? "addEventListener" : "removeEventListener"]("click", wake);
  const flip = (): void => {
    remember(SWITCH, !isOn);
    if (!isOn) play(["turn"]);
  };
  return button(say("sound"), flip, { part: "sound", "aria-pressed": String(isOn) });
}
