// An app's own users. No table says which player an id is: the handle is a keyed hash of the id and of how many of its
// players have been deleted, so that nobody else can work out either from the other.
import { formatUserHandle } from "../../competition/handles.ts";
import { accept, refuse } from "../../domain/result.ts";
import { type Call, callPlayer } from "../../objects/calls.ts";
import type { Env } from "../../objects/env.ts";
import type { PlayerRpc } from "../../objects/player/rpc.ts";
import { serverSecret } from "../../objects/policy.ts";
import { newSecret, sign } from "../../platform/secrets.ts";
import { toJson } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { USER_ROUTES } from "../../protocol/routes/players.ts";
import type { Handlers, Input } from "../handler.ts";

const MAX_USER_ID_LENGTH = 200;

const NO_SUCH_USER: Failure = refuse("not_found", "There is no user with this id.");

export const userHandlers: Handlers<typeof USER_ROUTES> = {
  signInUser: (input) =>
    callUser(input, (player, handle) => player.signInUser(handle, input.params.userId, input.body)),

  async readUser(input) {
    const profile = await callUser(input, (player) => player.profile());
    return profile.ok ? accept(toJson({ player: profile.value })) : profile;
  },

  deleteUser: (input) => callUser(input, (player) => player.remove("operator")),
};

/** Calls the user's player. A deleted one answers `not_found`, and the call then goes to their successor. */
async function callUser<T>(
  { env, params: { userId } }: Input<{ readonly userId: string }>,
  call: (player: Parameters<Call<PlayerRpc, T>>[0], handle: string) => Promise<CallResult<T>>,
): Promise<CallResult<T>> {
  if ([...userId].length > MAX_USER_ID_LENGTH)
    return refuse("invalid_request", `A user's id has ${MAX_USER_ID_LENGTH} characters at most.`, "userId");
  const secret = await serverSecret(env, "users' handles", newSecret);
  if (!secret.ok) return secret;
  const handleAfter = (deletions: number): string => formatUserHandle(sign(secret.value, `${deletions} ${userId}`));
  for (let deletions = 0; ; ) {
    const handle = handleAfter(deletions);
    const answer = await callPlayer(env, handle, "repeatable", (player) => call(player, handle));
    if (answer.ok || answer.code !== "not_found") return answer;
    const counted = await countDeletions(env, handleAfter, deletions);
    if (!counted.ok) return counted;
    if (counted.value === deletions) return NO_SUCH_USER;
    deletions = counted.value;
  }
}

/** Its steps double and then halve, so a user whom an app's tests have deleted a thousand times costs about 30 calls. */
async function countDeletions(
  env: Env,
  handleAfter: (deletions: number) => string,
  atLeast: number,
): Promise<CallResult<number>> {
  let count = atLeast;
  for (let step = 1; step >= 1; ) {
    const isDeleted = await callPlayer(env, handleAfter(count + step - 1), "repeatable", (player) =>
      player.isDeleted(),
    );
    if (!isDeleted.ok) return isDeleted;
    if (isDeleted.value) count += step;
    step = isDeleted.value ? step * 2 : step / 2;
  }
  return accept(count);
}
