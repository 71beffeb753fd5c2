"""NVIDIA's firmware, as far as its vendor MADs go. scripts/test-registers checks these layouts with mstreg."""
import struct

from . import umad
from .modules import Cmis, words

PMLP, PPCNT, PDDR, MFCR, MFSM, FORE, MTMP, MCIA, MSGI = (0x5002, 0x5008, 0x5031, 0x9001, 0x9003, 0x9007, 0x900A, 0x9014,
                                                         0x9021)
# The bits of each request that may be set: its indexes. Any other may clear, reset or lock something.
INDEXES = {PMLP: {1: 0xFF}, PDDR: {1: 0xFF, 2: 0x40, 7: 0xFF}, MFCR: {}, MFSM: {0: 0x0F}, FORE: {}, MSGI: {},
           MTMP: {2: 0x0F, 3: 0xFF}, MCIA: dict.fromkeys([1, 4, 5, 6, 7, 9, 10, 11], 0xFF)}
MODULE_NUMBER = 1  # of a card's second port


class Firmware:
    def __init__(self, violations, modules=None):
        """`modules` gives the module in a port, or None."""
        self.violations, self.modules = violations, modules or {}.get
        self.has_registers, self.is_silent, self.lacks, self.ignores = True, False, set(), set()
        self.temperature, self.uptime, self.serial = 61.25, 864000, "MT2140X09876"
        self.fans, self.slow_fans = {1: 6500, 2: 5800, 4: 6450}, set()
        self.requests = []

    def asked(self, register):
        return [request for request in self.requests
                if (request.attribute, request.modifier) == (umad.ACCESS_REGISTER, register)]

    def answer(self, request):
        self.requests.append(request)
        if request.method != umad.GET:
            self.violations.append(f"a Set of the vendor's attribute {request.attribute:#x}")
        if self.is_silent or request.modifier in self.ignores:
            return request.timeout()
        if request.attribute == umad.CLASS_PORT_INFO:
            return request.reply(b"\1\1")
        if request.attribute == umad.GENERAL_INFO:
            return request.reply(struct.pack(">2xH24xI16x16s4x3I48xI", 0xD2F0, self.uptime, b"MT_0000000063", 27, 2010,
                                             6102, self.has_registers << 20), offset=32)
        if request.attribute != umad.ACCESS_REGISTER or not self.has_registers:
            return request.reply(status=0x0C)
        register, data = request.modifier, bytearray(request.mad[36:])
        if any(byte & ~INDEXES.get(register, {}).get(offset, 0) for offset, byte in enumerate(data)):
            self.violations.append(f"register {register:#x} was asked with more than its indexes: {data[:16].hex()}")
        if register not in INDEXES or register in self.lacks:
            return request.reply(status=0x14)
        for offset, field in self._fields(register, data).items():
            data[offset:offset + len(field)] = field
        return request.reply(data, offset=36)

    def _fields(self, register, asked):
        def mask(fans):
            return struct.pack(">H", sum(1 << fan for fan in fans))
        return {
            PMLP: lambda: {3: b"\4", 7: bytes([MODULE_NUMBER])},
            MCIA: lambda: self._module_bytes(*struct.unpack_from(">xB2xBBH2xH", asked)),
            PDDR: lambda: self._module_info(self.modules(asked[1])) if (asked[2], asked[7]) == (0x40, 3) else {},
            MTMP: lambda: {6: struct.pack(">h", round(self.temperature * 8)), 14: struct.pack(">h", 105 * 8)},
            MSGI: lambda: {0: self.serial.encode(), 32: b"MQM8790-HS2F", 56: b"AK", 64: b"Jaguar Unmng IB 200"},
            MFCR: lambda: {4: mask(self.fans)},
            MFSM: lambda: {6: struct.pack(">H", self.fans.get(asked[0], 0))},
            FORE: lambda: {0: mask(self.slow_fans)},
        }[register]()

    def _module_bytes(self, number, address, page, offset, size):
        module = self.modules(1) if number == MODULE_NUMBER else None
        if not module or module.error or address != 0x50 or size > 48:
            return {3: b"\x09" if module else b"\x03"}
        return {16: module.read(page, offset, size, self.violations)}

    @staticmethod
    def _module_info(module):
        if not module:
            return {12: b"\x40"}
        is_cmis = isinstance(module, Cmis)
        technology = (0x0A if is_cmis else 0xA0) if module.copper else 0
        texts = {offset: text for (_, offset), text in module.texts(28, 44, 68).items()}
        identity = {8: bytes([technology]), **texts, 12: bytes([
            0x30 if module.copper else 0x10, module.length_code if is_cmis else module.metres, module.form_in_pddr])}
        alarms = {name: words(name, limits[:2], module.bias_factor) for name, limits in module.limits.items()}
        return identity if module.copper else {
            **identity, **module.monitors(temperature=84, voltage=86, rx=88, tx=104, bias=120),
            136: b"".join(alarms[name] for name in ("temperature", "voltage", "rx", "tx", "bias")),
            162: bytes([module.bias_factor // 2 << 2])}
