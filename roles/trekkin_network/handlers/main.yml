---
- name: Reload NetworkManager
  ansible.builtin.systemd_service:
    name: NetworkManager
    state: reloaded
  when: trekkin.live and not ansible_check_mode

- name: Load the firewall
  ansible.builtin.systemd_service:
    name: trekkin-firewall
    state: restarted
    daemon_reload: true
  when: trekkin.live and not ansible_check_mode
