target:
  prompt: prompts/current.md
variants:
  current: {}
  detailed: { prompt: prompts/detailed.md }
  terse: { prompt: prompts/terse.md }

cases: tickets.csv # made up, from templates
expect:
  - equals: "{{queue}}"
minimumPassRate: 0.5
