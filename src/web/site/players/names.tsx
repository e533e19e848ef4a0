import type { VNode } from "preact";
import { DELETED_PLAYER, HANDLE, isUserHandle } from "../../../competition/handles.ts";
import type { Level } from "../../../domain/rules/rules.ts";
import { levelName } from "../words/format.ts";
import { say } from "../words/say.ts";

/**
 * A registered player, who links to their profile and looks unlike a name that was only typed. Only an app's user goes by
 * their `name`: any other player could call their seat after somebody else.
 */
export function Handle({ handle, name = handle }: { readonly handle: string; readonly name?: string }): VNode {
  // "Deleted player" stands where a handle stood, and has no profile.
  if (!HANDLE.test(handle)) return <Name name={handle} player={null} />;
  const isUser = isUserHandle(handle);
  return (
    <a class={isUser ? "handle" : "handle at"} href={profileHref(handle)} title={`@${handle}`} dir="auto">
      {isUser ? name : handle}
    </a>
  );
}

interface NameProps {
  readonly name: string;
  readonly player: string | null;
  readonly level?: Level | null;
}

/** Whoever holds a seat: a player, a level of the computer, or somebody with no handle. */
export function Name({ name, player, level }: NameProps): VNode {
  if (player) return <Handle handle={player} name={name} />;
  if (!level) return <bdi>{name === DELETED_PLAYER ? say("site.deletedPlayer") : say.named("seat", name)}</bdi>;
  return (
    <span>
      {levelName(level)} <small class="tag">{say("site.computer")}</small>
    </span>
  );
}

export function BotTag({ bot }: { readonly bot: boolean }): VNode | null {
  return bot ? <small class="tag">{say("site.bot")}</small> : null;
}

export function profileHref(handle: string): string {
  return `/player#${handle}`;
}
