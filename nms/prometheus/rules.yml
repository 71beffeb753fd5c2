# Alerts on fabric-snmpd's verdicts. They stay for 5 minutes more, so that a restart closes none.
# A fault's reason and cause can change, so they are annotations: as labels they would make each change a new alert.
groups:
  - name: fabric
    rules:
      # fabPortAlerts is 2 where the cable's other end, or a dead switch there, reports the fault.
      # fabric:port_left_to_its_node has series only if rules-without-host-links.yml is loaded.
      - alert: FabricPortDown
        expr: >-
          max by (job, instance, fabPortName) (fabPortHealth{fabPortHealth=~"down|missing"}) == 1
          unless on (instance, fabPortName) (fabPortAlerts == 2 or fabric:port_left_to_its_node)
        for: 2m
        keep_firing_for: 5m
        labels: {severity: critical}
        annotations:
          summary: >-
            {{ $label := $labels.fabPortName }}{{ $far := "" }}
            {{- with printf "fabPortHealth{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}
            {{- $label = or (. | first | label "fabPortLabel") $label }}{{ $far = . | first | label "fabPortFarEnd" }}{{ end }}
            {{- $labels.instance }} {{ $label }}{{ with $far }} to {{ . }}{{ end }} is down
          description: >-
            {{ with printf "fabPortHealthReason{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}{{ . | first | label "fabPortHealthReason" }}{{ end }}
          cause: >-
            {{ with printf "fabPortCause_info{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}{{ . | first | label "fabPortCause" }}{{ end }}
          since: >-
            {{ with printf "fabPortSince{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}{{ . | first | value | humanizeTimestamp }}{{ end }}
      # A flapping link is down and degraded by turns.
      - alert: FabricPortDegraded
        expr: >-
          max by (job, instance, fabPortName) (fabPortHealth{fabPortHealth=~"degraded|down|missing"}) == 1
          unless on (instance, fabPortName) (fabPortAlerts == 2 or fabric:port_left_to_its_node)
          unless on (instance, fabPortName) ALERTS{alertname="FabricPortDown", alertstate="firing"}
        for: 3m
        keep_firing_for: 5m
        labels: {severity: warning}
        annotations:
          summary: >-
            {{ $label := $labels.fabPortName }}{{ $far := "" }}
            {{- with printf "fabPortHealth{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}
            {{- $label = or (. | first | label "fabPortLabel") $label }}{{ $far = . | first | label "fabPortFarEnd" }}{{ end }}
            {{- $labels.instance }} {{ $label }}{{ with $far }} to {{ . }}{{ end }} is degraded
          description: >-
            {{ with printf "fabPortHealthReason{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}{{ . | first | label "fabPortHealthReason" }}{{ end }}
          cause: >-
            {{ with printf "fabPortCause_info{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}{{ . | first | label "fabPortCause" }}{{ end }}
          since: >-
            {{ with printf "fabPortSince{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}{{ . | first | value | humanizeTimestamp }}{{ end }}
      - alert: FabricNodeDown
        expr: >-
          max by (job, instance) (fabHealth{fabHealth=~"down|missing"}) == 1
          unless on (instance) fabPortHealth{fabPortHealth=~"down|missing"} == 1
        for: 2m
        keep_firing_for: 5m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} lacks a fabric card or any link'
          description: >-
            {{ with printf "fabHealthReason{instance=%q}" $labels.instance | query }}{{ . | first | label "fabHealthReason" }}{{ end }}
          cause: >-
            {{ with printf "fabHealthCause_info{instance=%q}" $labels.instance | query }}{{ . | first | label "fabHealthCause" }}{{ end }}
      - alert: FabricHealthUnknown
        expr: >-
          max by (job, instance) (last_over_time(fabHealth{fabHealth="unknown"}[3m])) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} could have a fabric fault that is not seen'
          description: >-
            {{ with printf "fabHealthReason{instance=%q}" $labels.instance | query }}{{ . | first | label "fabHealthReason" }}{{ end }}
          cause: >-
            {{ with printf "fabHealthCause_info{instance=%q}" $labels.instance | query }}{{ . | first | label "fabHealthCause" }}{{ end }}
      - alert: FabricCollectorFailing
        expr: >-
          max by (job, instance, fabCollectorName) (last_over_time(fabCollectorState{fabCollectorState="failing"}[3m])) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }}: the {{ $labels.fabCollectorName }} collector is failing'
          description: >-
            {{ with printf "fabCollectorLastError{instance=%q,fabCollectorName=%q}" $labels.instance $labels.fabCollectorName | query }}{{ . | first | label "fabCollectorLastError" }}{{ end }}
      # A scrape succeeds without the daemon.
      - alert: FabricDaemonSilent
        expr: >-
          up{job="fabric"} == 1 unless on (instance) fabHealth
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }}: snmpd answers, and fabric-snmpd does not'
      - alert: FabricSwitchDead
        expr: >-
          max by (job, instance, fabSwitchName) (fabSwitchReach{fabSwitchReach="dead"}) == 1
        for: 1m
        keep_firing_for: 5m
        labels: {severity: critical}
        annotations:
          summary: 'The switch {{ $labels.fabSwitchName }} is dead'
      - alert: FabricSwitchHot
        expr: >-
          max by (job, instance, fabSwitchName) (fabSwitchCause_info{fabSwitchCause="overheating"}) == 1
        for: 1m
        keep_firing_for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'The switch {{ $labels.fabSwitchName }} is at its temperature limit'
      - alert: FabricSubnetUnwell
        expr: >-
          max by (job, instance, fabSubnetIndex) (fabSubnetHealth{fabSubnetHealth=~"degraded|down"}) == 1
        for: 2m
        keep_firing_for: 5m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} finds subnet {{ $labels.fabSubnetIndex }} down or degraded'
          description: >-
            {{ with printf "fabSubnetHealthReason{instance=%q,fabSubnetIndex=%q}" $labels.instance $labels.fabSubnetIndex | query }}{{ . | first | label "fabSubnetHealthReason" }}{{ end }}
      - alert: FabricSubnetManagerChanged
        expr: >-
          max by (job, instance, fabSubnetIndex, fabSubnetMaster) (fabSubnetMaster)
          and on (instance, fabSubnetIndex) count by (instance, fabSubnetIndex) (last_over_time(fabSubnetMaster[1h])) > 1
        labels: {severity: info}
        annotations:
          summary: 'The master subnet manager of subnet {{ $labels.fabSubnetIndex }} is now on {{ $labels.fabSubnetMaster }}'
      # Discards follow many a fault elsewhere, and pass by themselves.
      - alert: FabricNotices
        expr: >-
          count by (job, instance) (fabNoticeKind_info{fabNoticeKind!="discards"})
        for: 1h
        keep_firing_for: 5m
        labels: {severity: info}
        annotations:
          summary: '{{ $labels.instance }} has notices: {{ $value }}'
          description: >-
            {{ range printf "fabNoticeKind_info{instance=%q,fabNoticeKind!='discards'}" $labels.instance | query | sortByLabel "fabNoticeNumber" }}
            {{- with .Labels.fabNoticeSwitch }}{{ . }} {{ end }}{{ with .Labels.fabNoticePort }}{{ . }}: {{ end }}{{ .Labels.fabNoticeText }}{{ "\n" }}{{ end }}
      # A fan that stands still need not be one that its switch calls too slow.
      - alert: FabricFanStopped
        expr: >-
          max by (job, instance, fabSwitchName) (fabSwitchCause_info{fabSwitchCause="failedFan"}) == 1
          unless on (fabSwitchName) fabFanState > 1
        for: 10m
        keep_firing_for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'The switch {{ $labels.fabSwitchName }} has a failed fan'
      - alert: FabricFanFailing
        expr: >-
          fabFanState > 1
        for: 10m
        keep_firing_for: 5m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }}: fan {{ $labels.fabFanNumber }} is too slow or too fast'
