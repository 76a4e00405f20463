---
- name: Have systemd read its settings again
  ansible.builtin.systemd_service:
    daemon_reexec: true
  listen: Apply the console settings
  when: trekkin.live

# A container has no SysRq of its own to switch off.
- name: Switch off SysRq
  ansible.builtin.command: /usr/lib/systemd/systemd-sysctl --prefix=kernel.sysrq
  listen: Apply the console settings
  when: trekkin.live and trekkin_services_tty | length > 0
  changed_when: true
