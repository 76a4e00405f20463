---
trekkin_release_options: >-
  {{ '--wait-s 0 --force' if trekkin_release_force | bool else '--wait-s ' ~ trekkin_release_wait_s }}
  --check-s {{ trekkin_release_check_s }}
