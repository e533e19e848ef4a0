// A class of 30: each of the five starters, handed in as each of six shapes.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";

type Files = Record<string, string | Uint8Array>;

const SHAPES: Readonly<Record<string, (student: string, file: string, source: string) => Files>> = {
  folder: (student, file, source) => ({ [`${student}/${file}`]: source, [`${student}/.DS_Store`]: "" }),
  zip: (student, file, source) => ({
    [`${student}.zip`]: zipSync({
      [`${student}/${file}`]: Buffer.from(source),
      [`__MACOSX/._${file}`]: Buffer.alloc(9),
    }),
  }),
  project: (student, file, source) => ({
    [`${student}/My project/src/${file}`]: source,
    [`${student}/My project/tests/${file}`]: "A test that does not build",
  }),
  utf16: (student, file, source) => ({ [`${student}/${file}`]: Buffer.from(`\uFEFF${source}`, "utf16le") }),
  windows: (student, file, source) => ({
    [`${student}/${file}`]: Buffer.from(`${file.endsWith(".py") ? "#" : "//"} Zoë\n${source}`, "latin1"),
  }),
  canvas: (student, file, source) => ({ [`${student}_LATE_123_456_${file.replace(".", "-1.")}`]: source }),
};

export function writeClass(folder: string): string {
  for (const kind of ["py", "mjs", "c", "java", "rs"]) {
    const source = readFileSync(`bots/starter.${kind}`, "utf8");
    const files = Object.entries(SHAPES).flatMap(([shape, make]) =>
      Object.entries(make(`${shape}-${kind}`, `bot.${kind}`, source)),
    );
    for (const [path, content] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  }
  return folder;
}
