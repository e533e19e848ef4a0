import type { FollowOptions, GameClient } from "../../client/node.ts";

/** Follows a game in the background, so that a prompt or a wait can end when the game changes. */
export class Changes {
  #version = 0;
  #notify = (): void => {};
  readonly #failure: Promise<void>;

  constructor(game: GameClient, options: FollowOptions) {
    this.#failure = this.#follow(game, options);
    // A failure is thrown to whoever calls `beyond` next, so it must not count as unhandled meanwhile.
    this.#failure.catch(() => {});
  }

  /** Settles once the game is past this version. Only the latest caller is woken. */
  beyond(version: number): Promise<void> {
    const changed = new Promise<void>((resolve) => {
      this.#notify = (): void => {
        if (this.#version > version) resolve();
      };
      this.#notify();
    });
    const outcome = Promise.race([changed, this.#failure]);
    outcome.catch(() => {});
    return outcome;
  }

  async #follow(game: GameClient, options: FollowOptions): Promise<void> {
    for await (const update of game.follow(options)) {
      this.#version = update.game.version;
      this.#notify();
    }
    // After an abort nothing more will change, and whoever aborted ends the process.
    if (options.signal?.aborted) await new Promise(() => {});
  }
}
