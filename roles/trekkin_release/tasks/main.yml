---
- name: Be ready to undo an update that is cut off
  trekkin_files:
    files:
      /etc/systemd/system/trekkin-recover.service: "{{ lookup('ansible.builtin.file', 'trekkin-recover.service') }}"
    wanted:
      sysinit.target: [trekkin-recover.service]
    links:
      /usr/local/bin/trekkin: /opt/trekkin/current/bin/trekkin

- name: Pack the release and its libraries on the controller
  ansible.builtin.command:
    argv: >-
      {{ [ansible_playbook_python, '-m', 'deploy.bundle', trekkin_release_source,
      trekkin.architecture, trekkin.python, trekkin.glibc] + trekkin_release_games }}
    chdir: "{{ role_path }}/../.."
  delegate_to: localhost
  become: false
  throttle: 1
  check_mode: false
  changed_when: false
  register: trekkin_release_packed

- name: Install whichever of them the Pi lacks, beside what is running
  ansible.builtin.include_tasks: unpack.yml
  loop: "{{ trekkin_release_packed.stdout | from_json | rejectattr('path', 'in', trekkin.unpacked) }}"
  loop_control:
    label: "{{ item.path }}"

- name: Apply the other roles' changes first
  ansible.builtin.meta: flush_handlers

- name: Switch to it
  ansible.builtin.import_tasks: switch.yml
  vars:
    trekkin_release_id: "{{ (trekkin_release_packed.stdout | from_json | last).path | basename }}"
  when: trekkin_release_id != trekkin.release or trekkin_restart_needed
