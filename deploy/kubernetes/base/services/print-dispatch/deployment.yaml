apiVersion: apps/v1
kind: Deployment
metadata:
  name: scanvend
spec:
  template:
    spec:
      containers:
        - name: service
          env:
            - { name: GATEWAY_PUBLIC_URL, value: 'https://$(API_HOST)' }
            - { name: HUB_PUBLIC_URL, value: 'wss://$(API_HOST)' }
            - { name: NATS_SYSTEM_CREDS_FILE, value: /run/secrets/nats/system.creds }
