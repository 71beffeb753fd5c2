# The source of ../fabric-by-snmp.yaml. README.md describes the format.
name: Fabric by SNMP
description: |
  InfiniBand, Omni-Path, RoCE and AMD AI NIC ports, as fabric-snmpd serves them through snmpd. It can be linked beside "Linux by SNMP".

  A counter that the hardware lacks, or that is stale or full, has no instance. Its item then has no data, and stays supported.

shared:
  - &ports {PORT: '{$FABRIC.PORT.MATCHES}', '!PORT': '{$FABRIC.PORT.NOT_MATCHES}'}
  - &cabling {LABEL: fabPortLabel, FAR_KIND: fabPortFarKind, HEALTH: fabPortHealth}
  - &cabled |
    // Only a switch's ports have a label. Those with no cable are left out, and {#DETAILS} says what the others get.
    var rows = JSON.parse(value), ports = {};
    rows.forEach(function (row) { ports[row['{#SNMPINDEX}']] = row; });
    return JSON.stringify(rows.filter(function (row) {
        var port = ports[row['{#SNMPINDEX}'].split('.')[0]] || {};
        row['{#DETAILS}'] = port['{#LABEL}'] ? '{$FABRIC.SWITCH.DETAILS}' : '1';
        return !port['{#LABEL}'] || port['{#FAR_KIND}'] || port['{#HEALTH}'] >= @fabPortHealth:degraded;
    }));
  - &switch_name |
    // sysName is a row of its own, with the index 0.
    var rows = JSON.parse(value), system = rows.filter(function (row) { return row['{#SNMPINDEX}'] == '0'; })[0];
    return JSON.stringify(rows.filter(function (row) {
        row['{#SWITCH}'] = system ? system['{#SWITCH}'] : 'the switch';
        return row !== system;
    }));
  - &sampled It misses queue pairs that live between two samples.
  - &stat_index |
    // opaPortStatTable's index is 1.PORT_INDEX.1.PORT_NUMBER.
    return JSON.stringify(JSON.parse(value).filter(function (row) {
        return row['{#PORT}'] && row['{#TECHNOLOGY}'];
    }).map(function (row) {
        row['{#STATINDEX}'] = '1.' + row['{#SNMPINDEX}'] + '.1.' + row['{#PORT}'].split('/').pop();
        return row;
    }));

