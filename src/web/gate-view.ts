import { describeRules, nameOf } from "../domain/commentary.ts";
import { button, type Child, h, type Markup } from "./dom.ts";
import { statusView } from "./status-view.ts";
import type { Visit } from "./visit.ts";

/** Everything that the element shows before, or in place of, a game. */
export function gateView(visit: Visit, name: string, newGame: Markup): Child[] {
  const { gate, error } = visit;
  if (gate === "match") {
    const find = button("Find an opponent", () => visit.start(), { class: "primary" });
    return [statusView("Quick match", "Play whoever comes next."), h("div.actions", {}, find)];
  }
  if (gate) {
    const onsubmit = (event: SubmitEvent): void => {
      event.preventDefault();
      void visit.join(gate.game.id, gate.invite, (event.target as Element).querySelector("input")?.value ?? "");
    };
    return [
      statusView(`${nameOf(gate.game, 0)} invites you to play`, error || describeRules(gate.game)),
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
        button("Try again", () => visit.resume()),
        newGame,
      ),
    ];
  return [
    statusView("Setting sail…", visit.session?.connected === false && "No connection yet. Still trying."),
    h("div.placeholder"),
  ];
}
