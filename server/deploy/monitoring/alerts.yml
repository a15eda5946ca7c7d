# Prometheus rules for servers that are scraped as the job "tutti".
groups:
  - name: tutti
    rules:
      - alert: TuttiDown
        expr: up{job="tutti"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: TuttiStuck
        expr: tutti_healthy == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "A loop of {{ $labels.instance }} is stuck."
      - alert: TuttiStorageFailing
        expr: tutti_storage_failing == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot keep results; its log says why."
      - alert: TuttiDiskNearlyFull
        expr: tutti_disk_free_bytes < 2 ^ 30 or tutti_disk_free_bytes / tutti_disk_size_bytes < 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The data folder of {{ $labels.instance }} has under 1 GiB or 5% left."
      - alert: TuttiMemoryHigh
        expr: tutti_memory_resident_bytes > 2 ^ 31
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} holds over 2 GiB of memory."
      - alert: TuttiTicksLate
        expr: 1 - rate(tutti_tick_lateness_seconds_bucket{le="0.016"}[5m]) / ignoring(le) rate(tutti_tick_lateness_seconds_count[5m]) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of the ticks of {{ $labels.instance }} are more than a frame late."
      - alert: TuttiNearlyFull
        expr: tutti_players / tutti_max_players > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is over 90% full."
      - alert: TuttiDesyncs
        expr: increase(tutti_desyncs_total[1h]) > 2
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: "Games report desyncs on {{ $labels.instance }}."
      - alert: TuttiPublishingBehind
        expr: tutti_publish_queue_length > 0 unless ignoring(outcome) increase(tutti_publish_attempts_total{outcome="published"}[15m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot hand its results to its centre."
      - alert: TuttiModerationWaiting
        expr: tutti_flags_waiting + tutti_reports_waiting > 0
        for: 1d
        labels: {severity: info}
        annotations:
          summary: "Flags or reports have waited on {{ $labels.instance }} for a day."
