import type { GameReply } from "../../client/index.ts";
import { PRESETS, type Preset } from "../../domain/presets.ts";
import { formatLink, readLink } from "../element/link.ts";
import { recall, remember } from "../element/seat-storage.ts";
import { h, type Markup, render } from "../views/dom.ts";
import { ART } from "./art.ts";
import { attributesFor, countsShips, presetIn, shipsText } from "./setup.ts";

function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

const menu = find<HTMLFormElement>("#menu");
const table = find("#table");
const remark = find("#remark");
const input = (name: string): HTMLInputElement => find(`[name=${name}]`);

let levelChosen = false;

function modeCard({ name, description }: Preset): Markup {
  const title = name[0].toUpperCase() + name.slice(1).replace("-", " ");
  const radio = h("input", {
    type: "radio",
    name: "preset",
    value: name,
    checked: name === "classic",
    onchange: showMode,
  });
  return h("label", {}, radio, h("strong", {}, title), h("span", {}, description));
}

function showMode(): void {
  const preset = presetIn(new FormData(menu));
  const solo = preset.opponent === "none";
  input("rows").value = String(preset.rules.rows);
  input("cols").value = String(preset.rules.cols);
  input("ships").value = shipsText(preset);
  input("hints").checked = preset.rules.hints;
  if (!levelChosen) find<HTMLInputElement>(`[name=level][value=${preset.level ?? "medium"}]`).checked = true;
  find("#ships-label").textContent = countsShips(preset) ? "Number of ships" : "Ship sizes";
  find("#about").textContent = preset.description;
  find("#play").textContent = solo ? "Play solo" : "Play the computer";
  for (const control of document.querySelectorAll("#levels, [name=place], .start :not(#play)")) {
    control.toggleAttribute("disabled", solo);
  }
  say("");
}

function say(error: string): void {
  remark.textContent = error;
  remark.className = error && "error";
}

/** Shows a game, or the menu if there is none. */
function show(attributes: Record<string, string> | undefined): HTMLElementTagNameMap["battleship-game"] {
  const game = document.createElement("battleship-game");
  for (const [name, value] of Object.entries(attributes ?? {})) game.setAttribute(name, value);
  table.replaceChildren(...(attributes ? [game] : []));
  menu.hidden = Boolean(attributes);
  table.hidden = find("#leave").hidden = !attributes;
  return game;
}

function followAddress(): void {
  // A game that is showing follows the address by itself.
  if (!readLink("")) show(undefined);
  else if (table.hidden) show({ name: input("player").value });
}

menu.addEventListener("submit", (event) => {
  event.preventDefault();
  const attributes = attributesFor(new FormData(menu), (event.submitter as HTMLButtonElement).value);
  say(attributes.ok ? "" : attributes.detail);
  if (!attributes.ok) return;
  remember("name", input("player").value);
  show(attributes.value).start();
  scrollTo(0, 0);
});

// With the game in the address, a reload resumes it and Back returns to the menu.
table.addEventListener("battleship-start", (event) => {
  const { id } = (event as CustomEvent<GameReply>).detail.game;
  if (!readLink("")) history.pushState(null, "", formatLink({ id }, ""));
  requestAnimationFrame(() =>
    table.firstElementChild?.shadowRoot?.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true }),
  );
});

find("#levels").addEventListener("click", () => {
  levelChosen = true;
});
addEventListener("hashchange", followAddress);
render(find("#art"), ART);
render(find("#modes"), Object.values(PRESETS).map(modeCard));
input("player").value = recall("name") ?? "";
showMode();
followAddress();
