"""Our firmware under real MicroPython, with a pretend board around it."""

import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

from rigs.lcd import Hd44780

_FIRMWARE = Path(__file__).parents[2] / "firmware"
_START = """
import sys
sys.path.append({board!r})
sys.path.append({folder!r})
scope = {{}}
exec(open({board!r} + "/machine.py").read(), scope)
sys.modules["machine"] = type("machine", (), scope)
exec(open({program!r}).read(), {{"__name__": "__main__"}})
"""


class Board:
    def __init__(self, folder, program, **config):
        """`config` is added to the end of the program's sample settings."""
        folder = shutil.copytree(_FIRMWARE, folder / "board", dirs_exist_ok=True)
        with (folder / f"{program}_config.py").open("a") as file:
            file.writelines(f"{name} = {value!r}\n" for name, value in config.items())
        board = Path(__file__).with_name("board")
        start = _START.format(
            board=str(board), folder=str(folder), program=f"{folder}/{program}.py"
        )
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("micropython"), "-X", "heapsize=200k", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lcd, self.pins, self.changes, self.said = Hd44780(), {}, [], []
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            match line.split():
                case ["pin", pin, level]:
                    self.pins[int(pin)] = int(level)
                    self.changes.append((int(pin), int(level)))
                case ["i2c", "39", *data]:
                    for byte in data:
                        self.lcd.through_backpack(int(byte))
                case _:
                    self.said.append(line)

    def drive(self, pin, level, then_s=0.05):
        print(pin, level, file=self.process.stdin, flush=True)
        time.sleep(then_s)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self._reader.join()
        self.process.communicate()
        assert "Traceback" not in "".join(self.said), "".join(self.said)
