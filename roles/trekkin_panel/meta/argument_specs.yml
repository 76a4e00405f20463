---
argument_specs:
  main:
    short_description: Let the same card boot as a hardware panel, when trekkin.toml says so
    options: {}
