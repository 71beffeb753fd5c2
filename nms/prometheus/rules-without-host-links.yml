# Load this beside rules.yml if every node runs the daemon. A host's link is then reported by its node alone, and not by
# its switch too. fabPortFarKind is 1 for a host, and only a switch's ports have a fabPortLabel.
groups:
  - name: fabric-without-host-links
    rules:
      - record: fabric:port_left_to_its_node
        expr: max by (instance, fabPortName) (fabPortFarKind{fabPortLabel!=""} == 1)
