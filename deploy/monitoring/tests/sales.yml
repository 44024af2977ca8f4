# promtool test rules deploy/monitoring/tests/sales.yml
#
# Each alert fires in one case, and stays quiet in those that come nearest to it.
rule_files: [../alerts.yml]

tests:
  - name: payments are prompt, and then half of them are late
    interval: 1m
    input_series:
      - series: scanvend_notification_delay_seconds_count{source="notification"}
        values: 0+20x40
      - series: scanvend_notification_delay_seconds_bucket{source="notification", le="10.0"}
        values: 0+19x20 390+10x19
    alert_rule_test:
      - { alertname: PaymentsLate, eval_time: 20m }
      - alertname: PaymentsLate
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: 50% of payments were learnt of over 10 s after they were made.
              runbook: docs/operations.md#paymentslate

  - name: notifications stop, and prompt queries find the payments
    interval: 1m
    input_series:
      - series: scanvend_notification_delay_seconds_count{source="notification"}
        values: 0+1x20 20x19
      - series: scanvend_notification_delay_seconds_bucket{source="notification", le="10"}
        values: 0+1x20 20x19
      - series: scanvend_notification_delay_seconds_count{source="query"}
        values: 0+2x40
      - series: scanvend_notification_delay_seconds_bucket{source="query", le="10"}
        values: 0+2x40
    alert_rule_test:
      - { alertname: NotificationsMissing, eval_time: 20m }
      - alertname: NotificationsMissing
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Payments are found only by asking WeChat, and none by its notification.
              runbook: docs/operations.md#notificationsmissing
      - { alertname: PaymentsLate, eval_time: 40m }

  - name: a quiet night has one late payment
    interval: 1m
    input_series:
      - series: scanvend_notification_delay_seconds_count{source="notification"}
        values: 0x20
      - series: scanvend_notification_delay_seconds_bucket{source="notification", le="10"}
        values: 0x20
      - series: scanvend_notification_delay_seconds_count{source="query"}
        values: 0x9 1x10
      - series: scanvend_notification_delay_seconds_bucket{source="query", le="10"}
        values: 0x20
    alert_rule_test:
      - { alertname: PaymentsLate, eval_time: 20m }
      - { alertname: NotificationsMissing, eval_time: 20m }

  - name: the broker misses a few commands, and then half
    interval: 1m
    input_series:
      - series: scanvend_command_publishes_total{result="ok"}
        values: 0+50x20
      - series: scanvend_command_publishes_total{result="failed"}
        values: 0+2x10 70+50x9
    alert_rule_test:
      - { alertname: CommandPublishesFailing, eval_time: 10m }
      - alertname: CommandPublishesFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: The MQTT broker did not confirm 50% of the commands to boards.
              runbook: docs/operations.md#commandpublishesfailing

  - name: a minute is slow for a payout, and not for a print
    interval: 1m
    input_series:
      - series: scanvend_device_confirmation_seconds_count{service="device-command"}
        values: 0+4x40
      - series: scanvend_device_confirmation_seconds_bucket{service="device-command", le="30"}
        values: 0+3x40
      - series: scanvend_device_confirmation_seconds_bucket{service="device-command", le="300"}
        values: 0+4x40
      - series: scanvend_device_confirmation_seconds_count{service="print-dispatch"}
        values: 0+4x40
      - series: scanvend_device_confirmation_seconds_bucket{service="print-dispatch", le="30"}
        values: 0x40
      - series: scanvend_device_confirmation_seconds_bucket{service="print-dispatch", le="300"}
        values: 0+4x20 82+2x19
    alert_rule_test:
      - { alertname: ConfirmationsSlow, eval_time: 2m }
      - alertname: ConfirmationsSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, service: device-command }
            exp_annotations:
              summary: 25% of the answers from device-command's machines were slow.
              runbook: docs/operations.md#confirmationsslow
      - alertname: ConfirmationsSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning, service: device-command }
            exp_annotations:
              summary: 25% of the answers from device-command's machines were slow.
              runbook: docs/operations.md#confirmationsslow
          - exp_labels: { severity: warning, service: print-dispatch }
            exp_annotations:
              summary: 50% of the answers from print-dispatch's machines were slow.
              runbook: docs/operations.md#confirmationsslow

  - name: timeouts add up over replicas, and a restart is none
    interval: 1m
    input_series:
      - series: scanvend_orders_timed_out_total{service="device-command", stage="unanswered", pod="a"}
        values: 0x15 3x20
      - series: scanvend_orders_timed_out_total{service="device-command", stage="unanswered", pod="b"}
        values: 0x15 3x20
      - series: scanvend_orders_timed_out_total{service="print-dispatch", stage="unsent", pod="a"}
        values: 90x15 0 1x19
    alert_rule_test:
      - { alertname: OrdersTimingOut, eval_time: 15m }
      - alertname: OrdersTimingOut
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, service: device-command, stage: unanswered }
            exp_annotations:
              summary: Paid orders are timing out unanswered in device-command.
              runbook: docs/operations.md#orderstimingout
      - { alertname: OrdersTimingOut, eval_time: 35m }

  - name: some receipts are repeats, and then most
    interval: 1m
    input_series:
      - series: scanvend_receipts_total{verdict="accepted"}
        values: 0+10x40
      - series: scanvend_receipts_total{verdict="repeat"}
        values: 0+3x20 90+30x19
    alert_rule_test:
      - { alertname: ReceiptsRepeating, eval_time: 20m }
      - alertname: ReceiptsRepeating
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: 75% of the boards' receipts are repeats.
              runbook: docs/operations.md#receiptsrepeating

  - name: one model fails often, one seldom, and a rare one once
    interval: 1m
    input_series:
      - series: scanvend_payouts_total{model="A1", result="delivered"}
        values: 0+8x60
      - series: scanvend_payouts_total{model="A1", result="failed"}
        values: 0+1x60
      - series: scanvend_payouts_total{model="A1", result="uncertain"}
        values: 0+1x60
      - series: scanvend_payouts_total{model="B2", result="delivered"}
        values: 0+50x60
      - series: scanvend_payouts_total{model="B2", result="failed"}
        values: 0+1x60
      - series: scanvend_payouts_total{model="C3", result="failed"}
        values: 0x30 1x29
    alert_rule_test:
      - { alertname: ModelFailing, eval_time: 1m }
      - alertname: ModelFailing
        eval_time: 60m
        exp_alerts:
          - exp_labels: { severity: warning, model: A1 }
            exp_annotations:
              summary: 20% of the payouts of the model A1 failed or are uncertain.
              runbook: docs/operations.md#modelfailing

  - name: an order waits in review until it is decided
    interval: 1m
    input_series:
      - series: scanvend_review_wait_seconds
        values: 0+60x300 0
    alert_rule_test:
      - { alertname: ReviewsWaiting, eval_time: 4h }
      - alertname: ReviewsWaiting
        eval_time: 5h
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A paid order has waited in review for 5h 0m 0s.
              runbook: docs/operations.md#reviewswaiting
      - { alertname: ReviewsWaiting, eval_time: 301m }
