---
argument_specs:
  main:
    short_description: Learn what the machine is, and install trekkin-admin
    options: {}
