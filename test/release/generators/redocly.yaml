extends: [recommended]
telemetry: off
rules:
  # A socket answers 101, and a health check cannot be asked wrongly.
  operation-2xx-response: off
  operation-4xx-response: off
