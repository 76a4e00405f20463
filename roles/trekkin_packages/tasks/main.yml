---
- name: Bring and install whatever is missing
  ansible.builtin.include_tasks: bring.yml
  vars:
    trekkin_packages_missing: "{{ trekkin_packages_needed | difference(trekkin.packages) | sort }}"
  when: trekkin_packages_needed is not subset(trekkin.packages)
