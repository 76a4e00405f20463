---
- name: Say how each Pi is
  hosts: trekkin
  become: true
  tasks:
    - name: Ask it
      ansible.builtin.command: /usr/local/sbin/trekkin-admin status
      register: answer
      check_mode: false
      changed_when: false

    - name: Show the answer
      ansible.builtin.debug:
        msg: "{{ answer.stdout | from_json }}"
