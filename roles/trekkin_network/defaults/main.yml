---
trekkin_network_extra_tcp_ports: []
