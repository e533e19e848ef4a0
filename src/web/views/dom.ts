// Just enough of a virtual DOM to keep focus and animations across renders. Text only ever becomes text nodes.
type Handler = (event: never) => unknown;
type Props = Readonly<Record<string, string | number | boolean | Handler | null | undefined>>;

export interface Markup {
  readonly tag: string;
  readonly props: Props;
  readonly children: readonly Child[];
}

/** A falsy child holds its place as empty text, so that its siblings keep their elements. */
export type Child = Markup | string | false | null | undefined;

const SVG = "http://www.w3.org/2000/svg";
const rendered = new WeakMap<Node, Markup>();

/** `tag` may carry classes, as in "p.note". An element is replaced when its tag or its `key` changes. */
export function h(tag: string, props: Props = {}, ...children: (Child | readonly Child[])[]): Markup {
  return { tag, props, children: children.flat() };
}

export function render(parent: Element | ShadowRoot, children: readonly Child[]): void {
  children.forEach((child, index) => {
    const old: ChildNode | undefined = parent.childNodes[index];
    const node = child && typeof child === "object" ? element(old, child) : text(old, child || "");
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

function text(old: Node | undefined, data: string): Node {
  return old instanceof Text && old.data === data ? old : new Text(data);
}

function element(old: Node | undefined, markup: Markup): Node {
  const last = old && rendered.get(old);
  const kept = last?.tag === markup.tag && last.props.key === markup.props.key;
  const node = kept ? (old as HTMLElement) : create(markup.tag);
  const before = kept ? last.props : {};
  for (const name in { ...before, ...markup.props }) {
    const value = markup.props[name];
    if (value === before[name] || name === "key") continue;
    // Styles go through the object model, which a page's content security policy allows.
    if (/^(on|value$|style$)/.test(name)) Object.assign(node, { [name]: value ?? null });
    else if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
  rendered.set(node, markup);
  render(node, markup.children);
  return node;
}

function create(selector: string): Element {
  const [tag, ...classes] = selector.split(".");
  const node = /^(svg|g|path)$/.test(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  node.classList.add(...classes);
  return node;
}

export const PRIMARY: Props = { class: "primary" };
/** For a button that is meant to be pressed again and again, so that a double click counts twice. */
export const REPEATS: Props = { "data-repeats": true };

export function button(label: string, onclick: (event: Event) => unknown, props: Props = {}): Markup {
  return h("button", { key: label, onclick, ...props }, label);
}
