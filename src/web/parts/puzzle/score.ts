// The arithmetic of a puzzle's end screen.
import type { PuzzleView, Shot } from "../../../client/index.ts";
import type { Say } from "../../element/say.ts";

/** The games that took from `least` to `most` shots. */
export interface Bar {
  readonly least: number;
  readonly most: number;
  readonly games: number;
  readonly isOwn: boolean;
  readonly isPar: boolean;
}

interface Share {
  readonly name: string;
  readonly day: string;
  readonly shots: readonly Pick<Shot, "result">[];
  readonly score?: number;
  readonly par?: number | null;
  readonly link: string;
}

type Scores = Pick<PuzzleView, "scores" | "par">;

const MAX_BARS = 24;
const MIN_BARS = 12;
const EMOJI_A_LINE = 10;

/** The server counts a game a moment after it ends, so until then the visitor's own score is added here. */
function scoresWith({ scores }: Scores, own: number | undefined): Scores["scores"] {
  return own === undefined || scores.some(({ shots }) => shots === own)
    ? scores
    : [...scores, { shots: own, games: 1 }];
}

function countGames(scores: Scores["scores"]): number {
  return scores.reduce((sum, { games }) => sum + games, 0);
}

/** Equal scores share a rank. */
export function rankAmong(puzzle: Scores, own: number): { rank: number; count: number } {
  const scores = scoresWith(puzzle, own);
  return { rank: countGames(scores.filter(({ shots }) => shots < own)) + 1, count: countGames(scores) };
}

/** Bars of equal width that cover every score and the par. There are none until somebody has solved it. */
export function barsOf(puzzle: Scores, own?: number): Bar[] {
  const scores = scoresWith(puzzle, own);
  if (scores.length === 0) return [];
  const marks = [...scores.map(({ shots }) => shots), puzzle.par ?? scores[0].shots];
  const span = Math.max(...marks) - Math.min(...marks) + 1;
  const width = Math.ceil(span / MAX_BARS);
  const first = Math.max(1, Math.min(...marks) - Math.max(0, (MIN_BARS - span) >> 1));
  return Array.from({ length: Math.max(MIN_BARS, Math.ceil(span / width)) }, (_, index) => {
    const [least, most] = [first + index * width, first + (index + 1) * width - 1];
    const holds = (shots?: number | null): boolean => Number(shots) >= least && Number(shots) <= most;
    const games = countGames(scores.filter(({ shots }) => holds(shots)));
    return { least, most, games, isOwn: holds(own), isPar: holds(puzzle.par) };
  });
}

/** A few lines for a chat. The emoji are in the order of the shots, so they give no position away. */
export function shareText({ name, day, shots, score, par, link }: Share, say: Say): string {
  const emoji = shots.map(({ result }) => (result === "miss" ? "🟦" : "🟥"));
  const lines = Array.from({ length: Math.ceil(emoji.length / EMOJI_A_LINE) }, (_, line) =>
    emoji.slice(line * EMOJI_A_LINE, (line + 1) * EMOJI_A_LINE).join(""),
  );
  const result = score ? say(par ? "share.solvedPar" : "share.solved", { count: score, par }) : say("puzzle.unsolved");
  return [say("share.title", { name, day }), result, ...lines, link].join("\n");
}
