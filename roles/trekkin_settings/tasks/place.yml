---
- name: Say that the venue's edits stand
  ansible.builtin.debug:
    msg: >-
      {{ trekkin.settings_path }} was edited at the venue, so {{ trekkin_settings_source }} was not
      applied. playbooks/backup.yml fetches theirs. -e trekkin_settings_overwrite=true replaces it.
  when: trekkin_settings_edited and not trekkin_settings_overwrite | bool

- name: Replace the file
  when: not trekkin_settings_edited or trekkin_settings_overwrite | bool
  block:
    - name: Check it on the controller
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, trekkin, check-config, "{{ trekkin_settings_source }}"]
      delegate_to: localhost
      become: false
      check_mode: false
      changed_when: false
      register: trekkin_settings_checked

    - name: Refuse to lock ourselves out
      ansible.builtin.fail:
        msg: "{{ trekkin_settings_source }} has none of the Pi's access.ssh_keys, which would lock you out."
      when:
        - trekkin.keys_in_use | length > 0
        - trekkin.keys_in_use | select('in', trekkin_settings_checked.stdout) | length == 0

    - name: Write it, with the venue's own kept beside it
      trekkin_files:
        files:
          /boot/firmware/trekkin.toml: "{{ trekkin_settings_text }}"
        set_aside: "{{ ['/boot/firmware/trekkin.toml'] * trekkin_settings_edited + ['/boot/firmware/trekkin.toml.txt'] }}"
        restart: true
      no_log: true

    - name: Note what was written, to tell it from a later edit
      trekkin_files:
        files:
          /etc/trekkin/settings.sha256: "{{ trekkin_settings_digest }}"
