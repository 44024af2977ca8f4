apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: mosquitto
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: mosquitto }
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 8883 }]
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: mqtt-bridge }
      ports: [{ port: 1883 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-mosquitto
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: mqtt-bridge }
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: mosquitto }
      ports: [{ port: 1883 }]
