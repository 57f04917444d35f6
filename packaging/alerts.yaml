# Prometheus' alerting rules for the series of kubectl inspect gpushare: see docs/scripts.md.
groups:
- name: gpushare-reports
  rules:
  - alert: GpushareReportMissing
    expr: absent(gpushare_report_complete)
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: No GPU report reaches Prometheus, so no other alert of these can fire.
      description: Look at the node exporter and at the job that writes its files.

  # The node exporter serves a file for ever, so only the file's age tells that its writer fails.
  - alert: GpushareReportStale
    expr: time() - node_textfile_mtime_seconds{file=~"(.*/)?gpushare[^/]*"} > 15 * 60
    labels: {severity: warning}
    annotations:
      summary: '{{ $labels.file }} was last written {{ $value | humanizeDuration }} ago.'
      description: Its figures are as old. Run its command on {{ $labels.instance }} to see why it fails.

  - alert: GpushareReportPartial
    expr: gpushare_report_complete == 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: A GPU report on {{ $labels.instance }} is partial, so its figures may be too low.
      description: Run its command there. The warnings name the cluster or the right that is missing.

- name: gpushare-faults
  rules:
  - alert: GpushareCardFailed
    expr: gpushare_node_findings{code=~"gpu-unhealthy|gpu-xid", severity="error"} > 0
    for: 5m
    labels: {severity: critical}
    annotations:
      summary: A card of node {{ $labels.node }} has failed ({{ $labels.code }}).
      description: Run 'kubectl inspect gpushare check {{ $labels.node }}'.

  - alert: GpushareNodeError
    expr: gpushare_node_findings{code!~"gpu-unhealthy|gpu-xid", severity="error"} > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: The GPUs of node {{ $labels.node }} do not work as they should ({{ $labels.code }}).
      description: Run 'kubectl inspect gpushare check {{ $labels.node }}'.

  - alert: GpushareHolderStuck
    expr: gpushare_node_findings{code="holder-stuck"} > 0
    for: 45m
    labels: {severity: warning}
    annotations:
      summary: A pod on node {{ $labels.node }} holds GPUs, and does not run.
      description: Run 'kubectl inspect gpushare check {{ $labels.node }}'.

- name: gpushare-waiting
  rules:
  - alert: GpushareJobStuck
    expr: gpushare_findings{code=~"job-never-starts|gang-half-placed", severity="warning"} > 0
    for: 30m
    labels: {severity: warning}
    annotations:
      summary: A GPU job can never start, or holds GPUs with part of its gang ({{ $labels.code }}).
      description: Run 'kubectl inspect gpushare check'.

  - alert: GpushareQueueStopped
    expr: gpushare_queue_waiting_jobs > 0 and gpushare_queue_stopped == 1
    for: 1h
    labels: {severity: warning}
    annotations:
      summary: Queue {{ $labels.queue }} is stopped, and jobs wait in it.
      description: Run 'kubectl inspect gpushare queues'.

  - alert: GpushareModelExhausted
    expr: gpushare_model_waiting_gpus > 0 and gpushare_model_free_gpus == gpushare_model_tainted_free_gpus
    for: 2h
    labels: {severity: info}
    annotations:
      summary: Pods wait for {{ $labels.model }} cards, and none is free but behind a taint.
      description: Run 'kubectl inspect gpushare why'.

  - alert: GpushareCardsOffline
    expr: gpushare_model_offline_gpus > 0
    for: 1d
    labels: {severity: info}
    annotations:
      summary: For a day, some {{ $labels.model }} cards have been neither held nor free.
      description: Their nodes may be cordoned or not ready. Run 'kubectl inspect gpushare nodes'.