own:
  key: fabric
  subject: Fabric
  every: STATE
  items:
    health: {object: fabHealth, name: Health, description: The worst health of any port.}
    snmpd.uptime:
      name: Uptime of snmpd
      description: sysUpTime. It tells a silent daemon from a node that is off.
      multiplier: 0.01
      units: uptime
      zabbix: {snmp_oid: 1.3.6.1.2.1.1.3.0, trends: '0'}
    reason: {object: fabHealthReason, name: Health reason}
    cause: {object: fabHealthCause, name: Health cause}
    ports: {object: fabPortCount, name: Ports}
    version: {object: fabVersion, name: Version of fabric-snmpd, every: DISCOVERY}
    inventory:
      name: Inventory
      description: A line for each port, with its card and its module.
      every: STATIC
      walk:
        PORT: fabAdapterName
        MODEL: fabAdapterModel
        FIRMWARE: fabAdapterFirmware
        SERIAL: fabAdapterSerial
        PART: fabModulePart
        MODULE: fabModuleSerial
      script: |
        var labels = {MODEL: '', FIRMWARE: 'firmware ', SERIAL: 'serial ', PART: 'module ', MODULE: 'module serial '};
        // While the daemon is silent there are no rows, and null keeps the last list.
        return JSON.parse(value).map(function (row) {
            return (row['{#PORT}'] || 'port ' + row['{#SNMPINDEX}']) + ': ' + Object.keys(labels).filter(function (name) {
                return row['{#' + name + '}'];
            }).map(function (name) {
                return labels[name] + row['{#' + name + '}'];
            }).join(', ');
        }).sort().join('\n') || null;
      zabbix: {value_type: TEXT, inventory_link: HARDWARE_FULL}
    notices:
      name: Notices
      description: >-
        A line for each row of fabNoticeTable: things that are true and may be meant, and so open no problem. A watcher
        has those of its switches too. fabric-snmpd forget accepts one.
      every: SENSOR
      walk: {HEALTH: fabHealth, SWITCH: fabNoticeSwitch, PORT: fabNoticePort, TEXT: fabNoticeText}
      script: |
        // While the daemon is silent there is not even its health, and null keeps the last list.
        var rows = JSON.parse(value);
        return !rows.length ? null : rows.filter(function (row) {
            return row['{#TEXT}'];
        }).map(function (row) {
            var place = [row['{#SWITCH}'], row['{#PORT}']].join(' ').trim();
            return (place && place + ': ') + row['{#TEXT}'];
        }).join('\n') || 'none';
      zabbix: {value_type: TEXT}
    notifications:
      name: Notifications
      description: >-
        fabPortHealthChange, by name or by number. It needs Zabbix's SNMP trapper. No problem rests on it, since a trap
        can be lost.
      zabbix:
        type: SNMP_TRAP
        key: snmptrap["fabPortHealthChange|\.1\.0\.1\b[\s\S]*\.1\.3\.1\.4\.[0-9]{10}"]
        delay: '0'
        history: 90d
        trends: '0'
        value_type: LOG
  triggers:
    'Fabric: No data from fabric-snmpd':
      opens: nodata(@health,{$FABRIC.NODATA.TIMEOUT})=1 and count(@snmpd.uptime,{$FABRIC.NODATA.TIMEOUT})>=3
      closes: nodata(@health,{$FABRIC.NODATA.TIMEOUT})=0
      priority: AVERAGE
      scope: availability
      description: >-
        snmpd answers, but fabric-snmpd is not running or snmpd's view hides the fabric. Run fabric-snmpd doctor on the
        node. Until data returns, the other fabric problems neither open nor resolve.
    'Fabric: No port is active':
      opens: count(@health,#2,"eq",@health:down)=2 and find(@cause,,"eq",@cause:noActivePort)=1
      closes: last(@health)<>@health:unknown
      priority: HIGH
      scope: availability
      description: >-
        The node has fabric ports, and none has ever had a link. If that is meant, run fabric-snmpd forget on it.
    'Fabric: Hardware is missing':
      opens: min(@health,#2)=@health:missing and length(last(@reason))>0
      closes: last(@health)<>@health:unknown
      shows: reason
      priority: HIGH
      scope: availability
      description: >-
        A device has vanished, a card has no driver, or expected ports are not there. Neither stale data nor a reboot
        resolves it. It takes two polls in a row, so that the reason, which is another item, has been read since the
        fault began.

discovery:
  - name: Fabric collectors
    key: fabric.collector
    description: The processes that read the hardware.
    walk: {COLLECTOR: fabCollectorName}
    subject: Fabric collector {#COLLECTOR}
    key_parameter: '{#COLLECTOR}'
    tags: {collector: '{#COLLECTOR}'}
    every: STATE
    items:
      state: {object: fabCollectorState, name: State}
      error: {object: fabCollectorLastError, name: Last error, description: It stays after the collector has recovered.}
      interval: {object: fabCollectorInterval, name: Interval}
      duration: {object: fabCollectorDuration, name: Duration of a round}
    triggers:
      Fabric collector {#COLLECTOR} is failing:
        opens: count(@state,#2,"eq",@state:failing)=2 and length(last(@error))>=0
        closes: last(@state)<=@state:noHardware
        shows: error
        priority: AVERAGE
        scope: availability
        description: >-
          Some or all of its data cannot be read. It takes two polls in a row, so that the reason, which is another
          item, has been read since the fault began.

  - name: Fabric ports
    key: fabric.port
    description: Every InfiniBand, Omni-Path, RoCE and AMD port of a node, or every cabled port of a switch.
    walk: {PORT: fabPortName, SWITCH: sysName, <<: *cabling}
    filter: *ports
    script:
      - *switch_name
      - *cabled
      - |
        // A switch's port is named as on its panel, and its health is ok where something else reports the fault.
        return JSON.stringify(JSON.parse(value).filter(function (row) {
            var label = row['{#LABEL}'];
            row['{#TITLE}'] = label ? 'link ' + row['{#SWITCH}'] + ' ' + label : 'port ' + row['{#PORT}'];
            row['{#HEALTH_OID}'] = label ? '@fabPortAlertHealth' : '@fabPortHealth';
            row['{#HEALTH_NAME}'] = label ? 'Health to alert on' : 'Health';
            row['{#LINK}'] = !label ? 'own' : row['{#FAR_KIND}'] == @fabPortFarKind:host ? 'host' : 'switch';
            return row['{#PORT}'];
        }));
    on_switches: [health, reason, causes, state, in.bits, out.bits, errors]
    subject: Fabric port {#PORT}
    tags: {port: '{#PORT}'}
    every: PORT
    items:
      health:
        object: fabPortHealth
        name: '{#HEALTH_NAME}'
        every: STATE
        note: >-
          On a switch it is fabPortAlertHealth, which is ok while the cable's other end, or a dead switch there,
          reports the fault.
        zabbix: {snmp_oid: '{#HEALTH_OID}.{#SNMPINDEX}'}
      reason: {object: fabPortHealthReason, name: Health reason, every: STATE}
      causes: {object: fabPortCauses, name: Causes, every: STATE}
      state: {object: fabPortState, name: State, every: STATE}
      speed: {object: fabPortActiveRate, name: Speed, every: STATE}
      speed.expected: {object: fabPortExpectedRate, name: Expected speed, every: STATE}
      source: {object: fabPortCounterSource, name: Counter source}
      in.bits: {object: ifHCInOctets, name: Bits received, as: bits}
      out.bits: {object: ifHCOutOctets, name: Bits sent, as: bits}
      errors: {object: fabPortErrors, name: Errors, description: One fault may count more than once.}
      in.discards: {object: ifInDiscards, name: Inbound discards}
      out.discards: {object: ifOutDiscards, name: Outbound discards}
      recent_link_downs: {object: fabPortRecentLinkDowns, name: Link-downs in the last 10 minutes}
      far_end: {object: fabPortFarEnd, name: Far end, every: STATIC}
      far_port: {object: fabPortFarPort, name: Far port, every: STATIC}
    # A reason is only shown: length() is there to make it one of the trigger's items.
    # A node that runs 0.2.0 has no causes. find() then gives 0, where last() would leave the trigger unknown.
    # Health and causes are separate items, so a trigger may see the new value of one with the old value of the other.
    triggers:
      Fabric {#TITLE} is down:
        opens: >-
          min(@health,#2)>=@health:down and length(last(@reason))>0
          and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1
          and (find(@causes,,"regexp","\bflapping\b")=0 or min(@health,#10)>=@health:down)
        closes: >-
          max(@health,#5)<@health:down and (last(@health)<>@health:unknown or last(@state)=@state:active)
          or find(@causes,,"regexp","\bflapping\b")=1
          or {$FABRIC.PORT.ALERTS:"{#PORT}"}<>1 or {$FABRIC.LINK.ALERTS:"{#LINK}"}<>1
        shows: reason
        priority: HIGH
        scope: availability
        description: >-
          The port was active, or --expect-rate says that it should be, and it is down or has vanished. Neither stale
          data nor a reboot resolves it, and a link that returns must stay up for five polls. It takes two polls in a
          row, so that the reason, which is another item, has been read since the fault began; ten, if the link is
          flapping.
      Fabric {#TITLE} is flapping:
        opens: >-
          min(@health,#2)>=@health:degraded and length(last(@reason))>0
          and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1
          and find(@causes,,"regexp","\bflapping\b")=1
        closes: >-
          last(@health)<>@health:unknown and find(@causes,,"regexp","\bflapping\b|^(noFreshData|starting)\b")=0
          or {$FABRIC.PORT.ALERTS:"{#PORT}"}<>1 or {$FABRIC.LINK.ALERTS:"{#LINK}"}<>1
        shows: reason
        priority: AVERAGE
        scope: availability
        description: >-
          The link goes down too often. This is one problem, whether the link is up or down at the moment. Stale data
          does not resolve it. It takes two polls in a row, so that the reason, which is another item, has been read
          since the fault began.
      Fabric {#TITLE} is degraded:
        opens: >-
          count(@health,#2,"eq",@health:degraded)=2 and length(last(@reason))>0
          and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1
          and find(@causes,,"regexp","\bflapping\b|^(vanished|linkDown|disabled|noSubnetManager|noFreshData)\b|^$")=0
        closes: >-
          last(@health)<=@health:unused or {$FABRIC.PORT.ALERTS:"{#PORT}"}<>1 or {$FABRIC.LINK.ALERTS:"{#LINK}"}<>1
        shows: reason
        depends_on: ['Fabric {#TITLE} is down']
        priority: AVERAGE
        scope: performance
        description: >-
          The link or its PCIe is slow or narrow, it has too many errors, or its module is in alarm. Stale data does not
          resolve it. It takes two polls in a row, so that the reason, which is another item, has been read since the
          fault began.
      Fabric {#TITLE} has unknown health:
        opens: >-
          count(@health,#2,"eq",@health:unknown)=2 and length(last(@reason))>0
          and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1
          and find(@causes,,"regexp","{$FABRIC.UNKNOWN.MATCHES}")=1 and find(@causes,,"regexp","^$")=0
        shows: reason
        priority: WARNING
        scope: availability
        description: >-
          Its data is stale, or an error counter is full, so a fault could go unseen. It takes two polls in a row, so
          that the reason, which is another item, has been read since the fault began.
    graphs:
      Traffic: [in.bits, out.bits]
      Errors and discards: [errors, in.discards, out.discards]

  - name: InfiniBand ports
    key: fabric.ib
    description: The counters that only InfiniBand ports have.
    walk: {PORT: fabPortName, TECHNOLOGY: fabPortTechnology, <<: *cabling}
    filter: {<<: *ports, TECHNOLOGY: ^1$}
    script: [*cabled, *stat_index]
    on_switches: [xmit_wait]
    index: '{#STATINDEX}'
    subject: InfiniBand port {#PORT}
    tags: {port: '{#PORT}'}
    every: PORT
    items:
      xmit_wait:
        object: portXmitWait
        name: Transmit wait
        as: rate
        units: ticks/s
        description: Time with data to send and no way to send it, in the device's own ticks.
      link_downs: {object: linkDowned, name: Link-downs}
      recoveries: {object: linkErrorRecovery, name: Link error recoveries}
      in.errors: {object: portRcvErrors, name: Receive errors}
      overruns: {object: excessiveBufferOverruns, name: Buffer overruns}
      integrity_errors: {object: localLinkIntegrityErrors, name: Link integrity errors}
      symbol_errors: {object: mellanoxIfVPISymbolErrorCounter, name: Symbol errors, index: '{#SNMPINDEX}'}
    graphs:
      Congestion: [xmit_wait]
      Link errors: [symbol_errors, in.errors, link_downs, recoveries, overruns, integrity_errors]

  - name: Omni-Path ports
    key: fabric.opa
    description: The counters that only Omni-Path ports have.
    walk: {PORT: fabPortName, TECHNOLOGY: fabPortTechnology}
    filter: {<<: *ports, TECHNOLOGY: ^2$}
    script: *stat_index
    index: '{#STATINDEX}'
    subject: Omni-Path port {#PORT}
    tags: {port: '{#PORT}'}
    every: PORT
    items:
      xmit_wait:
        object: portXmitWait
        name: Transmit wait
        as: rate
        units: flits/s
        description: Time with data to send and no way to send it, in flit times.
      link_downs: {object: linkDowned, name: Link-downs}
      recoveries: {object: linkErrorRecovery, name: Link error recoveries}
      in.errors: {object: portRcvErrors, name: Receive errors}
      overruns: {object: excessiveBufferOverruns, name: Buffer overruns}
      integrity_errors:
        object: localLinkIntegrityErrors
        name: Link integrity errors
        description: On Omni-Path it counts ordinary retries.
      uncorrectable: {object: uncorrectableErrors, name: Uncorrectable errors}
      in.fecn: {object: portRcvFECN, name: FECNs received, as: rate}
      in.becn: {object: portRcvBECN, name: BECNs received, as: rate}
      quality: {object: linkQuality, name: Link quality}
    graphs:
      Congestion: [xmit_wait]
      Link errors: [uncorrectable, in.errors, link_downs, recoveries, overruns]

  - name: RoCE ports
    key: fabric.roce
    description: Ethernet ports of RDMA devices. A counter that the driver lacks has no data.
    walk: {PORT: fabRoceName}
    filter: *ports
    subject: RoCE port {#PORT}
    tags: {port: '{#PORT}'}
    every: PORT
    items:
      far_port: {object: fabPortFarPortName, name: Far port, every: STATIC}
      mtu: {object: fabPortMtu, name: MTU, every: STATIC}
      in.cnps: {object: fabRoceCnpsReceived, name: CNPs received, as: rate}
      out.cnps: {object: fabRoceCnpsSent, name: CNPs sent, as: rate}
      in.ecn: {object: fabRoceEcnMarkedPkts, name: ECN-marked packets received, as: rate}
      out_of_buffer: {object: fabRoceOutOfBuffer, name: Out of buffer}
      out_of_sequence: {object: fabRoceOutOfSequence, name: Out of sequence}
      ack_timeouts: {object: fabRoceAckTimeouts, name: ACK timeouts}
      retransmissions: {object: fabRoceRetransmissions, name: Retransmissions}
      retries_exceeded: {object: fabRoceRetriesExceeded, name: Retries exceeded}
      pause_storms: {object: fabPortPauseStormErrors, name: Pause storms}
    graphs:
      Congestion: [in.cnps, out.cnps, in.ecn]
      Transport errors: [out_of_buffer, out_of_sequence, ack_timeouts, retransmissions, retries_exceeded]

  - name: AMD ports
    key: fabric.amd.port
    description: The counters that only AMD ports have. Their health and traffic are under Fabric ports.
    walk: {PORT: fabAmdPortName}
    filter: *ports
    subject: AMD port {#PORT}
    tags: {port: '{#PORT}'}
    every: PORT
    items:
      in.pfc: {object: fabAmdPortFramesRxPripause, name: PFC frames received, as: rate}
      out.pfc: {object: fabAmdPortFramesTxPripause, name: PFC frames sent, as: rate}
      in.pause: {object: fabAmdPortFramesRxPause, name: Pause frames received, as: rate}
      out.pause: {object: fabAmdPortFramesTxPause, name: Pause frames sent, as: rate}
      fec.corrected: {object: fabAmdPortFecCorrectableWords, name: Corrected FEC words, as: rate}
      fec.uncorrectable: {object: fabAmdPortFecUncorrectableWords, name: Uncorrectable FEC words}
      fcs_errors: {object: fabAmdPortFramesRxBadFcs, name: FCS errors}
      link_downs: {object: fabAmdPortLinkDownEvents, name: Link-downs}
    graphs:
      Flow control: [in.pfc, out.pfc, in.pause, out.pause]
      Link errors: [fec.uncorrectable, fcs_errors, link_downs]
      Corrected FEC words: [fec.corrected]

  - name: AMD LIFs
    key: fabric.amd.lif
    description: The logical interfaces of AMD cards, each with the totals of its queue pairs.
    walk: {LIF: fabAmdLifName}
    filter: {LIF: '{$FABRIC.LIF.MATCHES}', '!LIF': '{$FABRIC.LIF.NOT_MATCHES}'}
    subject: AMD LIF {#LIF}
    tags: {lif: '{#LIF}'}
    every: LIF
    items:
      state: {object: fabAmdLifOperState, name: State}
      in.unicast.bits: {object: fabAmdLifRxUnicastBytes, name: Unicast bits received, as: bits}
      out.unicast.bits: {object: fabAmdLifTxUnicastBytes, name: Unicast bits sent, as: bits}
      in.unicast.drops: {object: fabAmdLifRxUnicastDropPkts, name: Inbound unicast drops}
      out.unicast.drops: {object: fabAmdLifTxUnicastDropPkts, name: Outbound unicast drops}
      in.dma_errors: {object: fabAmdLifRxDmaErrors, name: Inbound DMA errors}
      out.dma_errors: {object: fabAmdLifTxDmaErrors, name: Outbound DMA errors}
      qps: {object: fabAmdLifQpCount, name: Queue pairs, every: QP}
      requester.out.bits:
        object: fabAmdLifQpReqTxBytes
        name: RDMA bits sent as requester
        as: bits
        every: QP
        note: *sampled
      responder.in.bits:
        object: fabAmdLifQpRspRxBytes
        name: RDMA bits received as responder
        as: bits
        every: QP
        note: *sampled
      requester.ack_timeouts: {object: fabAmdLifQpReqTxAckTimeouts, name: ACK timeouts, every: QP, note: *sampled}
      responder.in.cnps:
        object: fabAmdLifQpRspRxCnpsReceived
        name: CNPs received as responder
        as: rate
        every: QP
        note: *sampled
    graphs:
      Unicast traffic: [in.unicast.bits, out.unicast.bits]
      RDMA traffic: [responder.in.bits, requester.out.bits]
      Drops and errors: [in.unicast.drops, out.unicast.drops, in.dma_errors, out.dma_errors]

  - name: AMD queue pairs
    key: fabric.amd.qp
    description: Disabled, because queue pairs come and go with every job. It finds up to --qp-rows of them each time.
    zabbix: {status: DISABLED, lifetime: 1h}
    walk: {QP: fabAmdQpName}
    subject: AMD QP {#QP}
    tags: {qp: '{#QP}'}
    every: QP
    items:
      requester.out.bits: {object: fabAmdQpReqTxBytes, name: RDMA bits sent as requester, as: bits}
      responder.in.bits: {object: fabAmdQpRspRxBytes, name: RDMA bits received as responder, as: bits}
      requester.ack_timeouts: {object: fabAmdQpReqTxAckTimeouts, name: ACK timeouts}
      responder.in.cnps: {object: fabAmdQpRspRxCnpsReceived, name: CNPs received as responder, as: rate}
    graphs:
      RDMA traffic: [responder.in.bits, requester.out.bits]

  - name: Fabric adapters
    key: fabric.adapter
    description: The card behind each port, or the switch itself.
    walk: {PORT: fabAdapterName, LIMIT: fabAdapterTemperatureLimit}
    filter: *ports
    script: |
      // Without a limit, a card is never too hot.
      return JSON.stringify(JSON.parse(value).filter(function (row) {
          return row['{#PORT}'];
      }).map(function (row) {
          row['{#LIMIT}'] = (row['{#LIMIT}'] || 1e6) / 1000;
          return row;
      }));
    subject: Adapter {#PORT}
    tags: {port: '{#PORT}'}
    every: STATIC
    items:
      model: {object: fabAdapterModel, name: Model}
      serial: {object: fabAdapterSerial, name: Serial}
      firmware: {object: fabAdapterFirmware, name: Firmware}
      temperature: {object: fabAdapterTemperature, name: Temperature, every: SENSOR}
      pcie.speed: {object: fabAdapterPcieSpeed, name: PCIe speed}
      pcie.width: {object: fabAdapterPcieWidth, name: PCIe width}
      aer.correctable: {object: fabAdapterAerCorrectable, name: Corrected PCIe errors, every: SENSOR}
      aer.non_fatal: {object: fabAdapterAerNonFatal, name: Non-fatal PCIe errors, every: SENSOR}
      aer.fatal: {object: fabAdapterAerFatal, name: Fatal PCIe errors, every: SENSOR, description: The link failed.}
    triggers:
      Fabric adapter {#PORT} is too hot:
        opens: min(@temperature,#2)>={#LIMIT}
        closes: last(@temperature)<={#LIMIT}-5
        detail: '{ITEM.VALUE1}, and its limit is {#LIMIT}'
        priority: AVERAGE
        scope: performance
        description: It has been at its own limit for two polls. It must cool by 5 degrees.
    graphs:
      Temperature: [temperature]
      PCIe errors: [aer.correctable, aer.non_fatal, aer.fatal]

  - name: Fabric bit errors
    key: fabric.bits
    description: The ports that count what FEC corrects.
    walk: {PORT: fabBitName}
    filter: *ports
    subject: Fabric port {#PORT}
    tags: {port: '{#PORT}'}
    every: SENSOR
    items:
      rate.raw:
        object: fabBitRawErrorRate
        name: Raw bit error rate
        description: Before FEC. A healthy fast link has many such errors.
      rate.effective: {object: fabBitEffectiveErrorRate, name: Effective bit error rate, description: After FEC.}
      after_fec: {object: fabBitErrorsAfterFec, name: Errors left after FEC, every: PORT}
      uncorrectable: {object: fabBitUncorrectableBlocks, name: Uncorrectable FEC blocks, every: PORT}
    graphs:
      Raw bit error rate: [rate.raw]
      Errors after FEC: [after_fec, uncorrectable]

  - name: Fabric lanes
    key: fabric.lane
    description: The lanes that count their own bit errors.
    walk: {PORT: fabLaneName}
    filter: *ports
    script: |
      return JSON.stringify(JSON.parse(value).map(function (row) {
          row['{#LANE}'] = row['{#SNMPINDEX}'].split('.')[1];
          return row;
      }));
    subject: Fabric port {#PORT} lane {#LANE}
    tags: {port: '{#PORT}'}
    every: SENSOR
    items:
      errors: {object: fabLaneBitErrors, name: Bit errors, as: rate, units: errors/s}

  - name: Fabric pauses
    key: fabric.pause
    description: Each priority of an Ethernet port that counts pauses. "all" is plain pause, which stops the whole link.
    walk: {PORT: fabPauseName}
    filter: {<<: *ports, PRIORITY: '{$FABRIC.PRIORITY.MATCHES}'}
    script: |
      return JSON.stringify(JSON.parse(value).map(function (row) {
          row['{#PRIORITY}'] = row['{#SNMPINDEX}'].split('.')[1].replace('8', 'all');
          return row;
      }));
    subject: Fabric port {#PORT} priority {#PRIORITY}
    tags: {port: '{#PORT}'}
    every: PORT
    items:
      in.frames: {object: fabPauseInFrames, name: Pause frames received, as: rate, units: frames/s}
      out.frames: {object: fabPauseOutFrames, name: Pause frames sent, as: rate, units: frames/s}
      in.share: {object: fabPauseInTime, name: Paused by the far end, as: rate}
      out.share: {object: fabPauseOutTime, name: Pausing the far end, as: rate}
    graphs:
      Paused time: [in.share, out.share]
      Pause frames: [in.frames, out.frames]

  - name: RoCE flow control
    key: fabric.qos
    description: Each Ethernet port whose driver tells its PFC settings. Compare them between nodes.
    walk: {PORT: fabQosName}
    filter: *ports
    subject: RoCE port {#PORT}
    tags: {port: '{#PORT}'}
    every: STATIC
    items:
      pfc: {object: fabQosPfcPriorities, name: PFC priorities}
      trust: {object: fabQosTrust, name: Trust}

  - name: Omni-Path VLs
    key: fabric.vl
    description: The virtual lanes of each Omni-Path port.
    walk: {PORT: fabVlName}
    filter: *ports
    script: |
      return JSON.stringify(JSON.parse(value).map(function (row) {
          row['{#VL}'] = row['{#SNMPINDEX}'].split('.')[1];
          return row;
      }));
    subject: Omni-Path port {#PORT} VL{#VL}
    tags: {port: '{#PORT}'}
    every: PORT
    items:
      out.bits: {object: fabVlXmitData, name: Bits sent, as: bits}
      xmit_wait: {object: fabVlXmitWait, name: Transmit wait, as: rate}
    graphs:
      Congestion: [xmit_wait]

  - name: Fabric modules
    key: fabric.module
    description: The transceiver or cable end in each port.
    walk: {PORT: fabModuleName, LIMIT: fabModuleTemperatureHighWarning, <<: *cabling}
    filter: {<<: *ports, DETAILS: ^1$}
    script:
      - *cabled
      - |
        // Without a limit, a module is never too hot.
        return JSON.stringify(JSON.parse(value).filter(function (row) {
            return row['{#PORT}'];
        }).map(function (row) {
            row['{#LIMIT}'] = (row['{#LIMIT}'] || 1e6) / 1000;
            return row;
        }));
    subject: Module {#PORT}
    tags: {port: '{#PORT}'}
    every: STATIC
    items:
      vendor: {object: fabModuleVendor, name: Vendor}
      part: {object: fabModulePart, name: Part}
      serial: {object: fabModuleSerial, name: Serial}
      temperature: {object: fabModuleTemperature, name: Temperature, every: SENSOR}
      voltage: {object: fabModuleVoltage, name: Voltage, every: SENSOR}
    triggers:
      Fabric module {#PORT} is hot:
        opens: min(@temperature,#2)>{#LIMIT}
        closes: last(@temperature)<={#LIMIT}-2
        detail: '{ITEM.VALUE1}, and it warns at {#LIMIT}'
        priority: WARNING
        scope: performance
        description: It has been past its own warning limit for two polls. Past its alarm limit, the port is degraded.
    graphs:
      Temperature: [temperature]

  - name: Fabric light
    key: fabric.light
    description: Each lane of an optical module.
    walk:
      <<: *cabling
      PORT: fabLightName
      WARNING: fabModuleRxPowerLowWarning
      ALARM: fabModuleRxPowerLowAlarm
      FAR: fabPortFarEnd
    filter: {<<: *ports, DETAILS: ^1$}
    script:
      - *cabled
      - |
        // A lane's index is PORT_INDEX.LANE. The limits and the far end are in its port's row.
        var rows = JSON.parse(value), ports = {};
        rows.forEach(function (row) { ports[row['{#SNMPINDEX}']] = row; });
        return JSON.stringify(rows.filter(function (row) {
            return row['{#PORT}'];
        }).map(function (row) {
            var index = row['{#SNMPINDEX}'].split('.'), port = ports[index[0]] || {};
            row['{#LANE}'] = index[1];
            row['{#WARNING}'] = (port['{#WARNING}'] || -4000) / 100;
            row['{#ALARM}'] = (port['{#ALARM}'] || 0) / 100;
            row['{#FAR}'] = port['{#FAR}'] ? ' from ' + port['{#FAR}'] : '';
            return row;
        }));
    subject: Module {#PORT} lane {#LANE}
    tags: {port: '{#PORT}'}
    every: SENSOR
    items:
      in: {object: fabLightRxPower, name: Light received, description: No light is -40.}
      out: {object: fabLightTxPower, name: Light sent}
      bias: {object: fabLightBias, name: Laser bias}
    triggers:
      Fabric module {#PORT} has little light on lane {#LANE}:
        opens: max(@in,#2)<({#WARNING}) and min(@in,#2)>=({#ALARM})
        closes: last(@in)>=({#WARNING})+0.5
        detail: '{ITEM.VALUE1}{#FAR}, and it warns at {#WARNING}'
        priority: WARNING
        scope: performance
        description: >-
          It has been between the module's own warning and alarm limits for two polls. Below that, the lane is not in
          use or the port is degraded.
    graphs:
      Light: [in, out]

  - name: Fabric fans
    key: fabric.fan
    description: The fans of a switch, with --nvidia-registers.
    walk: {SPEED: fabFanSpeed, SWITCH: sysName}
    script: *switch_name
    subject: Fan {#SNMPINDEX}
    every: SENSOR
    items:
      speed: {object: fabFanSpeed, name: Speed}
      state: {object: fabFanState, name: State}
    triggers:
      Fabric fan {#SNMPINDEX} of {#SWITCH} is failing:
        opens: min(@state,#2)>@state:ok
        detail: '{ITEM.VALUE1}'
        priority: AVERAGE
        scope: performance
        description: The switch has found it too slow or too fast for two polls.
      Fabric fan {#SNMPINDEX} of {#SWITCH} stands still:
        opens: >-
          max(@speed,#2)=0 and find(@own.cause,,"eq",@own.cause:failedFan)=1 and count(@state,#2,"gt",@state:ok)=0
        priority: AVERAGE
        scope: performance
        description: It has stopped, though the switch does not call it too slow. fabric-snmpd forget accepts that.
    graphs:
      Speed: [speed]

# Each is {$FABRIC.NAME}, with its default and its description.
macros:
  DISCOVERY.INTERVAL: [15m, How often to discover.]
  STATE.INTERVAL: [1m, How often to poll health and state. A problem opens after two polls.]
  PORT.INTERVAL:
    - 3m
    - How often to poll port counters. Keep it over ten times --ports-interval and, on AMD, --nic-interval.
  LIF.INTERVAL: [5m, How often to poll LIF counters. Keep it over ten times --nic-interval.]
  QP.INTERVAL:
    - 15m
    - How often to poll queue pairs and their totals. Keep it over ten times the qp collector's interval.
  SENSOR.INTERVAL:
    - 5m
    - How often to poll temperatures, light and bit error rates. Modules are read every --modules-interval.
  STATIC.INTERVAL: [1h, 'How often to poll firmware, serials, the far end and the PCIe link.']
  NODATA.TIMEOUT: [5m, 'How long fabric-snmpd may be silent. At least 30s, and longer than {$FABRIC.STATE.INTERVAL}.']
  PORT.ALERTS: ['1', 'Set it to 0, with a port name as context, to silence that port.']
  LINK.ALERTS: ['1', Leave it at 1. The next macro is the one to set.]
  LINK.ALERTS:"host":
    - '1'
    - Set it to 0 on the watching node if every node runs the daemon. Switches then open no problem for a host's link.
  SWITCH.DETAILS:
    - '0'
    - Set it to 1 to give a switch's ports all their items and their modules' too, in place of 8 each.
  UNKNOWN.MATCHES:
    - noFreshData|counterFull
    - The causes for which a port's unknown health is a problem. It is matched against fabPortCauses.
  PORT.MATCHES: [.*, The names of the ports to discover.]
  PORT.NOT_MATCHES: [^$, The names of the ports to leave out.]
  PRIORITY.MATCHES: [.*, 'The priorities whose pauses to discover, of 0 to 7 and "all".']
  LIF.MATCHES: [.*, The names of the LIFs to discover.]
  LIF.NOT_MATCHES: [^$, The names of the LIFs to leave out.]

# Each has the labels of this object, and serves every object that has the same labels.
value_maps:
  Fabric health: fabHealth
  Fabric cause: fabHealthCause
  Fabric collector state: fabCollectorState
  Fabric port state: fabPortState
  Fabric counter source: fabPortCounterSource
  Omni-Path link quality: linkQuality
  AMD state: fabAmdLifOperState
  Fabric fan state: fabFanState
  RoCE trust: fabQosTrust

dashboards:
  Fabric:
    Traffic:
      - item: health
        name: Health
        width: 5
        settings: {show: [2, 3], time_size: 20, decimal_places: 0, value_size: 40}
      - item: reason
        name: Reason
        width: 16
        settings: {show: 2, decimal_places: 0, value_size: 25}
      - item: ports
        name: Ports
        width: 3
        settings: {show: 2, decimal_places: 0, value_size: 40}
      - {graph: 'Fabric port {#PORT}: Traffic'}
    Notices:
      - {item: notices, name: Notices, settings: {show_lines: 1}}
    Errors:
      - {graph: 'Fabric port {#PORT}: Errors and discards'}
    InfiniBand:
      - {graph: 'InfiniBand port {#PORT}: Congestion'}
      - {graph: 'InfiniBand port {#PORT}: Link errors', tall: true}
    Omni-Path:
      - {graph: 'Omni-Path port {#PORT}: Congestion', width: 12}
      - {graph: 'Omni-Path port {#PORT}: Link errors', width: 12, tall: true}
    RoCE:
      - {graph: 'RoCE port {#PORT}: Congestion'}
      - {graph: 'RoCE port {#PORT}: Transport errors', tall: true}
    AMD:
      - {graph: 'AMD port {#PORT}: Flow control', tall: true}
      - {graph: 'AMD port {#PORT}: Link errors'}
    AMD LIFs:
      - {graph: 'AMD LIF {#LIF}: Unicast traffic', width: 12}
      - {graph: 'AMD LIF {#LIF}: RDMA traffic', width: 12}
      - {graph: 'AMD LIF {#LIF}: Drops and errors', tall: true}
    Bit errors:
      - {graph: 'Fabric port {#PORT}: Raw bit error rate'}
      - {graph: 'Fabric port {#PORT}: Errors after FEC'}
    Pauses:
      - {graph: 'Fabric port {#PORT} priority {#PRIORITY}: Paused time'}
    Temperatures:
      - {graph: 'Adapter {#PORT}: Temperature'}
      - {graph: 'Module {#PORT}: Temperature'}
    Light:
      - {graph: 'Module {#PORT} lane {#LANE}: Light'}
