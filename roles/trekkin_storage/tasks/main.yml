---
- name: Keep logs in memory, and bounded
  trekkin_files:
    files:
      /etc/systemd/journald.conf.d/trekkin.conf: |
        [Journal]
        Storage=volatile
        RuntimeMaxUse=16M
  notify: Restart the journal

- name: Prepare the data folder at each boot
  trekkin_files:
    programs:
      /usr/local/sbin/trekkin-data: "{{ lookup('ansible.builtin.file', 'trekkin-data') }}"
    files:
      /etc/systemd/system/trekkin-data.service: "{{ lookup('ansible.builtin.template', 'trekkin-data.service.j2') }}"
    restart: true

# A stock system's root has already grown to fill the card, which leaves no room for this.
- name: Keep the root read-only, and grow the data partition to fill the card
  trekkin_files:
    files:
      /etc/fstab: "{{ lookup('ansible.builtin.file', 'fstab') }}"
      /etc/systemd/system/trekkin-grow.service: "{{ lookup('ansible.builtin.file', 'trekkin-grow.service') }}"
    wanted:
      multi-user.target: [trekkin-grow.service]
    masked:
      - apt-daily-upgrade.timer
      - apt-daily.timer
      - dpkg-db-backup.timer
      - e2scrub_all.timer
      - e2scrub_reap.service
      - fstrim.timer
      - ldconfig.service
      - systemd-hwdb-update.service
      - systemd-journal-catalog-update.service
      - systemd-journal-flush.service
      - systemd-machine-id-commit.service
      - systemd-pstore.service
      - systemd-random-seed.service
      - systemd-remount-fs.service
      - systemd-sysusers.service
      - systemd-update-done.service
  when: trekkin.own_image
