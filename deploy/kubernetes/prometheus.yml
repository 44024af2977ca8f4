# The scrape job to add to a Prometheus in MONITORING_NAMESPACE. Its account must be allowed to
# list and watch the pods of the scanvend namespace.
scrape_configs:
  - job_name: scanvend
    honor_labels: true
    kubernetes_sd_configs:
      - role: pod
        namespaces: { names: [scanvend] }
        selectors:
          - { role: pod, label: app.kubernetes.io/component=service }
    relabel_configs:
      - { source_labels: [__meta_kubernetes_pod_container_port_name], regex: metrics, action: keep }
      - source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_name]
        target_label: service
      - { source_labels: [__meta_kubernetes_pod_name], target_label: pod }
