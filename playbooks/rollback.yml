---
- name: Go back to the release before, keeping all scores
  hosts: trekkin
  become: true
  serial: 1
  max_fail_percentage: 0
  tasks:
    - name: Switch to it
      ansible.builtin.include_role:
        name: trekkin_release
        tasks_from: switch
      vars:
        trekkin_release_id: previous
