# Prometheus rules for the platform itself. A single machine's faults go to its store's staff, through
# the console. The rules need no job name and no label that the services do not export themselves.
#
# `critical` means that sales have stopped or are about to. `warning` can wait for working hours.
groups:
  - name: scanvend-connections
    rules:
      - alert: ServiceMissing
        expr: |
          absent(scanvend_nats_up{service="admin"})
          or absent(scanvend_nats_up{service="catalog"})
          or absent(scanvend_nats_up{service="device-command"})
          or absent(scanvend_nats_up{service="document"})
          or absent(scanvend_nats_up{service="gateway"})
          or absent(scanvend_nats_up{service="mqtt-bridge"})
          or absent(scanvend_nats_up{service="order"})
          or absent(scanvend_nats_up{service="payment"})
          or absent(scanvend_nats_up{service="print-dispatch"})
          or absent(scanvend_nats_up{service="settlement"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No replica of {{ $labels.service }} can be scraped.'
          runbook: docs/operations.md#servicemissing

      - alert: DatabaseUnreachable
        expr: min by (service) (scanvend_database_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'A replica of {{ $labels.service }} gets no answer from PostgreSQL.'
          runbook: docs/operations.md#databaseunreachable

      - alert: NatsUnreachable
        expr: min by (service) (scanvend_nats_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'A replica of {{ $labels.service }} is not connected to NATS.'
          runbook: docs/operations.md#natsunreachable

      - alert: MqttUnreachable
        expr: min(scanvend_mqtt_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A replica of mqtt-bridge is not connected to the MQTT broker.
          runbook: docs/operations.md#mqttunreachable

      - alert: RequestsFailing
        expr: |
          (sum by (service) (increase(scanvend_http_requests_total{status="5xx"}[5m])) >= 5)
          / sum by (service) (increase(scanvend_http_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.service }} fails {{ $value | humanizePercentage }} of its HTTP requests.'
          runbook: docs/operations.md#requestsfailing

  # Every replica of a service reports the same tables and consumers, so its gauges take `max`.
  - name: scanvend-events
    rules:
      - alert: EventPublishesFailing
        expr: |
          sum by (service) (increase(scanvend_outbox_publishes_total{result="failed"}[2m])) > 0
          or sum by (service) (increase(scanvend_uplink_publishes_total{result="failed"}[2m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'JetStream does not store the events of {{ $labels.service }}.'
          runbook: docs/operations.md#eventpublishesfailing

      # A sent event is confirmed after 5 s, unless a consumer is retrying it, which ends within 5 min.
      - alert: OutboxLagging
        expr: |
          max by (service, state) (scanvend_outbox_lag_seconds{state="unsent"}) > 30
          or max by (service, state) (scanvend_outbox_lag_seconds{state="sent"}) > 300
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'An event of {{ $labels.service }} is still {{ $labels.state }} after {{ $value | humanizeDuration }}.'
          runbook: docs/operations.md#outboxlagging

      - alert: ConsumerLagging
        expr: max by (service, subject) (scanvend_consumer_lag_events) > 100
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.service }} is {{ $value }} events behind on {{ $labels.subject }}.'
          runbook: docs/operations.md#consumerlagging

      - alert: DeadLetters
        expr: max by (service) (scanvend_dead_letters) > 0
        labels: { severity: warning }
        annotations:
          summary: 'Events that {{ $labels.service }} could not handle wait for a replay: {{ $value }}.'
          runbook: docs/operations.md#deadletters

  # Each share also needs a least count, so that one slow sale on a quiet night wakes nobody.
  # Prometheus 3 stores the bucket le="10" as le="10.0".
  - name: scanvend-sales
    rules:
      - alert: PaymentsLate
        expr: |
          (
            sum(increase(scanvend_notification_delay_seconds_count[15m]))
            - sum(increase(scanvend_notification_delay_seconds_bucket{le=~"10|10.0"}[15m])) >= 5
          ) / sum(increase(scanvend_notification_delay_seconds_count[15m])) > 0.1
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of payments were learnt of over 10 s after they were made.'
          runbook: docs/operations.md#paymentslate

      - alert: NotificationsMissing
        expr: |
          sum(increase(scanvend_notification_delay_seconds_count{source="query"}[15m])) >= 5
          and sum(increase(scanvend_notification_delay_seconds_count{source="notification"}[15m])) == 0
        labels: { severity: warning }
        annotations:
          summary: Payments are found only by asking WeChat, and none by its notification.
          runbook: docs/operations.md#notificationsmissing

      - alert: CommandPublishesFailing
        expr: |
          (sum(increase(scanvend_command_publishes_total{result="failed"}[5m])) >= 5)
          / sum(increase(scanvend_command_publishes_total[5m])) > 0.1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'The MQTT broker did not confirm {{ $value | humanizePercentage }} of the commands to boards.'
          runbook: docs/operations.md#commandpublishesfailing

      # A payout is slow after 30 s, and a print after 5 min.
      - alert: ConfirmationsSlow
        expr: |
          (
            sum by (service) (increase(scanvend_device_confirmation_seconds_count[15m]))
            - sum by (service) (
              increase(scanvend_device_confirmation_seconds_bucket{service="device-command", le=~"30|30.0"}[15m])
              or increase(scanvend_device_confirmation_seconds_bucket{service="print-dispatch", le=~"300|300.0"}[15m])
            ) >= 5
          ) / sum by (service) (increase(scanvend_device_confirmation_seconds_count[15m])) > 0.1
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the answers from {{ $labels.service }}'s machines were slow."
          runbook: docs/operations.md#confirmationsslow

      - alert: OrdersTimingOut
        expr: sum by (service, stage) (increase(scanvend_orders_timed_out_total[15m])) >= 5
        labels: { severity: critical }
        annotations:
          summary: 'Paid orders are timing out {{ $labels.stage }} in {{ $labels.service }}.'
          runbook: docs/operations.md#orderstimingout

      - alert: ReceiptsRepeating
        expr: |
          (sum(increase(scanvend_receipts_total{verdict="repeat"}[15m])) >= 20)
          / sum(increase(scanvend_receipts_total[15m])) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the boards' receipts are repeats."
          runbook: docs/operations.md#receiptsrepeating

      - alert: ModelFailing
        expr: |
          (sum by (model) (increase(scanvend_payouts_total{result!="delivered"}[1h])) >= 5)
          / sum by (model) (increase(scanvend_payouts_total[1h])) > 0.1
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of the payouts of the model {{ $labels.model }} failed or are uncertain.'
          runbook: docs/operations.md#modelfailing

      # A store's own staff are reminded after an hour. This is for when they have not acted.
      - alert: ReviewsWaiting
        expr: max(scanvend_review_wait_seconds) > 4 * 3600
        labels: { severity: warning }
        annotations:
          summary: 'A paid order has waited in review for {{ $value | humanizeDuration }}.'
          runbook: docs/operations.md#reviewswaiting
