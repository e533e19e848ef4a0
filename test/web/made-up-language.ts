// A language that is made from the English sentences. It has no Latin letters, so any that a page shows were not
// translated, and it is two fifths longer, as German and Russian often are.
import { expect } from "vitest";
import { ENGLISH } from "../../src/web/language/english.ts";

const LETTERS = "абцдефгхийклмнопярстувшжыз";

function lengthen(word) {
  const spelled = [...word.toLowerCase()].map((letter) => LETTERS[letter.charCodeAt(0) - 97]).join("");
  return spelled + "о".repeat(Math.round(word.length * 0.4));
}

const translate = (text) => text.replace(/{\w+}|[a-z]+/gi, (piece) => (piece[0] === "{" ? piece : lengthen(piece)));

/** Give it to a page whose `lang` is `ru`, so that `Intl` writes no Latin letters either. */
export const MADE_UP = Object.fromEntries(
  Object.entries(ENGLISH).map(([key, sentence]) => [
    key,
    key === "columns" ? LETTERS.toUpperCase() : translate(sentence.other ?? sentence),
  ]),
);

/** Fails on Latin letters that do not match `allowed`, and on text that is wider than its box or leaves the screen. */
export async function expectTranslatedAndWhole(scope, allowed = /^$/) {
  const { words, overflows } = await scope.evaluate((top) => {
    const within = (node) => [node, ...[...(node.shadowRoot ?? node).children].flatMap(within)];
    const shown = within(top).filter((node) => node.checkVisibility() && !node.closest(".unseen, svg"));
    const ownText = (node) =>
      [...node.childNodes].flatMap((child) => (child instanceof Text ? child.data : [])).join(" ");
    const isScrolled = (node) => node && (node.matches(".scroll, .plot") || isScrolled(node.parentElement));
    const overflows = (node) => {
      const { left, right } = node.getBoundingClientRect();
      return left < 0 || right > document.documentElement.clientWidth + 1 || node.scrollWidth > node.clientWidth + 1;
    };
    return {
      words: within(top).flatMap((node) => `${ownText(node)} ${node.ariaLabel ?? ""} ${node.title ?? ""}`.split(" ")),
      overflows: shown.filter((node) => ownText(node).trim() && !isScrolled(node) && overflows(node)).map(ownText),
    };
  });
  expect(words.filter((word) => /[a-z]/i.test(word) && !allowed.test(word))).toEqual([]);
  expect(overflows).toEqual([]);
}
