import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { GatewayOptions } from "../../gateway/options.ts";
import { packagePath } from "../package.ts";
import { endWithThisProcess } from "./cleanup.ts";
import { RuntimeOutput } from "./runtime-output.ts";

export interface RuntimeOptions extends Partial<GatewayOptions> {
  readonly host: string;
  /** 0 picks a free one. */
  readonly port: number;
  readonly data: string;
  /** The operator's settings are read from here. */
  readonly settings: Readonly<Record<string, string | undefined>>;
  /** The testing kit's gateway is the only one whose clock can be moved. */
  readonly gateway?: "gateway" | "test-gateway";
  /** The data folder is removed when the runtime or this process ends, and the runtime does not keep this process alive. */
  readonly isTemporary?: boolean;
}

export interface Runtime {
  readonly port: number;
  /** Resolves when it has ended, with the likely cause. */
  readonly ended: Promise<string>;
  /** Every write is durable before it is acknowledged, so there is nothing to wait for. */
  kill(): void;
}

const FILE_LIST = "/dev/fd";
/** What a system's loader says of a program that is too new for it. Without glibc, the loader itself is not found. */
const OLD_SYSTEM = /GLIBC|dyld|Symbol not found|workerd ENOENT/;
const NEEDS = "It needs Linux with glibc 2.35 or later, macOS 13.5 or later, or Windows on x64.";

/** Starts workerd with the built Worker. It cannot outlive this process. */
export async function startRuntime(options: RuntimeOptions): Promise<Runtime> {
  const { host, port, data, settings, gateway = "gateway", isTemporary = false } = options;
  const { publicUrl, trustedProxies = [], limitsRate = false, log = false, fileLimit } = options;
  const gatewayOptions: GatewayOptions = { publicUrl, trustedProxies, limitsRate, log, fileLimit };
  const pages = packagePath("dist/public");
  const child = spawn(
    findRuntime(),
    [
      "serve",
      packagePath(`dist/server/${gateway}.capnp`),
      `--socket-addr=http=${withPort(host, port)}`,
      `--directory-path=data=${data}`,
      `--directory-path=pages=${pages}`,
      `--directory-path=open-files=${fileLimit === undefined ? pages : FILE_LIST}`,
      "--control-fd=3",
    ],
    { stdio: ["ignore", "pipe", "pipe", "pipe"], env: { ...settings, SERVE_OPTIONS: JSON.stringify(gatewayOptions) } },
  );
  const [, stdout, stderr, control] = child.stdio as unknown as Socket[];
  // A private server belongs to a program whose own output may be a protocol.
  createInterface(stdout).on("line", (line) => (isTemporary ? console.error : console.log)(line));
  const output = new RuntimeOutput(stderr);
  const ended = once(child, "close").then(
    ([code, signal]) =>
      signal === "SIGKILL"
        ? "it was killed, perhaps for want of memory"
        : [signal ?? `status ${code}`, output.lastWords].filter(Boolean).join(": "),
    (error: Error) => error.message,
  );
  endWithThisProcess(child, isTemporary ? data : undefined);

  const listening = once(createInterface(control), "line").then(([line]): number => JSON.parse(line).port);
  const outcome = await Promise.race([listening, ended]);
  if (typeof outcome === "string")
    throw new Error(`The runtime did not start (${outcome}).${OLD_SYSTEM.test(outcome) ? ` ${NEEDS}` : ""}`);
  output.isShown = !isTemporary;
  const handles = [child, stdout, stderr, control];
  if (isTemporary) for (const handle of handles) handle.unref();
  const kill = (): void => {
    // Whoever waits for the end must be kept alive until then.
    for (const handle of handles) handle.ref();
    child.kill("SIGKILL");
  };
  return { port: outcome, ended, kill };
}

/** The runtime is an optional dependency, since it is large and the client does not need it. */
export function findRuntime(): string {
  try {
    return createRequire(import.meta.url)("workerd").default;
  } catch {
    throw new Error(
      `A server on this computer needs the package workerd, which is not installed. Add it with: npm install --include=optional. ${NEEDS} Without it, give play, bot or mcp a server with --url.`,
    );
  }
}

export function withPort(host: string, port: number): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

/** How many files a child may open. `undefined` where there is no limit, or no way to count them. */
export function openFileLimit(): number | undefined {
  if (!existsSync(FILE_LIST)) return undefined;
  return Number(execFileSync("/bin/sh", ["-c", "ulimit -n"], { encoding: "utf8" })) || undefined;
}
