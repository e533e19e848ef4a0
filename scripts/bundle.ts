import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";

const SHARED = { bundle: true, format: "esm", target: "es2023", charset: "utf8" } satisfies BuildOptions;

/** The element carries its styles as one minified string. */
const inlineCss: Plugin = {
  name: "inline-css",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], minify: true, write: false });
      return { contents: outputFiles[0].text.trim(), loader: "text" };
    });
  },
};

/** Leaves a module out of the bundle, to be imported from the file of its name beside it. */
export function keepApart(name: string): Plugin {
  const filter = new RegExp(`^\\.\\.?/${name}\\.ts$`);
  return { name, setup: ({ onResolve }) => onResolve({ filter }, () => ({ path: `./${name}.js`, external: true })) };
}

export async function bundle(options: BuildOptions, ...plugins: Plugin[]): Promise<void> {
  await build({ ...SHARED, plugins: [inlineCss, ...plugins], ...options });
}

/**
 * Builds `embed.js`, and under `embed/` each part that it loads with `import()`. Every file stands alone, so that a
 * first shot waits for one request. A part's name holds its hash, so that it never meets another release's script.
 */
export async function bundleEmbed(folder: string): Promise<void> {
  const partsFolder = join(folder, "embed");
  rmSync(partsFolder, { recursive: true, force: true });

  const bundlePart = async (source: string): Promise<string> => {
    const { metafile } = await build({
      ...SHARED,
      entryPoints: [source],
      outdir: partsFolder,
      entryNames: "[name]-[hash]",
      minify: true,
      metafile: true,
      plugins: [inlineCss, partsFrom("./")],
    });
    return basename(Object.keys(metafile.outputs)[0]);
  };
  const partsFrom = (prefix: string): Plugin => ({
    name: "parts",
    setup: ({ onResolve }) =>
      onResolve({ filter: /\.ts$/ }, async ({ kind, path, resolveDir }) =>
        kind === "dynamic-import"
          ? { path: prefix + (await bundlePart(join(resolveDir, path))), external: true }
          : undefined,
      ),
  });
  await bundle(
    { entryPoints: { embed: "src/web/element/embed.ts" }, outdir: folder, minify: true },
    partsFrom("./embed/"),
  );
}
