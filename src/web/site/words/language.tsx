// Which language the site is in: the one that the visitor chose, or else the first of their browser's that we have.
import type { VNode } from "preact";
import { onStorageChange, recall, remember } from "../../element/seat-storage.ts";
import { chooseLanguage, directionOf, LANGUAGES } from "../../language/languages.ts";
import { useFromStorage } from "../ui/hooks.ts";
import { say, speakIn } from "./say.ts";

const LANGUAGE = "battleship language";

/** The browser's own tag for the language has the region too, which decides how dates are written. */
function wantedTag(): string {
  const language = chooseLanguage([`${recall(LANGUAGE)}`, ...navigator.languages]);
  return navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
}

/** Calls `draw` once the visitor's language has arrived, so that no English shows first, and again after each change. */
export function followLanguage(draw: () => void): void {
  let tag: string | undefined;
  const follow = async (): Promise<void> => {
    if (tag === wantedTag()) return;
    tag = wantedTag();
    await speakIn(tag);
    document.documentElement.lang = new Intl.Locale(say.locale).baseName;
    document.documentElement.dir = directionOf(chooseLanguage([say.locale]));
    draw();
  };
  onStorageChange(follow);
  addEventListener("languagechange", follow);
  void follow();
}

export function LanguageChooser(): VNode {
  const chosen = chooseLanguage([useFromStorage(wantedTag)]);
  return (
    <label class="check">
      {say("site.language")}
      <select value={chosen} onChange={({ currentTarget }) => remember(LANGUAGE, currentTarget.value)}>
        {Object.entries(LANGUAGES).map(([language, name]) => (
          <option key={language} value={language} lang={language}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
