---
- name: Say what is missing
  ansible.builtin.debug:
    var: trekkin_packages_missing
  changed_when: ansible_check_mode

- name: Install it from the Pi's own sources, by way of the controller
  when: not ansible_check_mode
  block:
    - name: Read the Pi's package sources, their keys, and what it has
      ansible.builtin.shell:
        cmd: |
          set -o pipefail
          tar --create --gzip --dereference --ignore-failed-read --directory / \
            etc/apt/{sources.list,sources.list.d,preferences.d,trusted.gpg,trusted.gpg.d,keyrings} \
            usr/share/keyrings var/lib/dpkg/status | base64
        executable: /bin/bash
      register: trekkin_packages_state
      changed_when: false

    - name: Download the packages on the controller
      ansible.builtin.command:
        argv: "{{ [ansible_playbook_python, '-m', 'deploy.debs', trekkin.architecture] + trekkin_packages_missing }}"
        chdir: "{{ role_path }}/../.."
        stdin: "{{ trekkin_packages_state.stdout }}"
      delegate_to: localhost
      become: false
      throttle: 1
      register: trekkin_packages_archive
      changed_when: false

    - name: Copy them to the Pi
      ansible.builtin.copy:
        src: "{{ trekkin_packages_archive.stdout }}"
        dest: /var/tmp/trekkin-debs.tar
        mode: "0600"

    - name: Install them, finishing first any install that was cut off
      ansible.builtin.command:
        argv:
          - /usr/local/sbin/trekkin-admin
          - writable
          - sh
          - -ec
          - |
            folder=$(mktemp --directory --tmpdir=/var/tmp)
            trap 'rm -r "$folder" /var/tmp/trekkin-debs.tar' EXIT
            tar --extract --file /var/tmp/trekkin-debs.tar --directory "$folder"
            dpkg --configure --pending --force-confold || true
            apt-get install --yes --no-remove --no-install-recommends \
              --option Dir::Etc::SourceList=/dev/null --option Dir::Etc::SourceParts=/dev/null \
              --option Dpkg::Options::=--force-confold "$folder"/*.deb
      environment:
        DEBIAN_FRONTEND: noninteractive
      changed_when: true
