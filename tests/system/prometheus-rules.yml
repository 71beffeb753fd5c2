# For `promtool test rules`.
rule_files: [../../nms/prometheus/rules.yml]
tests:
  - name: a port that goes down is one alert with its reason, through a new cause and a restart, until it is mended
    interval: 1m
    input_series:
      - series: fabPortHealth{job="fabric", instance="n1", fabPortName="mlx5_0/1", fabPortHealth="down"}
        values: 0 1x4 stale _ _ 1 0x12
      - series: fabPortHealthReason{job="fabric", instance="n1", fabPortName="mlx5_0/1", fabPortHealthReason="link is down"}
        values: 1x20
      - series: fabPortCause_info{job="fabric", instance="n1", fabPortName="mlx5_0/1", fabPortCause="disabled"}
        values: _ 1x3 stale
      - series: fabPortCause_info{job="fabric", instance="n1", fabPortName="mlx5_0/1", fabPortCause="linkDown"}
        values: _ _ _ _ _ 1x4 stale
      - {series: 'fabPortSince{job="fabric", instance="n1", fabPortName="mlx5_0/1"}', values: _ 45x8 stale}
      - series: fabHealth{job="fabric", instance="n1", fabHealth="down"}
        values: 0 1x4 stale _ _ 1 0x12
      - {series: 'up{job="fabric", instance="n1"}', values: 1x20}
    alert_rule_test:
      - {eval_time: 2m, alertname: FabricPortDown}
      - eval_time: 8m
        alertname: FabricPortDown
        exp_alerts:
          - exp_labels: {job: fabric, instance: n1, fabPortName: mlx5_0/1, severity: critical}
            exp_annotations:
              {summary: n1 mlx5_0/1 is down, description: link is down, cause: linkDown, since: 1970-01-01 00:00:45 +0000 UTC}
    promql_expr_test:
      - expr: count by (alertname) (count_over_time(ALERTS{alertstate="firing"}[20m]))
        eval_time: 20m
        exp_samples: [{labels: '{alertname="FabricPortDown"}', value: 1}]
      - {expr: ALERTS, eval_time: 16m}

  - name: a node that serves no cause has its alert all the same
    interval: 1m
    input_series:
      - {series: 'fabPortHealth{instance="n1", fabPortName="mlx5_0/1", fabPortHealth="degraded"}', values: 1x5}
      - {series: 'fabPortHealthReason{instance="n1", fabPortName="mlx5_0/1", fabPortHealthReason="slow"}', values: 1x5}
    alert_rule_test:
      - eval_time: 4m
        alertname: FabricPortDegraded
        exp_alerts:
          - exp_labels: {instance: n1, fabPortName: mlx5_0/1, severity: warning}
            exp_annotations: {summary: n1 mlx5_0/1 is degraded, description: slow, cause: '', since: ''}

  - name: a flapping port is degraded throughout
    interval: 1m
    input_series:
      - series: fabPortHealth{job="fabric", instance="n1", fabPortName="mlx5_0/1", fabPortHealth="down"}
        values: 1 0 1 0 1 0 1 0 1 0
      - series: fabPortHealth{job="fabric", instance="n1", fabPortName="mlx5_0/1", fabPortHealth="degraded"}
        values: 0 1 0 1 0 1 0 1 0 1
    promql_expr_test:
      - expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[20m]))
        eval_time: 9m
        exp_samples: [{labels: '{alertname="FabricPortDegraded"}', value: 7}]

  - name: a spare port, a reboot, and a node that is seen as it shuts down raise nothing
    interval: 1m
    input_series:
      - series: fabPortHealth{job="fabric", instance="n1", fabPortName="mlx5_1/1", fabPortHealth="unused"}
        values: 1x30
      - series: fabPortHealth{job="fabric", instance="n1", fabPortName="mlx5_0/1", fabPortHealth="missing"}
        values: 1 stale
      - {series: 'fabHealth{job="fabric", instance="n1", fabHealth="unknown"}', values: 0 stale _x12 1x3 0x12}
      - {series: 'up{job="fabric", instance="n1"}', values: 1 0x11 1x18}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[30m])', eval_time: 30m}

  - name: each other fault has its alert
    interval: 1m
    input_series:
      - {series: 'fabHealth{job="fabric", instance="n1", fabHealth="missing"}', values: 1x12}
      - {series: 'fabHealthReason{job="fabric", instance="n1", fabHealthReason="a card has no driver"}', values: 1x12}
      - {series: 'fabHealthCause_info{job="fabric", instance="n1", fabHealthCause="driverlessCard"}', values: 1x12}
      - {series: 'fabHealth{job="fabric", instance="n2", fabHealth="unknown"}', values: 1x4 stale 1x6}
      - {series: 'fabFanState{instance="sw", fabFanNumber="2"}', values: 2x12}
      - series: fabCollectorState{job="fabric", instance="n3", fabCollectorName="nic", fabCollectorState="failing"}
        values: 1x12
      - {series: 'up{job="fabric", instance="n4"}', values: 1x12}
      - {series: 'fabSwitchReach{instance="n5", fabSwitchName="leaf1", fabSwitchReach="dead"}', values: 1x12}
      - {series: 'fabSwitchCause_info{instance="n7", fabSwitchName="leaf1", fabSwitchCause="overheating"}', values: 1x12}
      - {series: 'fabSubnetHealth{instance="n6", fabSubnetIndex="1", fabSubnetHealth="down"}', values: 1x12}
    alert_rule_test:
      - eval_time: 12m
        alertname: FabricNodeDown
        exp_alerts:
          - exp_labels: {job: fabric, instance: n1, severity: critical}
            exp_annotations:
              {summary: n1 lacks a fabric card or any link, description: a card has no driver, cause: driverlessCard}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 12m
        exp_samples:
          - {labels: '{alertname="FabricNodeDown", instance="n1"}', value: 1}
          - {labels: '{alertname="FabricHealthUnknown", instance="n2"}', value: 1}
          - {labels: '{alertname="FabricCollectorFailing", instance="n3"}', value: 1}
          - {labels: '{alertname="FabricDaemonSilent", instance="n4"}', value: 1}
          - {labels: '{alertname="FabricFanFailing", instance="sw"}', value: 1}
          - {labels: '{alertname="FabricSwitchDead", instance="n5"}', value: 1}
          - {labels: '{alertname="FabricSwitchHot", instance="n7"}', value: 1}
          - {labels: '{alertname="FabricSubnetUnwell", instance="n6"}', value: 1}

  - name: a cable is reported by one end, and a host's link by its switch
    interval: 1m
    input_series:
      - series: fabPortHealth{instance="leaf1", fabPortName="IB1/50", fabPortLabel="port 50 (cage 25/2)", fabPortFarEnd="spine1", fabPortHealth="down"}
        values: 1x9
      - {series: 'fabPortAlerts{instance="leaf1", fabPortName="IB1/50"}', values: 1x9}
      - {series: 'fabPortFarKind{instance="leaf1", fabPortName="IB1/50", fabPortLabel="port 50 (cage 25/2)"}', values: 2x9}
      - {series: 'fabPortHealth{instance="spine1", fabPortName="IB1/1", fabPortHealth="down"}', values: 1x9}
      - {series: 'fabPortAlerts{instance="spine1", fabPortName="IB1/1"}', values: 2x9}
      - series: fabPortHealth{instance="leaf1", fabPortName="IB1/1", fabPortLabel="port 1", fabPortFarEnd="n1 mlx5_0", fabPortHealth="degraded"}
        values: 1x9
      - {series: 'fabPortFarKind{instance="leaf1", fabPortName="IB1/1", fabPortLabel="port 1"}', values: 1x9}
    alert_rule_test:
      - eval_time: 9m
        alertname: FabricPortDown
        exp_alerts:
          - exp_labels: {instance: leaf1, fabPortName: IB1/50, severity: critical}
            exp_annotations: {summary: leaf1 port 50 (cage 25/2) to spine1 is down, description: '', cause: '', since: ''}
      - eval_time: 9m
        alertname: FabricPortDegraded
        exp_alerts:
          - exp_labels: {instance: leaf1, fabPortName: IB1/1, severity: warning}
            exp_annotations: {summary: leaf1 port 1 to n1 mlx5_0 is degraded, description: '', cause: '', since: ''}

  - name: a failed fan is one alert, whether or not its switch calls it slow
    interval: 1m
    input_series:
      - {series: 'fabSwitchCause_info{instance="n1", fabSwitchName="leaf1", fabSwitchCause="failedFan"}', values: 1x12}
      - {series: 'fabFanState{instance="leaf1", fabSwitchName="leaf1", fabFanNumber="2"}', values: 2x12}
      - {series: 'fabSwitchCause_info{instance="n1", fabSwitchName="leaf2", fabSwitchCause="failedFan"}', values: 1x12}
      - {series: 'fabFanState{instance="leaf2", fabSwitchName="leaf2", fabFanNumber="2"}', values: 1x12}
    promql_expr_test:
      - expr: count by (alertname, fabSwitchName) (ALERTS{alertstate="firing"})
        eval_time: 12m
        exp_samples:
          - {labels: '{alertname="FabricFanFailing", fabSwitchName="leaf1"}', value: 1}
          - {labels: '{alertname="FabricFanStopped", fabSwitchName="leaf2"}', value: 1}

  - name: a new master is told of for an hour, and lasting notices once for each node
    interval: 1m
    input_series:
      - {series: 'fabSubnetMaster{instance="n1", fabSubnetIndex="1", fabSubnetMaster="sm1"}', values: 1x4 stale}
      - {series: 'fabSubnetMaster{instance="n1", fabSubnetIndex="1", fabSubnetMaster="sm2"}', values: _x6 1x70}
      - series: fabNoticeKind_info{instance="n1", fabNoticeNumber="1", fabNoticeKind="neverLinked", fabNoticePort="mlx5_1/1", fabNoticeText="no link"}
        values: 1x70
      - series: fabNoticeKind_info{instance="n1", fabNoticeNumber="2", fabNoticeKind="fullCounter", fabNoticeSwitch="leaf1", fabNoticePort="IB1/2", fabNoticeText="full"}
        values: 1x70
      - {series: 'fabNoticeKind_info{instance="n1", fabNoticeNumber="3", fabNoticeKind="discards"}', values: 1x70}
      - {series: 'fabNoticeKind_info{instance="n2", fabNoticeNumber="1", fabNoticeKind="discards"}', values: 1x70}
    alert_rule_test:
      - {eval_time: 4m, alertname: FabricSubnetManagerChanged}
      - eval_time: 10m
        alertname: FabricSubnetManagerChanged
        exp_alerts:
          - exp_labels: {instance: n1, fabSubnetIndex: '1', fabSubnetMaster: sm2, severity: info}
            exp_annotations: {summary: The master subnet manager of subnet 1 is now on sm2}
      - {eval_time: 70m, alertname: FabricSubnetManagerChanged}
      - eval_time: 70m
        alertname: FabricNotices
        exp_alerts:
          - exp_labels: {instance: n1, severity: info}
            exp_annotations: {summary: 'n1 has notices: 2', description: "mlx5_1/1: no link\nleaf1 IB1/2: full\n"}
