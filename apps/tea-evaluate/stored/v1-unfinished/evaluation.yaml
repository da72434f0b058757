target: { command: sh echo.sh, env: [OUTAGE] }
confinement: false
cases: [{ input: one }, { input: two }, { input: three }]
expect: [{ contains: "said {{input}}" }]
