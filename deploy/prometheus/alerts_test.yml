# promtool test rules alerts_test.yml
rule_files:
  - alerts.yml
evaluation_interval: 1m

tests:
  # Every rule fires for the server "ill", and none for "well", which has restarted once since its backup.
  - interval: 1m
    input_series:
      - {series: 'up{job="retake", instance="ill"}', values: 0x2400}
      - {series: 'up{job="retake", instance="well"}', values: 1x2400}
      - {series: 'process_start_time_seconds{job="retake", instance="ill"}', values: 0+60x2400}
      - {series: 'process_start_time_seconds{job="retake", instance="well"}', values: 0x2390 143400x9}
      - {series: 'retake_rpc_errors_total{code="INTERNAL", instance="ill"}', values: 0x2395 1x4}
      - {series: 'retake_rpc_errors_total{code="RESOURCE_EXHAUSTED", instance="ill"}', values: 0x2395 1x4}
      - {series: 'retake_rpc_errors_total{code="ABORTED", instance="well"}', values: 0+1x2400}
      - {series: 'retake_disk_free_bytes{instance="ill"}', values: 4e9x2400}
      - {series: 'retake_disk_free_bytes{instance="well"}', values: 6e9x2400}
      - {series: 'retake_disk_size_bytes{instance="ill"}', values: 1e11x2400}
      - {series: 'retake_disk_size_bytes{instance="well"}', values: 1e11x2400}
      - {series: 'process_resident_memory_bytes{job="retake", instance="ill"}', values: 4e9x2400}
      - {series: 'process_resident_memory_bytes{job="retake", instance="well"}', values: 3e9x2400}
      - {series: 'retake_rpc_duration_seconds_bucket{method="Seek", le="1", instance="ill"}', values: 0+90x2400}
      - {series: 'retake_rpc_duration_seconds_bucket{method="Seek", le="5", instance="ill"}', values: 0+100x2400}
      - {series: 'retake_rpc_duration_seconds_bucket{method="Seek", le="+Inf", instance="ill"}', values: 0+100x2400}
      - {series: 'retake_rpc_duration_seconds_bucket{method="Seek", le="1", instance="well"}', values: 0+99x2400}
      - {series: 'retake_rpc_duration_seconds_bucket{method="Seek", le="5", instance="well"}', values: 0+100x2400}
      - {series: 'retake_rpc_duration_seconds_bucket{method="Seek", le="+Inf", instance="well"}', values: 0+100x2400}
      - {series: 'retake_last_backup_timestamp_seconds{instance="ill"}', values: 60x2400}
      - {series: 'retake_last_backup_timestamp_seconds{instance="well"}', values: 0x1440 86400x800 0x158}
      - {series: 'retake_certificate_expiry_timestamp_seconds{instance="ill"}', values: 1e6x2400}
      - {series: 'retake_certificate_expiry_timestamp_seconds{instance="well"}', values: 3e6x2400}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 40h
        exp_samples:
          - {labels: '{instance="ill"}', value: 9}
