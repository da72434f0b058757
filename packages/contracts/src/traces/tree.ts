import { groupBy } from "@plumbline/helpers";
import { byStart, type Kind, type Span } from "./span.js";

/** The spans of one trace, and how they nest. Nothing here recurs, since a trace may be deep. */
export class Tree {
  /** In order of their start. */
  readonly spans: Span[];
  /** Each span after its parent. */
  readonly topDown: Span[];
  readonly roots: Span[];
  /** A span whose parent is not in the file, and should be. */
  readonly orphan: Span | undefined;
  readonly #byId: ReadonlyMap<string, Span>;
  /** For each span, the nearest one around it that a convention knows. */
  readonly #outer = new Map<Span, Span | undefined>();
  readonly #asides = new Set<Span>();

  constructor(byId: ReadonlyMap<string, Span>) {
    this.#byId = byId;
    this.spans = [...byId.values()].sort(byStart);
    this.roots = this.spans.filter((span) => !this.parentOf(span));
    const children = groupBy(this.spans, (span) => this.parentOf(span));
    this.topDown = [...this.roots];
    for (const span of this.topDown) {
      this.#place(span);
      for (const child of children.get(span) ?? []) this.topDown.push(child);
    }
    // Spans that are each other's parents lie under no root.
    this.orphan =
      this.roots.find(({ mayBeRoot }) => !mayBeRoot) ??
      this.spans.find((span) => !this.#outer.has(span));
  }

  parentOf({ parentId }: Span): Span | undefined {
    return parentId === undefined ? undefined : this.#byId.get(parentId);
  }

  outerOf(span: Span): Span | undefined {
    return this.#outer.get(span);
  }

  /** Whether it works for a tool, a retrieval or a guard, and so does not answer the user. */
  isAside(span: Span): boolean {
    return this.#asides.has(span);
  }

  ofKind(...kinds: Kind[]): Span[] {
    return this.spans.filter((span) => kinds.includes(span.kind) && this.#outer.has(span));
  }

  /** From the root down to the span. */
  pathTo(span: Span): Span[] {
    const path = [span];
    for (const one of path) {
      const parent = this.parentOf(one);
      if (parent) path.push(parent);
    }
    return path.reverse();
  }

  /** Those of `spans` that are not `outer` and do not lie in it. */
  outside(outer: Span, spans: Span[]): Span[] {
    const inside = new Set<Span | undefined>([outer]);
    for (const span of this.topDown) if (inside.has(this.parentOf(span))) inside.add(span);
    return spans.filter((span) => !inside.has(span));
  }

  #place(span: Span): void {
    const parent = this.parentOf(span);
    const outer = parent?.kind === "other" ? this.#outer.get(parent) : parent;
    this.#outer.set(span, outer);
    const answers = outer?.kind === "agent" || outer?.kind === "model";
    if (outer && (!answers || this.#asides.has(outer))) this.#asides.add(span);
  }
}
