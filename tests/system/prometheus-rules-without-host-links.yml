# For `promtool test rules`.
rule_files: [../../nms/prometheus/rules.yml, ../../nms/prometheus/rules-without-host-links.yml]
tests:
  - name: a host's link is left to its node, even if that is cabled to another host, and other links are not
    interval: 1m
    input_series:
      - {series: 'fabPortHealth{instance="leaf1", fabPortName="IB1/1", fabPortHealth="down"}', values: 1x9}
      - {series: 'fabPortFarKind{instance="leaf1", fabPortName="IB1/1", fabPortLabel="port 1"}', values: 1x9}
      - {series: 'fabPortHealth{instance="leaf1", fabPortName="IB1/2", fabPortHealth="down"}', values: 1x9}
      - {series: 'fabPortFarKind{instance="leaf1", fabPortName="IB1/2", fabPortLabel="port 2"}', values: 2x9}
      - {series: 'fabPortHealth{instance="n1", fabPortName="mlx5_0/1", fabPortHealth="down"}', values: 1x9}
      - {series: 'fabPortFarKind{instance="n1", fabPortName="mlx5_0/1"}', values: 1x9}
    promql_expr_test:
      - expr: count by (alertname, instance, fabPortName) (ALERTS)
        eval_time: 9m
        exp_samples:
          - {labels: '{alertname="FabricPortDown", instance="leaf1", fabPortName="IB1/2"}', value: 1}
          - {labels: '{alertname="FabricPortDown", instance="n1", fabPortName="mlx5_0/1"}', value: 1}
