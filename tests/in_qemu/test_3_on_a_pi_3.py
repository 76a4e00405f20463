def test_the_card_as_shipped_boots_and_serves_a_panel_through_a_usb_network_adapter(new_machine):
    pi = new_machine("raspi3b")
    pi.power_on().wait_until_serving()
    pi.wait_until_up()
    pi.crew("a")
    status = pi.status()
    assert (status["phase"], status["problems"]) == ("start-wait", [])
