# promtool test rules deploy/monitoring/tests/connections.yml
#
# Each alert fires in one case, and stays quiet in those that come nearest to it.
rule_files: [../alerts.yml]

tests:
  - name: a service loses its last replica, and another only one of two
    interval: 1m
    input_series:
      - series: scanvend_nats_up{service="admin"}
        values: 1x20
      - series: scanvend_nats_up{service="catalog"}
        values: 1x20
      - series: scanvend_nats_up{service="device-command"}
        values: 1x20
      - series: scanvend_nats_up{service="document"}
        values: 1x20
      - series: scanvend_nats_up{service="gateway"}
        values: 1x20
      - series: scanvend_nats_up{service="mqtt-bridge"}
        values: 1x20
      - series: scanvend_nats_up{service="print-dispatch"}
        values: 1x20
      - series: scanvend_nats_up{service="settlement"}
        values: 1x20
      - series: scanvend_nats_up{service="order", pod="a"}
        values: 1x4 stale
      - series: scanvend_nats_up{service="payment", pod="a"}
        values: 1x4 stale
      - series: scanvend_nats_up{service="payment", pod="b"}
        values: 1x20
    alert_rule_test:
      - { alertname: ServiceMissing, eval_time: 6m }
      - alertname: ServiceMissing
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, service: order }
            exp_annotations:
              summary: No replica of order can be scraped.
              runbook: docs/operations.md#servicemissing

  - name: connections break for one scrape, and then for three
    interval: 1m
    input_series:
      - series: scanvend_database_up{service="order", pod="a"}
        values: 1 0 1 1 0 0 0 1
      - series: scanvend_database_up{service="order", pod="b"}
        values: 1x7
      - series: scanvend_nats_up{service="order", pod="a"}
        values: 1 0 1 1 0 0 0 1
      - series: scanvend_nats_up{service="order", pod="b"}
        values: 1x7
      - series: scanvend_mqtt_up{service="mqtt-bridge"}
        values: 1 0 1 1 0 0 0 1
    alert_rule_test:
      - { alertname: DatabaseUnreachable, eval_time: 1m }
      - { alertname: NatsUnreachable, eval_time: 1m }
      - { alertname: MqttUnreachable, eval_time: 1m }
      - alertname: DatabaseUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, service: order }
            exp_annotations:
              summary: A replica of order gets no answer from PostgreSQL.
              runbook: docs/operations.md#databaseunreachable
      - alertname: NatsUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, service: order }
            exp_annotations:
              summary: A replica of order is not connected to NATS.
              runbook: docs/operations.md#natsunreachable
      - alertname: MqttUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A replica of mqtt-bridge is not connected to the MQTT broker.
              runbook: docs/operations.md#mqttunreachable
      - { alertname: DatabaseUnreachable, eval_time: 7m }
      - { alertname: NatsUnreachable, eval_time: 7m }
      - { alertname: MqttUnreachable, eval_time: 7m }

  - name: requests fail in a large share, a small share and a small number
    interval: 1m
    input_series:
      - series: scanvend_http_requests_total{service="gateway", status="2xx"}
        values: 0+90x20
      - series: scanvend_http_requests_total{service="gateway", status="5xx"}
        values: 0+10x20
      - series: scanvend_http_requests_total{service="payment", status="2xx"}
        values: 0+99x20
      - series: scanvend_http_requests_total{service="payment", status="5xx"}
        values: 0+2x20
      - series: scanvend_http_requests_total{service="admin", status="5xx"}
        values: 0+0.5x20
    alert_rule_test:
      - { alertname: RequestsFailing, eval_time: 4m }
      - alertname: RequestsFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, service: gateway }
            exp_annotations:
              summary: gateway fails 10% of its HTTP requests.
              runbook: docs/operations.md#requestsfailing
