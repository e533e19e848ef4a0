import { describeRules, nameOf } from "../../domain/commentary.ts";
import type { GamePicker } from "../element/game-picker.ts";
import { button, type Child, h, type Markup } from "./dom.ts";
import { statusView } from "./status.ts";

/** Everything that the element shows before, or in place of, a game. */
export function beforeGameView(picker: GamePicker, name: string, newGame: Markup): Child[] {
  const { prompt, error } = picker;
  if (prompt === "match") {
    const find = button("Find an opponent", () => picker.start(), { class: "primary" });
    return [statusView("Quick match", "Play whoever comes next."), h("div.actions", {}, find)];
  }
  if (prompt) {
    const onsubmit = (event: SubmitEvent): void => {
      event.preventDefault();
      void picker.join(prompt.game.id, prompt.invite, (event.target as Element).querySelector("input")?.value ?? "");
    };
    return [
      statusView(`${nameOf(prompt.game, 0)} invites you to play`, error || describeRules(prompt.game)),
      h(
        "form.actions.invite",
        { onsubmit },
        h("label", {}, "Your name", h("input", { value: name, autocomplete: "nickname" })),
        h("button.primary", {}, "Join the game"),
      ),
    ];
  }
  if (error)
    return [
      statusView("The game cannot be shown", error),
      h(
        "div.actions",
        {},
        button("Try again", () => picker.resume()),
        newGame,
      ),
    ];
  return [
    statusView("Setting sail…", picker.session?.connected === false && "No connection yet. Still trying."),
    h("div.placeholder"),
  ];
}
