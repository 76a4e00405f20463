---
- name: Find out which Pis are switched on, so that one which is off holds up no batch
  hosts: trekkin
  tasks:
    - name: Say hello
      ansible.builtin.ping:

- name: Make each Pi a Trekkin' appliance, with the release in this checkout
  hosts: trekkin
  become: true
  # One Pi goes first, and any failure stops the rest.
  serial: "{{ trekkin_batches | default([1, 5]) }}"
  max_fail_percentage: 0
  roles:
    - trekkin_platform
    - trekkin_boot
    - trekkin_packages
    - trekkin_storage
    - trekkin_services
    - trekkin_network
    - trekkin_access
    - trekkin_settings
    - trekkin_release
