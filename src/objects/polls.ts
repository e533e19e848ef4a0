import type { Viewer } from "../domain/view.ts";
import { MAX_CONNECTIONS_PER_SEAT, MAX_SPECTATORS } from "../protocol/limits.ts";

interface Poll {
  readonly viewer: Viewer;
  readonly after: number;
  readonly end: () => void;
}

/** A room's long polls, oldest first. They keep the room awake, so memory is all that they need. */
export class Polls {
  readonly #waiting = new Set<Poll>();

  /** Resolves when there is news or time is up. `null` if there is no room for another spectator. */
  wait(viewer: Viewer, after: number, seconds: number): Promise<void> | null {
    const peers = [...this.#waiting].filter((poll) => poll.viewer === viewer);
    if (viewer === null && peers.length >= MAX_SPECTATORS) return null;
    if (viewer !== null && peers.length >= MAX_CONNECTIONS_PER_SEAT) peers[0].end();
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(poll);
        resolve();
      };
      const timer = setTimeout(end, seconds * 1000);
      const poll = { viewer, after, end };
      this.#waiting.add(poll);
    });
  }

  announce(version: number): void {
    for (const poll of this.#waiting) if (version > poll.after) poll.end();
  }
}
