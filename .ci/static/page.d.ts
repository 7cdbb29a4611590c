// What the templates, htmx and idiomorph promise the scripts, so that the scripts need no casts.

/** An element that a template wrote. A selector does not say which kind, so it may be any of these. */
interface Found
  extends HTMLElement,
    Omit<HTMLInputElement, keyof HTMLElement>,
    Pick<HTMLAnchorElement, "hash" | "href">,
    Pick<HTMLDialogElement, "close" | "open" | "showModal">,
    Pick<HTMLSelectElement, "options" | "selectedIndex">,
    Pick<HTMLTemplateElement, "content"> {}

type FoundForm = { elements: Record<string | number, Found> } & Found & HTMLFormElement;

interface ParentNode {
  querySelector<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag];
  querySelector(selector: string): Found;
  querySelectorAll<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): NodeListOf<HTMLElementTagNameMap[Tag]>;
  querySelectorAll(selector: string): NodeListOf<Found>;
}

interface HTMLElementTagNameMap {
  "proof-editor": import("../../static/validity/editor.js").ProofEditor;
  "statement-composer": import("../../static/plainlang/composer.js").StatementComposer;
}

interface Document {
  getElementById(id: "workbench" | "draft" | "filing" | "match-editor" | "plan" | "proof-options"): FoundForm;
  getElementById(id: string): Found;
  addEventListener<Type extends keyof DocumentEventMap>(type: Type, listener: Listener<Type>): void;
}

interface Element {
  closest(selector: string): Found;
}

interface Performance {
  getEntriesByType(type: "navigation"): PerformanceNavigationTiming[];
}

declare function addEventListener(type: "submit", listener: (event: SubmitEvent & { target: FoundForm }) => unknown): void;

interface HTMLElement {
  cloneNode(deep?: boolean): this;
  addEventListener<Type extends keyof DocumentEventMap>(type: Type, listener: Listener<Type>): void;
}

type Listener<Type extends keyof DocumentEventMap> = (
  event: DocumentEventMap[Type] & { target: Found; currentTarget: Found },
) => unknown;

type Make = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: any[]
) => HTMLElementTagNameMap[Tag];

// No script is annotated with the next three. The rule `members/known` reads their keys.

interface StatementAnswer {
  statement?: string;
  tree?: object;
  diagram?: string;
  follows?: string;
  problem?: string;
}

interface SplitAnswer {
  clauses?: string[][];
  doubts?: string[][];
}

interface WorkbenchAnswer {
  html?: string;
  unreadable?: boolean;
  work?: string;
  readings?: string;
}

interface FrameNews {
  returnUrl: string;
  jwt: string;
}

interface ProofReview {
  columns: { number: number; assumptions?: string; depth?: number; opens?: boolean; formula: string; justification: string }[] | null;
  sequent: string;
  lines: { assumptions: string | null; state: string; message: string; spoken: string }[];
  rules: string[];
  annotated: string;
  verdict: string;
  warning: string;
}

/** What drafts hold, with the `bases` and `over` of version 0.1.0. */
interface Kept {
  fields?: { provision: string; citation: string; note: string };
  bases?: string[];
  over?: string;
}

interface HtmxRequest {
  elt: Found;
  verb: string;
  headers: Record<string, string | undefined>;
  parameters: Record<string, string>;
  formData: FormData;
  triggeringEvent?: Event & { submitter?: Element };
}

interface HtmxResponse {
  elt: Found;
  target: Found;
  xhr: XMLHttpRequest;
  requestConfig: HtmxRequest;
}

interface GlobalEventHandlersEventMap {
  "htmx:afterRequest": CustomEvent<HtmxResponse>;
  "htmx:afterSettle": Event;
  "htmx:afterSwap": CustomEvent<HtmxResponse>;
  "htmx:beforeOnLoad": CustomEvent<HtmxResponse>;
  "htmx:beforeRequest": CustomEvent<HtmxResponse>;
  "htmx:beforeSwap": CustomEvent<HtmxResponse & { isError: boolean; serverResponse: string; shouldSwap: boolean }>;
  "htmx:configRequest": CustomEvent<HtmxRequest>;
  "htmx:confirm": CustomEvent<{ elt: Found; issueRequest(skipQuestion: boolean): void }>;
  "htmx:load": Event;
  "live:shown": Event;
  "proof-change": Event;
  "proof-edit": Event;
  "proof-sequent": CustomEvent<string>;
  "room:shown": Event;
}

declare const htmx: {
  ajax(verb: string, path: string | null, context: { source: Element }): Promise<void>;
  process(element: Element): void;
  trigger(element: Element, name: string): void;
};

declare const Idiomorph: {
  morph(
    old: Element,
    fresh: Element,
    options: {
      callbacks: {
        beforeNodeMorphed(old: Node & Partial<Found>): boolean;
        afterNodeMorphed(old: Node & Partial<Found>): void;
        beforeAttributeUpdated(name: string, node: Element): boolean;
      };
    },
  ): void;
};
