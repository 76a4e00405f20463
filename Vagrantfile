# A Debian 13 VM, made into an appliance by the same playbook as a Pi.
# Panels connect to port 8000 on this machine, and the status is on port 8080.
Vagrant.configure("2") do |config|
  config.vm.box = ENV.fetch("TREKKIN_BOX", "bento/debian-13")
  config.vm.hostname = "trekkin"
  config.vm.synced_folder ".", "/vagrant", disabled: true
  config.vm.network "forwarded_port", guest: 8000, host: 8000, host_ip: "127.0.0.1"
  config.vm.network "forwarded_port", guest: 80, host: 8080, host_ip: "127.0.0.1"

  config.vm.provider "virtualbox" do |machine|
    machine.gui = true
    machine.memory = 1024
  end

  config.vm.provision "ansible" do |ansible|
    ansible.playbook = "site.yml"
    ansible.playbook_command = File.expand_path(".venv/bin/ansible-playbook", __dir__)
    ansible.compatibility_mode = "2.0"
    ansible.groups = { "trekkin" => ["default"] }
  end
end
