---
argument_specs:
  main:
    short_description: Install the release beside the old one, and switch to it between games
    options:
      trekkin_release_source:
        description: The checkout to install. By default, the one that holds this role.
        type: path
      trekkin_release_games:
        description: The folders of packages that add a game, from the top of the checkout.
        type: list
        elements: path
        default: []
      trekkin_release_wait_s:
        description: How long to wait for a game to end.
        type: int
        default: 600
      trekkin_release_force:
        description: Do not wait. The game in progress ends, and its score is saved.
        type: bool
        default: false
      trekkin_release_check_s:
        description: How long the server and display may take to be running.
        type: int
        default: 180
