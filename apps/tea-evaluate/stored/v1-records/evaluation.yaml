target:
  command: node triage.mjs rules.txt

evaluator:
  kind: records
  records: records

cases:
  - { id: outage, input: The site is down., reference: high }
  - { id: billing, input: Please resend my invoice., reference: low }

expect:
  - rubric: right-priority

rubrics:
  right-priority:
    question: Does the answer give the priority of the reference?
    levels:
      0: It gives another priority, or none.
      1: It gives that priority.
    labels:
      - { level: 1, reference: low, response: "priority: low" }
      - { level: 0, reference: low, response: "priority: high" }
      - { level: 0, reference: high, response: I am not sure. }

defects:
  - { id: outage-ranked-low, file: rules.txt, find: "down: high", replace: "down: low" }
