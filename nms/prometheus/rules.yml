# Alerts on fabric-snmpd's verdicts. A verdict outlasts 10 minutes of failed scrapes, so that a restart closes no alert.
# A reason has counts that change, so it is an annotation: as a label it would make each change a new alert.
groups:
  - name: fabric
    rules:
      - alert: FabricPortDown
        expr: >-
          max by (job, instance, fabPortName) (last_over_time(fabPortHealth{fabPortHealth=~"down|missing"}[10m])) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} {{ $labels.fabPortName }} is down'
          description: >-
            {{ with printf "fabPortHealthReason{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}{{ . | first | label "fabPortHealthReason" }}{{ end }}
      # A flapping link is down and degraded by turns.
      - alert: FabricPortDegraded
        expr: >-
          max by (job, instance, fabPortName) (last_over_time(fabPortHealth{fabPortHealth=~"degraded|down|missing"}[10m])) == 1
          unless on (instance, fabPortName) ALERTS{alertname="FabricPortDown", alertstate="firing"}
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} {{ $labels.fabPortName }} is degraded'
          description: >-
            {{ with printf "fabPortHealthReason{instance=%q,fabPortName=%q}" $labels.instance $labels.fabPortName | query }}{{ . | first | label "fabPortHealthReason" }}{{ end }}
      - alert: FabricNodeDown
        expr: >-
          max by (job, instance) (last_over_time(fabHealth{fabHealth=~"down|missing"}[10m])) == 1
          unless on (instance) last_over_time(fabPortHealth{fabPortHealth=~"down|missing"}[10m]) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} lacks a fabric card or any link'
          description: >-
            {{ with printf "fabHealthReason{instance=%q}" $labels.instance | query }}{{ . | first | label "fabHealthReason" }}{{ end }}
      - alert: FabricHealthUnknown
        expr: >-
          max by (job, instance) (fabHealth{fabHealth="unknown"}) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} could have a fabric fault that is not seen'
          description: >-
            {{ with printf "fabHealthReason{instance=%q}" $labels.instance | query }}{{ . | first | label "fabHealthReason" }}{{ end }}
      - alert: FabricCollectorFailing
        expr: >-
          max by (job, instance, fabCollectorName) (fabCollectorState{fabCollectorState="failing"}) == 1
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
          max by (job, instance, fabSwitchName) (last_over_time(fabSwitchReach{fabSwitchReach="dead"}[10m])) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: 'The switch {{ $labels.fabSwitchName }} is dead'
      - alert: FabricSubnetUnwell
        expr: >-
          max by (job, instance, fabSubnetIndex) (last_over_time(fabSubnetHealth{fabSubnetHealth=~"degraded|down"}[10m])) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} cannot watch all of subnet {{ $labels.fabSubnetIndex }}'
          description: >-
            {{ with printf "fabSubnetHealthReason{instance=%q,fabSubnetIndex=%q}" $labels.instance $labels.fabSubnetIndex | query }}{{ . | first | label "fabSubnetHealthReason" }}{{ end }}
