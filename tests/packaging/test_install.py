"""`cmake --install`, from a clone of what is committed."""
import os
import shutil

from harness.paths import BUILD, TOP
from harness.rig import FAST
from tools import files_in, run


def test_a_clone_installed_to_a_prefix_serves_counters_without_its_source(rig, tmp_path):
    clone, prefix = tmp_path / "clone", tmp_path / "prefix"
    run("git", "clone", "--quiet", TOP, clone)
    # The other tests have the optimised program, which takes twice as long to build.
    run("cmake", "-S", clone, "-B", clone / "build", "-DCMAKE_BUILD_TYPE=Debug")
    run("cmake", "--build", clone / "build", "--parallel", os.cpu_count())
    run("cmake", "--install", clone / "build", "--prefix", prefix)
    shutil.rmtree(clone)

    program = prefix / "sbin/fabric-snmpd"
    unit = (prefix / "lib/systemd/system/fabric-snmpd.service").read_text()
    assert f"ExecStart={program} " in unit and f"EnvironmentFile=-{prefix}/etc/default/fabric-snmpd\n" in unit
    assert (prefix / "etc/default/fabric-snmpd").exists()

    rig.node.add_hca().set(PortXmitData=1000)
    rig.nicctl.add_card().counters["octets_rx_ok"] = 777
    rig.nicctl.publish()
    rig.snmpd.start()
    rig.spawn(rig.node.command(program, *rig.flags(), *FAST))
    rig.expect("mlx5_0/1", ifHCOutOctets=4000)
    rig.expect(rig.nicctl.cards[0].port_name, fabAmdPortOctetsRxOk=777)
    assert f"{prefix}/share/snmp/mibs" in run(*rig.node.command(program, "doctor", *rig.flags()))


def test_destdir_stages_everything_and_a_second_install_keeps_the_flags(tmp_path):
    def install():
        run("cmake", "--install", BUILD, "--prefix", "/opt/fabric", env={**os.environ, "DESTDIR": str(tmp_path)})
    install()
    assert {path for path in files_in(tmp_path) if not path.startswith("/opt/fabric/")} == {
        "/etc/opt/fabric/default/fabric-snmpd"}
    unit = (tmp_path / "opt/fabric/lib/systemd/system/fabric-snmpd.service").read_text()
    assert "=-/etc/opt/fabric/default/fabric-snmpd\n" in unit and str(tmp_path) not in unit

    flags = tmp_path / "etc/opt/fabric/default/fabric-snmpd"
    flags.write_text("edited")
    install()
    assert flags.read_text() == "edited"
