---
argument_specs:
  main:
    short_description: Give the Pi a trekkin.toml, without overwriting a venue's edits
    options:
      trekkin_settings_file:
        description: A file on the controller to be the Pi's trekkin.toml. Empty leaves it to the venue.
        type: str
        default: ""
      trekkin_settings_overwrite:
        description: Replace a file that the venue has edited. Theirs is kept beside it.
        type: bool
        default: false
