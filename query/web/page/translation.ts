// A browser translates a page by replacing its text nodes, and may reorder the elements among them.
// Preact would go on writing to the old nodes, and the visitor would see old answers. So the content
// of any element that has text goes in a wrapper, which is replaced whole when that text changes.

import { type ComponentChildren, type VNode, h, options, toChildArray } from "preact";

type Parent = VNode<{ children?: ComponentChildren }>;

function textsIn(children: ComponentChildren): unknown[] {
    return toChildArray(children).map((child) =>
        typeof child === "object" ? textsIn((child as Parent).props.children) : child,
    );
}

export function allowTranslation(): void {
    options.vnode = ({ type, props }: Parent) => {
        const { children } = props;
        const hasText = toChildArray(children).some((c) => typeof c !== "object" && c !== "");
        if (typeof type !== "string" || !hasText) return;
        const key = JSON.stringify(textsIn(children));
        const wrapper = h(type === "text" ? "tspan" : "span", { key });
        // It gets its children afterwards, or it would be wrapped in turn.
        wrapper.props.children = children;
        props.children = wrapper;
    };
}
