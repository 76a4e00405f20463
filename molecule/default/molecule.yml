---
# Three containers like stock Raspberry Pi OS Lite, on real systemd, with no way to the internet.
prerun: false
ansible:
  executor:
    backend: ansible-playbook
    args:
      ansible_playbook:
        - --inventory=/var/tmp/trekkin-lab/hosts.json
  env:
    ANSIBLE_CONFIG: ${MOLECULE_PROJECT_DIRECTORY}/ansible.cfg
verifier:
  name: testinfra
  directory: ../../tests/on_systemd
  options:
    v: true
    p: no:cacheprovider
    durations: "5"
    junit-xml: ${MOLECULE_PROJECT_DIRECTORY}/build/molecule.xml
scenario:
  test_sequence: [destroy, create, converge, idempotence, verify, destroy]
