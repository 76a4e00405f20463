---
argument_specs:
  main:
    short_description: Allow SSH by the keys in trekkin.toml
    options: {}
