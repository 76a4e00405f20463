---
- name: Write this machine's defaults
  trekkin_files:
    files:
      /etc/trekkin/defaults.toml: "{{ lookup('ansible.builtin.template', 'defaults.toml.j2') }}"
    restart: true

- name: Put a trekkin.toml on the boot partition
  ansible.builtin.include_tasks: place.yml
  vars:
    trekkin_settings_source: "{{ trekkin_settings_file or role_path ~ '/../../boot/trekkin.toml' }}"
    trekkin_settings_text: "{{ lookup('ansible.builtin.file', trekkin_settings_source) }}\n"
    trekkin_settings_digest: "{{ trekkin_settings_text | hash('sha256') }}"
    trekkin_settings_edited: "{{ trekkin.settings_digest not in ['', trekkin.settings_digest_written] }}"
  when:
    - trekkin_settings_file | length > 0 or trekkin.settings_path | length == 0
    - trekkin_settings_digest != trekkin.settings_digest
