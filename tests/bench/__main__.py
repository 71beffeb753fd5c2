import os
import platform
import re
import sys
from pathlib import Path

from . import commands, footprint, latency, omni_path, qps, subnet, walks

PARTS = {"walks": walks.run, "latency": latency.run, "qps": qps.run, "footprint": footprint.run, "subnet": subnet.run,
         "limits": subnet.run_at_the_limits, "omni-path": omni_path.run, "commands": commands.run}

if not PARTS.keys() >= set(sys.argv[1:]):
    sys.exit(f"usage: scripts/bench [{'|'.join(PARTS)}]...")
model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
print(f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, Linux {platform.release()}")
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
