import { describeRules, nameOf } from "../../domain/format/commentary.ts";
import { type GamePicker, NAME } from "../element/game-picker.ts";
import { recall } from "../element/seat-storage.ts";
import { button, type Child, h, PRIMARY } from "./dom.ts";
import type { Exits } from "./exits.ts";
import { statusView } from "./status.ts";

/** Everything that the element shows before, or in place of, a game. */
export function beforeGameView(picker: GamePicker, exits: Exits): Child[] {
  const { prompt, error, mayCreate } = picker;
  const screen = (headline: string, detail: string, ...actions: Child[]): Child[] => [
    statusView(headline, detail),
    h("div.actions", {}, actions),
  ];
  if (prompt === "match") {
    if (!mayCreate) return screen("Quick match", "This server does not let visitors start games.");
    return screen("Quick match", "Play whoever comes next.", button("Find an opponent", exits.searchAgain, PRIMARY));
  }
  if (prompt?.isTaken)
    return screen(
      "Too late",
      error,
      button("Watch", () => exits.show(prompt.game.id), PRIMARY),
      exits.newGame,
    );
  if (prompt) {
    const { game } = prompt;
    const { handle } = picker.seating;
    const headline = `${nameOf(game, 0)} invites you to play`;
    if ((game.rated || game.challenge) && !handle)
      return screen(
        headline,
        `This game is ${game.challenge ? `for ${game.challenge}` : "rated"}. Sign in on the server's own site, and open this link again.`,
      );
    const onsubmit = (event: SubmitEvent): void => {
      event.preventDefault();
      void picker.join(prompt, (event.target as Element).querySelector("input")?.value ?? "");
    };
    return [
      statusView(headline, error || `${game.rated ? "It is rated. " : ""}${describeRules(game)}`),
      h(
        "form.actions",
        { onsubmit },
        !handle &&
          h(
            "label",
            {},
            "Your name",
            h("input", { value: recall<string>(NAME) ?? "", maxlength: 40, autocomplete: "nickname" }),
          ),
        h("button.primary", {}, "Join the game"),
      ),
    ];
  }
  if (error)
    return screen(
      "The game cannot be shown",
      error,
      mayCreate && button("Try again", () => picker.retry()),
      exits.newGame,
    );
  return [statusView("Setting sail…", ""), h("div.placeholder")];
}
