---
- name: Make the host key on first boot, and not before
  trekkin_files:
    programs:
      /usr/local/sbin/trekkin-host-key: "{{ lookup('ansible.builtin.file', 'trekkin-host-key') }}"
    files:
      /etc/systemd/system/ssh.service.d/trekkin.conf: "{{ lookup('ansible.builtin.file', 'ssh-service.conf') }}"
    masked: [sshd-keygen.service]
  when: trekkin.own_image

# A stock system's own ways in are left as they are: its owner may have no other.
- name: Let in the keys from trekkin.toml, and on our own image nothing else
  trekkin_files:
    files:
      /etc/ssh/sshd_config.d/trekkin.conf: "{{ lookup('ansible.builtin.template', 'sshd.conf.j2') }}"
    validate: /usr/sbin/sshd -G -f %s
  notify: Reload SSH
