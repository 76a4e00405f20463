---
trekkin_services_tty: /dev/tty1
trekkin_services_display_environment: {}
