# Made by scripts/generate-zabbix from source/fabric-by-snmp.yml and the MIBs. Edit those, not this.
zabbix_export:
  version: '6.0'
  groups:
    - uuid: 36bff6c29af64692839d077febfc7079
      name: Templates/Network devices
  templates:
    - uuid: c7946197428a452fa36e598c86594e1e
      template: Fabric by SNMP
      name: Fabric by SNMP
      description: |
        InfiniBand, Omni-Path, RoCE and AMD AI NIC ports, as fabric-snmpd serves them through snmpd. It can be linked beside "Linux by SNMP".

        A counter that the hardware lacks, or that is stale or full, has no instance. Its item then has no data, and stays supported.
      groups:
        - name: Templates/Network devices
      items:
        - uuid: 13031d0b12ec4b8a8efda926e69482cf
          name: 'Fabric: Health'
          type: SNMP_AGENT
          snmp_oid: '{$FABRIC.OID}.1.1.1.0'
          key: fabric.health
          delay: '{$FABRIC.STATE.INTERVAL}'
          history: 7d
          trends: '0'
          description: fabHealth. The worst health of any port.
          valuemap:
            name: Fabric health
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
          tags:
            - {tag: component, value: fabric}
        - uuid: 917e01d2c9ac40d2a25fc73403f0cc81
          name: 'Fabric: Uptime of snmpd'
          type: SNMP_AGENT
          snmp_oid: 1.3.6.1.2.1.1.3.0
          key: fabric.snmpd.uptime
          delay: '{$FABRIC.STATE.INTERVAL}'
          history: 7d
          trends: '0'
          units: uptime
          description: sysUpTime. It tells a silent daemon from a node that is off.
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
            - {type: MULTIPLIER, parameters: ['0.01']}
          tags:
            - {tag: component, value: fabric}
        - uuid: 4e1ab1e750414495bcc6329c4e1f60fb
          name: 'Fabric: Health reason'
          type: SNMP_AGENT
          snmp_oid: '{$FABRIC.OID}.1.1.2.0'
          key: fabric.reason
          delay: '{$FABRIC.STATE.INTERVAL}'
          history: 7d
          trends: '0'
          value_type: CHAR
          description: fabHealthReason. Which port or collector gives fabHealth its value, and why. The wording is for people, and may change.
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
          tags:
            - {tag: component, value: fabric}
        - uuid: dad0ef58ab0a4a6a8eb400c4aa283991
          name: 'Fabric: Health cause'
          type: SNMP_AGENT
          snmp_oid: '{$FABRIC.OID}.1.1.6.0'
          key: fabric.cause
          delay: '{$FABRIC.STATE.INTERVAL}'
          history: 7d
          trends: '0'
          description: fabHealthCause. The cause of what gives fabHealth its value.
          valuemap:
            name: Fabric cause
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
          tags:
            - {tag: component, value: fabric}
        - uuid: 6f9702464f3249a0bdd811bdc305805d
          name: 'Fabric: Ports'
          type: SNMP_AGENT
          snmp_oid: '{$FABRIC.OID}.1.1.3.0'
          key: fabric.ports
          delay: '{$FABRIC.STATE.INTERVAL}'
          history: 7d
          description: fabPortCount. The number of rows in fabPortTable.
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
          tags:
            - {tag: component, value: fabric}
        - uuid: 9d77ed7e515640afb4fefe5e247192ed
          name: 'Fabric: Version of fabric-snmpd'
          type: SNMP_AGENT
          snmp_oid: '{$FABRIC.OID}.1.1.4.0'
          key: fabric.version
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          history: 7d
          trends: '0'
          value_type: CHAR
          description: fabVersion. The version of fabric-snmpd.
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
          tags:
            - {tag: component, value: fabric}
        - uuid: ac11bea68d814cffae1b61d9a775478c
          name: 'Fabric: Inventory'
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.11.1.2,{#MODEL},{$FABRIC.OID}.1.11.1.3,{#FIRMWARE},{$FABRIC.OID}.1.11.1.6,{#SERIAL},{$FABRIC.OID}.1.11.1.5,{#PART},{$FABRIC.OID}.1.16.1.6,{#MODULE},{$FABRIC.OID}.1.16.1.7]
          key: fabric.inventory
          delay: '{$FABRIC.STATIC.INTERVAL}'
          history: 90d
          trends: '0'
          value_type: TEXT
          description: A line for each port, with its card and its module.
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
            - type: JAVASCRIPT
              parameters:
                - |
                  var labels = {MODEL: '', FIRMWARE: 'firmware ', SERIAL: 'serial ', PART: 'module ', MODULE: 'module serial '};
                  // While the daemon is silent there are no rows, and null keeps the last list.
                  return JSON.parse(value).map(function (row) {
                      return (row['{#PORT}'] || 'port ' + row['{#SNMPINDEX}']) + ': ' + Object.keys(labels).filter(function (name) {
                          return row['{#' + name + '}'];
                      }).map(function (name) {
                          return labels[name] + row['{#' + name + '}'];
                      }).join(', ');
                  }).sort().join('\n') || null;
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
          inventory_link: HARDWARE_FULL
          tags:
            - {tag: component, value: fabric}
        - uuid: a353575b2b974699885e79df787e2cbd
          name: 'Fabric: Notices'
          type: SNMP_AGENT
          snmp_oid: discovery[{#HEALTH},{$FABRIC.OID}.1.1.1,{#SWITCH},{$FABRIC.OID}.1.19.1.3,{#PORT},{$FABRIC.OID}.1.19.1.4,{#TEXT},{$FABRIC.OID}.1.19.1.5]
          key: fabric.notices
          delay: '{$FABRIC.SENSOR.INTERVAL}'
          history: 7d
          trends: '0'
          value_type: TEXT
          description: 'A line for each row of fabNoticeTable: things that are true and may be meant, and so open no problem. A watcher has those of its switches too. fabric-snmpd forget accepts one.'
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
            - type: JAVASCRIPT
              parameters:
                - |
                  // While the daemon is silent there is not even its health, and null keeps the last list.
                  var rows = JSON.parse(value);
                  return !rows.length ? null : rows.filter(function (row) {
                      return row['{#TEXT}'];
                  }).map(function (row) {
                      var place = [row['{#SWITCH}'], row['{#PORT}']].join(' ').trim();
                      return (place && place + ': ') + row['{#TEXT}'];
                  }).join('\n') || 'none';
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
          tags:
            - {tag: component, value: fabric}
        - uuid: 7925fbb88f50483e9f4e7adbc84427e4
          name: 'Fabric: Notifications'
          type: SNMP_TRAP
          key: snmptrap["fabPortHealthChange|\.1\.0\.1\b[\s\S]*\.1\.3\.1\.4\.[0-9]{10}"]
          delay: '0'
          history: 90d
          trends: '0'
          value_type: LOG
          description: fabPortHealthChange, by name or by number. It needs Zabbix's SNMP trapper. No problem rests on it, since a trap can be lost.
          tags:
            - {tag: component, value: fabric}
      discovery_rules:
        - uuid: f1cabc78427f4030ba8af42e47d9a633
          name: Fabric collectors
          type: SNMP_AGENT
          snmp_oid: discovery[{#COLLECTOR},{$FABRIC.OID}.1.2.1.2]
          key: fabric.collector.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          lifetime: 7d
          description: The processes that read the hardware.
          item_prototypes:
            - uuid: 41c6407f1d284350b1ef529dce1158c2
              name: 'Fabric collector {#COLLECTOR}: State'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.2.1.3.{#SNMPINDEX}'
              key: fabric.collector.state[{#COLLECTOR}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              trends: '0'
              description: fabCollectorState. noHardware means that there is nothing to read, which is no fault. failing means that some or all of its data cannot be had; the rest is still served. starting lasts until its first result.
              valuemap:
                name: Fabric collector state
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: collector, value: '{#COLLECTOR}'}
            - uuid: 00b02b530e41490abff8e8fb9eaba9f4
              name: 'Fabric collector {#COLLECTOR}: Last error'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.2.1.4.{#SNMPINDEX}'
              key: fabric.collector.error[{#COLLECTOR}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              trends: '0'
              value_type: CHAR
              description: fabCollectorLastError. It stays after the collector has recovered.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
              tags:
                - {tag: component, value: fabric}
                - {tag: collector, value: '{#COLLECTOR}'}
            - uuid: f92f10f0c5e34aa0ace15cc30a78adb7
              name: 'Fabric collector {#COLLECTOR}: Interval'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.2.1.6.{#SNMPINDEX}'
              key: fabric.collector.interval[{#COLLECTOR}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              units: s
              description: fabCollectorInterval. The interval in force, rounded up. The qp collector stretches it so that nicctl runs for at most a tenth of the time.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: collector, value: '{#COLLECTOR}'}
            - uuid: 23e325d5fe5b4d50bf24425009aa421b
              name: 'Fabric collector {#COLLECTOR}: Duration of a round'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.2.1.8.{#SNMPINDEX}'
              key: fabric.collector.duration[{#COLLECTOR}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: s
              description: fabCollectorDuration. How long its last round took.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['0.001']}
              tags:
                - {tag: component, value: fabric}
                - {tag: collector, value: '{#COLLECTOR}'}
          trigger_prototypes:
            - uuid: eb74912e44064b7c85e566abfbc8b8cd
              expression: count(/Fabric by SNMP/fabric.collector.state[{#COLLECTOR}],#2,"eq",3)=2 and length(last(/Fabric by SNMP/fabric.collector.error[{#COLLECTOR}]))>=0
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric by SNMP/fabric.collector.state[{#COLLECTOR}])<=2
              name: Fabric collector {#COLLECTOR} is failing
              event_name: 'Fabric collector {#COLLECTOR} is failing: {ITEM.VALUE2}'
              opdata: 'Now: {{ITEM.LASTVALUE2}.regsub("(.*)", \1)}'
              priority: AVERAGE
              description: Some or all of its data cannot be read. It takes two polls in a row, so that the reason, which is another item, has been read since the fault began.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: availability}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
        - uuid: 776ca7c4a65142c5b2d98a6fdb41cedc
          name: Fabric ports
          type: SNMP_AGENT
          snmp_oid: discovery[{#LABEL},{$FABRIC.OID}.1.3.1.56,{#FAR_KIND},{$FABRIC.OID}.1.3.1.44,{#HEALTH},{$FABRIC.OID}.1.3.1.3,{#PORT},{$FABRIC.OID}.1.3.1.2,{#SWITCH},1.3.6.1.2.1.1.5]
          key: fabric.port.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: Every InfiniBand, Omni-Path, RoCE and AMD port of a node, or every cabled port of a switch.
          item_prototypes:
            - uuid: 736c73296ec748989ccded573d8f2d12
              name: 'Fabric port {#PORT}: {#HEALTH_NAME}'
              type: SNMP_AGENT
              snmp_oid: '{#HEALTH_OID}.{#SNMPINDEX}'
              key: fabric.port.health[{#SNMPINDEX}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              trends: '0'
              description: fabPortHealth. Whether the port is fit to carry a job. On a switch it is fabPortAlertHealth, which is ok while the cable's other end, or a dead switch there, reports the fault.
              valuemap:
                name: Fabric health
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: ff4921feabab4c84a96665008e92fe2c
              name: 'Fabric port {#PORT}: Health reason'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.4.{#SNMPINDEX}'
              key: fabric.port.reason[{#SNMPINDEX}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              trends: '0'
              value_type: CHAR
              description: fabPortHealthReason. Why, in words. The wording is for people, and may change.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 688d07a8419548e5bf2753af529c805b
              name: 'Fabric port {#PORT}: Causes'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.53.{#SNMPINDEX}'
              key: fabric.port.causes[{#SNMPINDEX}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              trends: '0'
              value_type: CHAR
              description: 'fabPortCauses. The FabricCause label of each of the port''s findings, the worst first, separated by commas: linkDown,flapping. A flapping link has that label whether it is up or down. Empty while the port is ok.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 5c24d4c3403e4ab899690418218863df
              name: 'Fabric port {#PORT}: State'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.14.{#SNMPINDEX}'
              key: fabric.port.state[{#SNMPINDEX}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              trends: '0'
              description: fabPortState. The logical state. It is unknown when it is stale or the device has vanished.
              valuemap:
                name: Fabric port state
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 6e093a66b39f4167bf6757350376a6ac
              name: 'Fabric port {#PORT}: Speed'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.16.{#SNMPINDEX}'
              key: fabric.port.speed[{#SNMPINDEX}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              units: bps
              description: fabPortActiveRate. The nominal rate of the link, as ibstat or ethtool prints it; 0 while it is down.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['1000000']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 89309d1ff8614067900d8544bdf72f4d
              name: 'Fabric port {#PORT}: Expected speed'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.17.{#SNMPINDEX}'
              key: fabric.port.speed.expected[{#SNMPINDEX}]
              delay: '{$FABRIC.STATE.INTERVAL}'
              history: 7d
              units: bps
              description: 'fabPortExpectedRate. The rate below which the port is degraded: that of --expect-rate, or else the best that it has ever had.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['1000000']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: d05fec1bf24f492cb18775f19393da53
              name: 'Fabric port {#PORT}: Counter source'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.19.{#SNMPINDEX}'
              key: fabric.port.source[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              trends: '0'
              description: fabPortCounterSource. Where the last sample of the counters came from; none if there is no fresh one.
              valuemap:
                name: Fabric counter source
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 886e588ad8d9491882804d5c575041c4
              name: 'Fabric port {#PORT}: Bits received'
              type: SNMP_AGENT
              snmp_oid: 1.3.6.1.2.1.31.1.1.1.6.{#SNMPINDEX}
              key: fabric.port.in.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              units: bps
              description: ifHCInOctets, as bits a second. Bytes received.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['8']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 2370c5f64e1248488d7e0e3bac3146ed
              name: 'Fabric port {#PORT}: Bits sent'
              type: SNMP_AGENT
              snmp_oid: 1.3.6.1.2.1.31.1.1.1.10.{#SNMPINDEX}
              key: fabric.port.out.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              units: bps
              description: ifHCOutOctets, as bits a second. Bytes sent.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['8']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 0097ce9d7e22436094537dccd3e3b977
              name: 'Fabric port {#PORT}: Errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.31.{#SNMPINDEX}'
              key: fabric.port.errors[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabPortErrors: its rise since the previous poll. One fault may count more than once.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: b83a763e81534bdeae1cdd7a19026d40
              name: 'Fabric port {#PORT}: Inbound discards'
              type: SNMP_AGENT
              snmp_oid: 1.3.6.1.2.1.2.2.1.13.{#SNMPINDEX}
              key: fabric.port.in.discards[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'ifInDiscards: its rise since the previous poll. Good packets received and dropped.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: cafed8aad86a4fc490d473fe821bdd43
              name: 'Fabric port {#PORT}: Outbound discards'
              type: SNMP_AGENT
              snmp_oid: 1.3.6.1.2.1.2.2.1.19.{#SNMPINDEX}
              key: fabric.port.out.discards[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'ifOutDiscards: its rise since the previous poll. Good packets dropped before they were sent.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 7c18673d57bd478da3f19c143a4f78f7
              name: 'Fabric port {#PORT}: Link-downs in the last 10 minutes'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.25.{#SNMPINDEX}'
              key: fabric.port.recent_link_downs[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: fabPortRecentLinkDowns. Link-downs in the last 10 minutes. Three make the port degraded.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 21cd1988dd7d4f6ea16a667d2bac63c4
              name: 'Fabric port {#PORT}: Far end'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.41.{#SNMPINDEX}'
              key: fabric.port.far_end[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 90d
              trends: '0'
              value_type: CHAR
              description: fabPortFarEnd. The name of what the port is, or last was, cabled to. ifAlias has it with the far port. An Ethernet port learns it by listening to LLDP.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: c05a57a4bf124db68968db1134cef2b7
              name: 'Fabric port {#PORT}: Far port'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.43.{#SNMPINDEX}'
              key: fabric.port.far_port[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 7d
              description: fabPortFarPort. The number of that node's port, on InfiniBand and Omni-Path.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          trigger_prototypes:
            - uuid: 1033d3f17af44e099c53eed9410f204d
              expression: min(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#2)>=5 and length(last(/Fabric by SNMP/fabric.port.reason[{#SNMPINDEX}]))>0 and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1 and (find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","\bflapping\b")=0 or min(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#10)>=5)
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: max(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#5)<5 and (last(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}])<>3 or last(/Fabric by SNMP/fabric.port.state[{#SNMPINDEX}])=4) or find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","\bflapping\b")=1 or {$FABRIC.PORT.ALERTS:"{#PORT}"}<>1 or {$FABRIC.LINK.ALERTS:"{#LINK}"}<>1
              name: Fabric {#TITLE} is down
              event_name: 'Fabric {#TITLE} is down: {ITEM.VALUE2}'
              opdata: 'Now: {{ITEM.LASTVALUE2}.regsub("(.*)", \1)}'
              priority: HIGH
              description: The port was active, or --expect-rate says that it should be, and it is down or has vanished. Neither stale data nor a reboot resolves it, and a link that returns must stay up for five polls. It takes two polls in a row, so that the reason, which is another item, has been read since the fault began; ten, if the link is flapping.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: availability}
            - uuid: 7a00d88dcdd740dd820d47d8e072cf2a
              expression: min(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#2)>=4 and length(last(/Fabric by SNMP/fabric.port.reason[{#SNMPINDEX}]))>0 and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1 and find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","\bflapping\b")=1
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}])<>3 and find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","\bflapping\b|^(noFreshData|starting)\b")=0 or {$FABRIC.PORT.ALERTS:"{#PORT}"}<>1 or {$FABRIC.LINK.ALERTS:"{#LINK}"}<>1
              name: Fabric {#TITLE} is flapping
              event_name: 'Fabric {#TITLE} is flapping: {ITEM.VALUE2}'
              opdata: 'Now: {{ITEM.LASTVALUE2}.regsub("(.*)", \1)}'
              priority: AVERAGE
              description: The link goes down too often. This is one problem, whether the link is up or down at the moment. Stale data does not resolve it. It takes two polls in a row, so that the reason, which is another item, has been read since the fault began.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: availability}
            - uuid: 1b1eb4fc635f4265ab3319f33edee465
              expression: count(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#2,"eq",4)=2 and length(last(/Fabric by SNMP/fabric.port.reason[{#SNMPINDEX}]))>0 and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1 and find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","\bflapping\b|^(vanished|linkDown|disabled|noSubnetManager|noFreshData)\b|^$")=0
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}])<=2 or {$FABRIC.PORT.ALERTS:"{#PORT}"}<>1 or {$FABRIC.LINK.ALERTS:"{#LINK}"}<>1
              name: Fabric {#TITLE} is degraded
              event_name: 'Fabric {#TITLE} is degraded: {ITEM.VALUE2}'
              opdata: 'Now: {{ITEM.LASTVALUE2}.regsub("(.*)", \1)}'
              priority: AVERAGE
              description: The link or its PCIe is slow or narrow, it has too many errors, or its module is in alarm. Stale data does not resolve it. It takes two polls in a row, so that the reason, which is another item, has been read since the fault began.
              manual_close: 'YES'
              dependencies:
                - name: Fabric {#TITLE} is down
                  expression: min(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#2)>=5 and length(last(/Fabric by SNMP/fabric.port.reason[{#SNMPINDEX}]))>0 and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1 and (find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","\bflapping\b")=0 or min(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#10)>=5)
                  recovery_expression: max(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#5)<5 and (last(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}])<>3 or last(/Fabric by SNMP/fabric.port.state[{#SNMPINDEX}])=4) or find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","\bflapping\b")=1 or {$FABRIC.PORT.ALERTS:"{#PORT}"}<>1 or {$FABRIC.LINK.ALERTS:"{#LINK}"}<>1
              tags:
                - {tag: scope, value: performance}
            - uuid: 2a1a7c0d32294002a12aa3c48107658f
              expression: count(/Fabric by SNMP/fabric.port.health[{#SNMPINDEX}],#2,"eq",3)=2 and length(last(/Fabric by SNMP/fabric.port.reason[{#SNMPINDEX}]))>0 and {$FABRIC.PORT.ALERTS:"{#PORT}"}=1 and {$FABRIC.LINK.ALERTS:"{#LINK}"}=1 and find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","{$FABRIC.UNKNOWN.MATCHES}")=1 and find(/Fabric by SNMP/fabric.port.causes[{#SNMPINDEX}],,"regexp","^$")=0
              name: Fabric {#TITLE} has unknown health
              event_name: 'Fabric {#TITLE} has unknown health: {ITEM.VALUE2}'
              opdata: 'Now: {{ITEM.LASTVALUE2}.regsub("(.*)", \1)}'
              priority: WARNING
              description: Its data is stale, or an error counter is full, so a fault could go unseen. It takes two polls in a row, so that the reason, which is another item, has been read since the fault began.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: availability}
          graph_prototypes:
            - uuid: a238736799904dd2a04ebfb9a2010ceb
              name: 'Fabric port {#PORT}: Traffic'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, drawtype: GRADIENT_LINE, item: {host: Fabric by SNMP, key: 'fabric.port.in.bits[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, drawtype: BOLD_LINE, item: {host: Fabric by SNMP, key: 'fabric.port.out.bits[{#SNMPINDEX}]'}}
            - uuid: 6ebcc4b2c8b64abab48397447533aa67
              name: 'Fabric port {#PORT}: Errors and discards'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.port.errors[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.port.in.discards[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.port.out.discards[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  // A name from the fabric must not become a macro.
                  return JSON.stringify(JSON.parse(value), function (key, text) {
                      return typeof text === 'string' ? text.replace(/[{]/g, '(').replace(/[}]/g, ')') : text;
                  });
            - type: JAVASCRIPT
              parameters:
                - |
                  // sysName is a row of its own, with the index 0.
                  var rows = JSON.parse(value), system = rows.filter(function (row) { return row['{#SNMPINDEX}'] == '0'; })[0];
                  return JSON.stringify(rows.filter(function (row) {
                      row['{#SWITCH}'] = system ? system['{#SWITCH}'] : 'the switch';
                      return row !== system;
                  }));
            - type: JAVASCRIPT
              parameters:
                - |
                  // Only a switch's ports have a label. Those with no cable are left out, and {#DETAILS} says what the others get.
                  var rows = JSON.parse(value), ports = {};
                  rows.forEach(function (row) { ports[row['{#SNMPINDEX}']] = row; });
                  return JSON.stringify(rows.filter(function (row) {
                      var port = ports[row['{#SNMPINDEX}'].split('.')[0]] || {};
                      row['{#DETAILS}'] = port['{#LABEL}'] ? '{$FABRIC.SWITCH.DETAILS}' : '1';
                      return !port['{#LABEL}'] || port['{#FAR_KIND}'] || port['{#HEALTH}'] >= 4;
                  }));
            - type: JAVASCRIPT
              parameters:
                - |
                  // A switch's port is named as on its panel, and its health is ok where something else reports the fault.
                  return JSON.stringify(JSON.parse(value).filter(function (row) {
                      var label = row['{#LABEL}'];
                      row['{#TITLE}'] = label ? 'link ' + row['{#SWITCH}'] + ' ' + label : 'port ' + row['{#PORT}'];
                      row['{#HEALTH_OID}'] = label ? '{$FABRIC.OID}.1.3.1.55' : '{$FABRIC.OID}.1.3.1.3';
                      row['{#HEALTH_NAME}'] = label ? 'Health to alert on' : 'Health';
                      row['{#LINK}'] = !label ? 'own' : row['{#FAR_KIND}'] == 1 ? 'host' : 'switch';
                      return row['{#PORT}'];
                  }));
          overrides:
            - name: Few items for a switch's port
              step: '1'
              filter:
                conditions:
                  - {macro: '{#DETAILS}', value: ^1$, operator: NOT_MATCHES_REGEX, formulaid: A}
              operations:
                - {operationobject: ITEM_PROTOTYPE, operator: REGEXP, value: ': (Speed|Expected speed|Counter source|Inbound discards|Outbound discards|Link-downs in the last 10 minutes|Far end|Far port)$', discover: NO_DISCOVER}
                - {operationobject: GRAPH_PROTOTYPE, operator: REGEXP, value: ': (Errors and discards)$', discover: NO_DISCOVER}
        - uuid: b3dea881d4fd413490e8ee1c4957f387
          name: InfiniBand ports
          type: SNMP_AGENT
          snmp_oid: discovery[{#LABEL},{$FABRIC.OID}.1.3.1.56,{#FAR_KIND},{$FABRIC.OID}.1.3.1.44,{#HEALTH},{$FABRIC.OID}.1.3.1.3,{#PORT},{$FABRIC.OID}.1.3.1.2,{#TECHNOLOGY},{$FABRIC.OID}.1.3.1.5]
          key: fabric.ib.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
              - macro: '{#TECHNOLOGY}'
                value: ^1$
                formulaid: C
          lifetime: 7d
          description: The counters that only InfiniBand ports have.
          item_prototypes:
            - uuid: e615925be0d3469f87418fe4e96c7a45
              name: 'InfiniBand port {#PORT}: Transmit wait'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.7.{#STATINDEX}'
              key: fabric.ib.xmit_wait[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: ticks/s
              description: portXmitWait, per second. Time with data to send and no way to send it, in the device's own ticks.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 8dfb35465d664d03972283649e6a422e
              name: 'InfiniBand port {#PORT}: Link-downs'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.26.{#STATINDEX}'
              key: fabric.ib.link_downs[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'linkDowned: its rise since the previous poll. Times that the link went down.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 755d95eda2a9426f98eb344b13815712
              name: 'InfiniBand port {#PORT}: Link error recoveries'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.25.{#STATINDEX}'
              key: fabric.ib.recoveries[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'linkErrorRecovery: its rise since the previous poll. Times that the link recovered from an error by retraining.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: dc8269b1ae104f94af06240041c6a63a
              name: 'InfiniBand port {#PORT}: Receive errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.22.{#STATINDEX}'
              key: fabric.ib.in.errors[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'portRcvErrors: its rise since the previous poll. Arriving packets that were damaged or malformed.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: ab038d60175e46d5a9003a1e2b7cfd2d
              name: 'InfiniBand port {#PORT}: Buffer overruns'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.23.{#STATINDEX}'
              key: fabric.ib.overruns[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'excessiveBufferOverruns: its rise since the previous poll. Overruns of the receive buffer.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 612c49cc6c814f4ab1c33729742031bb
              name: 'InfiniBand port {#PORT}: Link integrity errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.21.{#STATINDEX}'
              key: fabric.ib.integrity_errors[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'localLinkIntegrityErrors: its rise since the previous poll. On InfiniBand, times that physical errors passed their threshold. On Omni-Path, link-level retries, which are routine.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 8210c14609fc4cba9efe5b10d0278ffe
              name: 'InfiniBand port {#PORT}: Symbol errors'
              type: SNMP_AGENT
              snmp_oid: 1.3.6.1.4.1.33049.3.1.1.1.6.{#SNMPINDEX}
              key: fabric.ib.symbol_errors[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'mellanoxIfVPISymbolErrorCounter: its rise since the previous poll. Errors in the symbols on the link''s lanes.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          graph_prototypes:
            - uuid: b5940ee1da72484399247d589c23c81e
              name: 'InfiniBand port {#PORT}: Congestion'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.ib.xmit_wait[{#SNMPINDEX}]'}}
            - uuid: 15874a508c3b47d9ac4d8b794b10e2ac
              name: 'InfiniBand port {#PORT}: Link errors'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.ib.symbol_errors[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.ib.in.errors[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.ib.link_downs[{#SNMPINDEX}]'}}
                - {sortorder: '3', color: A54F10, item: {host: Fabric by SNMP, key: 'fabric.ib.recoveries[{#SNMPINDEX}]'}}
                - {sortorder: '4', color: FC6EA3, item: {host: Fabric by SNMP, key: 'fabric.ib.overruns[{#SNMPINDEX}]'}}
                - {sortorder: '5', color: 6C59DC, item: {host: Fabric by SNMP, key: 'fabric.ib.integrity_errors[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  // Only a switch's ports have a label. Those with no cable are left out, and {#DETAILS} says what the others get.
                  var rows = JSON.parse(value), ports = {};
                  rows.forEach(function (row) { ports[row['{#SNMPINDEX}']] = row; });
                  return JSON.stringify(rows.filter(function (row) {
                      var port = ports[row['{#SNMPINDEX}'].split('.')[0]] || {};
                      row['{#DETAILS}'] = port['{#LABEL}'] ? '{$FABRIC.SWITCH.DETAILS}' : '1';
                      return !port['{#LABEL}'] || port['{#FAR_KIND}'] || port['{#HEALTH}'] >= 4;
                  }));
            - type: JAVASCRIPT
              parameters:
                - |
                  // opaPortStatTable's index is 1.PORT_INDEX.1.PORT_NUMBER.
                  return JSON.stringify(JSON.parse(value).filter(function (row) {
                      return row['{#PORT}'] && row['{#TECHNOLOGY}'];
                  }).map(function (row) {
                      row['{#STATINDEX}'] = '1.' + row['{#SNMPINDEX}'] + '.1.' + row['{#PORT}'].split('/').pop();
                      return row;
                  }));
          overrides:
            - name: Few items for a switch's port
              step: '1'
              filter:
                conditions:
                  - {macro: '{#DETAILS}', value: ^1$, operator: NOT_MATCHES_REGEX, formulaid: A}
              operations:
                - {operationobject: ITEM_PROTOTYPE, operator: REGEXP, value: ': (Link-downs|Link error recoveries|Receive errors|Buffer overruns|Link integrity errors|Symbol errors)$', discover: NO_DISCOVER}
                - {operationobject: GRAPH_PROTOTYPE, operator: REGEXP, value: ': (Link errors)$', discover: NO_DISCOVER}
        - uuid: 7d0223c2bbed4a19af0edb5fdcb60c39
          name: Omni-Path ports
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.3.1.2,{#TECHNOLOGY},{$FABRIC.OID}.1.3.1.5]
          key: fabric.opa.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
              - macro: '{#TECHNOLOGY}'
                value: ^2$
                formulaid: C
          lifetime: 7d
          description: The counters that only Omni-Path ports have.
          item_prototypes:
            - uuid: d82833870c0940d3af73f025c520cb17
              name: 'Omni-Path port {#PORT}: Transmit wait'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.7.{#STATINDEX}'
              key: fabric.opa.xmit_wait[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: flits/s
              description: portXmitWait, per second. Time with data to send and no way to send it, in flit times.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: db15e21293444089aae90884fb4cbb20
              name: 'Omni-Path port {#PORT}: Link-downs'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.26.{#STATINDEX}'
              key: fabric.opa.link_downs[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'linkDowned: its rise since the previous poll. Times that the link went down.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: d96dced690c7416c95e2963c6ab56245
              name: 'Omni-Path port {#PORT}: Link error recoveries'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.25.{#STATINDEX}'
              key: fabric.opa.recoveries[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'linkErrorRecovery: its rise since the previous poll. Times that the link recovered from an error by retraining.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: becb4096b2fc47928fc6af0bbca9cf32
              name: 'Omni-Path port {#PORT}: Receive errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.22.{#STATINDEX}'
              key: fabric.opa.in.errors[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'portRcvErrors: its rise since the previous poll. Arriving packets that were damaged or malformed.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 4fed351ed762492cbb5f4c89579416cf
              name: 'Omni-Path port {#PORT}: Buffer overruns'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.23.{#STATINDEX}'
              key: fabric.opa.overruns[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'excessiveBufferOverruns: its rise since the previous poll. Overruns of the receive buffer.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 2aff757436924ae6a8b2421e654fc33e
              name: 'Omni-Path port {#PORT}: Link integrity errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.21.{#STATINDEX}'
              key: fabric.opa.integrity_errors[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'localLinkIntegrityErrors: its rise since the previous poll. On Omni-Path it counts ordinary retries.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: f8e3c33c3b5c4438aa9bb8b818864973
              name: 'Omni-Path port {#PORT}: Uncorrectable errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.27.{#STATINDEX}'
              key: fabric.opa.uncorrectable[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'uncorrectableErrors: its rise since the previous poll. Omni-Path only. Errors inside the device that it could not correct.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 57fcc6d3887f4e978442484664e338ef
              name: 'Omni-Path port {#PORT}: FECNs received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.9.{#STATINDEX}'
              key: fabric.opa.in.fecn[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: portRcvFECN, per second. Omni-Path only. Packets that arrived with a forward congestion mark.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: fbc49de8236f4439a26bddf1f9bf60c8
              name: 'Omni-Path port {#PORT}: BECNs received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.10.{#STATINDEX}'
              key: fabric.opa.in.becn[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: portRcvBECN, per second. Omni-Path only. Packets that arrived with a backward congestion mark.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 349873cc149d48f4b1f46287a7610365
              name: 'Omni-Path port {#PORT}: Link quality'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.3.2.1.1.1.1.28.{#STATINDEX}'
              key: fabric.opa.quality[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              trends: '0'
              description: linkQuality. The quality of the signal on an Omni-Path link. It is unknown on InfiniBand, when the link is down, and when the PMA cannot be reached. Intel spells the fifth label very_good, which SMIv2 does not allow.
              valuemap:
                name: Omni-Path link quality
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          graph_prototypes:
            - uuid: a5ba69b064c044dabf424570ece4d9c8
              name: 'Omni-Path port {#PORT}: Congestion'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.opa.xmit_wait[{#SNMPINDEX}]'}}
            - uuid: c0c6db2a765a4ff8b5071aaae299ede7
              name: 'Omni-Path port {#PORT}: Link errors'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.opa.uncorrectable[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.opa.in.errors[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.opa.link_downs[{#SNMPINDEX}]'}}
                - {sortorder: '3', color: A54F10, item: {host: Fabric by SNMP, key: 'fabric.opa.recoveries[{#SNMPINDEX}]'}}
                - {sortorder: '4', color: FC6EA3, item: {host: Fabric by SNMP, key: 'fabric.opa.overruns[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  // opaPortStatTable's index is 1.PORT_INDEX.1.PORT_NUMBER.
                  return JSON.stringify(JSON.parse(value).filter(function (row) {
                      return row['{#PORT}'] && row['{#TECHNOLOGY}'];
                  }).map(function (row) {
                      row['{#STATINDEX}'] = '1.' + row['{#SNMPINDEX}'] + '.1.' + row['{#PORT}'].split('/').pop();
                      return row;
                  }));
        - uuid: be19fa2eb9ed4e31b83b27f61add7dcf
          name: RoCE ports
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.4.1.2]
          key: fabric.roce.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: Ethernet ports of RDMA devices. A counter that the driver lacks has no data.
          item_prototypes:
            - uuid: e01014f047c84617878adb84fd6e30d8
              name: 'RoCE port {#PORT}: Far port'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.75.{#SNMPINDEX}'
              key: fabric.roce.far_port[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 90d
              trends: '0'
              value_type: CHAR
              description: fabPortFarPortName. The name that an Ethernet port's far end gives to its own port in LLDP, such as Ethernet1/12. It stands in for fabPortFarPort.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: d4b00ff733374164a7338c565c23e497
              name: 'RoCE port {#PORT}: MTU'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.76.{#SNMPINDEX}'
              key: fabric.roce.mtu[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 7d
              units: '!B'
              description: fabPortMtu. The MTU of an Ethernet port's netdev.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 5a31ca45f7f4404eb4ae2363f507411f
              name: 'RoCE port {#PORT}: CNPs received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.4.1.4.{#SNMPINDEX}'
              key: fabric.roce.in.cnps[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: fabRoceCnpsReceived, per second. Congestion notification packets received and acted on.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 977526604902434d93ec5b6d54f3c1f0
              name: 'RoCE port {#PORT}: CNPs sent'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.4.1.3.{#SNMPINDEX}'
              key: fabric.roce.out.cnps[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: fabRoceCnpsSent, per second. Congestion notification packets sent.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 5b91130336054f1c97de519138ee550e
              name: 'RoCE port {#PORT}: ECN-marked packets received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.4.1.5.{#SNMPINDEX}'
              key: fabric.roce.in.ecn[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: fabRoceEcnMarkedPkts, per second. RoCE packets received with an ECN mark.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: b8d12cc3d56e422c8c08ee4885dee13c
              name: 'RoCE port {#PORT}: Out of buffer'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.4.1.6.{#SNMPINDEX}'
              key: fabric.roce.out_of_buffer[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabRoceOutOfBuffer: its rise since the previous poll. Packets that found no receive buffer posted.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: ef71980f3143471e9d9f41e5330940f3
              name: 'RoCE port {#PORT}: Out of sequence'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.4.1.7.{#SNMPINDEX}'
              key: fabric.roce.out_of_sequence[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabRoceOutOfSequence: its rise since the previous poll. Packets received out of sequence.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 36d7b569444e466f9a8b779627704be3
              name: 'RoCE port {#PORT}: ACK timeouts'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.4.1.10.{#SNMPINDEX}'
              key: fabric.roce.ack_timeouts[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabRoceAckTimeouts: its rise since the previous poll. Times that an acknowledgement did not come in time.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 67a2f05a4e1849318f18b510ba83d52c
              name: 'RoCE port {#PORT}: Retransmissions'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.4.1.11.{#SNMPINDEX}'
              key: fabric.roce.retransmissions[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabRoceRetransmissions: its rise since the previous poll. Retries. Drivers count different things: ionic, irdma and EFA packets, rxe retries of the send queue, mlx5 adaptive retransmissions only.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 3c23ce2205b2419caefec651e92892bf
              name: 'RoCE port {#PORT}: Retries exceeded'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.4.1.12.{#SNMPINDEX}'
              key: fabric.roce.retries_exceeded[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabRoceRetriesExceeded: its rise since the previous poll. Times that a request ran out of retries.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: beb23157e2fb4985b77fa3dd1f3de7ca
              name: 'RoCE port {#PORT}: Pause storms'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.3.1.48.{#SNMPINDEX}'
              key: fabric.roce.pause_storms[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabPortPauseStormErrors: its rise since the previous poll. On ConnectX: times that the port paused the far end for so long that it had to stop.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          graph_prototypes:
            - uuid: 2973214eeeb2430196280614f0137967
              name: 'RoCE port {#PORT}: Congestion'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.roce.in.cnps[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.roce.out.cnps[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.roce.in.ecn[{#SNMPINDEX}]'}}
            - uuid: f6f5f3acbdbe4638b65da7e3241af5c4
              name: 'RoCE port {#PORT}: Transport errors'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.roce.out_of_buffer[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.roce.out_of_sequence[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.roce.ack_timeouts[{#SNMPINDEX}]'}}
                - {sortorder: '3', color: A54F10, item: {host: Fabric by SNMP, key: 'fabric.roce.retransmissions[{#SNMPINDEX}]'}}
                - {sortorder: '4', color: FC6EA3, item: {host: Fabric by SNMP, key: 'fabric.roce.retries_exceeded[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
        - uuid: 0b83c64b04d44d3ba319f0db686530c9
          name: AMD ports
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.2.3.1.2]
          key: fabric.amd.port.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: The counters that only AMD ports have. Their health and traffic are under Fabric ports.
          item_prototypes:
            - uuid: b9189bd6ec054dbda6797e303ed0fa5b
              name: 'AMD port {#PORT}: PFC frames received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.3.1.36.{#SNMPINDEX}'
              key: fabric.amd.port.in.pfc[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: fabAmdPortFramesRxPripause, per second. Priority flow control frames received.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: cd8eaf5d1c814e088e1a677e02349d96
              name: 'AMD port {#PORT}: PFC frames sent'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.3.1.62.{#SNMPINDEX}'
              key: fabric.amd.port.out.pfc[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: fabAmdPortFramesTxPripause, per second. Priority flow control frames sent.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: aa8e8e375b014c1e99a6ebf75b754616
              name: 'AMD port {#PORT}: Pause frames received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.3.1.30.{#SNMPINDEX}'
              key: fabric.amd.port.in.pause[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: fabAmdPortFramesRxPause, per second. Link-level pause frames received.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 09eab34c24204d2b87d1c39fdb9daecd
              name: 'AMD port {#PORT}: Pause frames sent'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.3.1.61.{#SNMPINDEX}'
              key: fabric.amd.port.out.pause[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: fabAmdPortFramesTxPause, per second. Link-level pause frames sent.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 4982c91e8a3a43c5a6e99c8fb6f0583c
              name: 'AMD port {#PORT}: Corrected FEC words'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.3.1.110.{#SNMPINDEX}'
              key: fabric.amd.port.fec.corrected[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: fabAmdPortFecCorrectableWords, per second. RS-FEC code words that were corrected.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: acd1ca2b5ccc44b18684e6732a6d91dc
              name: 'AMD port {#PORT}: Uncorrectable FEC words'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.3.1.111.{#SNMPINDEX}'
              key: fabric.amd.port.fec.uncorrectable[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabAmdPortFecUncorrectableWords: its rise since the previous poll. RS-FEC code words that could not be corrected. Some firmware lacks it.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 779d6fdf1c364a7b928c309c5243c9ef
              name: 'AMD port {#PORT}: FCS errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.3.1.23.{#SNMPINDEX}'
              key: fabric.amd.port.fcs_errors[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabAmdPortFramesRxBadFcs: its rise since the previous poll. Frames received with a wrong frame check sequence.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: f40121f40c7540f788b915ed3ff6b564
              name: 'AMD port {#PORT}: Link-downs'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.3.1.12.{#SNMPINDEX}'
              key: fabric.amd.port.link_downs[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabAmdPortLinkDownEvents: its rise since the previous poll. Times that the link went down.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          graph_prototypes:
            - uuid: a866d7b1ac1841499f49c66d4b8714b4
              name: 'AMD port {#PORT}: Flow control'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.amd.port.in.pfc[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.amd.port.out.pfc[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.amd.port.in.pause[{#SNMPINDEX}]'}}
                - {sortorder: '3', color: A54F10, item: {host: Fabric by SNMP, key: 'fabric.amd.port.out.pause[{#SNMPINDEX}]'}}
            - uuid: 565aadd2510b4532bbb537b639a15ef0
              name: 'AMD port {#PORT}: Link errors'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.amd.port.fec.uncorrectable[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.amd.port.fcs_errors[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.amd.port.link_downs[{#SNMPINDEX}]'}}
            - uuid: b1dfacb1764345cbb34eefa539d81732
              name: 'AMD port {#PORT}: Corrected FEC words'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.amd.port.fec.corrected[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
        - uuid: bde36e7f8250400abf13a45f63f8badc
          name: AMD LIFs
          type: SNMP_AGENT
          snmp_oid: discovery[{#LIF},{$FABRIC.OID}.2.4.1.2]
          key: fabric.amd.lif.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#LIF}'
                value: '{$FABRIC.LIF.MATCHES}'
                formulaid: A
              - macro: '{#LIF}'
                value: '{$FABRIC.LIF.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: The logical interfaces of AMD cards, each with the totals of its queue pairs.
          item_prototypes:
            - uuid: b832fa055db84bd4854c73a6265777a7
              name: 'AMD LIF {#LIF}: State'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.4.1.7.{#SNMPINDEX}'
              key: fabric.amd.lif.state[{#SNMPINDEX}]
              delay: '{$FABRIC.LIF.INTERVAL}'
              history: 7d
              trends: '0'
              description: fabAmdLifOperState. The operational state. It is read every fourth interval, and when a port of the card changes its state.
              valuemap:
                name: AMD state
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: e6f18570935247d2b87444c63f1620c6
              name: 'AMD LIF {#LIF}: Unicast bits received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.4.1.21.{#SNMPINDEX}'
              key: fabric.amd.lif.in.unicast.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.LIF.INTERVAL}'
              history: 7d
              units: bps
              description: fabAmdLifRxUnicastBytes, as bits a second. Octets in unicast packets received.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['8']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: 29dd53ced187440fb5401ed5b10a73e2
              name: 'AMD LIF {#LIF}: Unicast bits sent'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.4.1.34.{#SNMPINDEX}'
              key: fabric.amd.lif.out.unicast.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.LIF.INTERVAL}'
              history: 7d
              units: bps
              description: fabAmdLifTxUnicastBytes, as bits a second. Octets in unicast packets sent.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['8']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: 416110b2400540d083ce8389fd374c65
              name: 'AMD LIF {#LIF}: Inbound unicast drops'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.4.1.28.{#SNMPINDEX}'
              key: fabric.amd.lif.in.unicast.drops[{#SNMPINDEX}]
              delay: '{$FABRIC.LIF.INTERVAL}'
              history: 7d
              description: 'fabAmdLifRxUnicastDropPkts: its rise since the previous poll. Unicast packets dropped on receipt.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: 23aeb917c1a34035b1e583e7a8d505d4
              name: 'AMD LIF {#LIF}: Outbound unicast drops'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.4.1.41.{#SNMPINDEX}'
              key: fabric.amd.lif.out.unicast.drops[{#SNMPINDEX}]
              delay: '{$FABRIC.LIF.INTERVAL}'
              history: 7d
              description: 'fabAmdLifTxUnicastDropPkts: its rise since the previous poll. Unicast packets dropped before sending.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: aa80d58b15d6467f853998b5da0f3e7c
              name: 'AMD LIF {#LIF}: Inbound DMA errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.4.1.33.{#SNMPINDEX}'
              key: fabric.amd.lif.in.dma_errors[{#SNMPINDEX}]
              delay: '{$FABRIC.LIF.INTERVAL}'
              history: 7d
              description: 'fabAmdLifRxDmaErrors: its rise since the previous poll. DMA errors while receiving.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: 3d47f79ba3554f6d95fc0d7f898531d9
              name: 'AMD LIF {#LIF}: Outbound DMA errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.4.1.46.{#SNMPINDEX}'
              key: fabric.amd.lif.out.dma_errors[{#SNMPINDEX}]
              delay: '{$FABRIC.LIF.INTERVAL}'
              history: 7d
              description: 'fabAmdLifTxDmaErrors: its rise since the previous poll. DMA errors while sending.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: 6c7fe375f0004dbfa87c4ff234370dd5
              name: 'AMD LIF {#LIF}: Queue pairs'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.5.1.5.{#SNMPINDEX}'
              key: fabric.amd.lif.qps[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              description: fabAmdLifQpCount. The number of queue pairs that nicctl lists on this LIF.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: d14a3584855e4c8187483327878fff56
              name: 'AMD LIF {#LIF}: RDMA bits sent as requester'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.5.1.21.{#SNMPINDEX}'
              key: fabric.amd.lif.requester.out.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              units: bps
              description: 'fabAmdLifQpReqTxBytes, as bits a second. Requester, sending: octets. It misses queue pairs that live between two samples.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['8']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: fdaa872e26664b2eac334a1495d694e1
              name: 'AMD LIF {#LIF}: RDMA bits received as responder'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.5.1.73.{#SNMPINDEX}'
              key: fabric.amd.lif.responder.in.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              units: bps
              description: 'fabAmdLifQpRspRxBytes, as bits a second. Responder, receiving: octets. It misses queue pairs that live between two samples.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['8']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: 9c03b1b8ffd74f20be9b2f63cf8dadf1
              name: 'AMD LIF {#LIF}: ACK timeouts'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.5.1.38.{#SNMPINDEX}'
              key: fabric.amd.lif.requester.ack_timeouts[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              description: 'fabAmdLifQpReqTxAckTimeouts: its rise since the previous poll. Requester, sending: acknowledgements that did not come in time. It misses queue pairs that live between two samples.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
            - uuid: 95db7f76aba24dbc8931d8c21310ef40
              name: 'AMD LIF {#LIF}: CNPs received as responder'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.5.1.85.{#SNMPINDEX}'
              key: fabric.amd.lif.responder.in.cnps[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: 'fabAmdLifQpRspRxCnpsReceived, per second. Responder, receiving: congestion notifications. It misses queue pairs that live between two samples.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: lif, value: '{#LIF}'}
          graph_prototypes:
            - uuid: 7b34f6a03de94e0a8ca18d4b42038e75
              name: 'AMD LIF {#LIF}: Unicast traffic'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, drawtype: GRADIENT_LINE, item: {host: Fabric by SNMP, key: 'fabric.amd.lif.in.unicast.bits[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, drawtype: BOLD_LINE, item: {host: Fabric by SNMP, key: 'fabric.amd.lif.out.unicast.bits[{#SNMPINDEX}]'}}
            - uuid: 1a3251537a684010857d492d6d86f74d
              name: 'AMD LIF {#LIF}: RDMA traffic'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, drawtype: GRADIENT_LINE, item: {host: Fabric by SNMP, key: 'fabric.amd.lif.responder.in.bits[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, drawtype: BOLD_LINE, item: {host: Fabric by SNMP, key: 'fabric.amd.lif.requester.out.bits[{#SNMPINDEX}]'}}
            - uuid: 2512fbf3a25e482696e7fd7b120b2be0
              name: 'AMD LIF {#LIF}: Drops and errors'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.amd.lif.in.unicast.drops[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.amd.lif.out.unicast.drops[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.amd.lif.in.dma_errors[{#SNMPINDEX}]'}}
                - {sortorder: '3', color: A54F10, item: {host: Fabric by SNMP, key: 'fabric.amd.lif.out.dma_errors[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
        - uuid: dd2466e1d68f462b85014d0ded2eb3bd
          name: AMD queue pairs
          type: SNMP_AGENT
          snmp_oid: discovery[{#QP},{$FABRIC.OID}.2.6.1.2]
          key: fabric.amd.qp.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          lifetime: 1h
          status: DISABLED
          description: Disabled, because queue pairs come and go with every job. It finds up to --qp-rows of them each time.
          item_prototypes:
            - uuid: d5374bfa07a74491a229906e354af33f
              name: 'AMD QP {#QP}: RDMA bits sent as requester'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.6.1.21.{#SNMPINDEX}'
              key: fabric.amd.qp.requester.out.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              units: bps
              description: 'fabAmdQpReqTxBytes, as bits a second. Requester, sending: octets.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['8']}
              tags:
                - {tag: component, value: fabric}
                - {tag: qp, value: '{#QP}'}
            - uuid: 3e33451efdec427ba06e766c8ba83db0
              name: 'AMD QP {#QP}: RDMA bits received as responder'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.6.1.73.{#SNMPINDEX}'
              key: fabric.amd.qp.responder.in.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              units: bps
              description: 'fabAmdQpRspRxBytes, as bits a second. Responder, receiving: octets.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['8']}
              tags:
                - {tag: component, value: fabric}
                - {tag: qp, value: '{#QP}'}
            - uuid: 104473fb24454ed484287c6a0b496064
              name: 'AMD QP {#QP}: ACK timeouts'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.6.1.38.{#SNMPINDEX}'
              key: fabric.amd.qp.requester.ack_timeouts[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              description: 'fabAmdQpReqTxAckTimeouts: its rise since the previous poll. Requester, sending: acknowledgements that did not come in time. Counts as an error when rows are chosen.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: qp, value: '{#QP}'}
            - uuid: 4f1d9f50ef574949847e0a96af7f3d6b
              name: 'AMD QP {#QP}: CNPs received as responder'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.2.6.1.85.{#SNMPINDEX}'
              key: fabric.amd.qp.responder.in.cnps[{#SNMPINDEX}]
              delay: '{$FABRIC.QP.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: /s
              description: 'fabAmdQpRspRxCnpsReceived, per second. Responder, receiving: congestion notifications.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: qp, value: '{#QP}'}
          graph_prototypes:
            - uuid: 6c2b0c67fd1845a481c2ae8cefcaf477
              name: 'AMD QP {#QP}: RDMA traffic'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, drawtype: GRADIENT_LINE, item: {host: Fabric by SNMP, key: 'fabric.amd.qp.responder.in.bits[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, drawtype: BOLD_LINE, item: {host: Fabric by SNMP, key: 'fabric.amd.qp.requester.out.bits[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
        - uuid: 4c5e463c409742068165c978f8c596a5
          name: Fabric adapters
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.11.1.2,{#LIMIT},{$FABRIC.OID}.1.11.1.10]
          key: fabric.adapter.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: The card behind each port, or the switch itself.
          item_prototypes:
            - uuid: 35471b635be548e5952e915c166cc26a
              name: 'Adapter {#PORT}: Model'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.3.{#SNMPINDEX}'
              key: fabric.adapter.model[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 90d
              trends: '0'
              value_type: CHAR
              description: fabAdapterModel. The product's name.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: b5c79b5be2714794915804e37088eff2
              name: 'Adapter {#PORT}: Serial'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.5.{#SNMPINDEX}'
              key: fabric.adapter.serial[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 90d
              trends: '0'
              value_type: CHAR
              description: fabAdapterSerial. The serial number.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 69d8e1a6947844ec9be10b763adc3d7b
              name: 'Adapter {#PORT}: Firmware'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.6.{#SNMPINDEX}'
              key: fabric.adapter.firmware[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 90d
              trends: '0'
              value_type: CHAR
              description: fabAdapterFirmware. The firmware's version.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 47385577dc9b4a2aadf63471a7121363
              name: 'Adapter {#PORT}: Temperature'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.9.{#SNMPINDEX}'
              key: fabric.adapter.temperature[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: °C
              description: fabAdapterTemperature. The chip's temperature.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['0.001']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 982fd01041634058b28bcf4f33e9ae02
              name: 'Adapter {#PORT}: PCIe speed'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.12.{#SNMPINDEX}'
              key: fabric.adapter.pcie.speed[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: '!GT/s'
              description: fabAdapterPcieSpeed. The link's speed now. An idle card may lower it.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['0.001']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: d2a6d09961684e569e6eb13ad1dedda9
              name: 'Adapter {#PORT}: PCIe width'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.13.{#SNMPINDEX}'
              key: fabric.adapter.pcie.width[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 7d
              description: fabAdapterPcieWidth. The link's width now.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 851a0d94c06b4859a1ea404fb6a4714c
              name: 'Adapter {#PORT}: Corrected PCIe errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.18.{#SNMPINDEX}'
              key: fabric.adapter.aer.correctable[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              description: 'fabAdapterAerCorrectable: its rise since the previous poll. Correctable PCIe errors of the port''s function. Where the BIOS handles errors, these three may stay 0.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 2a8addb98389426da216f9ea45732dea
              name: 'Adapter {#PORT}: Non-fatal PCIe errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.19.{#SNMPINDEX}'
              key: fabric.adapter.aer.non_fatal[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              description: 'fabAdapterAerNonFatal: its rise since the previous poll. Uncorrectable PCIe errors that left the link usable.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 9e6c093e5a2c49eca34c20a1b0cc92f3
              name: 'Adapter {#PORT}: Fatal PCIe errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.11.1.20.{#SNMPINDEX}'
              key: fabric.adapter.aer.fatal[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              description: 'fabAdapterAerFatal: its rise since the previous poll. The link failed.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          trigger_prototypes:
            - uuid: 77f550ee091e4c11a19de59d528e8622
              expression: min(/Fabric by SNMP/fabric.adapter.temperature[{#SNMPINDEX}],#2)>={#LIMIT}
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric by SNMP/fabric.adapter.temperature[{#SNMPINDEX}])<={#LIMIT}-5
              name: Fabric adapter {#PORT} is too hot
              event_name: 'Fabric adapter {#PORT} is too hot: {ITEM.VALUE1}, and its limit is {#LIMIT}'
              priority: AVERAGE
              description: It has been at its own limit for two polls. It must cool by 5 degrees.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: performance}
          graph_prototypes:
            - uuid: b44eea03790f40378db8a9ce3793f995
              name: 'Adapter {#PORT}: Temperature'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.adapter.temperature[{#SNMPINDEX}]'}}
            - uuid: e36d21bbe6c043f48acbbdf121c0d5c2
              name: 'Adapter {#PORT}: PCIe errors'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.adapter.aer.correctable[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.adapter.aer.non_fatal[{#SNMPINDEX}]'}}
                - {sortorder: '2', color: F63100, item: {host: Fabric by SNMP, key: 'fabric.adapter.aer.fatal[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  // A name from the fabric must not become a macro.
                  return JSON.stringify(JSON.parse(value), function (key, text) {
                      return typeof text === 'string' ? text.replace(/[{]/g, '(').replace(/[}]/g, ')') : text;
                  });
            - type: JAVASCRIPT
              parameters:
                - |
                  // Without a limit, a card is never too hot.
                  return JSON.stringify(JSON.parse(value).filter(function (row) {
                      return row['{#PORT}'];
                  }).map(function (row) {
                      row['{#LIMIT}'] = (row['{#LIMIT}'] || 1e6) / 1000;
                      return row;
                  }));
        - uuid: acdfa30ae52e4a9c9bd136bc0074420d
          name: Fabric bit errors
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.12.1.2]
          key: fabric.bits.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: The ports that count what FEC corrects.
          item_prototypes:
            - uuid: 565d347d5aba441e9fa61cd1447db401
              name: 'Fabric port {#PORT}: Raw bit error rate'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.12.1.7.{#SNMPINDEX}'
              key: fabric.bits.rate.raw[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              description: fabBitRawErrorRate. Before FEC. A healthy fast link has many such errors.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['1e-12']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 51cec0402a62425e841988da61d4deff
              name: 'Fabric port {#PORT}: Effective bit error rate'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.12.1.8.{#SNMPINDEX}'
              key: fabric.bits.rate.effective[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              description: fabBitEffectiveErrorRate. After FEC.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['1e-15']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 6b2d3589c17343c581bf3b41980496c0
              name: 'Fabric port {#PORT}: Errors left after FEC'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.12.1.4.{#SNMPINDEX}'
              key: fabric.bits.after_fec[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabBitErrorsAfterFec: its rise since the previous poll. Symbol errors that FEC has not corrected.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 9627301ba8694b3a9e86c3d1ae2f8967
              name: 'Fabric port {#PORT}: Uncorrectable FEC blocks'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.12.1.6.{#SNMPINDEX}'
              key: fabric.bits.uncorrectable[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              description: 'fabBitUncorrectableBlocks: its rise since the previous poll. FEC blocks that could not be corrected.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: SIMPLE_CHANGE, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          graph_prototypes:
            - uuid: acaac7b9872f43e4bf3d8fe8e5b4686f
              name: 'Fabric port {#PORT}: Raw bit error rate'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.bits.rate.raw[{#SNMPINDEX}]'}}
            - uuid: 7fbfb159e683478ca6c040cdabef1691
              name: 'Fabric port {#PORT}: Errors after FEC'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.bits.after_fec[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.bits.uncorrectable[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
        - uuid: 4a6806c9150f4e1a8a9b35d88622570c
          name: Fabric lanes
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.13.1.2]
          key: fabric.lane.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: The lanes that count their own bit errors.
          item_prototypes:
            - uuid: f20b001dbfa646f59eb9ee361e652deb
              name: 'Fabric port {#PORT} lane {#LANE}: Bit errors'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.13.1.3.{#SNMPINDEX}'
              key: fabric.lane.errors[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: errors/s
              description: fabLaneBitErrors, per second. Bits that FEC has corrected on this lane.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  return JSON.stringify(JSON.parse(value).map(function (row) {
                      row['{#LANE}'] = row['{#SNMPINDEX}'].split('.')[1];
                      return row;
                  }));
        - uuid: f0f8f0969dc2456b8c6aeccb3ecba4d9
          name: Fabric pauses
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.14.1.2]
          key: fabric.pause.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
              - macro: '{#PRIORITY}'
                value: '{$FABRIC.PRIORITY.MATCHES}'
                formulaid: C
          lifetime: 7d
          description: Each priority of an Ethernet port that counts pauses. "all" is plain pause, which stops the whole link.
          item_prototypes:
            - uuid: 1940e39252494988b6bb754891ac0d4d
              name: 'Fabric port {#PORT} priority {#PRIORITY}: Pause frames received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.14.1.3.{#SNMPINDEX}'
              key: fabric.pause.in.frames[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: frames/s
              description: fabPauseInFrames, per second. Pause frames received.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 9558415cebbd4cf5816f4a72747a6bc1
              name: 'Fabric port {#PORT} priority {#PRIORITY}: Pause frames sent'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.14.1.4.{#SNMPINDEX}'
              key: fabric.pause.out.frames[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: frames/s
              description: fabPauseOutFrames, per second. Pause frames sent.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 370645cef53346d6a7f74492a496385d
              name: 'Fabric port {#PORT} priority {#PRIORITY}: Paused by the far end'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.14.1.5.{#SNMPINDEX}'
              key: fabric.pause.in.share[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: '%'
              description: fabPauseInTime, as a share of the time between polls. The time for which the far end has paused this port.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['0.0001']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: b0df71438abf47e7ab29bfff03d73177
              name: 'Fabric port {#PORT} priority {#PRIORITY}: Pausing the far end'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.14.1.6.{#SNMPINDEX}'
              key: fabric.pause.out.share[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: '%'
              description: fabPauseOutTime, as a share of the time between polls. The time for which this port has paused the far end.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['0.0001']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          graph_prototypes:
            - uuid: b85c3be98c2848d79c0ddbaceeb6efbc
              name: 'Fabric port {#PORT} priority {#PRIORITY}: Paused time'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.pause.in.share[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.pause.out.share[{#SNMPINDEX}]'}}
            - uuid: 9cf288005ae146ffa401c1722c2a0c15
              name: 'Fabric port {#PORT} priority {#PRIORITY}: Pause frames'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.pause.in.frames[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.pause.out.frames[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  return JSON.stringify(JSON.parse(value).map(function (row) {
                      row['{#PRIORITY}'] = row['{#SNMPINDEX}'].split('.')[1].replace('8', 'all');
                      return row;
                  }));
        - uuid: f429f5a2097643a3a53d66552cc82836
          name: RoCE flow control
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.21.1.2]
          key: fabric.qos.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: Each Ethernet port whose driver tells its PFC settings. Compare them between nodes.
          item_prototypes:
            - uuid: 2af0551af95c44519614d32c274fef0c
              name: 'RoCE port {#PORT}: PFC priorities'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.21.1.3.{#SNMPINDEX}'
              key: fabric.qos.pfc[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 7d
              description: 'fabQosPfcPriorities. The priorities that have PFC, with bit N for priority N: 8 is priority 3 alone, and 0 is none. On a Broadcom card it is absent in place of 0, which that driver also gives when it does not know.'
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: d02004cccb09441eaecc47d66432f750
              name: 'RoCE port {#PORT}: Trust'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.21.1.4.{#SNMPINDEX}'
              key: fabric.qos.trust[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 7d
              trends: '0'
              description: fabQosTrust. Whether the port takes a packet's priority from its VLAN tag or from its IP header. Only NVIDIA's cards tell.
              valuemap:
                name: RoCE trust
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
        - uuid: e9e04bd9169241c5bca090eb4d25e451
          name: Omni-Path VLs
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.15.1.2]
          key: fabric.vl.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
          lifetime: 7d
          description: The virtual lanes of each Omni-Path port.
          item_prototypes:
            - uuid: cffeb90300764a3baec24abbb1d8e069
              name: 'Omni-Path port {#PORT} VL{#VL}: Bits sent'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.15.1.3.{#SNMPINDEX}'
              key: fabric.vl.out.bits[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              units: bps
              description: fabVlXmitData, as bits a second. Data sent.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['64']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 089601b5239e4c2992d35e36f814d36e
              name: 'Omni-Path port {#PORT} VL{#VL}: Transmit wait'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.15.1.7.{#SNMPINDEX}'
              key: fabric.vl.xmit_wait[{#SNMPINDEX}]
              delay: '{$FABRIC.PORT.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: flits/s
              description: fabVlXmitWait, per second. The time for which it had data to send and could not.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          graph_prototypes:
            - uuid: 851026862b404ed8b986abbf47e8fee2
              name: 'Omni-Path port {#PORT} VL{#VL}: Congestion'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.vl.xmit_wait[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  return JSON.stringify(JSON.parse(value).map(function (row) {
                      row['{#VL}'] = row['{#SNMPINDEX}'].split('.')[1];
                      return row;
                  }));
        - uuid: 42ec006732054c54b1ca38f83316612b
          name: Fabric modules
          type: SNMP_AGENT
          snmp_oid: discovery[{#LABEL},{$FABRIC.OID}.1.3.1.56,{#FAR_KIND},{$FABRIC.OID}.1.3.1.44,{#HEALTH},{$FABRIC.OID}.1.3.1.3,{#PORT},{$FABRIC.OID}.1.16.1.2,{#LIMIT},{$FABRIC.OID}.1.16.1.15]
          key: fabric.module.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
              - macro: '{#DETAILS}'
                value: ^1$
                formulaid: C
          lifetime: 7d
          description: The transceiver or cable end in each port.
          item_prototypes:
            - uuid: 121fb718673840cb97348f1b9c52ec3d
              name: 'Module {#PORT}: Vendor'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.16.1.5.{#SNMPINDEX}'
              key: fabric.module.vendor[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 90d
              trends: '0'
              value_type: CHAR
              description: fabModuleVendor. Its maker.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: d691d4a5ec9147968e09fbe1ec55323f
              name: 'Module {#PORT}: Part'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.16.1.6.{#SNMPINDEX}'
              key: fabric.module.part[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 90d
              trends: '0'
              value_type: CHAR
              description: fabModulePart. Its part number.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: cc706b60dbb84e88ab0ba046057e19df
              name: 'Module {#PORT}: Serial'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.16.1.7.{#SNMPINDEX}'
              key: fabric.module.serial[{#SNMPINDEX}]
              delay: '{$FABRIC.STATIC.INTERVAL}'
              history: 90d
              trends: '0'
              value_type: CHAR
              description: fabModuleSerial. Its serial number. Both ends of a cable mostly have the same.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1d]}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 49995fb9b129406f9a279235ce1cd1dc
              name: 'Module {#PORT}: Temperature'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.16.1.11.{#SNMPINDEX}'
              key: fabric.module.temperature[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: °C
              description: fabModuleTemperature. Its temperature.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['0.001']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: 6e2582f02d624b71819f6aba320ca479
              name: 'Module {#PORT}: Voltage'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.16.1.12.{#SNMPINDEX}'
              key: fabric.module.voltage[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: V
              description: fabModuleVoltage. Its supply voltage.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['0.001']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          trigger_prototypes:
            - uuid: a8c505d7cf3b44b08ff4ddc58d885e8c
              expression: min(/Fabric by SNMP/fabric.module.temperature[{#SNMPINDEX}],#2)>{#LIMIT}
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric by SNMP/fabric.module.temperature[{#SNMPINDEX}])<={#LIMIT}-2
              name: Fabric module {#PORT} is hot
              event_name: 'Fabric module {#PORT} is hot: {ITEM.VALUE1}, and it warns at {#LIMIT}'
              priority: WARNING
              description: It has been past its own warning limit for two polls. Past its alarm limit, the port is degraded.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: performance}
          graph_prototypes:
            - uuid: 56b934ebc9f343909fd2212104185106
              name: 'Module {#PORT}: Temperature'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.module.temperature[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  // Only a switch's ports have a label. Those with no cable are left out, and {#DETAILS} says what the others get.
                  var rows = JSON.parse(value), ports = {};
                  rows.forEach(function (row) { ports[row['{#SNMPINDEX}']] = row; });
                  return JSON.stringify(rows.filter(function (row) {
                      var port = ports[row['{#SNMPINDEX}'].split('.')[0]] || {};
                      row['{#DETAILS}'] = port['{#LABEL}'] ? '{$FABRIC.SWITCH.DETAILS}' : '1';
                      return !port['{#LABEL}'] || port['{#FAR_KIND}'] || port['{#HEALTH}'] >= 4;
                  }));
            - type: JAVASCRIPT
              parameters:
                - |
                  // Without a limit, a module is never too hot.
                  return JSON.stringify(JSON.parse(value).filter(function (row) {
                      return row['{#PORT}'];
                  }).map(function (row) {
                      row['{#LIMIT}'] = (row['{#LIMIT}'] || 1e6) / 1000;
                      return row;
                  }));
        - uuid: 5fbdff7e3fbc42efb5328bf31b55d352
          name: Fabric light
          type: SNMP_AGENT
          snmp_oid: discovery[{#LABEL},{$FABRIC.OID}.1.3.1.56,{#FAR_KIND},{$FABRIC.OID}.1.3.1.44,{#HEALTH},{$FABRIC.OID}.1.3.1.3,{#PORT},{$FABRIC.OID}.1.17.1.2,{#WARNING},{$FABRIC.OID}.1.16.1.24,{#ALARM},{$FABRIC.OID}.1.16.1.22,{#FAR},{$FABRIC.OID}.1.3.1.41]
          key: fabric.light.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          filter:
            evaltype: AND
            conditions:
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.MATCHES}'
                formulaid: A
              - macro: '{#PORT}'
                value: '{$FABRIC.PORT.NOT_MATCHES}'
                operator: NOT_MATCHES_REGEX
                formulaid: B
              - macro: '{#DETAILS}'
                value: ^1$
                formulaid: C
          lifetime: 7d
          description: Each lane of an optical module.
          item_prototypes:
            - uuid: 64fb420d009f4178b284531d005a9818
              name: 'Module {#PORT} lane {#LANE}: Light received'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.17.1.3.{#SNMPINDEX}'
              key: fabric.light.in[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: '!dBm'
              description: fabLightRxPower. No light is -40.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['0.01']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: d98eab1153624acab66841dc6dd25623
              name: 'Module {#PORT} lane {#LANE}: Light sent'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.17.1.4.{#SNMPINDEX}'
              key: fabric.light.out[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: '!dBm'
              description: fabLightTxPower. The light that it sends.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['0.01']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
            - uuid: acc478b275bd4d38b8ab539544006e27
              name: 'Module {#PORT} lane {#LANE}: Laser bias'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.17.1.5.{#SNMPINDEX}'
              key: fabric.light.bias[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              value_type: FLOAT
              units: '!mA'
              description: fabLightBias. Its laser's bias current.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: MULTIPLIER, parameters: ['0.001']}
              tags:
                - {tag: component, value: fabric}
                - {tag: port, value: '{#PORT}'}
          trigger_prototypes:
            - uuid: 3a5c741e857d4b4fb3af973f044b0048
              expression: max(/Fabric by SNMP/fabric.light.in[{#SNMPINDEX}],#2)<({#WARNING}) and min(/Fabric by SNMP/fabric.light.in[{#SNMPINDEX}],#2)>=({#ALARM})
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric by SNMP/fabric.light.in[{#SNMPINDEX}])>=({#WARNING})+0.5
              name: Fabric module {#PORT} has little light on lane {#LANE}
              event_name: 'Fabric module {#PORT} has little light on lane {#LANE}: {ITEM.VALUE1}{#FAR}, and it warns at {#WARNING}'
              priority: WARNING
              description: It has been between the module's own warning and alarm limits for two polls. Below that, the lane is not in use or the port is degraded.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: performance}
          graph_prototypes:
            - uuid: 82eca4ed157741e1a04f6aec15e496af
              name: 'Module {#PORT} lane {#LANE}: Light'
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.light.in[{#SNMPINDEX}]'}}
                - {sortorder: '1', color: 2774A4, item: {host: Fabric by SNMP, key: 'fabric.light.out[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  // A name from the fabric must not become a macro.
                  return JSON.stringify(JSON.parse(value), function (key, text) {
                      return typeof text === 'string' ? text.replace(/[{]/g, '(').replace(/[}]/g, ')') : text;
                  });
            - type: JAVASCRIPT
              parameters:
                - |
                  // Only a switch's ports have a label. Those with no cable are left out, and {#DETAILS} says what the others get.
                  var rows = JSON.parse(value), ports = {};
                  rows.forEach(function (row) { ports[row['{#SNMPINDEX}']] = row; });
                  return JSON.stringify(rows.filter(function (row) {
                      var port = ports[row['{#SNMPINDEX}'].split('.')[0]] || {};
                      row['{#DETAILS}'] = port['{#LABEL}'] ? '{$FABRIC.SWITCH.DETAILS}' : '1';
                      return !port['{#LABEL}'] || port['{#FAR_KIND}'] || port['{#HEALTH}'] >= 4;
                  }));
            - type: JAVASCRIPT
              parameters:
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
        - uuid: 34dcb5c5de6b45309254be73e611ae63
          name: Fabric fans
          type: SNMP_AGENT
          snmp_oid: discovery[{#SPEED},{$FABRIC.OID}.1.18.1.2,{#SWITCH},1.3.6.1.2.1.1.5]
          key: fabric.fan.discovery
          delay: '{$FABRIC.DISCOVERY.INTERVAL}'
          lifetime: 7d
          description: The fans of a switch, with --nvidia-registers.
          item_prototypes:
            - uuid: accbebdb4f254321afdf3a9274106116
              name: 'Fan {#SNMPINDEX}: Speed'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.18.1.2.{#SNMPINDEX}'
              key: fabric.fan.speed[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              units: '!rpm'
              description: fabFanSpeed. Its speed.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
            - uuid: 18a5cbad873d48ca88360bbed88b688c
              name: 'Fan {#SNMPINDEX}: State'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.18.1.3.{#SNMPINDEX}'
              key: fabric.fan.state[{#SNMPINDEX}]
              delay: '{$FABRIC.SENSOR.INTERVAL}'
              history: 7d
              trends: '0'
              description: fabFanState. What the switch's firmware says of that speed.
              valuemap:
                name: Fabric fan state
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
          trigger_prototypes:
            - uuid: 1c9ebc346fc24dafbf75f987999b2b78
              expression: min(/Fabric by SNMP/fabric.fan.state[{#SNMPINDEX}],#2)>1
              name: Fabric fan {#SNMPINDEX} of {#SWITCH} is failing
              event_name: 'Fabric fan {#SNMPINDEX} of {#SWITCH} is failing: {ITEM.VALUE1}'
              priority: AVERAGE
              description: The switch has found it too slow or too fast for two polls.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: performance}
            - uuid: f684b3b8767446b9aa96cd8deceba2cc
              expression: max(/Fabric by SNMP/fabric.fan.speed[{#SNMPINDEX}],#2)=0 and find(/Fabric by SNMP/fabric.cause,,"eq",86)=1 and count(/Fabric by SNMP/fabric.fan.state[{#SNMPINDEX}],#2,"gt",1)=0
              name: Fabric fan {#SNMPINDEX} of {#SWITCH} stands still
              priority: AVERAGE
              description: It has stopped, though the switch does not call it too slow. fabric-snmpd forget accepts that.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: performance}
          graph_prototypes:
            - uuid: ccaf794ce7c04e078c32733f3c6564e8
              name: 'Fan {#SNMPINDEX}: Speed'
              ymin_type_1: FIXED
              graph_items:
                - {color: 199C0D, item: {host: Fabric by SNMP, key: 'fabric.fan.speed[{#SNMPINDEX}]'}}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  // A name from the fabric must not become a macro.
                  return JSON.stringify(JSON.parse(value), function (key, text) {
                      return typeof text === 'string' ? text.replace(/[{]/g, '(').replace(/[}]/g, ')') : text;
                  });
            - type: JAVASCRIPT
              parameters:
                - |
                  // sysName is a row of its own, with the index 0.
                  var rows = JSON.parse(value), system = rows.filter(function (row) { return row['{#SNMPINDEX}'] == '0'; })[0];
                  return JSON.stringify(rows.filter(function (row) {
                      row['{#SWITCH}'] = system ? system['{#SWITCH}'] : 'the switch';
                      return row !== system;
                  }));
      tags:
        - {tag: class, value: network}
        - {tag: target, value: fabric-snmpd}
      macros:
        - macro: '{$FABRIC.OID}'
          value: 1.3.6.1.4.1.8072.9999.9999.199
          description: The root of fabric-snmpd's MIBs. Discovery hands it on as {#OID}, since Zabbix polls an item alone if its OID has a user macro.
        - macro: '{$FABRIC.DISCOVERY.INTERVAL}'
          value: 15m
          description: How often to discover.
        - macro: '{$FABRIC.STATE.INTERVAL}'
          value: 1m
          description: How often to poll health and state. A problem opens after two polls.
        - macro: '{$FABRIC.PORT.INTERVAL}'
          value: 3m
          description: How often to poll port counters. Keep it over ten times --ports-interval and, on AMD, --nic-interval.
        - macro: '{$FABRIC.LIF.INTERVAL}'
          value: 5m
          description: How often to poll LIF counters. Keep it over ten times --nic-interval.
        - macro: '{$FABRIC.QP.INTERVAL}'
          value: 15m
          description: How often to poll queue pairs and their totals. Keep it over ten times the qp collector's interval.
        - macro: '{$FABRIC.SENSOR.INTERVAL}'
          value: 5m
          description: How often to poll temperatures, light and bit error rates. Modules are read every --modules-interval.
        - macro: '{$FABRIC.STATIC.INTERVAL}'
          value: 1h
          description: How often to poll firmware, serials, the far end and the PCIe link.
        - macro: '{$FABRIC.NODATA.TIMEOUT}'
          value: 5m
          description: How long fabric-snmpd may be silent. At least 30s, and longer than {$FABRIC.STATE.INTERVAL}.
        - macro: '{$FABRIC.PORT.ALERTS}'
          value: '1'
          description: Set it to 0, with a port name as context, to silence that port.
        - macro: '{$FABRIC.LINK.ALERTS}'
          value: '1'
          description: Leave it at 1. The next macro is the one to set.
        - macro: '{$FABRIC.LINK.ALERTS:"host"}'
          value: '1'
          description: Set it to 0 on the watching node if every node runs the daemon. Switches then open no problem for a host's link.
        - macro: '{$FABRIC.SWITCH.DETAILS}'
          value: '0'
          description: Set it to 1 to give a switch's ports all their items and their modules' too, in place of 8 each.
        - macro: '{$FABRIC.UNKNOWN.MATCHES}'
          value: noFreshData|counterFull
          description: The causes for which a port's unknown health is a problem. It is matched against fabPortCauses.
        - macro: '{$FABRIC.PORT.MATCHES}'
          value: .*
          description: The names of the ports to discover.
        - macro: '{$FABRIC.PORT.NOT_MATCHES}'
          value: ^$
          description: The names of the ports to leave out.
        - macro: '{$FABRIC.PRIORITY.MATCHES}'
          value: .*
          description: The priorities whose pauses to discover, of 0 to 7 and "all".
        - macro: '{$FABRIC.LIF.MATCHES}'
          value: .*
          description: The names of the LIFs to discover.
        - macro: '{$FABRIC.LIF.NOT_MATCHES}'
          value: ^$
          description: The names of the LIFs to leave out.
      dashboards:
        - uuid: 02ed8032e1b6442f9f946210fb480777
          name: Fabric
          auto_start: 'NO'
          pages:
            - name: Traffic
              widgets:
                - type: ITEM
                  name: Health
                  width: '5'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {key: fabric.health, host: Fabric by SNMP}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: show, value: '3'}
                    - {type: INTEGER, name: time_size, value: '20'}
                    - {type: INTEGER, name: decimal_places, value: '0'}
                    - {type: INTEGER, name: value_size, value: '40'}
                - type: ITEM
                  name: Reason
                  x: '5'
                  width: '16'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {key: fabric.reason, host: Fabric by SNMP}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: decimal_places, value: '0'}
                    - {type: INTEGER, name: value_size, value: '25'}
                - type: ITEM
                  name: Ports
                  x: '21'
                  width: '3'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {key: fabric.ports, host: Fabric by SNMP}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: decimal_places, value: '0'}
                    - {type: INTEGER, name: value_size, value: '40'}
                - type: GRAPH_PROTOTYPE
                  name: Traffic
                  y: '2'
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Fabric port {#PORT}: Traffic', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
            - name: Notices
              widgets:
                - type: PLAIN_TEXT
                  name: Notices
                  width: '24'
                  height: '12'
                  fields:
                    - {type: ITEM, name: itemids, value: {key: fabric.notices, host: Fabric by SNMP}}
                    - {type: INTEGER, name: show_lines, value: '1'}
            - name: Errors
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Errors and discards
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Fabric port {#PORT}: Errors and discards', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
            - name: InfiniBand
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Congestion
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'InfiniBand port {#PORT}: Congestion', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
                - type: GRAPH_PROTOTYPE
                  name: Link errors
                  y: '32'
                  width: '24'
                  height: '30'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'InfiniBand port {#PORT}: Link errors', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '5'}
            - name: Omni-Path
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Congestion
                  width: '12'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Omni-Path port {#PORT}: Congestion', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '1'}
                    - {type: INTEGER, name: rows, value: '8'}
                - type: GRAPH_PROTOTYPE
                  name: Link errors
                  x: '12'
                  width: '12'
                  height: '30'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Omni-Path port {#PORT}: Link errors', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '1'}
                    - {type: INTEGER, name: rows, value: '5'}
            - name: RoCE
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Congestion
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'RoCE port {#PORT}: Congestion', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
                - type: GRAPH_PROTOTYPE
                  name: Transport errors
                  y: '32'
                  width: '24'
                  height: '30'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'RoCE port {#PORT}: Transport errors', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '5'}
            - name: AMD
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Flow control
                  width: '24'
                  height: '30'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'AMD port {#PORT}: Flow control', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '5'}
                - type: GRAPH_PROTOTYPE
                  name: Link errors
                  y: '30'
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'AMD port {#PORT}: Link errors', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
            - name: AMD LIFs
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Unicast traffic
                  width: '12'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'AMD LIF {#LIF}: Unicast traffic', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '1'}
                    - {type: INTEGER, name: rows, value: '8'}
                - type: GRAPH_PROTOTYPE
                  name: RDMA traffic
                  x: '12'
                  width: '12'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'AMD LIF {#LIF}: RDMA traffic', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '1'}
                    - {type: INTEGER, name: rows, value: '8'}
                - type: GRAPH_PROTOTYPE
                  name: Drops and errors
                  y: '32'
                  width: '24'
                  height: '30'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'AMD LIF {#LIF}: Drops and errors', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '5'}
            - name: Bit errors
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Raw bit error rate
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Fabric port {#PORT}: Raw bit error rate', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
                - type: GRAPH_PROTOTYPE
                  name: Errors after FEC
                  y: '32'
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Fabric port {#PORT}: Errors after FEC', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
            - name: Pauses
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Paused time
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Fabric port {#PORT} priority {#PRIORITY}: Paused time', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
            - name: Temperatures
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Temperature
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Adapter {#PORT}: Temperature', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
                - type: GRAPH_PROTOTYPE
                  name: Temperature
                  y: '32'
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Module {#PORT}: Temperature', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
            - name: Light
              widgets:
                - type: GRAPH_PROTOTYPE
                  name: Light
                  width: '24'
                  height: '32'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {name: 'Module {#PORT} lane {#LANE}: Light', host: Fabric by SNMP}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '8'}
      valuemaps:
        - uuid: bb2b2d32f7d940a09f00cc72bea789f8
          name: Fabric health
          mappings:
            - {value: '1', newvalue: ok}
            - {value: '2', newvalue: unused}
            - {value: '3', newvalue: unknown}
            - {value: '4', newvalue: degraded}
            - {value: '5', newvalue: down}
            - {value: '6', newvalue: missing}
        - uuid: ceeb33b74f684e2982edeec7da224b6e
          name: Fabric cause
          mappings:
            - {value: '1', newvalue: none}
            - {value: '2', newvalue: vanished}
            - {value: '3', newvalue: linkDown}
            - {value: '4', newvalue: disabled}
            - {value: '5', newvalue: noSubnetManager}
            - {value: '6', newvalue: lent}
            - {value: '7', newvalue: neverActive}
            - {value: '8', newvalue: spare}
            - {value: '9', newvalue: hostOff}
            - {value: '10', newvalue: starting}
            - {value: '11', newvalue: noFreshData}
            - {value: '12', newvalue: counterFull}
            - {value: '20', newvalue: deadBondMember}
            - {value: '21', newvalue: slow}
            - {value: '22', newvalue: slowerThanPeers}
            - {value: '23', newvalue: narrow}
            - {value: '24', newvalue: poorQuality}
            - {value: '25', newvalue: counterFilled}
            - {value: '26', newvalue: flapping}
            - {value: '27', newvalue: symbolErrors}
            - {value: '28', newvalue: receiveErrors}
            - {value: '29', newvalue: crcErrors}
            - {value: '30', newvalue: postFecErrors}
            - {value: '31', newvalue: overruns}
            - {value: '32', newvalue: integrityErrors}
            - {value: '33', newvalue: uncorrectableErrors}
            - {value: '34', newvalue: uncorrectableFec}
            - {value: '35', newvalue: pauseStorms}
            - {value: '36', newvalue: linkRecoveries}
            - {value: '37', newvalue: moduleAlarm}
            - {value: '38', newvalue: slowPcie}
            - {value: '39', newvalue: overheating}
            - {value: '40', newvalue: fatalPcieErrors}
            - {value: '41', newvalue: miscabled}
            - {value: '42', newvalue: settingsChanged}
            - {value: '60', newvalue: noActivePort}
            - {value: '61', newvalue: driverlessCard}
            - {value: '62', newvalue: expectedPortMissing}
            - {value: '63', newvalue: collectorFailing}
            - {value: '80', newvalue: deadSwitch}
            - {value: '81', newvalue: outOfReach}
            - {value: '82', newvalue: cannotWatch}
            - {value: '83', newvalue: pastLimit}
            - {value: '84', newvalue: duplicateGuid}
            - {value: '85', newvalue: noCounters}
            - {value: '86', newvalue: failedFan}
            - {value: '87', newvalue: noMaster}
            - {value: '88', newvalue: unreadLinks}
            - {value: '100', newvalue: fullCounter}
            - {value: '101', newvalue: discards}
            - {value: '102', newvalue: moduleWarning}
            - {value: '103', newvalue: nonFatalPcieErrors}
            - {value: '104', newvalue: speedLimited}
            - {value: '105', newvalue: neverLinked}
            - {value: '106', newvalue: cardWithoutRdma}
            - {value: '107', newvalue: memorySetAside}
            - {value: '108', newvalue: hostPartlyUp}
            - {value: '109', newvalue: narrowerThanPeers}
            - {value: '110', newvalue: fewerUplinks}
            - {value: '111', newvalue: wrongRail}
            - {value: '112', newvalue: sameLevel}
            - {value: '113', newvalue: joinedRails}
            - {value: '114', newvalue: unusedPlanLines}
            - {value: '115', newvalue: unlikeSettings}
        - uuid: 1da35919bd1a481f89f0500dbed314a6
          name: Fabric collector state
          mappings:
            - {value: '1', newvalue: ok}
            - {value: '2', newvalue: noHardware}
            - {value: '3', newvalue: failing}
            - {value: '4', newvalue: starting}
        - uuid: b10bafd78c6b415da6c4c2e51233aa46
          name: Fabric port state
          mappings:
            - {value: '0', newvalue: unknown}
            - {value: '1', newvalue: down}
            - {value: '2', newvalue: initialize}
            - {value: '3', newvalue: armed}
            - {value: '4', newvalue: active}
        - uuid: fb854a3aea364baa9cb9b488bfe9bcd4
          name: Fabric counter source
          mappings:
            - {value: '1', newvalue: none}
            - {value: '2', newvalue: mad}
            - {value: '3', newvalue: sysfs}
            - {value: '4', newvalue: ethtool}
            - {value: '5', newvalue: nicctl}
        - uuid: 62b823f239204250beaf691ca4bfe7d1
          name: Omni-Path link quality
          mappings:
            - {value: '0', newvalue: unknown}
            - {value: '1', newvalue: bad}
            - {value: '2', newvalue: poor}
            - {value: '3', newvalue: good}
            - {value: '4', newvalue: veryGood}
            - {value: '5', newvalue: excellent}
        - uuid: 7c852b62050d41748aeede5afbcb804e
          name: AMD state
          mappings:
            - {value: '1', newvalue: up}
            - {value: '2', newvalue: down}
            - {value: '3', newvalue: unknown}
        - uuid: e68b97e5ed8f442884789b143a9f8942
          name: Fabric fan state
          mappings:
            - {value: '1', newvalue: ok}
            - {value: '2', newvalue: tooSlow}
            - {value: '3', newvalue: tooFast}
        - uuid: 49676b2d4d214e28afc5fd1b9e17a3d7
          name: RoCE trust
          mappings:
            - {value: '1', newvalue: pcp}
            - {value: '2', newvalue: dscp}
  triggers:
    - uuid: 49bb91e8be404f7b880fc8f1643f83be
      expression: nodata(/Fabric by SNMP/fabric.health,{$FABRIC.NODATA.TIMEOUT})=1 and count(/Fabric by SNMP/fabric.snmpd.uptime,{$FABRIC.NODATA.TIMEOUT})>=3
      recovery_mode: RECOVERY_EXPRESSION
      recovery_expression: nodata(/Fabric by SNMP/fabric.health,{$FABRIC.NODATA.TIMEOUT})=0
      name: 'Fabric: No data from fabric-snmpd'
      priority: AVERAGE
      description: snmpd answers, but fabric-snmpd is not running or snmpd's view hides the fabric. Run fabric-snmpd doctor on the node. Until data returns, the other fabric problems neither open nor resolve.
      manual_close: 'YES'
      tags:
        - {tag: scope, value: availability}
    - uuid: 7a52a461947349aca7ca84b399c3b34e
      expression: count(/Fabric by SNMP/fabric.health,#2,"eq",5)=2 and find(/Fabric by SNMP/fabric.cause,,"eq",60)=1
      recovery_mode: RECOVERY_EXPRESSION
      recovery_expression: last(/Fabric by SNMP/fabric.health)<>3
      name: 'Fabric: No port is active'
      priority: HIGH
      description: The node has fabric ports, and none has ever had a link. If that is meant, run fabric-snmpd forget on it.
      manual_close: 'YES'
      tags:
        - {tag: scope, value: availability}
    - uuid: eab08f357e4e4db59e9bd0d4387f883a
      expression: min(/Fabric by SNMP/fabric.health,#2)=6 and length(last(/Fabric by SNMP/fabric.reason))>0
      recovery_mode: RECOVERY_EXPRESSION
      recovery_expression: last(/Fabric by SNMP/fabric.health)<>3
      name: 'Fabric: Hardware is missing'
      event_name: 'Fabric: Hardware is missing: {ITEM.VALUE2}'
      opdata: 'Now: {{ITEM.LASTVALUE2}.regsub("(.*)", \1)}'
      priority: HIGH
      description: A device has vanished, a card has no driver, or expected ports are not there. Neither stale data nor a reboot resolves it. It takes two polls in a row, so that the reason, which is another item, has been read since the fault began.
      manual_close: 'YES'
      tags:
        - {tag: scope, value: availability}
