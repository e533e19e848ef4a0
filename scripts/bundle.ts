import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { FIRST_STRINGS, STRINGS } from "../src/web/element/strings.ts";
import { LANGUAGES } from "../src/web/language/languages.ts";
import type { Section } from "../src/web/language/load-translation.ts";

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

const SECTIONS: readonly Section[] = ["first", "rest", "site"];

function sectionOf(key: string): Section {
  return key in FIRST_STRINGS ? "first" : key in STRINGS ? "rest" : "site";
}

/**
 * A language is one source file, but a page downloads only the sections of it that it needs. This makes a module of each
 * section, named like `de-first.section`, and a `loadTranslation` that imports those.
 */
const splitTranslations: Plugin = {
  name: "split-translations",
  setup({ onLoad, onResolve, initialOptions }) {
    onLoad({ filter: /load-translation\.ts$/ }, ({ path }) => {
      // A plain script would hold every language in itself, so it gets none.
      const languages = Object.keys(initialOptions.format === "iife" ? {} : LANGUAGES);
      const loaders = languages
        .filter((language) => existsSync(join(dirname(path), "translations", `${language}.ts`)))
        .flatMap((language) => SECTIONS.map((section) => `${language}-${section}`))
        .map((name) => `"${name}": () => import("./translations/${name}.section")`);
      return {
        contents: `const loaders = {${loaders}};
          export const loadTranslation = async (language, section) => (await loaders[language + "-" + section]()).default;`,
      };
    });
    onResolve({ filter: /\.section$/ }, ({ path, resolveDir }) => ({ path: resolve(resolveDir, path) }));
    onLoad({ filter: /\.section$/ }, async ({ path }) => {
      const [language, section] = basename(path, ".section").split("-");
      const file = pathToFileURL(join(dirname(path), `${language}.ts`));
      const sentences = Object.entries((await import(file.href)).default).filter(([key]) => sectionOf(key) === section);
      return { contents: `export default ${JSON.stringify(Object.fromEntries(sentences))}` };
    });
  },
};

/** Leaves a module out of the bundle, to be imported from the file of its name beside it. */
export function keepApart(name: string): Plugin {
  const filter = new RegExp(`^\\.\\.?/${name}\\.ts$`);
  return { name, setup: ({ onResolve }) => onResolve({ filter }, () => ({ path: `./${name}.js`, external: true })) };
}

export async function bundle(options: BuildOptions, ...plugins: Plugin[]): Promise<void> {
  await build({ ...SHARED, plugins: [...plugins, inlineCss, splitTranslations], ...options });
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
      plugins: [partsFrom("./"), inlineCss, splitTranslations],
    });
    return basename(Object.keys(metafile.outputs)[0]);
  };
  const partsFrom = (prefix: string): Plugin => ({
    name: "parts",
    setup: ({ onResolve }) =>
      onResolve({ filter: /\.(ts|section)$/ }, async ({ kind, path, resolveDir }) =>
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
