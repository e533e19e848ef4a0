import { parts } from "../element/parts.ts";
import { button, type Child, h, type Markup } from "./dom.ts";
import type { Frame } from "./frame.ts";
import { statusBox } from "./status-box.ts";

/** Everything that the element shows before, or in place of, a game. */
export function beforeGameView(frame: Frame): Markup {
  const { say, stage } = frame;
  const { offer, match, error, mayCreate } = stage;
  const trouble = error && say(error.key, error.slots);
  const content = (): Child[] | undefined => {
    if (offer) return parts.meeting?.offerView(offer, frame, trouble);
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
          button(say("tryAgain"), () => stage.retry()),
          frame.newGame,
        ),
    ];
  };
  return h("div.game", {}, content());
}
