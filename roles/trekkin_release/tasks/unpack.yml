---
- name: Copy {{ item.path }}
  ansible.builtin.copy:
    src: "{{ item.archive }}"
    dest: /var/tmp/trekkin-release.tar.gz
    mode: "0600"

- name: Unpack {{ item.path }}
  ansible.builtin.command: >-
    /usr/local/sbin/trekkin-admin unpack /var/tmp/trekkin-release.tar.gz {{ item.path | replace('/', ' ') }}
  changed_when: true
