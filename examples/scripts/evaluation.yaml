# Your own functions as checks, in Python and TypeScript, beside a built-in one.
# The third answer fails amount_ok. Run it with: tea-evaluate run
target: recorded

expect:
  - contains: refund
  - script: checks.py:amount_ok
  - script: checks.ts:quotesAnotherOrder
    not: true

cases:
  - { id: within, order: A1234, limit: 100, output: We will refund $80 for order A1234. }
  - { id: at-limit, order: B2001, limit: 50, output: Order B2001 gets a refund of $50. }
  - { id: over, order: C7777, limit: 100, output: We will refund $120 for order C7777. }
