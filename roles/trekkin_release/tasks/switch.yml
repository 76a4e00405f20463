---
- name: Say what would be running
  ansible.builtin.debug:
    msg: The kiosk would restart between games, with {{ trekkin_release_id }}.
  when: ansible_check_mode
  changed_when: true

- name: Wait for the game to end, switch, check server and display, and roll back if they fail
  ansible.builtin.command: >-
    /usr/local/sbin/trekkin-admin switch {{ trekkin_release_id | quote }} {{ trekkin_release_options }}
  changed_when: true
