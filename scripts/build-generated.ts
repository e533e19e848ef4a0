// Writes what the Worker would otherwise have to work out as it runs. Git ignores the result.
import { readFileSync, writeFileSync } from "node:fs";
import { openApiDocument } from "../src/openapi/document.ts";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const constants = { VERSION: version, OPENAPI_JSON: JSON.stringify(openApiDocument()) };
const lines = Object.entries(constants).map(
  ([name, text]) => `export const ${name}: string = ${JSON.stringify(text)};\n`,
);
writeFileSync("src/protocol/generated.ts", `// Made by scripts/build-generated.ts.\n${lines.join("")}`);
