"""Cables and optics: a module's memory, as SFF-8636, CMIS and SFF-8472 lay it out."""
import struct

# High alarm, low alarm, high warning and low warning; in degrees, volts, dBm and mA.
LIMITS = {"temperature": (80, -10, 70, -5), "voltage": (3.6, 3.0, 3.5, 3.1), "rx": (5, -10, 4, -8),
          "tx": (6, -9, 4.5, -7),
          "bias": (12, 2, 11, 3)}
A2 = 0xA2  # an SFP's second address, which stands here as a page


def words(monitor, values, bias_factor=1):
    """None is no light."""
    encode = {"temperature": lambda degrees: round(degrees * 256) & 0xFFFF, "voltage": lambda volts: round(volts * 1e4),
              "bias": lambda milliamperes: round(milliamperes * 500 / bias_factor)}.get(
                  monitor, lambda dbm: 0 if dbm is None else round(10 ** (dbm / 10) * 1e4))
    return struct.pack(f">{len(values)}H", *map(encode, values))


class Module:
    """Change an attribute, and the next read shows it. `patches` overwrite bytes, by page and offset."""
    latched = ()

    def __init__(self, copper=False, lanes=4, **facts):
        self.copper, self.vendor, self.part, self.serial = copper, "NVIDIA", "MFS1S00-H010V", "MT2245FT01234"
        self.temperature, self.voltage, self.metres, self.bias_factor = 47.5, 3.281, 10, 1
        self.rx, self.tx = [-1.5 - lane / 4 for lane in range(lanes)], [0.5 + lane / 4 for lane in range(lanes)]
        self.bias = [7.0 + lane / 4 for lane in range(lanes)]
        self.limits, self.patches = dict(LIMITS), {}
        self.reads = []  # the page, the offset and the size of each
        self.delay, self.error = 0, None  # seconds that a read takes; the errno that it ends with
        vars(self).update(facts)

    def texts(self, *offsets):
        return {(0, offset): text.encode("latin-1").ljust(16)[:16]
                for offset, text in zip(offsets, (self.vendor, self.part, self.serial))}

    def monitors(self, **places):
        """A real passive cable claims a temperature and optical limits, with no light."""
        values = {name: value if isinstance(value := getattr(self, name), list) else [value] for name in places}
        return {place: words(name, values[name], self.bias_factor) for name, place in places.items()
                if not (self.copper and name in ("rx", "tx", "bias"))}

    def thresholds(self, page, **offsets):
        return {(page, offset): words(name, self.limits[name], self.bias_factor) for name, offset in offsets.items()}

    def peek(self, page, offset, size):
        memory = bytearray(256)
        for (its_page, at), data in [*self.fields().items(), *self.patches.items()]:
            if its_page == page or (at < 128 and A2 not in (page, its_page)):
                memory[at:at + len(data)] = data
        return bytes(memory[offset:offset + size])

    def read(self, page, offset, size, violations):
        self.reads.append((page, offset, size))
        for its_page, flags in self.latched:
            if its_page == page and offset < flags.stop and flags.start < offset + size:
                violations.append(f"a read of page {page} at {offset} has cleared latched flags")
        return self.peek(page, offset, size)


class Qsfp(Module):
    identifier, form_in_pddr, latched = 0x11, 0, [(0, range(3, 22))]

    def fields(self):
        return {(0, 0): bytes([self.identifier, 7, 0]), (0, 128): bytes([self.identifier, 0xCC, 0x23]),
                (0, 146): bytes([self.metres, 0xA0 if self.copper else 0]), (0, 220): b"\x0c",
                **self.texts(148, 168, 196),
                **self.monitors(temperature=(0, 22), voltage=(0, 26), rx=(0, 34), bias=(0, 42), tx=(0, 50)),
                **self.thresholds(3, temperature=128, voltage=144, rx=176, bias=184, tx=192)}


class Cmis(Module):
    identifier, form_in_pddr, latched = 0x19, 8, [(0, range(8, 12)), (0x11, range(134, 154))]

    @property
    def length_code(self):
        return round(self.metres * 10) if self.metres < 6.4 else 0x40 | self.metres

    def fields(self):
        identity = {(0, 0): bytes([self.identifier, 0x50, 0x80 if self.copper else 0, 6]),
                    (0, 85): bytes([3 if self.copper else 1]), (0, 128): bytes([self.identifier]),
                    (0, 202): bytes([self.length_code]), (0, 212): bytes([0x0A if self.copper else 0]),
                    **self.texts(129, 148, 166)}
        return identity if self.copper else {
            **identity, (1, 159): bytes([3, 7 | self.bias_factor // 2 << 3]),
            **self.monitors(temperature=(0, 14), voltage=(0, 16), tx=(0x11, 154), bias=(0x11, 170), rx=(0x11, 186)),
            **self.thresholds(2, temperature=128, voltage=136, tx=176, bias=184, rx=192)}


class Sfp(Module):
    """An optic has calibrated monitors with limits. A passive cable has nothing at its second address."""
    latched = [(A2, range(112, 118))]

    def __init__(self, **facts):
        super().__init__(lanes=1, **facts)

    def fields(self):
        identity = {(0, 0): bytes([3, 4, 0x21 if self.copper else 7]), (0, 8): bytes([4 if self.copper else 0]),
                    (0, 18): bytes([self.metres]), **self.texts(20, 40, 68)}
        return identity if self.copper else {
            **identity, (0, 92): b"\x68\xf0\x08",
            **self.monitors(temperature=(A2, 96), voltage=(A2, 98), bias=(A2, 100), tx=(A2, 102), rx=(A2, 104)),
            **self.thresholds(A2, temperature=0, voltage=8, bias=16, tx=24, rx=32)}
