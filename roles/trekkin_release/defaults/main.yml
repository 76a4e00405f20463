---
trekkin_release_source: "{{ role_path }}/../.."
trekkin_release_games: []
trekkin_release_wait_s: 600
trekkin_release_force: false
trekkin_release_check_s: 180
