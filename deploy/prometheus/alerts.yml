groups:
  - name: retake
    rules:
      - alert: RetakeDown
        expr: up{job="retake"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer. See `journalctl -u retake-server`.

      - alert: RetakeRestarting
        expr: changes(process_start_time_seconds{job="retake"}[30m]) > 2
        labels: {severity: critical}
        annotations:
          summary: The server keeps restarting. It may be at its memory cap.

      - alert: RetakeFaults
        expr: increase(retake_rpc_errors_total{code=~"INTERNAL|DATA_LOSS"}[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Calls met a fault of the server's, or damaged data. The log has each one.

      - alert: RetakeRefusingWork
        expr: increase(retake_rpc_errors_total{code="RESOURCE_EXHAUSTED"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Calls are refused because the disk fails or a --max limit is reached.

      - alert: RetakeDiskLow
        expr: retake_disk_free_bytes < 2 ^ 30 or retake_disk_free_bytes < 0.05 * retake_disk_size_bytes
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The data directory's disk is nearly full. Once it is, every change is refused.

      # 80% of the systemd unit's MemoryMax.
      - alert: RetakeMemoryHigh
        expr: process_resident_memory_bytes{job="retake"} > 0.8 * 4 * 2 ^ 30
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The server is near its memory cap.

      - alert: RetakeSlow
        expr: >
          histogram_quantile(0.95, sum without (method) (
            rate(retake_rpc_duration_seconds_bucket{method=~"Seek|Transact|GiveOrder"}[10m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One seek, edit or order in twenty takes over a second.

      # The gauge is 0 after a restart, so this looks back.
      - alert: RetakeBackupOverdue
        expr: time() - max_over_time(retake_last_backup_timestamp_seconds[2d]) > 36 * 3600
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: No backup has been taken for 36 hours. See `journalctl -u retake-backup`.

      - alert: RetakeCertificateExpiring
        expr: retake_certificate_expiry_timestamp_seconds - time() < 21 * 86400
        labels: {severity: warning}
        annotations:
          summary: The TLS certificate expires within three weeks.
