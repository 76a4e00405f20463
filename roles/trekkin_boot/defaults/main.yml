---
trekkin_boot_graphics: kms
trekkin_boot_resolution: 1280x720
trekkin_boot_rotation: 0
trekkin_boot_hdmi_port: 0
trekkin_boot_audio: auto
trekkin_boot_cma_mb: 128
trekkin_boot_gpu_mem_mb: 0
