"""An HD44780, from its data sheet: what it would show, given what is put on its pins."""

_ROW_STARTS = (0x00, 0x40, 0x14, 0x54)


class Hd44780:
    def __init__(self):
        self._memory = bytearray(b" " * 128)
        self._address = self._expander = 0
        self._is_wide, self._is_on, self._high = True, False, None

    def latch(self, is_data, nibble):
        """At each falling edge of E. It powers up in 8-bit mode, with the low four pins loose."""
        if self._is_wide:
            self._take(is_data, nibble << 4)
        elif self._high is None:
            self._high = nibble
        else:
            high, self._high = self._high, None
            self._take(is_data, high << 4 | nibble)

    def through_backpack(self, byte):
        if self._expander & 4 and not byte & 4:
            self.latch(self._expander & 1, self._expander >> 4)
        self._expander = byte

    def _take(self, is_data, byte):
        if is_data:
            self._memory[self._address] = byte
            self._address = (self._address + 1) % 128
        elif byte & 0x80:
            self._address = byte & 0x7F
        elif byte & 0xE0 == 0x20:
            self._is_wide = bool(byte & 0x10)
        elif byte & 0xF8 == 0x08:
            self._is_on = bool(byte & 4)
        elif byte == 1:
            self._memory[:], self._address = b" " * 128, 0

    @property
    def rows(self):
        shown = self._memory if self._is_on else b" " * 128
        return [shown[at : at + 20].decode("latin-1").replace("\xff", "#") for at in _ROW_STARTS]

    @property
    def command(self):
        return " ".join(" ".join(self.rows[:2]).split())
