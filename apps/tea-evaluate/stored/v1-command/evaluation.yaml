target: recorded
cases: [{ id: done, output: All done. }]
expect: [{ rubric: whole }]
rubrics:
  whole:
    question: Is the sentence whole?
    levels: { 0: It breaks off., 1: It ends. }
    labels: labels.csv
evaluator: { kind: command, command: evaluator/grade.mjs, timeoutMs: 60000 }
