---
- name: Watch for the broker's logins
  ansible.builtin.systemd_service:
    name: trekkin-broker.path
    state: restarted
    daemon_reload: true
  listen: Apply the broker's settings
  when: trekkin.live and not ansible_check_mode

# Nodes keep their presses meanwhile, so this need not wait for a game to end.
- name: Restart the broker, if it is running
  ansible.builtin.command: systemctl try-restart --no-block trekkin-broker.service # noqa: command-instead-of-module
  listen: Apply the broker's settings
  when: trekkin.live
  changed_when: true
