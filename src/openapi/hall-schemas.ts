import * as z from "zod";
import { PRESET_NAMES } from "../domain/rules/presets.ts";
import { rules } from "../protocol/rules.ts";
import type { HallReplies } from "../protocol/wire/hall.ts";
import type { PushReplies } from "../protocol/wire/push.ts";
import type { Describing } from "./agreement.ts";
import { count, openEnum, time } from "./game-schemas.ts";

const listed = { id: z.string(), preset: openEnum(PRESET_NAMES) };

const waitingGame = z
  .object({
    ...listed,
    invite: z.string().describe("Send it to the game's `join` to take the seat."),
    rules,
    rated: z.boolean(),
    name: z.string().describe("The name of the host's seat."),
    player: z.string().nullable().describe("The host's handle, unless they are anonymous."),
    bot: z.boolean(),
    createdAt: time,
  })
  .meta({ id: "WaitingGame" });

const gameUnderWay = z
  .object({ ...listed, names: z.array(z.string()).describe("By seat.") })
  .meta({ id: "GameUnderWay" });

export const HALL_REPLIES = {
  HallReply: z.object({ version: count, waiting: z.array(waitingGame), playing: z.array(gameUnderWay) }),
  HallMessage: z.object({ type: z.literal("hall"), version: count }),
  PushKeyReply: z.object({ key: z.string().describe("For `applicationServerKey`, in base64url.") }),
};
HALL_REPLIES satisfies Describing<HallReplies & PushReplies, typeof HALL_REPLIES>;
