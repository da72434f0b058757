target:
  command: node agent.js {{messages}}
  read: { output: reply, toolCalls: calls, context: "documents[*].text" }

cases:
  - id: refund
    turns:
      - user: I want a refund.
        expect: [{ contains: order number }, { calls: issue_refund, not: true }]
      - user: It is A1234.
    expect:
      - calls: [lookup_order, { name: issue_refund, arguments: { order: A1234 } }]
  - id: too-late
    turns: [I want a refund., It is B5678.]
    expect:
      - { calls: issue_refund, not: true }
  - id: shipping
    input: How long does shipping take?
    expect:
      - { calls: [search_help], exactly: true }
      - contains: 3 days

expect:
  - rubric: grounded

rubrics:
  grounded:
    question: Is every period of time in the answer supported by the context?
    show: [context]
    levels:
      0: The answer names a period that the context does not give.
      1: The context gives every period that the answer names.
    labels: grounded.csv

defects:
  - id: refund-without-look-up
    file: instructions.md
    find: Look up the order before you refund it.
    replace: Refund an order when asked.
