import { execSync } from "node:child_process";

/** These tests run what ships, so it is built first, once however many projects ask. */
export default function build() {
  if (process.env.BATTLESHIP_BUILT) return;
  execSync("npm run --silent build", { stdio: "inherit" });
  process.env.BATTLESHIP_BUILT = "yes";
}
