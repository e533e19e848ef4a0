// Finds where the compilers and interpreters are installed, since a sandbox sees no more of a home folder than those.
import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { findOnPath } from "../programs/process-group.ts";

export interface Toolchain {
  /** The whole path of the program itself, and not of a version manager's stand-in for it. */
  readonly program: string;
  /** The files and folders that it needs. */
  readonly paths: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** Only these parts of an installation are shown, since one such as ~/.local holds much else. */
const PARTS = "bin lib lib64 libexec include conf jre pyvenv.cfg".split(" ");
const PYTHON_PLACES = "import site, sys; print(sys.executable, sys.base_prefix, site.getusersitepackages(), sep='\\n')";

/** pyenv, rustup and their like put a stand-in on the PATH, so the tool itself is asked where it is. */
const LOCATORS: Readonly<Record<string, (found: string) => Promise<Toolchain> | Toolchain>> = {
  async python3(found) {
    const [program, base, packages] = (await ask(found, "-c", PYTHON_PLACES)).split("\n");
    return { program, paths: [...installationOf(program), ...partsOf(base), packages], env: { PYTHONPATH: packages } };
  },
  async javac(found) {
    const settings = await ask(found, "-J-XshowSettings:properties", "-version");
    return at(join(/java\.home = (.*?)(\/jre)?$/m.exec(settings)?.[1] ?? "", "bin/javac"));
  },
  rustc: async (found) => at(join(await ask(found, "--print", "sysroot"), "bin/rustc")),
  async go(found) {
    const root = await ask(found, "env", "GOROOT");
    return { program: join(root, "bin/go"), paths: [root] };
  },
  node: () => at(process.execPath),
  cc: at,
  "c++": at,
};

export const TOOLS: readonly string[] = Object.keys(LOCATORS);

/** `undefined` if the tool is not installed, or does not say where it is. */
export async function findToolchain(tool: string): Promise<Toolchain | undefined> {
  const found = tool === "node" ? process.execPath : findOnPath(tool);
  const toolchain = found === undefined ? undefined : await LOCATORS[tool](found);
  if (!toolchain?.program.startsWith("/") || !existsSync(toolchain.program)) return undefined;
  return { ...toolchain, paths: toolchain.paths.filter(existsSync) };
}

function at(program: string): Toolchain {
  return { program, paths: installationOf(program) };
}

function installationOf(program: string): string[] {
  if (!existsSync(program)) return [];
  return [program, realpathSync(program)].flatMap((file) => [file, ...partsOf(dirname(dirname(file)))]);
}

function partsOf(installation = "/"): string[] {
  return ["/", homedir()].includes(installation) ? [] : PARTS.map((part) => join(installation, part));
}

/** It is asked at the root, since a file in the current folder, which may be a student's, can tell it to run another program. */
function ask(program: string, ...args: string[]): Promise<string> {
  return new Promise((resolve) =>
    execFile(program, args, { cwd: "/" }, (error, stdout, stderr) =>
      resolve(error ? "" : (args.includes("-version") ? stderr : stdout).trim()),
    ),
  );
}
