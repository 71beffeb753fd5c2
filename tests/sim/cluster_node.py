"""A node with one of everything, under a steady load: for the demo, and for tests of monitoring systems."""
import threading

from . import clock
from . import nicctl as amd
from .modules import Cmis, Qsfp
from .netlink import Dcb
from .pci import Slot
from .ports import DOWN


class BusyNode:
    """Use it in a `with`. `gbps` maps a port's name to what it receives and sends."""

    def __init__(self, node, nicctl, step=0.05):
        self.node, self.nicctl, self.step = node, nicctl, step
        self.gbps = {"mlx5_0/1": (312.5, 298.0), "mlx5_1/1": (96.0, 97.5), "mlx5_3/1": (41.0, 12.5),
                     "hfi1_0/1": (61.5, 58.0), "ionic_0/1": (187.0, 190.5)}
        self.stopped = threading.Event()
        self.thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stopped.set()
        if self.thread.is_alive():
            self.thread.join()

    def start(self):
        self.hcas = [self.node.add_hca("mlx5_0", capabilities2=2), self.node.add_hca("mlx5_1")]
        self.spare = self.node.add_hca("mlx5_2", state=DOWN, lid=0)
        self.roce = self.node.add_roce("mlx5_3", speed=200000)
        self.node.netlink.dcb[self.roce.netdev] = Dcb(pfc=1 << 3).trust_dscp()
        self.hfi = self.node.add_hfi()
        self.card = self.nicctl.add_card(lifs=2)
        self.node.add_roce("ionic_0", "ionic", self.card.eth_pci, netdev=self.card.lifs[0].name,
                           roce=["tx_rdma_cnp_pkts", "rx_rdma_cnp_pkts", "rx_rdma_ecn_pkts", "resp_rx_outouf_seq"])
        self.hcas[1].set(SymbolErrorCounter=17, PortRcvErrors=2, LinkDownedCounter=1)
        self._fit_out()
        self.started = clock.now() - 600
        self._advance()
        self.nicctl.publish()
        self.thread.start()
        return self

    def add_hca(self, name, gbps):
        self.gbps[f"{name}/1"] = gbps, 0.9 * gbps
        self.hcas.append(self.node.add_hca(name))

    def _fit_out(self):
        for number, port in enumerate([*self.hcas, self.spare, self.roce]):
            port.neighbour.description, port.neighbour.port = f"leaf{number + 1}", 12
            port.neighbour.guid += number
            port.slot = Slot(port.device).set_vpd(serial=f"MT2310X0123{number}").set_temperatures(asic=58 + number)
        self.hcas[0].add_ipoib()
        self.hcas[0].slot.set_temperatures(asic=58, Module0=51)
        self.hcas[0].module = Cmis(part="MMA4Z00-NS400", serial="MT2318FT00071", metres=0, temperature=51)
        self.roce.module = Qsfp()
        self.hfi.neighbour.guid = 0x00117501027AB123

    def _octets(self, name):
        return [int(gbps * 1e9 / 8 * (clock.now() - self.started)) for gbps in self.gbps[name]]

    def _advance(self):
        for port in self.hcas:
            received, sent = self._octets(port.name)
            port.set(PortRcvData=received // 4, PortXmitData=sent // 4, PortXmitWait=sent // 10**7,
                     PortRcvPkts=received // 4096, PortXmitPkts=sent // 4096,
                     PortUnicastRcvPkts=received // 4096, PortUnicastXmitPkts=sent // 4096)
        errors = int((clock.now() - self.started) * 4800)
        lanes = {f"rx_err_lane_{lane}_phy": errors * share // 10 for lane, share in enumerate((2, 5, 1, 2))}
        self.hcas[0].set_statistics(rx_corrected_bits_phy=errors, **lanes)
        received, sent = self._octets(self.hfi.name)
        self.hfi.vls[0] = [sent // 8, received // 8, sent // 8192, received // 8192, sent // 10**7] + [0] * 9
        self.hfi.set(portRcvData=received // 8, portXmitData=sent // 8, portXmitWait=sent // 10**7,
                     portRcvPkts=received // 8192, portXmitPkts=sent // 8192)
        received, sent = self._octets(self.roce.name)
        self.roce.set(rx_bytes_phy=received, tx_bytes_phy=sent, rx_packets_phy=received // 4200,
                      tx_packets_phy=sent // 4200, rx_corrected_bits_phy=errors, **lanes, rx_prio3_pause=errors // 100,
                      tx_prio3_pause=0, rx_prio3_pause_duration=errors, tx_prio3_pause_duration=0)
        self.roce.fec_blocks = errors, 0
        self.roce.set_roce(np_cnp_sent=received // 10**9, np_ecn_marked_roce_packets=received // 10**8)

        received, sent = self._octets("ionic_0/1")
        card, lif = self.card, self.card.lifs[0]
        card.counters.update(octets_rx_ok=received, octets_tx_ok=sent, frames_rx_unicast=received // 4200,
                             frames_tx_unicast=sent // 4200, rsfec_correctable_word=received // 10**11)
        card.rates.update(rx_bps=f"{self.gbps['ionic_0/1'][0]} Gbps", tx_bps=f"{self.gbps['ionic_0/1'][1]} Gbps")
        lif.counters.update(rx_unicast_bytes=received, tx_unicast_bytes=sent)
        for number, share in (4, 2), (5, 4), (6, 4):
            lif.set_qp(number, {amd.QP_BYTES: sent // share, amd.QP_PACKETS: sent // share // 4096})

    def _run(self):
        while not clock.wait(self.stopped, self.step):
            self._advance()
            self.nicctl.publish(amd.PORT_STATISTICS, amd.LIF_STATISTICS, amd.QPS)
