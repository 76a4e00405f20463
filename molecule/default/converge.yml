---
- name: Converge all three at once
  ansible.builtin.import_playbook: ../../site.yml
  vars:
    trekkin_batches: 3
