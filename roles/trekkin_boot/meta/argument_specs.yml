---
argument_specs:
  main:
    short_description: Write config.txt and cmdline.txt
    options:
      trekkin_boot_graphics:
        description: The graphics stack. Legacy is dispmanx.
        type: str
        choices: [kms, legacy]
        default: kms
      trekkin_boot_resolution:
        description: The screen mode, from 640x480 to 1920x1200.
        type: str
        default: 1280x720
      trekkin_boot_rotation:
        description: How far the picture is turned clockwise.
        type: int
        choices: [0, 90, 180, 270]
        default: 0
      trekkin_boot_hdmi_port:
        description: The port that the TV is on. 0 is next to the power socket.
        type: int
        choices: [0, 1]
        default: 0
      trekkin_boot_audio:
        description: The sound output. auto, hdmi, headphones, usb, or part of a card's name.
        type: str
        default: auto
      trekkin_boot_cma_mb:
        description: The memory for graphics under KMS.
        type: int
        choices: [64, 96, 128, 192, 256]
        default: 128
      trekkin_boot_gpu_mem_mb:
        description: The firmware's memory. 0 means 128 for legacy, and 32 on a Pi 3 for KMS.
        type: int
        default: 0
