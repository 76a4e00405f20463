---
argument_specs:
  main:
    short_description: Run the server and display under systemd, and shut players out of the console
    options:
      trekkin_services_tty:
        description: The console that the display takes. Empty where there is none.
        type: str
        default: /dev/tty1
      trekkin_services_display_environment:
        description: Variables for SDL and Mesa.
        type: dict
        default: {}
