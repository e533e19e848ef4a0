import type { VNode } from "preact";
import { HANDLE } from "../../../competition/handles.ts";

/** A registered name, which links to its profile and looks unlike a name that was only typed. */
export function Handle({ handle }: { readonly handle: string }): VNode {
  // "Deleted player" stands where a handle stood, and has no profile.
  if (!HANDLE.test(handle)) return <bdi>{handle}</bdi>;
  return (
    <a class="handle" href={`/player#${handle}`} title={handle}>
      {handle}
    </a>
  );
}

interface NameProps {
  readonly name: string;
  readonly player: string | null;
  readonly level?: string | null;
}

/** Whoever holds a seat: a player, a level of the computer, or somebody with no handle. */
export function Name({ name, player, level }: NameProps): VNode {
  if (player) return <Handle handle={player} />;
  return level ? (
    <span>
      {level} <small class="tag">computer</small>
    </span>
  ) : (
    <bdi>{name}</bdi>
  );
}
