// Every translation has the English keys and slots, and a sentence is said as its language says it.

import { describe, expect, test } from "vitest";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { STRINGS } from "../../src/web/element/strings.ts";
import { ENGLISH } from "../../src/web/language/english.ts";
import { formatDay, formatRelative } from "../../src/web/language/format.ts";
import { chooseLanguage, LANGUAGES } from "../../src/web/language/languages.ts";
import { loadTranslation } from "../../src/web/language/load-translation.ts";
import { speak } from "../../src/web/language/speak.ts";
import { SITE_STRINGS } from "../../src/web/site/words/english.ts";

const TRANSLATED = Object.keys(LANGUAGES).filter((language) => language !== "en");
const slotsIn = (text) => [...new Set(text.match(/{\w+}/g))].sort();
const formsOf = (sentence) => (typeof sentence === "string" ? { other: sentence } : sentence);

for (const language of TRANSLATED) {
  describe(language, async () => {
    const translation = await loadTranslation(language, "site");
    const sentences = Object.entries(translation).filter(([key]) => key in ENGLISH);

    test("has every key, and no other", () => {
      expect(Object.keys(translation).sort()).toEqual(Object.keys(ENGLISH).sort());
    });

    // The forms for none, one and two may say the count as a word.
    test("has the English slots in every form", () => {
      const faults = sentences.flatMap(([key, sentence]) =>
        Object.entries(formsOf(sentence)).flatMap(([form, text]) => {
          const needed = (slot) => slot !== "{count}" || !["zero", "one", "two"].includes(form);
          const [given, wanted] = [text, formsOf(ENGLISH[key]).other].map((each) => slotsIn(each).filter(needed));
          return `${given}` === `${wanted}` ? [] : `${key} (${form}) has ${given}, and not ${wanted}`;
        }),
      );
      expect(faults).toEqual([]);
    });

    test("has a form for every count, and leaves out only a count that the form implies", () => {
      const rules = new Intl.PluralRules(language);
      const counts = Object.entries(
        Array.from({ length: 120 }, (_, count) => rules.select(count + 1)).reduce(
          (sums, form) => Object.assign(sums, { [form]: (sums[form] ?? 0) + 1 }),
          {},
        ),
      );
      const faults = sentences
        .filter(([, sentence]) => typeof sentence !== "string")
        .flatMap(([key, forms]) =>
          counts
            .filter(([form, sum]) => !forms[form] || (sum > 1 && !forms[form].includes("{count}")))
            .map(([form]) => `${key} (${form})`),
        );
      expect(faults).toEqual([]);
    });

    test("labels 26 columns, each with a letter of its own", () => {
      expect(new Set(translation.columns).size).toBe(26);
    });
  });
}

test("the site and the element share no key", () => {
  expect(Object.keys(SITE_STRINGS).filter((key) => key in STRINGS)).toEqual([]);
});

const sayIn = (lang, translation, own) => speak({ english: STRINGS, lang, translation, own });

test.each([
  [["pt-PT"], "pt"],
  [["fr-CA", "DE_at", "en"], "de"],
  [["en-GB", "de"], "en"],
  [["den", "constructor", ""], "en"],
])("a reader of %j gets %s", (tags, language) => {
  expect(chooseLanguage(tags)).toBe(language);
});

test.each([
  ["pl", [1, 2, 5, 22], "1 strzał, 2 strzały, 5 strzałów, 22 strzały"],
  ["pl_PL", [2], "2 strzały"],
  ["not a language!", [1, 2], "1 strzał, 2 strzału"],
])("the plural forms of a page's own strings follow lang=%s", (lang, counts, words) => {
  const shotsLeft = { one: "1 strzał", few: "{count} strzały", many: "{count} strzałów", other: "{count} strzału" };
  expect(counts.map((count) => sayIn(lang, {}, { shotsLeft })("shotsLeft", { count })).join(", ")).toBe(words);
});

test("a page's own sentence wins over a translation, in a game of planes too, and the rest falls back to English", () => {
  const say = sayIn("ru", { fire: "Огонь", hint: "Совет" }, { fire: "Пли", "rules.goal": "Топи!" });
  expect([say("fire"), say("hint"), say("shotsLeft", { count: 21 })]).toEqual(["Пли", "Совет", "21 shots left"]);
  expect(say.about(PRESETS.planes.rules)("rules.goal")).toBe("Топи!");
  expect(sayIn("en").about(PRESETS.planes.rules)("rules.goal")).toBe("Shoot down every enemy plane.");
});

test("a name stays text, and only the server's own names are translated", () => {
  const say = sayIn("de", { "ship.Cruiser": "Kreuzer" });
  expect(say("move.theirs", { name: "{shots} $&", shots: "A1" })).toBe("{shots} $&: A1.");
  expect(["Cruiser 2", "Dinghy 2", "{message}"].map((name) => say.named("ship", name))).toEqual([
    "Kreuzer 2",
    "Dinghy 2",
    "{message}",
  ]);
});

test("a name of the other direction is set apart", () => {
  expect(sayIn("en")("turn.theirs", { name: "ليلى" })).toBe("\u2068ليلى\u2069 is aiming…");
  expect(sayIn("ar", { "turn.theirs": "{name} يصوّب" })("turn.theirs", { name: "Ada!" })).toBe("\u2068Ada!\u2069 يصوّب");
});

test("numbers, lists, times and columns are the language's, and a language that we lack is English throughout", () => {
  const wordsIn = (lang, translation) => {
    const say = sayIn(lang, translation);
    const numbers = [1691, 12_345.5].map((count) => say("cell.salvo", { count }).split(" ")[1]);
    const times = [say.duration(86_400), formatDay("2026-03-01", say), formatRelative(-200_000, say)];
    return [...numbers, say.list(["A", "B", "C"]), ...times, say.cell("J10")].join(" | ");
  };
  expect(wordsIn("de-AT", { columns: "АБВГДЕЖЗИК" })).toMatch(
    /^1691 \| 12\s345,5 \| A, B und C \| 1 Tag \| 1\. März 2026 \| vor 3 Minuten \| К10$/,
  );
  expect(wordsIn("fr")).toBe("1691 | 12,345.5 | A, B and C | 1 day | March 1, 2026 | 3 minutes ago | J10");
  expect(sayIn("ar-EG")("cell.salvo", { count: 12 })).toBe("salvo 12");
});
