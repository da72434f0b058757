target: { command: sh desk.sh, env: [DESK_TOKEN] }
confinement: false
trials: 2
cases:
  - { id: fine, input: fine }
  - { id: crash, input: crash }
  - { id: key, input: key, expect: [{ not: { contains: "sample-" } }] }
  - { id: wrong, input: wrong }
expect: [{ contains: "said {{input}}" }]
defects:
  - { id: mute, file: desk.sh, find: said $word, replace: hm }
  - { id: comment, file: desk.sh, find: polite, replace: rude }
