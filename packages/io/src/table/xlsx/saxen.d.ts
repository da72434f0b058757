/** The part of saxen that is used here. It comes without types. */
declare module "saxen" {
  export class Parser {
    on(
      event: "openTag",
      hook: (name: string, attributes: () => Record<string, string>) => void,
    ): this;
    on(event: "closeTag" | "text" | "cdata", hook: (value: string) => void): this;
    on(event: "error", hook: (error: Error) => void): this;
    write(xml: string): this;
    end(): unknown;
  }
}
