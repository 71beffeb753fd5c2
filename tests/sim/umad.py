"""The umad devices of a fake node: sockets, on which each message is a 64-byte header and a MAD."""
import selectors
import socket
import struct
import threading
from dataclasses import dataclass

from . import clock

HEADER = 64
GET, SET = 1, 2
CLASS_PORT_INFO, PORT_COUNTERS, PORT_INFO, EXTENDED, NODE_INFO, PORT_STATUS = 0x01, 0x12, 0x15, 0x1D, 0x11, 0x40
NODE_DESCRIPTION, SWITCH_INFO, PORT_STATE_INFO, CABLE_INFO = 0x10, 0x12, 0x87, 0x32
VENDOR_CLASS, GENERAL_INFO, ACCESS_REGISTER = 0x0A, 0x17, 0x51


@dataclass
class Request:
    header: bytes
    mad: bytes
    time: float

    def __post_init__(self):
        self.queue_pair, self.queue_key, self.lid, self.service_level = struct.unpack_from(">IIHB", self.header, 20)
        self.pkey_index, = struct.unpack_from("=H", self.header, 56)
        self.mad_class, self.method = self.mad[1], self.mad[3]
        self.attribute, = struct.unpack_from(">H", self.mad, 16)
        self.is_smp = self.mad_class in (0x01, 0x81)
        self.modifier, = struct.unpack_from(">I", self.mad, 20)
        self.m_key = int.from_bytes(self.mad[24:32], "big") if self.is_smp else 0
        self.hops = self.mad[7] if self.mad_class == 0x81 else 0

    def reply(self, data=b"", status=0, offset=64, size=256):
        mad = bytearray(self.mad[:24].ljust(size, b"\0"))
        mad[3] = 0x81
        struct.pack_into(">H", mad, 4, status | (0x8000 if self.mad_class == 0x81 else 0))
        mad[offset:offset + len(data)] = data
        return self.header + bytes(mad)

    def timeout(self):
        """What the kernel returns when no answer has come."""
        return self.header[:4] + struct.pack("=I", 110) + self.header[8:] + self.mad[:24]


class UmadServer:
    """Serves every port of a node, and its netlink, from one thread."""

    def __init__(self):
        self.selector = selectors.DefaultSelector()
        self.lock = threading.RLock()
        self.running = True
        self.thread = threading.Thread(target=self._serve, daemon=True)
        self.thread.start()

    def listen(self, path, port, handle=None):
        """A `handle` takes the port, the connection and a message, and gives the replies."""
        listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        path.parent.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)
        listener.bind(str(path))
        listener.listen(64)
        self.selector.register(listener, selectors.EVENT_READ, (self._accept, port, handle or self.answer_mad))

    def _serve(self):
        while self.running:
            for key, _ in self.selector.select(0.2):
                step, port, handle = key.data
                with self.lock:
                    step(key.fileobj, port, handle)

    def _accept(self, listener, port, handle):
        port.opens += 1
        port.open_now += 1
        self.selector.register(listener.accept()[0], selectors.EVENT_READ, (self._answer, port, handle))

    def _answer(self, connection, port, handle):
        try:
            message = connection.recv(4096)
        except ConnectionError:
            message = b""
        if not message:
            port.open_now -= 1
            self.selector.unregister(connection)
            connection.close()
            return
        for item in filter(None, handle(port, connection, message)):
            if isinstance(item, tuple):
                clock.call_later(item[0], self.send, connection, item[1])
            else:
                self.send(connection, item)

    @staticmethod
    def answer_mad(port, _, message):
        request = Request(message[:HEADER], message[HEADER:], clock.now())
        port.requests.append(request)
        reply = port.answer(request)
        return port.misbehave(request, reply) if port.misbehave else [reply]

    @staticmethod
    def send(connection, message):
        try:
            connection.send(message)
        except OSError:
            pass  # The program has closed the device, as it may.

    def close(self):
        self.running = False
        self.thread.join()
        for key in list(self.selector.get_map().values()):
            key.fileobj.close()
        self.selector.close()
