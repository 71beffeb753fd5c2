# The source of snmp.yml. scripts/generate-prometheus makes that from this.
#
# Every row keeps its index as a label beside its name: two rows with the same labels would fail the whole scrape.
modules:
  # Health, collectors, notices, and every port's traffic, errors and congestion.
  fabric:
    walk:
      - fabNode
      - fabCollectorTable
      - fabNoticeKind
      - fabPortTable
      - fabRoceTable
      - opaPortStatTable
      - mellanoxIfVPITable
      - ifHCInOctets
      - ifHCOutOctets
      - ifHCInUcastPkts
      - ifHCOutUcastPkts
      - ifInErrors
      - ifOutErrors
      - ifInDiscards
      - ifOutDiscards
    lookups:
      - {source_indexes: [fabCollectorIndex], lookup: fabCollectorName}
      - {source_indexes: [fabPortIndex], lookup: fabPortName}
      - {source_indexes: [icsChassisSlotIndex], lookup: fabPortName}
      - {source_indexes: [mellanoxIfVPIIndex], lookup: fabPortName}
      - {source_indexes: [ifIndex], lookup: fabPortName}
      - {source_indexes: [fabPortIndex], lookup: fabPortFarEnd}
      - {source_indexes: [icsChassisSlotIndex], lookup: fabPortFarEnd}
      - {source_indexes: [mellanoxIfVPIIndex], lookup: fabPortFarEnd}
      - {source_indexes: [ifIndex], lookup: fabPortFarEnd}
      - {source_indexes: [ifIndex], lookup: ifName}
      - {source_indexes: [fabNoticeNumber], lookup: fabNoticeSwitch}
      - {source_indexes: [fabNoticeNumber], lookup: fabNoticePort}
      - {source_indexes: [fabNoticeNumber], lookup: fabNoticeText}
    overrides:
      fabHealth: {type: EnumAsStateSet}
      fabPortHealth: {type: EnumAsStateSet}
      fabCollectorState: {type: EnumAsStateSet}
      fabPortTechnology: {type: EnumAsInfo}
      # A state set would be a series for each of the many causes.
      fabHealthCause: {type: EnumAsInfo}
      fabPortCause: {type: EnumAsInfo}
      fabNoticeKind: {type: EnumAsInfo}
      # fabPortCause has the worst of these, and no rule needs the others.
      fabPortCauses: {ignore: true}
      # These say something only on a switch.
      fabPortXmitWaitRate: {ignore: true}
      fabPortAlerts: {ignore: true}
      fabPortAlertHealth: {ignore: true}
      fabPortLabel: {ignore: true}
      # These are labels.
      fabCollectorIndex: {ignore: true}
      fabCollectorName: {ignore: true}
      fabPortIndex: {ignore: true}
      fabPortName: {ignore: true}
      fabRoceName: {ignore: true}
      mellanoxIfVPIIndex: {ignore: true}

  # Adapters, bit errors, pauses, PFC settings, VLs, modules and light.
  fabric_diagnostics:
    walk:
      - fabAdapterTable
      - fabBitTable
      - fabLaneTable
      - fabPauseTable
      - fabQosTable
      - fabVlTable
      - fabModuleTable
      - fabLightTable
    lookups:
      - {source_indexes: [fabAdapterIndex], lookup: fabPortName}
      - {source_indexes: [fabPortIndex], lookup: fabPortName}
    overrides:
      fabModuleMedium: {type: EnumAsInfo}
      fabQosTrust: {type: EnumAsInfo}
      # These are labels.
      fabAdapterIndex: {ignore: true}
      fabLaneNumber: {ignore: true}
      fabPausePriority: {ignore: true}
      fabVlNumber: {ignore: true}
      fabLightLane: {ignore: true}
      fabAdapterName: {ignore: true}
      fabBitName: {ignore: true}
      fabLaneName: {ignore: true}
      fabPauseName: {ignore: true}
      fabQosName: {ignore: true}
      fabVlName: {ignore: true}
      fabModuleName: {ignore: true}
      fabLightName: {ignore: true}

  # AMD cards, ports and LIFs, and each LIF's totals over its queue pairs.
  fabric_amd:
    walk:
      - fabAmdQpCount
      - fabAmdCardTable
      - fabAmdPortTable
      - fabAmdLifTable
      - fabAmdLifQpTable
    lookups:
      - {source_indexes: [fabAmdCardIndex], lookup: fabAmdCardName}
      - {source_indexes: [fabAmdPortIndex], lookup: fabPortName}
      - {source_indexes: [fabAmdLifIndex], lookup: fabAmdLifName}
    overrides:
      fabAmdCardIndex: {ignore: true}
      fabAmdCardName: {ignore: true}
      fabAmdPortIndex: {ignore: true}
      fabAmdPortName: {ignore: true}
      fabAmdLifIndex: {ignore: true}
      fabAmdLifName: {ignore: true}
      fabAmdLifQpName: {ignore: true}

  # Single queue pairs. They come and go with each job, and so do their series.
  fabric_amd_qp:
    walk:
      - fabAmdQpTable
    lookups:
      - {source_indexes: [fabAmdLifIndex], lookup: fabAmdLifName}
    overrides:
      fabAmdQpNumber: {ignore: true}
      fabAmdQpName: {ignore: true}

  # On the node that has --subnet: its subnets, each switch's health, and the roots of congestion.
  fabric_subnet:
    walk:
      - fabSubnetTable
      - fabSwitchTable
      - fabCongestionKind
      - fabCongestionWaitShare
      - fabCongestionUseShare
      - fabCongestionHeldLinks
    lookups:
      - {source_indexes: [fabCongestionRank], lookup: fabCongestionSwitch}
      - {source_indexes: [fabCongestionRank], lookup: fabCongestionPorts}
      - {source_indexes: [fabCongestionRank], lookup: fabCongestionFarEnd}
      - {source_indexes: [fabSwitchIndex], lookup: fabSwitchName}
    overrides:
      fabSubnetHealth: {type: EnumAsStateSet}
      fabSwitchHealth: {type: EnumAsStateSet}
      fabSwitchReach: {type: EnumAsStateSet}
      fabSwitchCause: {type: EnumAsInfo}
      fabCongestionKind: {type: EnumAsInfo}
      fabSubnetIndex: {ignore: true}
      fabSwitchIndex: {ignore: true}
      fabSwitchName: {ignore: true}

  # In a switch's context. A fabric has thousands of ports, so these are few.
  fabric_switch:
    walk:
      - fabPortHealth
      - fabPortAlerts
      - fabPortHealthReason
      - fabPortCause
      - fabPortSince
      - fabPortActiveRate
      - fabPortErrors
      - fabPortFarEnd
      - fabPortFarPort
      - fabPortFarKind
      - fabAdapterTemperature
      - fabFanSpeed
      - fabFanState
      - fabPortXmitWaitShare
      - portXmitWait
      - linkDowned
      - mellanoxIfVPISymbolErrorCounter
      - ifHCInOctets
      - ifHCOutOctets
      - ifOutDiscards
    lookups:
      - {source_indexes: [fabPortIndex], lookup: fabPortName}
      - {source_indexes: [icsChassisSlotIndex], lookup: fabPortName}
      - {source_indexes: [mellanoxIfVPIIndex], lookup: fabPortName}
      - {source_indexes: [ifIndex], lookup: fabPortName}
      - {source_indexes: [fabPortIndex], lookup: fabPortLabel}
      - {source_indexes: [icsChassisSlotIndex], lookup: fabPortLabel}
      - {source_indexes: [mellanoxIfVPIIndex], lookup: fabPortLabel}
      - {source_indexes: [ifIndex], lookup: fabPortLabel}
      - {source_indexes: [fabPortIndex], lookup: fabPortFarEnd}
      - {source_indexes: [icsChassisSlotIndex], lookup: fabPortFarEnd}
      - {source_indexes: [mellanoxIfVPIIndex], lookup: fabPortFarEnd}
      - {source_indexes: [ifIndex], lookup: fabPortFarEnd}
    overrides:
      fabPortHealth: {type: EnumAsStateSet}
      fabPortCause: {type: EnumAsInfo}
