from rigs.broker import MqttNode, refuses_a_stranger
from rigs.field import Referee
from rigs.live import eventually


def test_the_broker_starts_for_the_first_node_beside_an_owners_and_outlives_a_kill(pis):
    pi = pis[1]
    pi.wait_until_up()
    assert (
        pi.attempt("systemctl is-active mosquitto trekkin-broker").stdout.split()
        == ["inactive"] * 2
    )
    assert pi.attempt("systemctl is-enabled mosquitto").stdout.strip() == "disabled"
    owners = pi.run("systemctl start mosquitto; systemctl show --value -p MainPID mosquitto")
    referee = Referee(pi, pi.run("/usr/local/bin/trekkin pin"), tls=True, port=443)

    def has_link(node):
        return any(
            each["node"] == node.id and each["link"] == "mqtt" and each["online"]
            for each in referee.briefing["nodes"]
        )

    with referee.adopt(MqttNode(pi, "hill")).connect() as hill:
        eventually(lambda: has_link(hill))
        assert refuses_a_stranger(pi.host, 1884)
        with referee.adopt(MqttNode(pi, "ford")).connect() as ford:
            eventually(lambda: has_link(ford))
        referee.say("start", mode="domination")
        pi.run("systemctl kill --signal=KILL trekkin-broker")
        hill.tap("red")
        eventually(lambda: not hill.kept and hill.state["owner"] == "red")
        referee.say("stop")
    assert pi.run("stat -c '%U %a' /run/trekkin-broker.logins") == "mosquitto 600"
    assert pi.run("systemctl show --value -p MainPID mosquitto; systemctl stop mosquitto") == owners
    assert pi.admin_status()["failed_units"] == []
