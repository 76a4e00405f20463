---
# Not 1883, which is left to any broker of the owner's.
trekkin_broker_port: 1884
