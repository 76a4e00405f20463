---
argument_specs:
  main:
    short_description: Set up NetworkManager and the firewall
    options:
      trekkin_network_extra_tcp_ports:
        description: Ports to open besides the games' and SSH's, for an owner's own services.
        type: list
        elements: int
        default: []
