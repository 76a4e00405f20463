---
- name: Put a backup on one Pi, such as a spare card
  hosts: trekkin
  become: true
  tasks:
    - name: Insist on one Pi and one backup
      ansible.builtin.assert:
        that: backup is defined and ansible_play_hosts_all | length == 1
        fail_msg: "Name both, as in: --limit museum-hall -e backup=backups/museum-hall-DATE.tar.gz"
        quiet: true

    - name: Restore it
      ansible.builtin.include_role:
        name: trekkin_release
        tasks_from: restore
      vars:
        trekkin_release_backup: "{{ [lookup('ansible.builtin.env', 'PWD'), backup | expanduser] | path_join }}"
