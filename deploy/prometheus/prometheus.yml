# For a server on the same machine, with `metrics = 127.0.0.1:7401`.
rule_files:
  - alerts.yml

scrape_configs:
  - job_name: retake
    scrape_interval: 30s
    static_configs:
      - targets: ["127.0.0.1:7401"]
