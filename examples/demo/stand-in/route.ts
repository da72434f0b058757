export const ROUTING_MARKER = "Name the queue for this ticket";

/** The first queue of the prompt's list whose words the ticket holds. */
export function route(prompt: string, ticket: string): string {
  const queues = [...prompt.matchAll(/^- (\w+): (.+)$/gm)];
  const found = queues.find(([, , words = ""]) =>
    words.split(", ").some((one) => ticket.includes(one)),
  );
  return found?.[1] ?? "unknown";
}
