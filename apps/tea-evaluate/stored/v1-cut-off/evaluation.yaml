target:
  http:
    url: http://127.0.0.1:43087/chat
    body: { message: "{{input}}" }
    answer: choices[0].message.content
cases:
  - { id: whole, input: stop }
  - { id: too-long, input: length }
  - { id: filtered, input: content_filter }
expect: [{ contains: Refunds }]
