# The source of ../fabric-subnet-by-snmp.yaml. README.md describes the format.
name: Fabric subnet by SNMP
description: |
  For the node that runs fabric-snmpd --subnet. It makes a host for each InfiniBand or Omni-Path switch, and links "Fabric by SNMP" to it, so import that first.

  Those hosts get a copy of this host's SNMP interface. End its community with {$FABRIC.SWITCH.SUFFIX}, or set its context name to {$FABRIC.SWITCH.CONTEXT}.
host_groups: [InfiniBand switches]

own:
  key: fabric.subnet
  subject: Fabric subnet
  items:
    congestion:
      name: Congestion
      description: >-
        A line for each row of fabCongestionTable, worst first: the roots that hold traffic up. It opens no problem.
      every: SUBNET
      walk:
        HEALTH: fabHealth
        KIND: fabCongestionKind
        SWITCH: fabCongestionSwitch
        PORTS: fabCongestionPorts
        FAR: fabCongestionFarEnd
        WAIT: fabCongestionWaitShare
        USE: fabCongestionUseShare
        HELD: fabCongestionHeldLinks
      script: |
        // While the daemon is silent there is not even its health, and null keeps the last list.
        var kinds = {@fabCongestionKind:slowReceiver: 'slow receiver', @fabCongestionKind:incast: 'incast',
                     @fabCongestionKind:fullTrunk: 'full trunk'};
        var rows = JSON.parse(value);
        return !rows.length ? null : rows.filter(function (row) {
            return row['{#KIND}'] && row['{#HELD}'];
        }).map(function (row) {
            return kinds[row['{#KIND}']] + ': ' + row['{#SWITCH}'] + ' ' + row['{#PORTS}'] + ' - ' + row['{#FAR}'] +
                ': waits ' + Math.round(row['{#WAIT}'] / 100) + '%, carries ' + Math.round(row['{#USE}'] / 100) +
                '%; links held up: ' + row['{#HELD}'];
        }).join('\n') || 'none';
      zabbix: {value_type: TEXT}
    notifications:
      name: Notifications
      description: fabSubnetHealthChange, by name or by number. It needs Zabbix's SNMP trapper.
      zabbix:
        type: SNMP_TRAP
        key: snmptrap["fabSubnetHealthChange|\.1\.0\.2\b[\s\S]*\.1\.8\.1\.5\.[0-9]"]
        delay: '0'
        history: 90d
        trends: '0'
        value_type: LOG

discovery:
  - name: Fabric subnets
    key: fabric.subnet
    description: The subnets that this node watches.
    discover_every: SUBNET.DISCOVERY
    walk: {PORT: fabSubnetPort}
    subject: Fabric subnet {#SNMPINDEX}
    tags: {subnet: '{#SNMPINDEX}'}
    every: SUBNET
    items:
      health: {object: fabSubnetHealth, name: Health}
      reason: {object: fabSubnetHealthReason, name: Health reason}
      switches: {object: fabSubnetSwitches, name: Switches}
      dead: {object: fabSubnetDeadSwitches, name: Dead switches}
      out_of_reach: {object: fabSubnetSwitchesOutOfReach, name: Switches out of reach}
      bad_links: {object: fabSubnetBadLinks, name: Bad links}
      master: {object: fabSubnetMaster, name: Master subnet manager}
    triggers:
      Fabric subnet {#SNMPINDEX} is down:
        opens: count(@health,#2,"eq",@health:down)=2 and length(last(@reason))>0
        closes: last(@health)<>@health:unknown
        shows: reason
        priority: HIGH
        scope: availability
        description: It cannot be watched, or it has no subnet manager. This is the one problem for all its switches.
      Fabric subnet {#SNMPINDEX} is degraded:
        opens: count(@health,#2,"eq",@health:degraded)=2 and length(last(@reason))>0
        closes: last(@health)<>@health:unknown
        shows: reason
        priority: AVERAGE
        scope: availability
        description: >-
          Its master subnet manager has gone, or some of its switches cannot be read, so a fault there could go unseen.
      Fabric subnet {#SNMPINDEX} has a new master subnet manager:
        opens: countunique(@master,#2)=2
        shows: master
        priority: INFO
        scope: notice
        description: Another subnet manager has taken over. This closes by itself after an hour.

  - name: Fabric switches
    key: fabric.switch
    description: Every switch. A host is deleted, with its history, 30 days after its switch was last listed.
    zabbix: {lifetime: 30d}
    discover_every: SUBNET.DISCOVERY
    walk: {SWITCH: fabSwitchName, CONTEXT: fabSwitchContext}
    subject: Fabric switch {#SWITCH}
    key_parameter: '{#CONTEXT}'
    tags: {switch: '{#SWITCH}'}
    every: SUBNET
    items:
      reach: {object: fabSwitchReach, name: Reach}
      cause: {object: fabSwitchCause, name: Health cause}
    triggers:
      Fabric switch {#SWITCH} is dead:
        opens: last(@reach)=@reach:dead
        closes: last(@reach)=@reach:answering
        priority: HIGH
        scope: availability
        description: >-
          It does not answer, and a neighbour does. Its own host has no data meanwhile. After fabric-snmpd forget, close
          this by hand.
    hosts:
      - host: '{#CONTEXT}'
        name: '{#SWITCH} ({#CONTEXT})'
        group_links:
          - group: {name: InfiniBand switches}
        templates:
          - name: Fabric by SNMP
        macros:
          - {macro: '{$FABRIC.SWITCH.CONTEXT}', value: '{#CONTEXT}'}
          - {macro: '{$FABRIC.SWITCH.SUFFIX}', value: '@{#CONTEXT}'}
          - macro: '{$FABRIC.UNKNOWN.MATCHES}'
            value: ^$
            description: The subnet's own problem stands for stale data.
        tags:
          - {tag: switch, value: '{#SWITCH}'}

# Each is {$FABRIC.NAME}, with its default and its description.
macros:
  SUBNET.DISCOVERY.INTERVAL: [15m, How often to discover subnets and switches.]
  SUBNET.INTERVAL: [1m, How often to poll them.]
  SWITCH.CONTEXT: ['', Leave it empty. Each switch's host sets it.]
  SWITCH.SUFFIX: ['', Leave it empty. Each switch's host sets it.]

# Each has the labels of this object, and serves every object that has the same labels.
value_maps:
  Fabric health: fabSubnetHealth
  Fabric cause: fabSwitchCause
  Fabric switch reach: fabSwitchReach

dashboards:
  Fabric subnet:
    Congestion:
      - {item: congestion, name: Roots of congestion, settings: {show_lines: 5}}
