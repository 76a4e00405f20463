---
- name: Reload SSH
  ansible.builtin.command: systemctl try-reload-or-restart ssh.service # noqa: command-instead-of-module
  when: trekkin.live
  changed_when: true
