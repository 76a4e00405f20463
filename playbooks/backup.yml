---
- name: Fetch each Pi's scores and settings
  hosts: trekkin
  become: true
  vars:
    trekkin_backups: "{{ playbook_dir }}/../backups"
  tasks:
    - name: Make a private folder, since a backup holds the Wi-Fi password
      ansible.builtin.file:
        path: "{{ trekkin_backups }}"
        state: directory
        mode: "0700"
      delegate_to: localhost
      become: false
      throttle: 1

    - name: Take the backup
      when: not ansible_check_mode
      block:
        - name: Find room for it on the Pi
          ansible.builtin.command: /usr/local/sbin/trekkin-admin transfer-folder
          changed_when: false
          register: transfer

        - name: Pack it, while play goes on
          ansible.builtin.command: /usr/local/sbin/trekkin-admin back-up {{ transfer.stdout }}/backup.tar.gz
          changed_when: false

        - name: Fetch it
          # With sudo, Ansible would read all of it into the Pi's memory.
          vars:
            ansible_become: false
          ansible.builtin.fetch:
            src: "{{ transfer.stdout }}/backup.tar.gz"
            dest: "{{ trekkin_backups }}/{{ inventory_hostname }}-{{ now(fmt='%Y-%m-%d-%H%M%S') }}.tar.gz"
            flat: true
      always:
        - name: Remove it from the Pi
          ansible.builtin.file:
            path: "{{ transfer.stdout }}"
            state: absent
          changed_when: false
          when: transfer is succeeded
