// Swagger UI shows a reply as plain text. This plugin puts a link to the explanation under any problem.

type Props = { readonly content?: unknown; readonly contentType?: string };

interface ViewerSystem {
  readonly React: { createElement(type: unknown, props: object | null, ...children: unknown[]): unknown };
}

export const problemLinkPlugin = {
  wrapComponents: {
    responseBody:
      (Original: unknown, { React: { createElement: h } }: ViewerSystem) =>
      (props: Props): unknown => {
        const isProblem = props.contentType?.includes("problem+json") && typeof props.content === "string";
        const type: string | false | undefined = isProblem && JSON.parse(props.content).type;
        const link = type && h("p", { className: "problem-link" }, h("a", { href: type, target: "_blank" }, type));
        return h("div", null, h(Original, props), link);
      },
  },
};
