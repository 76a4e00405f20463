---
- name: Put the backup in place
  block:
    - name: Copy the backup
      ansible.builtin.copy:
        src: "{{ trekkin_release_backup }}"
        dest: /var/tmp/trekkin-backup.tar.gz
        mode: "0600"

    - name: Wait for the game to end, and restore it
      ansible.builtin.command: >-
        /usr/local/sbin/trekkin-admin restore /var/tmp/trekkin-backup.tar.gz {{ trekkin_release_options }}
      changed_when: true
      register: trekkin_release_restored

    - name: Say what was restored
      ansible.builtin.debug:
        msg: "{{ trekkin_release_restored.stdout }}"
  always:
    - name: Remove the copy, which holds passwords
      ansible.builtin.file:
        path: /var/tmp/trekkin-backup.tar.gz
        state: absent
