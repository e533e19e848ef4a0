import type { GamePicker } from "../element/game-picker.ts";
import { parts } from "../element/parts.ts";
import { NAME, recall } from "../element/seat-storage.ts";
import { button, type Child, h, type Markup } from "./dom.ts";
import type { Frame } from "./frame.ts";
import { statusBox } from "./status-box.ts";

/** Everything that the element shows before, or in place of, a game. `handle` is the signed-in player's. */
export function beforeGameView(picker: GamePicker, frame: Frame, handle?: string): Markup {
  const { offer, match, error, mayCreate } = picker;
  const { say } = frame;
  const trouble = error && say(error.key, error.slots);
  const content = (): Child[] | undefined => {
    if (offer) return parts.meeting?.offerView({ ...offer, handle, name: recall(NAME), trouble }, say);
    if (match) return parts.meeting?.matchView(match, frame);
    if (!trouble) return [statusBox([say("loading")]), h("div.placeholder")];
    // Neither button can mend an attribute.
    const canAct = mayCreate && error.code !== "invalid_attribute";
    return [
      statusBox([say("cannotShow"), trouble]),
      canAct &&
        h(
          "div.actions",
          {},
          button(say("tryAgain"), () => picker.retry()),
          frame.newGame,
        ),
    ];
  };
  return h("div.game", {}, content());
}
