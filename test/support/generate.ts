import { execSync } from "node:child_process";

/** The Worker imports the OpenAPI document, which must be as fresh as the routes. */
export default function generate() {
  execSync("npx tsx scripts/build-generated.ts", { stdio: "inherit" });
}
