apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nats
  labels: { scanvend/admits: ingress }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: nats }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: traefik }
      ports: [{ port: 8080 }]
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/component: service }
        - podSelector:
            matchLabels: { app.kubernetes.io/name: toolbox }
      ports: [{ port: 4222 }]
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: nats }
      ports: [{ port: 6222 }]
  egress:
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: nats }
      ports: [{ port: 6222 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: services-to-nats
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/component: service }
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: nats }
      ports: [{ port: 4222 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: toolbox-to-nats
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: toolbox }
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: nats }
      ports: [{ port: 4222 }]
