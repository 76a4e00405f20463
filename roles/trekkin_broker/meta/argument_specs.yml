---
argument_specs:
  main:
    short_description: Run a Mosquitto of our own for field nodes, with a login for each
    options:
      trekkin_broker_port:
        description: Its TCP port. The firewall and the server's defaults follow this.
        type: int
        default: 1884
