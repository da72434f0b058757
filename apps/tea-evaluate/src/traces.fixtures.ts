import { AsyncLocalStorage } from "node:async_hooks";
import { context, ROOT_CONTEXT, SpanStatusCode } from "@opentelemetry/api";
import { JsonTraceSerializer } from "@opentelemetry/otlp-transformer";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";

const active = new AsyncLocalStorage();
context.setGlobalContextManager({
  active: () => active.getStore() ?? ROOT_CONTEXT,
  with: (value, work, self, ...args) => active.run(value, () => work.apply(self, args)),
  bind: (_, target) => target,
});

/** OpenTelemetry's own SDK. `within` runs `work` in a span, which fails if that throws. */
export function startTracing(spanLimits = {}) {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({
    spanLimits,
    spanProcessors: [new SimpleSpanProcessor(exporter)],
  });
  const tracer = provider.getTracer("shop");
  return {
    tracer,
    within: (name, attributes, work = () => {}) =>
      tracer.startActiveSpan(name, { attributes }, async (span) => {
        try {
          await work();
        } catch (error) {
          span.setStatus({ code: SpanStatusCode.ERROR, message: error.message });
        }
        span.end();
      }),
    /** A line for each span, as an exporter that does not batch writes them. */
    async file() {
      await provider.forceFlush();
      const lines = exporter
        .getFinishedSpans()
        .map((span) => JsonTraceSerializer.serializeRequest([span]));
      return lines.map((line) => `${Buffer.from(line)}\n`).join("");
    },
  };
}
