# WARNING: This file was auto-generated using snmp_exporter generator, manual changes will be lost.
modules:
  fabric:
    walk:
    - 1.3.6.1.2.1.2.2.1.13
    - 1.3.6.1.2.1.2.2.1.14
    - 1.3.6.1.2.1.2.2.1.19
    - 1.3.6.1.2.1.2.2.1.20
    - 1.3.6.1.2.1.31.1.1.1.1
    - 1.3.6.1.2.1.31.1.1.1.10
    - 1.3.6.1.2.1.31.1.1.1.11
    - 1.3.6.1.2.1.31.1.1.1.6
    - 1.3.6.1.2.1.31.1.1.1.7
    - 1.3.6.1.4.1.33049.3.1.1
    - 1.3.6.1.4.1.8072.9999.9999.199.1.1
    - 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.2
    - 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.3
    - 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.4
    - 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.5
    - 1.3.6.1.4.1.8072.9999.9999.199.1.2
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3
    - 1.3.6.1.4.1.8072.9999.9999.199.1.4
    - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1
    metrics:
    - name: ifInDiscards
      oid: 1.3.6.1.2.1.2.2.1.13
      type: counter
      help: Good packets received and dropped. - 1.3.6.1.2.1.2.2.1.13
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      - labels:
        - ifIndex
        labelname: ifName
        oid: 1.3.6.1.2.1.31.1.1.1.1
        type: DisplayString
    - name: ifInErrors
      oid: 1.3.6.1.2.1.2.2.1.14
      type: counter
      help: Bad packets received. - 1.3.6.1.2.1.2.2.1.14
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      - labels:
        - ifIndex
        labelname: ifName
        oid: 1.3.6.1.2.1.31.1.1.1.1
        type: DisplayString
    - name: ifOutDiscards
      oid: 1.3.6.1.2.1.2.2.1.19
      type: counter
      help: Good packets dropped before they were sent. - 1.3.6.1.2.1.2.2.1.19
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      - labels:
        - ifIndex
        labelname: ifName
        oid: 1.3.6.1.2.1.31.1.1.1.1
        type: DisplayString
    - name: ifOutErrors
      oid: 1.3.6.1.2.1.2.2.1.20
      type: counter
      help: Packets not sent because of an error. - 1.3.6.1.2.1.2.2.1.20
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      - labels:
        - ifIndex
        labelname: ifName
        oid: 1.3.6.1.2.1.31.1.1.1.1
        type: DisplayString
    - name: ifHCOutOctets
      oid: 1.3.6.1.2.1.31.1.1.1.10
      type: counter
      help: Bytes sent. - 1.3.6.1.2.1.31.1.1.1.10
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      - labels:
        - ifIndex
        labelname: ifName
        oid: 1.3.6.1.2.1.31.1.1.1.1
        type: DisplayString
    - name: ifHCOutUcastPkts
      oid: 1.3.6.1.2.1.31.1.1.1.11
      type: counter
      help: Unicast packets sent. - 1.3.6.1.2.1.31.1.1.1.11
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      - labels:
        - ifIndex
        labelname: ifName
        oid: 1.3.6.1.2.1.31.1.1.1.1
        type: DisplayString
    - name: ifHCInOctets
      oid: 1.3.6.1.2.1.31.1.1.1.6
      type: counter
      help: Bytes received. - 1.3.6.1.2.1.31.1.1.1.6
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      - labels:
        - ifIndex
        labelname: ifName
        oid: 1.3.6.1.2.1.31.1.1.1.1
        type: DisplayString
    - name: ifHCInUcastPkts
      oid: 1.3.6.1.2.1.31.1.1.1.7
      type: counter
      help: Unicast packets received. - 1.3.6.1.2.1.31.1.1.1.7
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      - labels:
        - ifIndex
        labelname: ifName
        oid: 1.3.6.1.2.1.31.1.1.1.1
        type: DisplayString
    - name: mellanoxIfVPIIbPortPhysicalState
      oid: 1.3.6.1.4.1.33049.3.1.1.1.2
      type: gauge
      help: The physical state - 1.3.6.1.4.1.33049.3.1.1.1.2
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        0: noStateChange
        1: sleep
        2: polling
        3: disabled
        4: portConfigurationTraining
        5: linkUp
        6: linkErrorRecovery
        7: phyTest
        100: notAvailable
    - name: mellanoxIfVPIIbPortLogicalState
      oid: 1.3.6.1.4.1.33049.3.1.1.1.3
      type: gauge
      help: The logical state - 1.3.6.1.4.1.33049.3.1.1.1.3
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        0: noState
        1: down
        2: initialize
        3: armed
        4: active
        100: notAvailable
    - name: mellanoxIfVPIIbPortGuid
      oid: 1.3.6.1.4.1.33049.3.1.1.1.4
      type: DisplayString
      help: The port GUID, such as 0002:c903:0000:0101 - 1.3.6.1.4.1.33049.3.1.1.1.4
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPIPortXmitWait
      oid: 1.3.6.1.4.1.33049.3.1.1.1.5
      type: counter
      help: InfiniBand only - 1.3.6.1.4.1.33049.3.1.1.1.5
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPISymbolErrorCounter
      oid: 1.3.6.1.4.1.33049.3.1.1.1.6
      type: counter
      help: Errors in the symbols on the link's lanes. - 1.3.6.1.4.1.33049.3.1.1.1.6
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPIPortAdminSpeed
      oid: 1.3.6.1.4.1.33049.3.1.1.1.7
      type: gauge
      help: In Mb/s, the fastest that the port is configured to run - 1.3.6.1.4.1.33049.3.1.1.1.7
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPISubnetName
      oid: 1.3.6.1.4.1.33049.3.1.1.1.8
      type: DisplayString
      help: 'Always empty: only a router has one. - 1.3.6.1.4.1.33049.3.1.1.1.8'
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPISubnetPrefix
      oid: 1.3.6.1.4.1.33049.3.1.1.1.9
      type: DisplayString
      help: The subnet prefix, such as fe80:0000:0000:0000 - 1.3.6.1.4.1.33049.3.1.1.1.9
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPIIbLocalIdentifier
      oid: 1.3.6.1.4.1.33049.3.1.1.1.10
      type: gauge
      help: Always 0, as for anything but a router - 1.3.6.1.4.1.33049.3.1.1.1.10
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPI64bytePkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.11
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.11
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPI65to127bytePkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.12
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.12
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPI128to255bytePkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.13
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.13
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPI256to511bytePkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.14
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.14
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPI512to1023bytePkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.15
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.15
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPI1024to1518bytePkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.16
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.16
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPIJumboPkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.17
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.17
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPIUndersizedPkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.18
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.18
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPIOversizedPkts
      oid: 1.3.6.1.4.1.33049.3.1.1.1.19
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.19
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPIUnknownControlOpcode
      oid: 1.3.6.1.4.1.33049.3.1.1.1.20
      type: counter
      help: ConnectX-4 and later in Ethernet mode - 1.3.6.1.4.1.33049.3.1.1.1.20
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPIFCSErrors
      oid: 1.3.6.1.4.1.33049.3.1.1.1.21
      type: counter
      help: Ethernet only - 1.3.6.1.4.1.33049.3.1.1.1.21
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabHealth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.1.1
      type: EnumAsStateSet
      help: The worst health of any port - 1.3.6.1.4.1.8072.9999.9999.199.1.1.1
      enum_values:
        1: ok
        2: unused
        3: unknown
        4: degraded
        5: down
        6: missing
    - name: fabHealthReason
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.1.2
      type: DisplayString
      help: Which port or collector gives fabHealth its value, and why - 1.3.6.1.4.1.8072.9999.9999.199.1.1.2
    - name: fabPortCount
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.1.3
      type: gauge
      help: The number of rows in fabPortTable. - 1.3.6.1.4.1.8072.9999.9999.199.1.1.3
    - name: fabVersion
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.1.4
      type: DisplayString
      help: The version of fabric-snmpd. - 1.3.6.1.4.1.8072.9999.9999.199.1.1.4
    - name: fabUnservedDevices
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.1.5
      type: DisplayString
      help: The RDMA devices that have no row although no --exclude matches them,
        and why, in words - 1.3.6.1.4.1.8072.9999.9999.199.1.1.5
    - name: fabHealthCause
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.1.6
      type: EnumAsInfo
      help: The cause of what gives fabHealth its value. - 1.3.6.1.4.1.8072.9999.9999.199.1.1.6
      enum_values:
        1: none
        2: vanished
        3: linkDown
        4: disabled
        5: noSubnetManager
        6: lent
        7: neverActive
        8: spare
        9: hostOff
        10: starting
        11: noFreshData
        12: counterFull
        20: deadBondMember
        21: slow
        22: slowerThanPeers
        23: narrow
        24: poorQuality
        25: counterFilled
        26: flapping
        27: symbolErrors
        28: receiveErrors
        29: crcErrors
        30: postFecErrors
        31: overruns
        32: integrityErrors
        33: uncorrectableErrors
        34: uncorrectableFec
        35: pauseStorms
        36: linkRecoveries
        37: moduleAlarm
        38: slowPcie
        39: overheating
        40: fatalPcieErrors
        41: miscabled
        42: settingsChanged
        60: noActivePort
        61: driverlessCard
        62: expectedPortMissing
        63: collectorFailing
        80: deadSwitch
        81: outOfReach
        82: cannotWatch
        83: pastLimit
        84: duplicateGuid
        85: noCounters
        86: failedFan
        87: noMaster
        88: unreadLinks
        100: fullCounter
        101: discards
        102: moduleWarning
        103: nonFatalPcieErrors
        104: speedLimited
        105: neverLinked
        106: cardWithoutRdma
        107: memorySetAside
        108: hostPartlyUp
        109: narrowerThanPeers
        110: fewerUplinks
        111: wrongRail
        112: sameLevel
        113: joinedRails
        114: unusedPlanLines
        115: unlikeSettings
    - name: fabNoticeKind
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.2
      type: EnumAsInfo
      help: What was noticed. - 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.2
      indexes:
      - labelname: fabNoticeNumber
        type: gauge
      lookups:
      - labels:
        - fabNoticeNumber
        labelname: fabNoticeSwitch
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.3
        type: DisplayString
      - labels:
        - fabNoticeNumber
        labelname: fabNoticePort
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.4
        type: DisplayString
      - labels:
        - fabNoticeNumber
        labelname: fabNoticeText
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.19.1.5
        type: DisplayString
      enum_values:
        1: none
        2: vanished
        3: linkDown
        4: disabled
        5: noSubnetManager
        6: lent
        7: neverActive
        8: spare
        9: hostOff
        10: starting
        11: noFreshData
        12: counterFull
        20: deadBondMember
        21: slow
        22: slowerThanPeers
        23: narrow
        24: poorQuality
        25: counterFilled
        26: flapping
        27: symbolErrors
        28: receiveErrors
        29: crcErrors
        30: postFecErrors
        31: overruns
        32: integrityErrors
        33: uncorrectableErrors
        34: uncorrectableFec
        35: pauseStorms
        36: linkRecoveries
        37: moduleAlarm
        38: slowPcie
        39: overheating
        40: fatalPcieErrors
        41: miscabled
        42: settingsChanged
        60: noActivePort
        61: driverlessCard
        62: expectedPortMissing
        63: collectorFailing
        80: deadSwitch
        81: outOfReach
        82: cannotWatch
        83: pastLimit
        84: duplicateGuid
        85: noCounters
        86: failedFan
        87: noMaster
        88: unreadLinks
        100: fullCounter
        101: discards
        102: moduleWarning
        103: nonFatalPcieErrors
        104: speedLimited
        105: neverLinked
        106: cardWithoutRdma
        107: memorySetAside
        108: hostPartlyUp
        109: narrowerThanPeers
        110: fewerUplinks
        111: wrongRail
        112: sameLevel
        113: joinedRails
        114: unusedPlanLines
        115: unlikeSettings
    - name: fabCollectorState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.3
      type: EnumAsStateSet
      help: noHardware means that there is nothing to read, which is no fault - 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.3
      indexes:
      - labelname: fabCollectorIndex
        type: gauge
      lookups:
      - labels:
        - fabCollectorIndex
        labelname: fabCollectorName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.2
        type: DisplayString
      enum_values:
        1: ok
        2: noHardware
        3: failing
        4: starting
    - name: fabCollectorLastError
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.4
      type: DisplayString
      help: The latest error, which stays after the collector has recovered - 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.4
      indexes:
      - labelname: fabCollectorIndex
        type: gauge
      lookups:
      - labels:
        - fabCollectorIndex
        labelname: fabCollectorName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.2
        type: DisplayString
    - name: fabCollectorSuccessAge
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.5
      type: gauge
      help: The time since it last had no error at all. - 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.5
      indexes:
      - labelname: fabCollectorIndex
        type: gauge
      lookups:
      - labels:
        - fabCollectorIndex
        labelname: fabCollectorName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.2
        type: DisplayString
    - name: fabCollectorInterval
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.6
      type: gauge
      help: The interval in force, rounded up - 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.6
      indexes:
      - labelname: fabCollectorIndex
        type: gauge
      lookups:
      - labels:
        - fabCollectorIndex
        labelname: fabCollectorName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.2
        type: DisplayString
    - name: fabCollectorConfiguredInterval
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.7
      type: gauge
      help: The interval that its flag asks for, rounded up. - 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.7
      indexes:
      - labelname: fabCollectorIndex
        type: gauge
      lookups:
      - labels:
        - fabCollectorIndex
        labelname: fabCollectorName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.2
        type: DisplayString
    - name: fabCollectorDuration
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.8
      type: gauge
      help: How long its last round took. - 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.8
      indexes:
      - labelname: fabCollectorIndex
        type: gauge
      lookups:
      - labels:
        - fabCollectorIndex
        labelname: fabCollectorName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.2.1.2
        type: DisplayString
    - name: fabPortHealth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.3
      type: EnumAsStateSet
      help: Whether the port is fit to carry a job. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: ok
        2: unused
        3: unknown
        4: degraded
        5: down
        6: missing
    - name: fabPortHealthReason
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.4
      type: DisplayString
      help: Why, in words - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortTechnology
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.5
      type: EnumAsInfo
      help: The kind of link - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.5
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: infiniband
        2: omniPath
        3: ethernet
    - name: fabPortDriver
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.6
      type: DisplayString
      help: The kernel driver of the PCI function, such as mlx5_core, or of the software
        device. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.6
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFirmware
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.7
      type: DisplayString
      help: The firmware version. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.7
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortPciAddress
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.8
      type: DisplayString
      help: The PCI function, such as 0000:41:00.0. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.8
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortGuid
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.9
      type: DisplayString
      help: The port GUID of an InfiniBand or Omni-Path port, such as 0002:c903:0000:0101.
        - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.9
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortLid
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.10
      type: gauge
      help: The port's LID - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.10
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortSmLid
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.11
      type: gauge
      help: The LID of the subnet manager. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.11
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortNetdev
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.12
      type: DisplayString
      help: 'The port''s network interface: Ethernet or IPoIB. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.12'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortNetdevIfIndex
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.13
      type: gauge
      help: The ifIndex of that interface, whose row is snmpd's own. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.13
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.14
      type: gauge
      help: The logical state - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.14
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        0: unknown
        1: down
        2: initialize
        3: armed
        4: active
    - name: fabPortPhysicalState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.15
      type: gauge
      help: The physical state - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.15
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        0: unknown
        1: sleep
        2: polling
        3: disabled
        4: training
        5: linkUp
        6: errorRecovery
        7: phyTest
        9: offline
        11: test
    - name: fabPortActiveRate
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.16
      type: gauge
      help: The nominal rate of the link, as ibstat or ethtool prints it; 0 while
        it is down. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.16
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortExpectedRate
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.17
      type: gauge
      help: 'The rate below which the port is degraded: that of --expect-rate, or
        else the best that it has ever had. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.17'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortWidth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.18
      type: gauge
      help: The active width of an InfiniBand or Omni-Path link - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.18
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortCounterSource
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.19
      type: gauge
      help: Where the last sample of the counters came from; none if there is no fresh
        one. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.19
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: none
        2: mad
        3: sysfs
        4: ethtool
        5: nicctl
    - name: fabPortSampleAge
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.20
      type: gauge
      help: The time since the counters were last read. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.20
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortDiscontinuityTime
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.21
      type: gauge
      help: When the port's totals last started afresh, or other hardware took its
        place - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.21
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFullCounters
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.22
      type: DisplayString
      help: The descriptors of the counters that are stuck at their maximum, and so
        have no instance, separated by commas - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.22
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortInThroughput
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.23
      type: gauge
      help: The data received between the last two samples. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.23
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortOutThroughput
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.24
      type: gauge
      help: The data sent between the last two samples. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.24
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentLinkDowns
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.25
      type: gauge
      help: Link-downs in the last 10 minutes - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.25
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentSymbolErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.26
      type: gauge
      help: Symbol errors in the last hour, on a steady link - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.26
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentOverruns
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.27
      type: gauge
      help: InfiniBand buffer overruns in the last hour, on a steady link - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.27
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentIntegrityErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.28
      type: gauge
      help: InfiniBand link integrity errors in the last hour, on a steady link -
        1.3.6.1.4.1.8072.9999.9999.199.1.3.1.28
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentUncorrectable
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.29
      type: gauge
      help: Omni-Path uncorrectable errors in the last hour, on a steady link - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.29
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentFecUncorrectable
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.30
      type: gauge
      help: Uncorrectable FEC words in the last hour, on a steady link - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.30
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.31
      type: counter
      help: 'One number for the port''s errors: ifInErrors, ifOutErrors, symbol errors,
        uncorrectable errors, uncorrectable FEC words and errors left after FEC, as
        far as the port has them - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.31'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortVl15Dropped
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.32
      type: counter
      help: Subnet management packets that were dropped for want of a buffer. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.32
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortUnicastXmitPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.33
      type: counter
      help: Unicast packets sent, where the hardware counts them apart. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.33
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortUnicastRcvPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.34
      type: counter
      help: Unicast packets received, where the hardware counts them apart. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.34
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortDailyLinkDowns
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.35
      type: gauge
      help: Link-downs in the last day - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.35
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentLinkRecoveries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.36
      type: gauge
      help: InfiniBand or Omni-Path link error recoveries in the last minute, on a
        steady link - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.36
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentRcvErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.37
      type: gauge
      help: InfiniBand or Omni-Path receive errors in the last hour, on a steady link
        - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.37
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentCrcErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.38
      type: gauge
      help: Ethernet frames with a bad CRC in the last hour, on a steady link - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.38
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentPostFecErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.39
      type: gauge
      help: Errors that FEC left on the link in the last hour, while it was steady
        - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.39
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortRecentPauseStorms
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.40
      type: gauge
      help: Times in the last hour that the adapter stalled, and gave up pausing its
        neighbour - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.40
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarEnd
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
      type: DisplayString
      help: The name of what the port is, or last was, cabled to - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarGuid
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.42
      type: DisplayString
      help: That node's GUID, on InfiniBand and Omni-Path. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.42
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarPort
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.43
      type: gauge
      help: The number of that node's port, on InfiniBand and Omni-Path. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.43
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarKind
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.44
      type: gauge
      help: What that node is. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.44
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: host
        2: switch
        3: router
    - name: fabPortDownReason
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.46
      type: DisplayString
      help: 'On Omni-Path: why this port says that its link last went down - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.46'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarDownReason
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.47
      type: DisplayString
      help: The same, as the far end has said it. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.47
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortPauseStormErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.48
      type: counter
      help: 'On ConnectX: times that the port paused the far end for so long that
        it had to stop. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.48'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortPauseStormWarnings
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.49
      type: counter
      help: 'On ConnectX: times that it came near that. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.49'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortContinuousPauses
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.50
      type: counter
      help: 'On Broadcom: times that the driver counted a continuous pause. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.50'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortCause
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.51
      type: EnumAsInfo
      help: The cause of the port's worst finding, which gives fabPortHealth its value.
        - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.51
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: none
        2: vanished
        3: linkDown
        4: disabled
        5: noSubnetManager
        6: lent
        7: neverActive
        8: spare
        9: hostOff
        10: starting
        11: noFreshData
        12: counterFull
        20: deadBondMember
        21: slow
        22: slowerThanPeers
        23: narrow
        24: poorQuality
        25: counterFilled
        26: flapping
        27: symbolErrors
        28: receiveErrors
        29: crcErrors
        30: postFecErrors
        31: overruns
        32: integrityErrors
        33: uncorrectableErrors
        34: uncorrectableFec
        35: pauseStorms
        36: linkRecoveries
        37: moduleAlarm
        38: slowPcie
        39: overheating
        40: fatalPcieErrors
        41: miscabled
        42: settingsChanged
        60: noActivePort
        61: driverlessCard
        62: expectedPortMissing
        63: collectorFailing
        80: deadSwitch
        81: outOfReach
        82: cannotWatch
        83: pastLimit
        84: duplicateGuid
        85: noCounters
        86: failedFan
        87: noMaster
        88: unreadLinks
        100: fullCounter
        101: discards
        102: moduleWarning
        103: nonFatalPcieErrors
        104: speedLimited
        105: neverLinked
        106: cardWithoutRdma
        107: memorySetAside
        108: hostPartlyUp
        109: narrowerThanPeers
        110: fewerUplinks
        111: wrongRail
        112: sameLevel
        113: joinedRails
        114: unusedPlanLines
        115: unlikeSettings
    - name: fabPortSince
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.52
      type: gauge
      help: When that finding began, in seconds since 1970 by the node's clock - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.52
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortXmitWaitShare
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.62
      type: gauge
      help: The share of time in which the port had data and could not send it, between
        the last two samples - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.62
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarPortName
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.75
      type: DisplayString
      help: The name that an Ethernet port's far end gives to its own port in LLDP,
        such as Ethernet1/12 - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.75
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortMtu
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.76
      type: gauge
      help: The MTU of an Ethernet port's netdev. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.76
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceCnpsSent
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.3
      type: counter
      help: Congestion notification packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceCnpsReceived
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.4
      type: counter
      help: Congestion notification packets received and acted on. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceEcnMarkedPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.5
      type: counter
      help: RoCE packets received with an ECN mark. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.5
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceOutOfBuffer
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.6
      type: counter
      help: Packets that found no receive buffer posted. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.6
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceOutOfSequence
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.7
      type: counter
      help: Packets received out of sequence. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.7
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceSequenceNaks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.8
      type: counter
      help: Sequence error NAKs received. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.8
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceDuplicateRequests
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.9
      type: counter
      help: Requests received a second time. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.9
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceAckTimeouts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.10
      type: counter
      help: Times that an acknowledgement did not come in time. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.10
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceRetransmissions
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.11
      type: counter
      help: Retries - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.11
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceRetriesExceeded
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.12
      type: counter
      help: Times that a request ran out of retries. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.12
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceRnrNaks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.13
      type: counter
      help: Receiver-not-ready NAKs received. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.13
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceRequesterCqeErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.14
      type: counter
      help: Completions with an error, as requester. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.14
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRoceResponderCqeErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.15
      type: counter
      help: Completions with an error, as responder. - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.15
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRocePktsSent
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.16
      type: counter
      help: RDMA packets sent - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.16
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabRocePktsReceived
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.17
      type: counter
      help: RDMA packets received - 1.3.6.1.4.1.8072.9999.9999.199.1.4.1.17
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitData
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.1
      type: counter
      help: Data sent, in flits of 8 octets - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.1
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvData
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.2
      type: counter
      help: Data received, in flits of 8 octets - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.2
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.3
      type: counter
      help: Packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.3
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.4
      type: counter
      help: Packets received. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.4
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portMulticastXmitPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.5
      type: counter
      help: Multicast packets sent - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.5
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portMulticastRcvPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.6
      type: counter
      help: Multicast packets received - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.6
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitWait
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.7
      type: counter
      help: 'Time spent with data to send and no way to send it: in flit times on
        Omni-Path, and in the device''s own ticks on InfiniBand. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.7'
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: swPortCongestion
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.8
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.8
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvFECN
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.9
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.9
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvBECN
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.10
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.10
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitTimeCong
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.11
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.11
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitWastedBW
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.12
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.12
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitWaitData
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.13
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.13
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvBubble
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.14
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.14
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portMarkFECN
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.15
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.15
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvConstraintErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.16
      type: counter
      help: Arriving packets that a partition or address check rejected. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.16
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvSwitchRelayErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.17
      type: counter
      help: Arriving packets that could not be forwarded - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.17
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitDiscards
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.18
      type: counter
      help: Outgoing packets that were discarded, as when the link is down or congested.
        - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.18
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitConstraintErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.19
      type: counter
      help: Outgoing packets that a partition check rejected. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.19
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvRemotePhysicalErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.20
      type: counter
      help: Arriving packets that an earlier hop had marked as bad. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.20
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: localLinkIntegrityErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.21
      type: counter
      help: On InfiniBand, times that physical errors passed their threshold - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.21
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portRcvErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.22
      type: counter
      help: Arriving packets that were damaged or malformed. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.22
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: excessiveBufferOverruns
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.23
      type: counter
      help: Overruns of the receive buffer. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.23
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fmConfigErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.24
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.24
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: linkErrorRecovery
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.25
      type: counter
      help: Times that the link recovered from an error by retraining. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.25
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: linkDowned
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.26
      type: counter
      help: Times that the link went down. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.26
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: uncorrectableErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.27
      type: counter
      help: Omni-Path only - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.27
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: linkQuality
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.28
      type: gauge
      help: The quality of the signal on an Omni-Path link - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.28
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        0: unknown
        1: bad
        2: poor
        3: good
        4: veryGood
        5: excellent
  fabric_amd:
    walk:
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
    - 1.3.6.1.4.1.8072.9999.9999.199.2.2
    - 1.3.6.1.4.1.8072.9999.9999.199.2.3
    - 1.3.6.1.4.1.8072.9999.9999.199.2.4
    - 1.3.6.1.4.1.8072.9999.9999.199.2.5
    get:
    - 1.3.6.1.4.1.8072.9999.9999.199.2.1.1.0
    metrics:
    - name: fabAmdQpCount
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.1.1
      type: gauge
      help: The number of queue pairs that nicctl lists, on the cards that have a
        fresh sample. - 1.3.6.1.4.1.8072.9999.9999.199.2.1.1
    - name: fabAmdCardId
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.3
      type: DisplayString
      help: The UUID that nicctl takes after --card. - 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.3
      indexes:
      - labelname: fabAmdCardIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdCardIndex
        labelname: fabAmdCardName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.2
        type: DisplayString
    - name: fabAmdCardProduct
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.4
      type: DisplayString
      help: The product name. - 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.4
      indexes:
      - labelname: fabAmdCardIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdCardIndex
        labelname: fabAmdCardName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.2
        type: DisplayString
    - name: fabAmdCardSerial
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.5
      type: DisplayString
      help: The serial number. - 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.5
      indexes:
      - labelname: fabAmdCardIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdCardIndex
        labelname: fabAmdCardName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.2
        type: DisplayString
    - name: fabAmdCardFirmware
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.6
      type: DisplayString
      help: The firmware version. - 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.6
      indexes:
      - labelname: fabAmdCardIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdCardIndex
        labelname: fabAmdCardName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.2
        type: DisplayString
    - name: fabAmdCardPciAddress
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.7
      type: DisplayString
      help: The PCI address of the card. - 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.7
      indexes:
      - labelname: fabAmdCardIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdCardIndex
        labelname: fabAmdCardName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.2
        type: DisplayString
    - name: fabAmdCardState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.8
      type: gauge
      help: 'missing: nicctl works and no longer lists the card, whose rows stay for
        a day - 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.8'
      indexes:
      - labelname: fabAmdCardIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdCardIndex
        labelname: fabAmdCardName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.2.1.2
        type: DisplayString
      enum_values:
        1: present
        2: missing
        3: unknown
    - name: fabAmdPortLabel
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.3
      type: DisplayString
      help: nicctl's name for the port, such as eth1/1 - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.3
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortCardIndex
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.4
      type: gauge
      help: The card's row in fabAmdCardTable. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.4
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortPciAddress
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.5
      type: DisplayString
      help: The PCI function that has the netdev and the RDMA device. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.5
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortNumber
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.6
      type: gauge
      help: The number of the port on its card. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.6
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortMacAddress
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.7
      type: PhysAddress48
      help: The MAC address. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.7
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortAdminState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.8
      type: gauge
      help: The configured state. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.8
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      enum_values:
        1: up
        2: down
        3: unknown
    - name: fabAmdPortOperState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.9
      type: gauge
      help: The state of the link. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.9
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      enum_values:
        1: up
        2: down
        3: unknown
    - name: fabAmdPortSpeed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.10
      type: gauge
      help: The speed of the link. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.10
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortMtu
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.11
      type: gauge
      help: The MTU. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.11
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortLinkDownEvents
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.12
      type: counter
      help: Times that the link went down. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.12
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxKbps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.13
      type: gauge
      help: Data sent, as nicctl measures it, to about three digits. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.13
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxKbps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.14
      type: gauge
      help: Data received, as nicctl measures it, to about three digits. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.14
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.15
      type: gauge
      help: Packets sent, as nicctl measures them. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.15
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.16
      type: gauge
      help: Packets received, as nicctl measures them. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.16
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortSampleAge
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.17
      type: gauge
      help: The time since the counters were last read. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.17
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortDiscontinuityTime
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.18
      type: gauge
      help: When this row's totals last started afresh, or other hardware took its
        place. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.18
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxOk
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.21
      type: counter
      help: Frames received without error. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.21
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxAll
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.22
      type: counter
      help: Frames received, good and bad. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.22
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxBadFcs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.23
      type: counter
      help: Frames received with a wrong frame check sequence. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.23
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxBadAll
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.24
      type: counter
      help: Frames received with any error. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.24
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortOctetsRxOk
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.25
      type: counter
      help: Octets in frames received without error. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.25
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortOctetsRxAll
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.26
      type: counter
      help: Octets in all frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.26
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxUnicast
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.27
      type: counter
      help: Unicast frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.27
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxMulticast
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.28
      type: counter
      help: Multicast frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.28
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxBroadcast
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.29
      type: counter
      help: Broadcast frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.29
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPause
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.30
      type: counter
      help: Link-level pause frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.30
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxBadLength
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.31
      type: counter
      help: Frames received with a wrong length field. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.31
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxUndersized
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.32
      type: counter
      help: Undersized frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.32
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxOversized
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.33
      type: counter
      help: Oversized frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.33
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxFragments
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.34
      type: counter
      help: Fragments received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.34
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxJabber
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.35
      type: counter
      help: Jabber frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.35
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPripause
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.36
      type: counter
      help: Priority flow control frames received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.36
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxStompedCrc
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.37
      type: counter
      help: Frames received whose CRC an earlier hop had marked as bad. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.37
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxTooLong
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.38
      type: counter
      help: Frames received that were too long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.38
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxVlanGood
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.39
      type: counter
      help: VLAN-tagged frames received without error. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.39
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxDropped
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.40
      type: counter
      help: Received frames that the port dropped. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.40
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxUnder64
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.41
      type: counter
      help: Frames received that were shorter than 64 octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.41
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx64
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.42
      type: counter
      help: Frames received that were 64 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.42
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx65to127
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.43
      type: counter
      help: Frames received that were 65 to 127 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.43
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx128to255
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.44
      type: counter
      help: Frames received that were 128 to 255 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.44
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx256to511
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.45
      type: counter
      help: Frames received that were 256 to 511 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.45
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx512to1023
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.46
      type: counter
      help: Frames received that were 512 to 1023 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.46
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx1024to1518
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.47
      type: counter
      help: Frames received that were 1024 to 1518 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.47
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx1519to2047
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.48
      type: counter
      help: Frames received that were 1519 to 2047 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.48
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx2048to4095
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.49
      type: counter
      help: Frames received that were 2048 to 4095 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.49
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx4096to8191
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.50
      type: counter
      help: Frames received that were 4096 to 8191 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.50
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRx8192to9215
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.51
      type: counter
      help: Frames received that were 8192 to 9215 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.51
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxOther
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.52
      type: counter
      help: Frames received that fit none of the size ranges. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.52
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxOk
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.53
      type: counter
      help: Frames sent without error. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.53
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxAll
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.54
      type: counter
      help: Frames sent, good and bad. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.54
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxBad
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.55
      type: counter
      help: Frames sent with an error. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.55
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortOctetsTxOk
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.56
      type: counter
      help: Octets in frames sent without error. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.56
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortOctetsTxAll
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.57
      type: counter
      help: Octets in all frames sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.57
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxUnicast
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.58
      type: counter
      help: Unicast frames sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.58
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxMulticast
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.59
      type: counter
      help: Multicast frames sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.59
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxBroadcast
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.60
      type: counter
      help: Broadcast frames sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.60
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPause
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.61
      type: counter
      help: Link-level pause frames sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.61
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPripause
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.62
      type: counter
      help: Priority flow control frames sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.62
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxVlan
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.63
      type: counter
      help: VLAN-tagged frames sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.63
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxUnder64
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.64
      type: counter
      help: Frames sent that were shorter than 64 octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.64
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx64
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.65
      type: counter
      help: Frames sent that were 64 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.65
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx65to127
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.66
      type: counter
      help: Frames sent that were 65 to 127 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.66
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx128to255
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.67
      type: counter
      help: Frames sent that were 128 to 255 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.67
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx256to511
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.68
      type: counter
      help: Frames sent that were 256 to 511 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.68
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx512to1023
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.69
      type: counter
      help: Frames sent that were 512 to 1023 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.69
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx1024to1518
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.70
      type: counter
      help: Frames sent that were 1024 to 1518 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.70
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx1519to2047
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.71
      type: counter
      help: Frames sent that were 1519 to 2047 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.71
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx2048to4095
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.72
      type: counter
      help: Frames sent that were 2048 to 4095 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.72
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx4096to8191
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.73
      type: counter
      help: Frames sent that were 4096 to 8191 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.73
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTx8192to9215
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.74
      type: counter
      help: Frames sent that were 8192 to 9215 octets long. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.74
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxOther
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.75
      type: counter
      help: Frames sent that fit none of the size ranges. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.75
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPri0
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.76
      type: counter
      help: Priority flow control frames sent for priority 0. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.76
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPri1
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.77
      type: counter
      help: Priority flow control frames sent for priority 1. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.77
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPri2
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.78
      type: counter
      help: Priority flow control frames sent for priority 2. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.78
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPri3
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.79
      type: counter
      help: Priority flow control frames sent for priority 3. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.79
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPri4
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.80
      type: counter
      help: Priority flow control frames sent for priority 4. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.80
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPri5
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.81
      type: counter
      help: Priority flow control frames sent for priority 5. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.81
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPri6
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.82
      type: counter
      help: Priority flow control frames sent for priority 6. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.82
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxPri7
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.83
      type: counter
      help: Priority flow control frames sent for priority 7. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.83
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPri0
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.84
      type: counter
      help: Priority flow control frames received for priority 0. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.84
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPri1
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.85
      type: counter
      help: Priority flow control frames received for priority 1. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.85
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPri2
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.86
      type: counter
      help: Priority flow control frames received for priority 2. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.86
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPri3
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.87
      type: counter
      help: Priority flow control frames received for priority 3. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.87
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPri4
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.88
      type: counter
      help: Priority flow control frames received for priority 4. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.88
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPri5
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.89
      type: counter
      help: Priority flow control frames received for priority 5. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.89
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPri6
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.90
      type: counter
      help: Priority flow control frames received for priority 6. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.90
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesRxPri7
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.91
      type: counter
      help: Priority flow control frames received for priority 7. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.91
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPripause0Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.92
      type: counter
      help: Microseconds of pause sent for priority 0. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.92
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPripause1Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.93
      type: counter
      help: Microseconds of pause sent for priority 1. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.93
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPripause2Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.94
      type: counter
      help: Microseconds of pause sent for priority 2. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.94
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPripause3Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.95
      type: counter
      help: Microseconds of pause sent for priority 3. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.95
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPripause4Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.96
      type: counter
      help: Microseconds of pause sent for priority 4. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.96
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPripause5Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.97
      type: counter
      help: Microseconds of pause sent for priority 5. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.97
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPripause6Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.98
      type: counter
      help: Microseconds of pause sent for priority 6. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.98
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortTxPripause7Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.99
      type: counter
      help: Microseconds of pause sent for priority 7. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.99
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPripause0Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.100
      type: counter
      help: Microseconds of pause received for priority 0. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.100
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPripause1Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.101
      type: counter
      help: Microseconds of pause received for priority 1. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.101
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPripause2Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.102
      type: counter
      help: Microseconds of pause received for priority 2. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.102
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPripause3Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.103
      type: counter
      help: Microseconds of pause received for priority 3. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.103
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPripause4Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.104
      type: counter
      help: Microseconds of pause received for priority 4. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.104
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPripause5Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.105
      type: counter
      help: Microseconds of pause received for priority 5. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.105
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPripause6Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.106
      type: counter
      help: Microseconds of pause received for priority 6. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.106
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPripause7Usec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.107
      type: counter
      help: Microseconds of pause received for priority 7. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.107
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortRxPauseUsec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.108
      type: counter
      help: Microseconds of link-level pause received. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.108
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFramesTxTruncated
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.109
      type: counter
      help: Frames cut short while being sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.109
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFecCorrectableWords
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.110
      type: counter
      help: RS-FEC code words that were corrected. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.110
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFecUncorrectableWords
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.111
      type: counter
      help: RS-FEC code words that could not be corrected - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.111
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdPortFecSymbolErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.112
      type: counter
      help: Symbol errors that RS-FEC saw on the channel. - 1.3.6.1.4.1.8072.9999.9999.199.2.3.1.112
      indexes:
      - labelname: fabAmdPortIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAmdLifId
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.3
      type: DisplayString
      help: The UUID. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.3
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifCardIndex
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.4
      type: gauge
      help: The card's row in fabAmdCardTable. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.4
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifMacAddress
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.5
      type: PhysAddress48
      help: The MAC address. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.5
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifAdminState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.6
      type: gauge
      help: The configured state. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.6
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
      enum_values:
        1: up
        2: down
        3: unknown
    - name: fabAmdLifOperState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.7
      type: gauge
      help: The operational state - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.7
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
      enum_values:
        1: up
        2: down
        3: unknown
    - name: fabAmdLifIfIndex
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.8
      type: gauge
      help: The ifIndex of the netdev, if it exists on this host. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.8
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifSampleAge
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.9
      type: gauge
      help: The time since the counters were last read. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.9
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifDiscontinuityTime
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.10
      type: gauge
      help: When this row's totals last started afresh, or other hardware took its
        place. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.10
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxUnicastBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.21
      type: counter
      help: Octets in unicast packets received. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.21
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxUnicastPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.22
      type: counter
      help: Unicast packets received. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.22
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxMulticastBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.23
      type: counter
      help: Octets in multicast packets received. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.23
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxMulticastPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.24
      type: counter
      help: Multicast packets received. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.24
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxBroadcastBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.25
      type: counter
      help: Octets in broadcast packets received. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.25
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxBroadcastPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.26
      type: counter
      help: Broadcast packets received. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.26
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxUnicastDropBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.27
      type: counter
      help: Octets in unicast packets dropped on receipt. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.27
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxUnicastDropPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.28
      type: counter
      help: Unicast packets dropped on receipt. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.28
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxMulticastDropBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.29
      type: counter
      help: Octets in multicast packets dropped on receipt. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.29
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxMulticastDropPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.30
      type: counter
      help: Multicast packets dropped on receipt. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.30
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxBroadcastDropBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.31
      type: counter
      help: Octets in broadcast packets dropped on receipt. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.31
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxBroadcastDropPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.32
      type: counter
      help: Broadcast packets dropped on receipt. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.32
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifRxDmaErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.33
      type: counter
      help: DMA errors while receiving. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.33
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxUnicastBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.34
      type: counter
      help: Octets in unicast packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.34
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxUnicastPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.35
      type: counter
      help: Unicast packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.35
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxMulticastBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.36
      type: counter
      help: Octets in multicast packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.36
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxMulticastPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.37
      type: counter
      help: Multicast packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.37
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxBroadcastBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.38
      type: counter
      help: Octets in broadcast packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.38
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxBroadcastPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.39
      type: counter
      help: Broadcast packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.39
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxUnicastDropBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.40
      type: counter
      help: Octets in unicast packets dropped before sending. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.40
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxUnicastDropPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.41
      type: counter
      help: Unicast packets dropped before sending. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.41
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxMulticastDropBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.42
      type: counter
      help: Octets in multicast packets dropped before sending. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.42
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxMulticastDropPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.43
      type: counter
      help: Multicast packets dropped before sending. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.43
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxBroadcastDropBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.44
      type: counter
      help: Octets in broadcast packets dropped before sending. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.44
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxBroadcastDropPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.45
      type: counter
      help: Broadcast packets dropped before sending. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.45
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifTxDmaErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.46
      type: counter
      help: DMA errors while sending. - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.46
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpSampleAge
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.3
      type: gauge
      help: The time since the counters were last read. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.3
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpDiscontinuityTime
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.4
      type: gauge
      help: When this row's totals last started afresh, or other hardware took its
        place. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.4
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpCount
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.5
      type: gauge
      help: The number of queue pairs that nicctl lists on this LIF. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.5
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.21
      type: counter
      help: 'Requester, sending: octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.21'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.22
      type: counter
      help: 'Requester, sending: packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.22'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxSendMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.23
      type: counter
      help: 'Requester, sending: SEND messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.23'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxWriteMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.24
      type: counter
      help: 'Requester, sending: RDMA WRITE messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.24'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxReadRequests
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.25
      type: counter
      help: 'Requester, sending: RDMA READ requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.25'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxFetchAdds
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.26
      type: counter
      help: 'Requester, sending: atomic fetch-and-add requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.26'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxCompareSwaps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.27
      type: counter
      help: 'Requester, sending: atomic compare-and-swap requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.27'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxRemoteKeyErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.28
      type: counter
      help: 'Requester, sending: SEND messages with an invalid remote key. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.28'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxSendImmMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.29
      type: counter
      help: 'Requester, sending: SEND messages with immediate data. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.29'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxWriteImmMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.30
      type: counter
      help: 'Requester, sending: RDMA WRITE messages with immediate data. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.30'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxLocalRequests
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.32
      type: counter
      help: 'Requester, sending: work requests that make no packet. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.32'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxType1Binds
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.33
      type: counter
      help: 'Requester, sending: type 1 memory window binds. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.33'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxType2Binds
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.34
      type: counter
      help: 'Requester, sending: type 2 memory window binds. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.34'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxFastRegisters
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.35
      type: counter
      help: 'Requester, sending: fast registrations of a memory region. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.35'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxInvalidates
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.36
      type: counter
      help: 'Requester, sending: local invalidate requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.36'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxInlineWqes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.37
      type: counter
      help: 'Requester, sending: work requests with inline data. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.37'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxAckTimeouts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.38
      type: counter
      help: 'Requester, sending: acknowledgements that did not come in time. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.38'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxRnrTimeouts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.39
      type: counter
      help: 'Requester, sending: receiver-not-ready timeouts. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.39'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxQueueDrains
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.40
      type: counter
      help: 'Requester, sending: times that the send queue was drained. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.40'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqTxCnpsSent
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.41
      type: counter
      help: 'Requester, sending: congestion notifications. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.41'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqRxBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.42
      type: counter
      help: 'Requester, receiving: octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.42'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqRxPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.43
      type: counter
      help: 'Requester, receiving: packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.43'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqRxAcks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.44
      type: counter
      help: 'Requester, receiving: acknowledgements. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.44'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqRxAtomicAcks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.45
      type: counter
      help: 'Requester, receiving: atomic acknowledgements. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.45'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqRxReadRespMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.46
      type: counter
      help: 'Requester, receiving: RDMA READ response messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.46'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqRxReadRespPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.47
      type: counter
      help: 'Requester, receiving: RDMA READ response packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.47'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqRxFeedbacks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.48
      type: counter
      help: 'Requester, receiving: feedback events. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.48'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpReqRxEcnPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.50
      type: counter
      help: 'Requester, receiving: packets with an ECN mark. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.50'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpSqDcqcnByteExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.52
      type: counter
      help: 'DCQCN on the send queue: times that the byte counter expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.52'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpSqDcqcnTimerExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.53
      type: counter
      help: 'DCQCN on the send queue: times that the rate timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.53'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpSqDcqcnAlphaExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.54
      type: counter
      help: 'DCQCN on the send queue: times that the alpha timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.54'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpSqDcqcnCnpsReceived
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.55
      type: counter
      help: 'DCQCN on the send queue: congestion notifications received. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.55'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpSqDcqcnCnpsProcessed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.56
      type: counter
      help: 'DCQCN on the send queue: congestion notifications acted on. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.56'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.57
      type: counter
      help: 'Responder, sending: octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.57'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.58
      type: counter
      help: 'Responder, sending: packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.58'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxReadRespMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.59
      type: counter
      help: 'Responder, sending: RDMA READ response messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.59'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxReadRespPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.60
      type: counter
      help: 'Responder, sending: RDMA READ response packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.60'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxAcks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.61
      type: counter
      help: 'Responder, sending: acknowledgements. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.61'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxAtomicResponses
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.62
      type: counter
      help: 'Responder, sending: atomic responses. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.62'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxRnrErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.64
      type: counter
      help: 'Responder, sending: receiver-not-ready errors. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.64'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxSequenceErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.65
      type: counter
      help: 'Responder, sending: sequence errors. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.65'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxRpAdditive
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.66
      type: counter
      help: 'Responder, sending: DCQCN additive rate increases. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.66'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxRpFastRecovery
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.67
      type: counter
      help: 'Responder, sending: DCQCN fast recoveries. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.67'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxRpHyper
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.68
      type: counter
      help: 'Responder, sending: DCQCN hyper rate increases. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.68'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxRpByteThreshold
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.69
      type: counter
      help: 'Responder, sending: times that the DCQCN byte threshold was reached.
        - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.69'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxRpAlphaExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.70
      type: counter
      help: 'Responder, sending: times that the DCQCN alpha timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.70'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxRpTimerExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.71
      type: counter
      help: 'Responder, sending: times that the DCQCN rate timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.71'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspTxRpMaxRateHits
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.72
      type: counter
      help: 'Responder, sending: times that the DCQCN rate reached its maximum. -
        1.3.6.1.4.1.8072.9999.9999.199.2.5.1.72'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.73
      type: counter
      help: 'Responder, receiving: octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.73'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.74
      type: counter
      help: 'Responder, receiving: packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.74'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxSendMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.75
      type: counter
      help: 'Responder, receiving: SEND messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.75'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxWriteMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.76
      type: counter
      help: 'Responder, receiving: RDMA WRITE messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.76'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxReadRequests
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.77
      type: counter
      help: 'Responder, receiving: RDMA READ requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.77'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxFetchAdds
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.78
      type: counter
      help: 'Responder, receiving: atomic fetch-and-add requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.78'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxCompareSwaps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.79
      type: counter
      help: 'Responder, receiving: atomic compare-and-swap requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.79'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxRemoteKeyErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.80
      type: counter
      help: 'Responder, receiving: SEND messages with an invalid remote key. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.80'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxSendImmMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.81
      type: counter
      help: 'Responder, receiving: SEND messages with immediate data. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.81'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxWriteImmMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.82
      type: counter
      help: 'Responder, receiving: RDMA WRITE messages with immediate data. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.82'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxAckRequestPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.83
      type: counter
      help: 'Responder, receiving: packets that asked for an acknowledgement. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.83'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxEcnPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.84
      type: counter
      help: 'Responder, receiving: packets with an ECN mark. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.84'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxCnpsReceived
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.85
      type: counter
      help: 'Responder, receiving: congestion notifications. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.85'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxRecircDrops
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.86
      type: counter
      help: 'Responder, receiving: packets dropped after too many recirculations.
        - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.86'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxInvalidates
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.87
      type: counter
      help: 'Responder, receiving: memory window invalidations. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.87'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxDupWriteSends
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.88
      type: counter
      help: 'Responder, receiving: duplicate WRITE or SEND packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.88'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxDupBacktracks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.89
      type: counter
      help: 'Responder, receiving: duplicate READ or atomic packets that caused a
        backtrack. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.89'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRspRxDupDrops
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.90
      type: counter
      help: 'Responder, receiving: duplicate READ or atomic packets that were dropped.
        - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.90'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRqDcqcnByteExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.92
      type: counter
      help: 'DCQCN on the receive queue: times that the byte counter expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.92'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRqDcqcnTimerExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.93
      type: counter
      help: 'DCQCN on the receive queue: times that the rate timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.93'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRqDcqcnAlphaExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.94
      type: counter
      help: 'DCQCN on the receive queue: times that the alpha timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.94'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRqDcqcnCnpsReceived
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.95
      type: counter
      help: 'DCQCN on the receive queue: congestion notifications received. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.95'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdLifQpRqDcqcnCnpsProcessed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.96
      type: counter
      help: 'DCQCN on the receive queue: congestion notifications acted on. - 1.3.6.1.4.1.8072.9999.9999.199.2.5.1.96'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
  fabric_amd_qp:
    walk:
    - 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
    - 1.3.6.1.4.1.8072.9999.9999.199.2.6
    metrics:
    - name: fabAmdQpSampleAge
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.3
      type: gauge
      help: The time since the counters were last read. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.3
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpDiscontinuityTime
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.4
      type: gauge
      help: When this queue pair was first seen, or one of its counters last fell,
        as when its number is used again. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.4
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.21
      type: counter
      help: 'Requester, sending: octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.21'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.22
      type: counter
      help: 'Requester, sending: packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.22'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxSendMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.23
      type: counter
      help: 'Requester, sending: SEND messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.23'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxWriteMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.24
      type: counter
      help: 'Requester, sending: RDMA WRITE messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.24'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxReadRequests
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.25
      type: counter
      help: 'Requester, sending: RDMA READ requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.25'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxFetchAdds
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.26
      type: counter
      help: 'Requester, sending: atomic fetch-and-add requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.26'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxCompareSwaps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.27
      type: counter
      help: 'Requester, sending: atomic compare-and-swap requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.27'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxRemoteKeyErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.28
      type: counter
      help: 'Requester, sending: SEND messages with an invalid remote key - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.28'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxSendImmMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.29
      type: counter
      help: 'Requester, sending: SEND messages with immediate data. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.29'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxWriteImmMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.30
      type: counter
      help: 'Requester, sending: RDMA WRITE messages with immediate data. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.30'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxMaxPktsPerMsg
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.31
      type: gauge
      help: 'Requester, sending: the most packets in one message. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.31'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxLocalRequests
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.32
      type: counter
      help: 'Requester, sending: work requests that make no packet. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.32'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxType1Binds
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.33
      type: counter
      help: 'Requester, sending: type 1 memory window binds. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.33'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxType2Binds
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.34
      type: counter
      help: 'Requester, sending: type 2 memory window binds. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.34'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxFastRegisters
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.35
      type: counter
      help: 'Requester, sending: fast registrations of a memory region. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.35'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxInvalidates
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.36
      type: counter
      help: 'Requester, sending: local invalidate requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.36'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxInlineWqes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.37
      type: counter
      help: 'Requester, sending: work requests with inline data. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.37'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxAckTimeouts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.38
      type: counter
      help: 'Requester, sending: acknowledgements that did not come in time - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.38'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxRnrTimeouts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.39
      type: counter
      help: 'Requester, sending: receiver-not-ready timeouts - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.39'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxQueueDrains
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.40
      type: counter
      help: 'Requester, sending: times that the send queue was drained. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.40'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqTxCnpsSent
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.41
      type: counter
      help: 'Requester, sending: congestion notifications. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.41'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.42
      type: counter
      help: 'Requester, receiving: octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.42'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.43
      type: counter
      help: 'Requester, receiving: packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.43'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxAcks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.44
      type: counter
      help: 'Requester, receiving: acknowledgements. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.44'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxAtomicAcks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.45
      type: counter
      help: 'Requester, receiving: atomic acknowledgements. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.45'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxReadRespMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.46
      type: counter
      help: 'Requester, receiving: RDMA READ response messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.46'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxReadRespPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.47
      type: counter
      help: 'Requester, receiving: RDMA READ response packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.47'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxFeedbacks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.48
      type: counter
      help: 'Requester, receiving: feedback events. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.48'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxMaxPktsPerMsg
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.49
      type: gauge
      help: 'Requester, receiving: the most packets in one message. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.49'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpReqRxEcnPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.50
      type: counter
      help: 'Requester, receiving: packets with an ECN mark. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.50'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpSqDcqcnCurrentBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.51
      type: gauge
      help: 'DCQCN on the send queue: the present value of the byte counter. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.51'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpSqDcqcnByteExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.52
      type: counter
      help: 'DCQCN on the send queue: times that the byte counter expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.52'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpSqDcqcnTimerExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.53
      type: counter
      help: 'DCQCN on the send queue: times that the rate timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.53'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpSqDcqcnAlphaExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.54
      type: counter
      help: 'DCQCN on the send queue: times that the alpha timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.54'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpSqDcqcnCnpsReceived
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.55
      type: counter
      help: 'DCQCN on the send queue: congestion notifications received. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.55'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpSqDcqcnCnpsProcessed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.56
      type: counter
      help: 'DCQCN on the send queue: congestion notifications acted on. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.56'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.57
      type: counter
      help: 'Responder, sending: octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.57'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.58
      type: counter
      help: 'Responder, sending: packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.58'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxReadRespMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.59
      type: counter
      help: 'Responder, sending: RDMA READ response messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.59'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxReadRespPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.60
      type: counter
      help: 'Responder, sending: RDMA READ response packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.60'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxAcks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.61
      type: counter
      help: 'Responder, sending: acknowledgements. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.61'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxAtomicResponses
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.62
      type: counter
      help: 'Responder, sending: atomic responses. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.62'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxMaxPktsPerMsg
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.63
      type: gauge
      help: 'Responder, sending: the most packets in one message. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.63'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxRnrErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.64
      type: counter
      help: 'Responder, sending: receiver-not-ready errors - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.64'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxSequenceErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.65
      type: counter
      help: 'Responder, sending: sequence errors - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.65'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxRpAdditive
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.66
      type: counter
      help: 'Responder, sending: DCQCN additive rate increases. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.66'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxRpFastRecovery
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.67
      type: counter
      help: 'Responder, sending: DCQCN fast recoveries. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.67'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxRpHyper
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.68
      type: counter
      help: 'Responder, sending: DCQCN hyper rate increases. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.68'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxRpByteThreshold
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.69
      type: counter
      help: 'Responder, sending: times that the DCQCN byte threshold was reached.
        - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.69'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxRpAlphaExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.70
      type: counter
      help: 'Responder, sending: times that the DCQCN alpha timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.70'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxRpTimerExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.71
      type: counter
      help: 'Responder, sending: times that the DCQCN rate timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.71'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspTxRpMaxRateHits
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.72
      type: counter
      help: 'Responder, sending: times that the DCQCN rate reached its maximum. -
        1.3.6.1.4.1.8072.9999.9999.199.2.6.1.72'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.73
      type: counter
      help: 'Responder, receiving: octets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.73'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.74
      type: counter
      help: 'Responder, receiving: packets. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.74'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxSendMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.75
      type: counter
      help: 'Responder, receiving: SEND messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.75'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxWriteMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.76
      type: counter
      help: 'Responder, receiving: RDMA WRITE messages. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.76'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxReadRequests
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.77
      type: counter
      help: 'Responder, receiving: RDMA READ requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.77'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxFetchAdds
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.78
      type: counter
      help: 'Responder, receiving: atomic fetch-and-add requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.78'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxCompareSwaps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.79
      type: counter
      help: 'Responder, receiving: atomic compare-and-swap requests. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.79'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxRemoteKeyErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.80
      type: counter
      help: 'Responder, receiving: SEND messages with an invalid remote key - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.80'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxSendImmMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.81
      type: counter
      help: 'Responder, receiving: SEND messages with immediate data. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.81'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxWriteImmMsgs
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.82
      type: counter
      help: 'Responder, receiving: RDMA WRITE messages with immediate data. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.82'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxAckRequestPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.83
      type: counter
      help: 'Responder, receiving: packets that asked for an acknowledgement. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.83'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxEcnPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.84
      type: counter
      help: 'Responder, receiving: packets with an ECN mark. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.84'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxCnpsReceived
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.85
      type: counter
      help: 'Responder, receiving: congestion notifications. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.85'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxRecircDrops
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.86
      type: counter
      help: 'Responder, receiving: packets dropped after too many recirculations -
        1.3.6.1.4.1.8072.9999.9999.199.2.6.1.86'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxInvalidates
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.87
      type: counter
      help: 'Responder, receiving: memory window invalidations. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.87'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxDupWriteSends
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.88
      type: counter
      help: 'Responder, receiving: duplicate WRITE or SEND packets - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.88'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxDupBacktracks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.89
      type: counter
      help: 'Responder, receiving: duplicate READ or atomic packets that caused a
        backtrack - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.89'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRspRxDupDrops
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.90
      type: counter
      help: 'Responder, receiving: duplicate READ or atomic packets that were dropped
        - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.90'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRqDcqcnCurrentBytes
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.91
      type: gauge
      help: 'DCQCN on the receive queue: the present value of the byte counter. -
        1.3.6.1.4.1.8072.9999.9999.199.2.6.1.91'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRqDcqcnByteExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.92
      type: counter
      help: 'DCQCN on the receive queue: times that the byte counter expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.92'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRqDcqcnTimerExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.93
      type: counter
      help: 'DCQCN on the receive queue: times that the rate timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.93'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRqDcqcnAlphaExpiries
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.94
      type: counter
      help: 'DCQCN on the receive queue: times that the alpha timer expired. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.94'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRqDcqcnCnpsReceived
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.95
      type: counter
      help: 'DCQCN on the receive queue: congestion notifications received. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.95'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
    - name: fabAmdQpRqDcqcnCnpsProcessed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.96
      type: counter
      help: 'DCQCN on the receive queue: congestion notifications acted on. - 1.3.6.1.4.1.8072.9999.9999.199.2.6.1.96'
      indexes:
      - labelname: fabAmdLifIndex
        type: gauge
      - labelname: fabAmdQpNumber
        type: gauge
      lookups:
      - labels:
        - fabAmdLifIndex
        labelname: fabAmdLifName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.2.4.1.2
        type: DisplayString
  fabric_diagnostics:
    walk:
    - 1.3.6.1.4.1.8072.9999.9999.199.1.11
    - 1.3.6.1.4.1.8072.9999.9999.199.1.12
    - 1.3.6.1.4.1.8072.9999.9999.199.1.13
    - 1.3.6.1.4.1.8072.9999.9999.199.1.14
    - 1.3.6.1.4.1.8072.9999.9999.199.1.15
    - 1.3.6.1.4.1.8072.9999.9999.199.1.16
    - 1.3.6.1.4.1.8072.9999.9999.199.1.17
    - 1.3.6.1.4.1.8072.9999.9999.199.1.21
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
    metrics:
    - name: fabAdapterModel
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.3
      type: DisplayString
      help: The product's name. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.3
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterPart
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.4
      type: DisplayString
      help: The maker's part number. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.4
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterSerial
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.5
      type: DisplayString
      help: The serial number. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.5
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterFirmware
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.6
      type: DisplayString
      help: The firmware's version. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.6
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterBoardId
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.7
      type: DisplayString
      help: The board ID; NVIDIA's PSID. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.7
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterNumaNode
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.8
      type: gauge
      help: The NUMA node that the card is attached to. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.8
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterTemperature
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.9
      type: gauge
      help: The chip's temperature. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.9
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterTemperatureLimit
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.10
      type: gauge
      help: The temperature that the hardware gives as its limit. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.10
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterPcieAddress
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.11
      type: DisplayString
      help: The lower end of the PCIe link that the next six objects describe - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.11
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterPcieSpeed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.12
      type: gauge
      help: The link's speed now - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.12
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterPcieWidth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.13
      type: gauge
      help: The link's width now. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.13
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterPcieBestSpeed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.14
      type: gauge
      help: The highest speed that both its ends can do. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.14
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterPcieBestWidth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.15
      type: gauge
      help: The greatest width that both its ends can do. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.15
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterPcieCardSpeed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.16
      type: gauge
      help: The highest speed of its lower end - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.16
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterPcieCardWidth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.17
      type: gauge
      help: The greatest width of its lower end. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.17
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterAerCorrectable
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.18
      type: counter
      help: Correctable PCIe errors of the port's function - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.18
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterAerNonFatal
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.19
      type: counter
      help: Uncorrectable PCIe errors that left the link usable. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.19
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterAerFatal
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.20
      type: counter
      help: Uncorrectable PCIe errors that did not. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.20
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabAdapterUptime
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.21
      type: gauge
      help: How long a switch had been running when it was last read. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.21
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
      lookups:
      - labels:
        - fabAdapterIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabBitCorrected
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.3
      type: counter
      help: Bits that FEC has corrected - 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabBitErrorsAfterFec
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.4
      type: counter
      help: Symbol errors that FEC has not corrected. - 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabBitCorrectedBlocks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.5
      type: counter
      help: FEC blocks that had errors and were corrected. - 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.5
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabBitUncorrectableBlocks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.6
      type: counter
      help: FEC blocks that could not be corrected. - 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.6
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabBitRawErrorRate
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.7
      type: gauge
      help: The bit error rate before FEC, over fabBitWindow and at the link's nominal
        rate, rounded up - 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.7
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabBitEffectiveErrorRate
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.8
      type: gauge
      help: The same after FEC - 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.8
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabBitWindow
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.9
      type: gauge
      help: 'The time that the two rates cover: the last 10 minutes, or less if the
        link has changed or the daemon has started since. - 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.9'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabBitRateBasis
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.10
      type: gauge
      help: What the two rates count - 1.3.6.1.4.1.8072.9999.9999.199.1.12.1.10
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      enum_values:
        1: bits
        2: blocks
    - name: fabLaneBitErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.13.1.3
      type: counter
      help: Bits that FEC has corrected on this lane. - 1.3.6.1.4.1.8072.9999.9999.199.1.13.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabLaneNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabPauseInFrames
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.3
      type: counter
      help: Pause frames received. - 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabPausePriority
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabPauseOutFrames
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.4
      type: counter
      help: Pause frames sent. - 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabPausePriority
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabPauseInTime
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.5
      type: counter
      help: The time for which the far end has paused this port. - 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.5
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabPausePriority
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabPauseOutTime
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.6
      type: counter
      help: The time for which this port has paused the far end. - 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.6
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabPausePriority
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabPauseInShare
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.7
      type: gauge
      help: The share of the time between the last two samples for which this port
        was paused. - 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.7
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabPausePriority
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabPauseOutShare
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.8
      type: gauge
      help: The same for the far end. - 1.3.6.1.4.1.8072.9999.9999.199.1.14.1.8
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabPausePriority
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabVlXmitData
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.3
      type: counter
      help: Data sent. - 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabVlNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabVlRcvData
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.4
      type: counter
      help: Data received. - 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabVlNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabVlXmitPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.5
      type: counter
      help: Packets sent. - 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.5
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabVlNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabVlRcvPkts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.6
      type: counter
      help: Packets received. - 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.6
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabVlNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabVlXmitWait
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.7
      type: counter
      help: The time for which it had data to send and could not. - 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.7
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabVlNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabVlRcvFecn
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.8
      type: counter
      help: Packets received with a forward congestion mark. - 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.8
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabVlNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabVlRcvBecn
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.9
      type: counter
      help: Packets received with a backward congestion mark. - 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.9
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabVlNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabVlXmitDiscards
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.10
      type: counter
      help: Packets that were dropped and not sent. - 1.3.6.1.4.1.8072.9999.9999.199.1.15.1.10
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabVlNumber
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleForm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.3
      type: DisplayString
      help: Its form, such as QSFP28 or OSFP. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleMedium
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.4
      type: EnumAsInfo
      help: What carries the signal. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      enum_values:
        1: optical
        2: passiveCopper
        3: activeCopper
    - name: fabModuleVendor
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.5
      type: DisplayString
      help: Its maker. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.5
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModulePart
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.6
      type: DisplayString
      help: Its part number. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.6
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleSerial
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.7
      type: DisplayString
      help: Its serial number - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.7
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleLength
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.8
      type: gauge
      help: The length of a cable that cannot be parted from the module. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.8
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleSampleAge
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.9
      type: gauge
      help: The time since it was last read. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.9
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.10
      type: DisplayString
      help: The values that have been past an alarm limit twice running, with the
        link up and on a lane in use - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.10
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTemperature
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.11
      type: gauge
      help: Its temperature. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.11
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleVoltage
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.12
      type: gauge
      help: Its supply voltage. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.12
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTemperatureHighAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.13
      type: gauge
      help: The module's own upper alarm limit of temperature. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.13
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTemperatureLowAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.14
      type: gauge
      help: The module's own lower alarm limit of temperature. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.14
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTemperatureHighWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.15
      type: gauge
      help: The module's own upper warning limit of temperature. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.15
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTemperatureLowWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.16
      type: gauge
      help: The module's own lower warning limit of temperature. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.16
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleVoltageHighAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.17
      type: gauge
      help: The module's own upper alarm limit of supply voltage. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.17
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleVoltageLowAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.18
      type: gauge
      help: The module's own lower alarm limit of supply voltage. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.18
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleVoltageHighWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.19
      type: gauge
      help: The module's own upper warning limit of supply voltage. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.19
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleVoltageLowWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.20
      type: gauge
      help: The module's own lower warning limit of supply voltage. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.20
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleRxPowerHighAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.21
      type: gauge
      help: The module's own upper alarm limit of received light. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.21
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleRxPowerLowAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.22
      type: gauge
      help: The module's own lower alarm limit of received light. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.22
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleRxPowerHighWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.23
      type: gauge
      help: The module's own upper warning limit of received light. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.23
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleRxPowerLowWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.24
      type: gauge
      help: The module's own lower warning limit of received light. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.24
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTxPowerHighAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.25
      type: gauge
      help: The module's own upper alarm limit of sent light. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.25
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTxPowerLowAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.26
      type: gauge
      help: The module's own lower alarm limit of sent light. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.26
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTxPowerHighWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.27
      type: gauge
      help: The module's own upper warning limit of sent light. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.27
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleTxPowerLowWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.28
      type: gauge
      help: The module's own lower warning limit of sent light. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.28
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleBiasHighAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.29
      type: gauge
      help: The module's own upper alarm limit of laser bias. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.29
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleBiasLowAlarm
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.30
      type: gauge
      help: The module's own lower alarm limit of laser bias. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.30
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleBiasHighWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.31
      type: gauge
      help: The module's own upper warning limit of laser bias. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.31
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabModuleBiasLowWarning
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.32
      type: gauge
      help: The module's own lower warning limit of laser bias. - 1.3.6.1.4.1.8072.9999.9999.199.1.16.1.32
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabLightRxPower
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.17.1.3
      type: gauge
      help: The light that it receives - 1.3.6.1.4.1.8072.9999.9999.199.1.17.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabLightLane
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabLightTxPower
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.17.1.4
      type: gauge
      help: The light that it sends. - 1.3.6.1.4.1.8072.9999.9999.199.1.17.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabLightLane
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabLightBias
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.17.1.5
      type: gauge
      help: Its laser's bias current. - 1.3.6.1.4.1.8072.9999.9999.199.1.17.1.5
      indexes:
      - labelname: fabPortIndex
        type: gauge
      - labelname: fabLightLane
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabQosPfcPriorities
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.21.1.3
      type: gauge
      help: 'The priorities that have PFC, with bit N for priority N: 8 is priority
        3 alone, and 0 is none - 1.3.6.1.4.1.8072.9999.9999.199.1.21.1.3'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
    - name: fabQosTrust
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.21.1.4
      type: EnumAsInfo
      help: Whether the port takes a packet's priority from its VLAN tag or from its
        IP header - 1.3.6.1.4.1.8072.9999.9999.199.1.21.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      enum_values:
        1: pcp
        2: dscp
    - name: fabQosSampleAge
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.21.1.5
      type: gauge
      help: How long ago these were read. - 1.3.6.1.4.1.8072.9999.9999.199.1.21.1.5
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
  fabric_subnet:
    walk:
    - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.2
    - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.3
    - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.5
    - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.6
    - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.7
    - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.8
    - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.9
    - 1.3.6.1.4.1.8072.9999.9999.199.1.5
    - 1.3.6.1.4.1.8072.9999.9999.199.1.6
    metrics:
    - name: fabCongestionKind
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.2
      type: EnumAsInfo
      help: 'slowReceiver: a host takes its traffic more slowly than its link would
        carry it - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.2'
      indexes:
      - labelname: fabCongestionRank
        type: gauge
      lookups:
      - labels:
        - fabCongestionRank
        labelname: fabCongestionSwitch
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.3
        type: DisplayString
      - labels:
        - fabCongestionRank
        labelname: fabCongestionPorts
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.5
        type: DisplayString
      - labels:
        - fabCongestionRank
        labelname: fabCongestionFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.6
        type: DisplayString
      enum_values:
        1: slowReceiver
        2: incast
        3: fullTrunk
    - name: fabCongestionWaitShare
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.7
      type: gauge
      help: For a slow receiver, the share of time in which its port waits - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.7
      indexes:
      - labelname: fabCongestionRank
        type: gauge
      lookups:
      - labels:
        - fabCongestionRank
        labelname: fabCongestionSwitch
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.3
        type: DisplayString
      - labels:
        - fabCongestionRank
        labelname: fabCongestionPorts
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.5
        type: DisplayString
      - labels:
        - fabCongestionRank
        labelname: fabCongestionFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.6
        type: DisplayString
    - name: fabCongestionUseShare
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.8
      type: gauge
      help: What the busiest port sends, as a share of its rate. - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.8
      indexes:
      - labelname: fabCongestionRank
        type: gauge
      lookups:
      - labels:
        - fabCongestionRank
        labelname: fabCongestionSwitch
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.3
        type: DisplayString
      - labels:
        - fabCongestionRank
        labelname: fabCongestionPorts
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.5
        type: DisplayString
      - labels:
        - fabCongestionRank
        labelname: fabCongestionFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.6
        type: DisplayString
    - name: fabCongestionHeldLinks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.9
      type: gauge
      help: The links that wait for it, directly or through others. - 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.9
      indexes:
      - labelname: fabCongestionRank
        type: gauge
      lookups:
      - labels:
        - fabCongestionRank
        labelname: fabCongestionSwitch
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.3
        type: DisplayString
      - labels:
        - fabCongestionRank
        labelname: fabCongestionPorts
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.5
        type: DisplayString
      - labels:
        - fabCongestionRank
        labelname: fabCongestionFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.20.1.6
        type: DisplayString
    - name: fabSubnetPort
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.2
      type: DisplayString
      help: The local port that it was last watched through. - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.2
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSubnetHealth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.3
      type: EnumAsStateSet
      help: Whether it can be watched - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.3
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
      enum_values:
        1: ok
        2: unused
        3: unknown
        4: degraded
        5: down
        6: missing
    - name: fabSubnetHealthReason
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.4
      type: DisplayString
      help: The cause of fabSubnetHealth, in words that may change. - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.4
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSubnetSwitches
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.5
      type: gauge
      help: Its rows in fabSwitchTable. - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.5
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSubnetDeadSwitches
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.6
      type: gauge
      help: Those that are dead. - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.6
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSubnetSwitchesOutOfReach
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.7
      type: gauge
      help: Those that are out of reach. - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.7
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSubnetSwitchPorts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.8
      type: gauge
      help: The ports of all its switches. - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.8
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSubnetBadLinks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.9
      type: gauge
      help: Its links that are degraded or down, each counted once. - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.9
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSubnetSweepSmps
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.10
      type: gauge
      help: The subnet management packets that its last sweep sent. - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.10
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSubnetMaster
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.11
      type: DisplayString
      help: The host or the switch that its master subnet manager runs on - 1.3.6.1.4.1.8072.9999.9999.199.1.5.1.11
      indexes:
      - labelname: fabSubnetIndex
        type: gauge
    - name: fabSwitchContext
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.3
      type: DisplayString
      help: 'Its SNMP context: ''sw-'' and its node GUID in 16 lower-case hex digits.
        - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.3'
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchDescription
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.4
      type: DisplayString
      help: Its NodeDescription. - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.4
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchSubnet
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.5
      type: gauge
      help: Its fabSubnetIndex. - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.5
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchLid
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.6
      type: gauge
      help: Its LID. - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.6
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchReach
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.7
      type: EnumAsStateSet
      help: 'dead: it has not answered for two sweeps, while a neighbour has - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.7'
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
      enum_values:
        1: answering
        2: outOfReach
        3: dead
        4: unknown
    - name: fabSwitchHealth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.8
      type: EnumAsStateSet
      help: down if it is dead - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.8
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
      enum_values:
        1: ok
        2: unused
        3: unknown
        4: degraded
        5: down
        6: missing
    - name: fabSwitchHealthReason
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.9
      type: DisplayString
      help: The cause of fabSwitchHealth, in words that may change. - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.9
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchPorts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.10
      type: gauge
      help: Its ports, without port 0. - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.10
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchActivePorts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.11
      type: gauge
      help: Those that are active. - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.11
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchCause
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.12
      type: EnumAsInfo
      help: The cause of fabSwitchHealth - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.12
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
      enum_values:
        1: none
        2: vanished
        3: linkDown
        4: disabled
        5: noSubnetManager
        6: lent
        7: neverActive
        8: spare
        9: hostOff
        10: starting
        11: noFreshData
        12: counterFull
        20: deadBondMember
        21: slow
        22: slowerThanPeers
        23: narrow
        24: poorQuality
        25: counterFilled
        26: flapping
        27: symbolErrors
        28: receiveErrors
        29: crcErrors
        30: postFecErrors
        31: overruns
        32: integrityErrors
        33: uncorrectableErrors
        34: uncorrectableFec
        35: pauseStorms
        36: linkRecoveries
        37: moduleAlarm
        38: slowPcie
        39: overheating
        40: fatalPcieErrors
        41: miscabled
        42: settingsChanged
        60: noActivePort
        61: driverlessCard
        62: expectedPortMissing
        63: collectorFailing
        80: deadSwitch
        81: outOfReach
        82: cannotWatch
        83: pastLimit
        84: duplicateGuid
        85: noCounters
        86: failedFan
        87: noMaster
        88: unreadLinks
        100: fullCounter
        101: discards
        102: moduleWarning
        103: nonFatalPcieErrors
        104: speedLimited
        105: neverLinked
        106: cardWithoutRdma
        107: memorySetAside
        108: hostPartlyUp
        109: narrowerThanPeers
        110: fewerUplinks
        111: wrongRail
        112: sameLevel
        113: joinedRails
        114: unusedPlanLines
        115: unlikeSettings
    - name: fabSwitchLevel
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.13
      type: gauge
      help: 1 for a leaf, which has hosts, and one more for each hop to the nearest
        leaf - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.13
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchUplinks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.14
      type: gauge
      help: The cables that should lead from it to a higher level, whether they are
        up or not. - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.14
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
    - name: fabSwitchActiveUplinks
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.15
      type: gauge
      help: Those of fabSwitchUplinks that are active. - 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.15
      indexes:
      - labelname: fabSwitchIndex
        type: gauge
      lookups:
      - labels:
        - fabSwitchIndex
        labelname: fabSwitchName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.6.1.2
        type: DisplayString
  fabric_switch:
    walk:
    - 1.3.6.1.2.1.2.2.1.19
    - 1.3.6.1.2.1.31.1.1.1.10
    - 1.3.6.1.2.1.31.1.1.1.6
    - 1.3.6.1.4.1.33049.3.1.1.1.6
    - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.9
    - 1.3.6.1.4.1.8072.9999.9999.199.1.18.1.2
    - 1.3.6.1.4.1.8072.9999.9999.199.1.18.1.3
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.16
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.3
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.31
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.4
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.43
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.44
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.51
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.52
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.54
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
    - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.62
    - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.26
    - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.7
    metrics:
    - name: ifOutDiscards
      oid: 1.3.6.1.2.1.2.2.1.19
      type: counter
      help: Good packets dropped before they were sent. - 1.3.6.1.2.1.2.2.1.19
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: ifHCOutOctets
      oid: 1.3.6.1.2.1.31.1.1.1.10
      type: counter
      help: Bytes sent. - 1.3.6.1.2.1.31.1.1.1.10
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: ifHCInOctets
      oid: 1.3.6.1.2.1.31.1.1.1.6
      type: counter
      help: Bytes received. - 1.3.6.1.2.1.31.1.1.1.6
      indexes:
      - labelname: ifIndex
        type: gauge
      lookups:
      - labels:
        - ifIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - ifIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: mellanoxIfVPISymbolErrorCounter
      oid: 1.3.6.1.4.1.33049.3.1.1.1.6
      type: counter
      help: Errors in the symbols on the link's lanes. - 1.3.6.1.4.1.33049.3.1.1.1.6
      indexes:
      - labelname: mellanoxIfVPIIndex
        type: gauge
      lookups:
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - mellanoxIfVPIIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabAdapterTemperature
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.9
      type: gauge
      help: The chip's temperature. - 1.3.6.1.4.1.8072.9999.9999.199.1.11.1.9
      indexes:
      - labelname: fabAdapterIndex
        type: gauge
    - name: fabFanSpeed
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.18.1.2
      type: gauge
      help: Its speed. - 1.3.6.1.4.1.8072.9999.9999.199.1.18.1.2
      indexes:
      - labelname: fabFanNumber
        type: gauge
    - name: fabFanState
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.18.1.3
      type: gauge
      help: What the switch's firmware says of that speed. - 1.3.6.1.4.1.8072.9999.9999.199.1.18.1.3
      indexes:
      - labelname: fabFanNumber
        type: gauge
      enum_values:
        1: ok
        2: tooSlow
        3: tooFast
    - name: fabPortActiveRate
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.16
      type: gauge
      help: The nominal rate of the link, as ibstat or ethtool prints it; 0 while
        it is down. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.16
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortHealth
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.3
      type: EnumAsStateSet
      help: Whether the port is fit to carry a job. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.3
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: ok
        2: unused
        3: unknown
        4: degraded
        5: down
        6: missing
    - name: fabPortErrors
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.31
      type: counter
      help: 'One number for the port''s errors: ifInErrors, ifOutErrors, symbol errors,
        uncorrectable errors, uncorrectable FEC words and errors left after FEC, as
        far as the port has them - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.31'
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortHealthReason
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.4
      type: DisplayString
      help: Why, in words - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.4
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarEnd
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
      type: DisplayString
      help: The name of what the port is, or last was, cabled to - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarPort
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.43
      type: gauge
      help: The number of that node's port, on InfiniBand and Omni-Path. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.43
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortFarKind
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.44
      type: gauge
      help: What that node is. - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.44
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: host
        2: switch
        3: router
    - name: fabPortCause
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.51
      type: EnumAsInfo
      help: The cause of the port's worst finding, which gives fabPortHealth its value.
        - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.51
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: none
        2: vanished
        3: linkDown
        4: disabled
        5: noSubnetManager
        6: lent
        7: neverActive
        8: spare
        9: hostOff
        10: starting
        11: noFreshData
        12: counterFull
        20: deadBondMember
        21: slow
        22: slowerThanPeers
        23: narrow
        24: poorQuality
        25: counterFilled
        26: flapping
        27: symbolErrors
        28: receiveErrors
        29: crcErrors
        30: postFecErrors
        31: overruns
        32: integrityErrors
        33: uncorrectableErrors
        34: uncorrectableFec
        35: pauseStorms
        36: linkRecoveries
        37: moduleAlarm
        38: slowPcie
        39: overheating
        40: fatalPcieErrors
        41: miscabled
        42: settingsChanged
        60: noActivePort
        61: driverlessCard
        62: expectedPortMissing
        63: collectorFailing
        80: deadSwitch
        81: outOfReach
        82: cannotWatch
        83: pastLimit
        84: duplicateGuid
        85: noCounters
        86: failedFan
        87: noMaster
        88: unreadLinks
        100: fullCounter
        101: discards
        102: moduleWarning
        103: nonFatalPcieErrors
        104: speedLimited
        105: neverLinked
        106: cardWithoutRdma
        107: memorySetAside
        108: hostPartlyUp
        109: narrowerThanPeers
        110: fewerUplinks
        111: wrongRail
        112: sameLevel
        113: joinedRails
        114: unusedPlanLines
        115: unlikeSettings
    - name: fabPortSince
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.52
      type: gauge
      help: When that finding began, in seconds since 1970 by the node's clock - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.52
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: fabPortAlerts
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.54
      type: gauge
      help: False where the other end of the cable reports this port's fault, or where
        a far switch that is dead or silent stands for it - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.54
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
      enum_values:
        1: "true"
        2: "false"
    - name: fabPortXmitWaitShare
      oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.62
      type: gauge
      help: The share of time in which the port had data and could not send it, between
        the last two samples - 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.62
      indexes:
      - labelname: fabPortIndex
        type: gauge
      lookups:
      - labels:
        - fabPortIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - fabPortIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: linkDowned
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.26
      type: counter
      help: Times that the link went down. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.26
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
    - name: portXmitWait
      oid: 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.7
      type: counter
      help: 'Time spent with data to send and no way to send it: in flit times on
        Omni-Path, and in the device''s own ticks on InfiniBand. - 1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.7'
      indexes:
      - labelname: icsChassisSystemUnitIndex
        type: gauge
      - labelname: icsChassisSlotIndex
        type: gauge
      - labelname: icsChassisSlotCardNodeIndex
        type: gauge
      - labelname: icsChassisPortIndex
        type: gauge
      lookups:
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortName
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortLabel
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.56
        type: DisplayString
      - labels:
        - icsChassisSlotIndex
        labelname: fabPortFarEnd
        oid: 1.3.6.1.4.1.8072.9999.9999.199.1.3.1.41
        type: DisplayString
