---
argument_specs:
  main:
    short_description: Keep the root read-only, the data safe and the logs bounded
    options: {}
