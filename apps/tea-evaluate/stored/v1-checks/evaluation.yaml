target: { command: sh desk.sh, env: [DESK_REGION] }
confinement: false
minimumPassRate: 0.5
cases: cases.csv
expect:
  - contains: "The {{input}} ships"
  - { path: days, lessThan: 10 }
  - { path: tags, contains: "{{tag}}" }
  - { not: { contains: sorry }, ignoreCase: true }
  - { id: timely, description: It says when, path: reply, matches: "(today|on \\w+|in \\w+)$" }
  - { path: days, oneOf: [0, 2, 40] }
defects:
  - { id: silent, file: desk.sh, find: ships today, replace: is gone }
