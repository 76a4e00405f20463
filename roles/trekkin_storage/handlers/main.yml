---
- name: Restart the journal
  ansible.builtin.systemd_service:
    name: systemd-journald
    state: restarted
  when: trekkin.live
