import { type BuildOptions, build, type Plugin } from "esbuild";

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
  await build({
    bundle: true,
    format: "esm",
    target: "es2023",
    charset: "utf8",
    plugins: [inlineCss, ...plugins],
    ...options,
  });
}
