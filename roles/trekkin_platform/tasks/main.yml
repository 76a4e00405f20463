---
- name: Learn what the machine is
  trekkin_facts:

- name: Install trekkin-admin
  trekkin_files:
    programs:
      /usr/local/sbin/trekkin-admin: "{{ lookup('ansible.builtin.file', 'trekkin-admin') }}"
    files: >-
      {{ dict(sources | map('basename') | map('regex_replace', '^', '/usr/local/lib/trekkin/trekkin_admin/')
              | zip(query('ansible.builtin.file', *sources))) }}
  vars:
    sources: "{{ query('ansible.builtin.fileglob', 'trekkin_admin/*.py') }}"
