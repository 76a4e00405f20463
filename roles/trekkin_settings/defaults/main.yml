---
trekkin_settings_file: ""
trekkin_settings_overwrite: false
