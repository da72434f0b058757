target: recorded
minimumPassRate: 0.5
cases: [{ output: red }, { output: green }, { output: blue }, { output: grey }]
expect: [{ oneOf: [red, green, blue] }]
