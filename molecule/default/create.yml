---
- name: Create the lab
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Create its network and containers
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, rigs.lab, create]
        chdir: "{{ playbook_dir }}/../.."
      environment:
        PYTHONPATH: .:tests
      changed_when: true
