apiVersion: apps/v1
kind: Deployment
metadata:
  name: scanvend
spec:
  # Each replica takes every message from the boards, so a third would only add work.
  replicas: 2
  template:
    spec:
      containers:
        - name: service
          env:
            - { name: MQTT_URL, value: 'mqtt://mosquitto:1883' }
