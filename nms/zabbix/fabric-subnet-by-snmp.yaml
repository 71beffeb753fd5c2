# Made by scripts/generate-zabbix from source/fabric-subnet-by-snmp.yml and the MIBs. Edit those, not this.
zabbix_export:
  version: '6.0'
  groups:
    - uuid: 36bff6c29af64692839d077febfc7079
      name: Templates/Network devices
    - uuid: 47523d7d91f549e1b6affe327f75caa6
      name: InfiniBand switches
  templates:
    - uuid: 1e54e1433b1546c091156d1e85418043
      template: Fabric subnet by SNMP
      name: Fabric subnet by SNMP
      description: |
        For the node that runs fabric-snmpd --subnet. It makes a host for each InfiniBand or Omni-Path switch, and links "Fabric by SNMP" to it, so import that first.

        Those hosts get a copy of this host's SNMP interface. End its community with {$FABRIC.SWITCH.SUFFIX}, or set its context name to {$FABRIC.SWITCH.CONTEXT}.
      groups:
        - name: Templates/Network devices
      items:
        - uuid: d18a170323f14920b6ab321dd48a1048
          name: 'Fabric subnet: Congestion'
          type: SNMP_AGENT
          snmp_oid: discovery[{#HEALTH},{$FABRIC.OID}.1.1.1,{#KIND},{$FABRIC.OID}.1.20.1.2,{#SWITCH},{$FABRIC.OID}.1.20.1.3,{#PORTS},{$FABRIC.OID}.1.20.1.5,{#FAR},{$FABRIC.OID}.1.20.1.6,{#WAIT},{$FABRIC.OID}.1.20.1.7,{#USE},{$FABRIC.OID}.1.20.1.8,{#HELD},{$FABRIC.OID}.1.20.1.9]
          key: fabric.subnet.congestion
          delay: '{$FABRIC.SUBNET.INTERVAL}'
          history: 7d
          trends: '0'
          value_type: TEXT
          description: 'A line for each row of fabCongestionTable, worst first: the roots that hold traffic up. It opens no problem.'
          preprocessing:
            - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
            - type: JAVASCRIPT
              parameters:
                - |
                  // While the daemon is silent there is not even its health, and null keeps the last list.
                  var kinds = {1: 'slow receiver', 2: 'incast',
                               3: 'full trunk'};
                  var rows = JSON.parse(value);
                  return !rows.length ? null : rows.filter(function (row) {
                      return row['{#KIND}'] && row['{#HELD}'];
                  }).map(function (row) {
                      return kinds[row['{#KIND}']] + ': ' + row['{#SWITCH}'] + ' ' + row['{#PORTS}'] + ' - ' + row['{#FAR}'] +
                          ': waits ' + Math.round(row['{#WAIT}'] / 100) + '%, carries ' + Math.round(row['{#USE}'] / 100) +
                          '%; links held up: ' + row['{#HELD}'];
                  }).join('\n') || 'none';
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
          tags:
            - {tag: component, value: fabric}
        - uuid: a558cc4c25d7460f93069697ffdcf9ec
          name: 'Fabric subnet: Notifications'
          type: SNMP_TRAP
          key: snmptrap["fabSubnetHealthChange|\.1\.0\.2\b[\s\S]*\.1\.8\.1\.5\.[0-9]"]
          delay: '0'
          history: 90d
          trends: '0'
          value_type: LOG
          description: fabSubnetHealthChange, by name or by number. It needs Zabbix's SNMP trapper.
          tags:
            - {tag: component, value: fabric}
      discovery_rules:
        - uuid: 10e0eab424ad48439b061d6fff343cef
          name: Fabric subnets
          type: SNMP_AGENT
          snmp_oid: discovery[{#PORT},{$FABRIC.OID}.1.5.1.2]
          key: fabric.subnet.discovery
          delay: '{$FABRIC.SUBNET.DISCOVERY.INTERVAL}'
          lifetime: 7d
          description: The subnets that this node watches.
          item_prototypes:
            - uuid: 0705fdd2e4254fd9ae1611ea9a1b3d4d
              name: 'Fabric subnet {#SNMPINDEX}: Health'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.5.1.3.{#SNMPINDEX}'
              key: fabric.subnet.health[{#SNMPINDEX}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              trends: '0'
              description: 'fabSubnetHealth. Whether it can be watched. down: no local port leads to it, or it has no subnet manager. degraded: its master subnet manager has gone, links cannot be read, or switches are out of reach, give no counters, share a GUID or are past the limits. Its switches and links have their own health, and none of these changes fabHealth.'
              valuemap:
                name: Fabric health
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: subnet, value: '{#SNMPINDEX}'}
            - uuid: 4c8b9c908a8f4e41b44be17a6f5651c5
              name: 'Fabric subnet {#SNMPINDEX}: Health reason'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.5.1.4.{#SNMPINDEX}'
              key: fabric.subnet.reason[{#SNMPINDEX}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              trends: '0'
              value_type: CHAR
              description: fabSubnetHealthReason. The cause of fabSubnetHealth, in words that may change.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
              tags:
                - {tag: component, value: fabric}
                - {tag: subnet, value: '{#SNMPINDEX}'}
            - uuid: e972c4144f8a49f79963b2945c0c3c98
              name: 'Fabric subnet {#SNMPINDEX}: Switches'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.5.1.5.{#SNMPINDEX}'
              key: fabric.subnet.switches[{#SNMPINDEX}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              description: fabSubnetSwitches. Its rows in fabSwitchTable.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: subnet, value: '{#SNMPINDEX}'}
            - uuid: 1d4eabe0355e4618977ce6e08190fa72
              name: 'Fabric subnet {#SNMPINDEX}: Dead switches'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.5.1.6.{#SNMPINDEX}'
              key: fabric.subnet.dead[{#SNMPINDEX}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              description: fabSubnetDeadSwitches. Those that are dead.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: subnet, value: '{#SNMPINDEX}'}
            - uuid: bfcff1d13b19446fbbde224900a850f2
              name: 'Fabric subnet {#SNMPINDEX}: Switches out of reach'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.5.1.7.{#SNMPINDEX}'
              key: fabric.subnet.out_of_reach[{#SNMPINDEX}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              description: fabSubnetSwitchesOutOfReach. Those that are out of reach.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: subnet, value: '{#SNMPINDEX}'}
            - uuid: bfdfdffb1dd647de89c4838a39fd2632
              name: 'Fabric subnet {#SNMPINDEX}: Bad links'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.5.1.9.{#SNMPINDEX}'
              key: fabric.subnet.bad_links[{#SNMPINDEX}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              description: fabSubnetBadLinks. Its links that are degraded or down, each counted once.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: subnet, value: '{#SNMPINDEX}'}
            - uuid: 84efdd54e6004a9484c88903e49aa3ae
              name: 'Fabric subnet {#SNMPINDEX}: Master subnet manager'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.5.1.11.{#SNMPINDEX}'
              key: fabric.subnet.master[{#SNMPINDEX}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              trends: '0'
              value_type: CHAR
              description: fabSubnetMaster. The host or the switch that its master subnet manager runs on. It has no instance while none answers.
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
              tags:
                - {tag: component, value: fabric}
                - {tag: subnet, value: '{#SNMPINDEX}'}
          trigger_prototypes:
            - uuid: 7fc41096e45d48f3a6ae087b1d0498eb
              expression: count(/Fabric subnet by SNMP/fabric.subnet.health[{#SNMPINDEX}],#2,"eq",5)=2 and length(last(/Fabric subnet by SNMP/fabric.subnet.reason[{#SNMPINDEX}]))>0
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric subnet by SNMP/fabric.subnet.health[{#SNMPINDEX}])<>3
              name: Fabric subnet {#SNMPINDEX} is down
              event_name: 'Fabric subnet {#SNMPINDEX} is down: {ITEM.VALUE2}'
              opdata: 'Now: {{ITEM.LASTVALUE2}.regsub("(.*)", \1)}'
              priority: HIGH
              description: It cannot be watched, or it has no subnet manager. This is the one problem for all its switches.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: availability}
            - uuid: c6e84ca716e1461cb4a6df06780f86cc
              expression: count(/Fabric subnet by SNMP/fabric.subnet.health[{#SNMPINDEX}],#2,"eq",4)=2 and length(last(/Fabric subnet by SNMP/fabric.subnet.reason[{#SNMPINDEX}]))>0
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric subnet by SNMP/fabric.subnet.health[{#SNMPINDEX}])<>3
              name: Fabric subnet {#SNMPINDEX} is degraded
              event_name: 'Fabric subnet {#SNMPINDEX} is degraded: {ITEM.VALUE2}'
              opdata: 'Now: {{ITEM.LASTVALUE2}.regsub("(.*)", \1)}'
              priority: AVERAGE
              description: Its master subnet manager has gone, or some of its switches cannot be read, so a fault there could go unseen.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: availability}
            - uuid: 3c946c3fa32f44bbb15aa1b2fa5772b8
              expression: countunique(/Fabric subnet by SNMP/fabric.subnet.master[{#SNMPINDEX}],#2)=2
              name: Fabric subnet {#SNMPINDEX} has a new master subnet manager
              event_name: 'Fabric subnet {#SNMPINDEX} has a new master subnet manager: {ITEM.VALUE1}'
              opdata: 'Now: {{ITEM.LASTVALUE1}.regsub("(.*)", \1)}'
              priority: INFO
              description: Another subnet manager has taken over. This closes by itself after an hour.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: notice}
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
        - uuid: 336073d6e6dc42e392c948950205a40f
          name: Fabric switches
          type: SNMP_AGENT
          snmp_oid: discovery[{#SWITCH},{$FABRIC.OID}.1.6.1.2,{#CONTEXT},{$FABRIC.OID}.1.6.1.3]
          key: fabric.switch.discovery
          delay: '{$FABRIC.SUBNET.DISCOVERY.INTERVAL}'
          lifetime: 30d
          description: Every switch. A host is deleted, with its history, 30 days after its switch was last listed.
          item_prototypes:
            - uuid: 16abcb1ce3774ec287b15b397060c8ea
              name: 'Fabric switch {#SWITCH}: Reach'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.6.1.7.{#SNMPINDEX}'
              key: fabric.switch.reach[{#CONTEXT}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              trends: '0'
              description: 'fabSwitchReach. dead: it has not answered for two sweeps, while a neighbour has. Its context then answers genErr. outOfReach: neither it nor a neighbour answers. Its context keeps its rows, without counters. unknown: it has not been asked since this node booted, or the data is stale.'
              valuemap:
                name: Fabric switch reach
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: switch, value: '{#SWITCH}'}
            - uuid: 7e05ca296ce64434865196e6f8805ef3
              name: 'Fabric switch {#SWITCH}: Health cause'
              type: SNMP_AGENT
              snmp_oid: '{#OID}.1.6.1.12.{#SNMPINDEX}'
              key: fabric.switch.cause[{#CONTEXT}]
              delay: '{$FABRIC.SUBNET.INTERVAL}'
              history: 7d
              trends: '0'
              description: fabSwitchCause. The cause of fabSwitchHealth. overheating, failedFan and deadSwitch are the switch's own; the others are those of its worst port.
              valuemap:
                name: Fabric cause
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
              tags:
                - {tag: component, value: fabric}
                - {tag: switch, value: '{#SWITCH}'}
          trigger_prototypes:
            - uuid: 8f7f7635b7fc4ed09552c988385de55e
              expression: last(/Fabric subnet by SNMP/fabric.switch.reach[{#CONTEXT}])=3
              recovery_mode: RECOVERY_EXPRESSION
              recovery_expression: last(/Fabric subnet by SNMP/fabric.switch.reach[{#CONTEXT}])=1
              name: Fabric switch {#SWITCH} is dead
              priority: HIGH
              description: It does not answer, and a neighbour does. Its own host has no data meanwhile. After fabric-snmpd forget, close this by hand.
              manual_close: 'YES'
              tags:
                - {tag: scope, value: availability}
          host_prototypes:
            - uuid: 9f0dd2b6a5d14148b739c92307adf560
              host: '{#CONTEXT}'
              name: '{#SWITCH} ({#CONTEXT})'
              group_links:
                - group:
                    name: InfiniBand switches
              templates:
                - name: Fabric by SNMP
              macros:
                - macro: '{$FABRIC.SWITCH.CONTEXT}'
                  value: '{#CONTEXT}'
                - macro: '{$FABRIC.SWITCH.SUFFIX}'
                  value: '@{#CONTEXT}'
                - macro: '{$FABRIC.UNKNOWN.MATCHES}'
                  value: ^$
                  description: The subnet's own problem stands for stale data.
              tags:
                - tag: switch
                  value: '{#SWITCH}'
          preprocessing:
            - {type: STR_REPLACE, parameters: ['"{#SNMPINDEX}"', '"{#OID}":"{$FABRIC.OID}","{#SNMPINDEX}"']}
            - type: JAVASCRIPT
              parameters:
                - |
                  // A name from the fabric must not become a macro.
                  return JSON.stringify(JSON.parse(value), function (key, text) {
                      return typeof text === 'string' ? text.replace(/[{]/g, '(').replace(/[}]/g, ')') : text;
                  });
      tags:
        - {tag: class, value: network}
        - {tag: target, value: fabric-snmpd}
      macros:
        - macro: '{$FABRIC.OID}'
          value: 1.3.6.1.4.1.8072.9999.9999.199
          description: The root of fabric-snmpd's MIBs. Discovery hands it on as {#OID}, since Zabbix polls an item alone if its OID has a user macro.
        - macro: '{$FABRIC.SUBNET.DISCOVERY.INTERVAL}'
          value: 15m
          description: How often to discover subnets and switches.
        - macro: '{$FABRIC.SUBNET.INTERVAL}'
          value: 1m
          description: How often to poll them.
        - macro: '{$FABRIC.SWITCH.CONTEXT}'
          description: Leave it empty. Each switch's host sets it.
        - macro: '{$FABRIC.SWITCH.SUFFIX}'
          description: Leave it empty. Each switch's host sets it.
      dashboards:
        - uuid: e839c01b302f4aef9e9d6141260341ae
          name: Fabric subnet
          auto_start: 'NO'
          pages:
            - name: Congestion
              widgets:
                - type: PLAIN_TEXT
                  name: Roots of congestion
                  width: '24'
                  height: '12'
                  fields:
                    - {type: ITEM, name: itemids, value: {key: fabric.subnet.congestion, host: Fabric subnet by SNMP}}
                    - {type: INTEGER, name: show_lines, value: '5'}
      valuemaps:
        - uuid: a4b9d2f9f8b647eca69a5a5ec452e6af
          name: Fabric health
          mappings:
            - {value: '1', newvalue: ok}
            - {value: '2', newvalue: unused}
            - {value: '3', newvalue: unknown}
            - {value: '4', newvalue: degraded}
            - {value: '5', newvalue: down}
            - {value: '6', newvalue: missing}
        - uuid: 220de15b13f1431cac8016011d2d5d33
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
        - uuid: c6e63b44e8f94930b35c5a987750501b
          name: Fabric switch reach
          mappings:
            - {value: '1', newvalue: answering}
            - {value: '2', newvalue: outOfReach}
            - {value: '3', newvalue: dead}
            - {value: '4', newvalue: unknown}
