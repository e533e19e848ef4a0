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

export async function bundle(options: BuildOptions): Promise<void> {
  await build({ bundle: true, format: "esm", target: "es2023", charset: "utf8", plugins: [inlineCss], ...options });
}
