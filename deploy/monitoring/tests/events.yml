# promtool test rules deploy/monitoring/tests/events.yml
#
# Each alert fires in one case, and stays quiet in those that come nearest to it.
rule_files: [../alerts.yml]

tests:
  - name: publishes keep failing, or fail while JetStream elects a leader
    interval: 1m
    input_series:
      - series: scanvend_outbox_publishes_total{service="order", result="failed"}
        values: 0+3x10
      - series: scanvend_outbox_publishes_total{service="payment", result="failed"}
        values: 0 0 40x8
      - series: scanvend_outbox_publishes_total{service="payment", result="ok"}
        values: 0+50x10
      - series: scanvend_uplink_publishes_total{service="mqtt-bridge", result="failed"}
        values: 0+3x10
    alert_rule_test:
      - { alertname: EventPublishesFailing, eval_time: 3m }
      - alertname: EventPublishesFailing
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, service: order }
            exp_annotations:
              summary: JetStream does not store the events of order.
              runbook: docs/operations.md#eventpublishesfailing
          - exp_labels: { severity: critical, service: mqtt-bridge }
            exp_annotations:
              summary: JetStream does not store the events of mqtt-bridge.
              runbook: docs/operations.md#eventpublishesfailing

  - name: one outbox cannot send, and another's consumer does not confirm
    interval: 1m
    input_series:
      - series: scanvend_outbox_lag_seconds{service="order", state="unsent"}
        values: 0 60 120 0x7
      - series: scanvend_outbox_lag_seconds{service="payment", state="sent"}
        values: 0+60x10
    alert_rule_test:
      - { alertname: OutboxLagging, eval_time: 1m }
      - alertname: OutboxLagging
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, service: order, state: unsent }
            exp_annotations:
              summary: An event of order is still unsent after 2m 0s.
              runbook: docs/operations.md#outboxlagging
      - { alertname: OutboxLagging, eval_time: 5m }
      - alertname: OutboxLagging
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, service: payment, state: sent }
            exp_annotations:
              summary: An event of payment is still sent after 7m 0s.
              runbook: docs/operations.md#outboxlagging

  - name: two replicas report one backlog
    interval: 1m
    input_series:
      - series: scanvend_consumer_lag_events{service="order", subject="evt.payment.succeeded", pod="a"}
        values: 150x10
      - series: scanvend_consumer_lag_events{service="order", subject="evt.payment.succeeded", pod="b"}
        values: 150x10
      - series: scanvend_consumer_lag_events{service="settlement", subject="evt.payment.succeeded", pod="a"}
        values: 60x10
      - series: scanvend_consumer_lag_events{service="settlement", subject="evt.payment.succeeded", pod="b"}
        values: 60x10
    alert_rule_test:
      - { alertname: ConsumerLagging, eval_time: 4m }
      - alertname: ConsumerLagging
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, service: order, subject: evt.payment.succeeded }
            exp_annotations:
              summary: order is 150 events behind on evt.payment.succeeded.
              runbook: docs/operations.md#consumerlagging

  - name: a dead letter is replayed
    interval: 1m
    input_series:
      - series: scanvend_dead_letters{service="order", pod="a"}
        values: 0 1 0
      - series: scanvend_dead_letters{service="order", pod="b"}
        values: 0 1 0
    alert_rule_test:
      - { alertname: DeadLetters, eval_time: 0m }
      - alertname: DeadLetters
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: warning, service: order }
            exp_annotations:
              summary: 'Events that order could not handle wait for a replay: 1.'
              runbook: docs/operations.md#deadletters
      - { alertname: DeadLetters, eval_time: 2m }
