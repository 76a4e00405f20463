---
- name: Find room for the backup on the Pi
  ansible.builtin.command: /usr/local/sbin/trekkin-admin transfer-folder
  changed_when: false
  register: trekkin_release_transfer

- name: Put the backup in place
  when: not ansible_check_mode
  block:
    - name: Copy the backup
      # Ansible's usual place for a file on its way is in the Pi's memory.
      vars:
        ansible_remote_tmp: "{{ trekkin_release_transfer.stdout }}"
      ansible.builtin.copy:
        src: "{{ trekkin_release_backup }}"
        dest: "{{ trekkin_release_transfer.stdout }}/backup"
        mode: "0600"

    - name: Wait for the game to end, and restore it
      ansible.builtin.command: >-
        /usr/local/sbin/trekkin-admin restore {{ trekkin_release_transfer.stdout }}/backup
        {{ trekkin_release_options }}
      changed_when: true
      register: trekkin_release_restored

    - name: Say what was restored
      ansible.builtin.debug:
        msg: "{{ trekkin_release_restored.stdout }}"
  always:
    - name: Remove the copy, which holds passwords
      ansible.builtin.file:
        path: "{{ trekkin_release_transfer.stdout }}"
        state: absent
