target: { command: cat prompt.md }
confinement: false
cases: [{ id: greets, input: Hello, expect: [{ contains: Always greet }] }]
