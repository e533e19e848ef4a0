import type { Viewer } from "../../domain/game/view.ts";
import { MAX_CONNECTIONS_PER_SEAT, MAX_SPECTATORS } from "../../protocol/limits.ts";

/** A poll keeps its place for at least this long, so that a crowd cannot chase itself round in a loop. */
const LEAST_WAIT_MS = 1000;

interface Poll {
  readonly viewer: Viewer;
  readonly after: number;
  readonly since: number;
  readonly end: () => void;
}

/** An object's long polls, oldest first. They keep it awake, so memory is all that they need. */
export class Polls {
  readonly #waiting = new Set<Poll>();

  /** Resolves when there is news or time is up. `null` if there is no room for another spectator. */
  wait(viewer: Viewer, after: number, seconds: number): Promise<void> | null {
    const peers = this.#of(viewer);
    if (peers.length >= (viewer === null ? MAX_SPECTATORS : MAX_CONNECTIONS_PER_SEAT)) {
      if (viewer === null && Date.now() - peers[0].since < LEAST_WAIT_MS) return null;
      // An object is not told when a client hangs up. The oldest is the likeliest to have, and can ask again if not.
      peers[0].end();
    }
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(poll);
        resolve();
      };
      const timer = setTimeout(end, seconds * 1000);
      const poll = { viewer, after, since: Date.now(), end };
      this.#waiting.add(poll);
    });
  }

  has(viewer: Viewer): boolean {
    return this.#of(viewer).length > 0;
  }

  announce(version: number): void {
    for (const poll of this.#waiting) if (version > poll.after) poll.end();
  }

  endAll(): void {
    this.announce(Number.POSITIVE_INFINITY);
  }

  #of(viewer: Viewer): Poll[] {
    return [...this.#waiting].filter((poll) => poll.viewer === viewer);
  }
}
