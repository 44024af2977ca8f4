# The scrape job to add to a Prometheus that has joined the network scanvend_default.
scrape_configs:
  - job_name: scanvend
    static_configs:
      - targets:
          - admin:9464
          - catalog:9464
          - device-command:9464
          - document:9464
          - gateway:9464
          - mqtt-bridge:9464
          - order:9464
          - payment:9464
          - print-dispatch:9464
          - settlement:9464
