"""A relay between the daemon and snmpd's AgentX socket, which notes the type of each PDU that the daemon sends."""
import selectors
import socket
import threading

OPEN, REGISTER, UNREGISTER = 1, 3, 4  # RFC 2741, section 6.1
HEADER, NETWORK_BYTE_ORDER = 20, 0x10


class AgentxTap:
    """Use it in a `with`, and give the daemon its `path`."""

    def __init__(self, snmpd):
        self.path, self.master, self.sent = snmpd.folder / "tap", snmpd.agentx, []
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.bind(str(self.path))
        self.listener.listen()
        threading.Thread(target=self._serve, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def _serve(self):
        try:
            while True:
                with self.listener.accept()[0] as agent, socket.socket(socket.AF_UNIX) as master:
                    master.connect(str(self.master))
                    self._relay(agent, master)
        except OSError:
            pass  # The test is over.

    def _relay(self, agent, master):
        unread = b""
        with selectors.DefaultSelector() as selector:
            selector.register(agent, selectors.EVENT_READ, master)
            selector.register(master, selectors.EVENT_READ, agent)
            while True:
                for key, _ in selector.select():
                    try:
                        data = key.fileobj.recv(65536)
                        key.data.sendall(data)
                    except ConnectionError:
                        data = b""
                    if not data:
                        return
                    if key.fileobj is agent:
                        unread = self._note(unread + data)

    def _note(self, unread):
        while len(unread) >= HEADER:
            size = HEADER + int.from_bytes(unread[16:20], "big" if unread[2] & NETWORK_BYTE_ORDER else "little")
            if len(unread) < size:
                break
            self.sent.append(unread[1])
            unread = unread[size:]
        return unread
