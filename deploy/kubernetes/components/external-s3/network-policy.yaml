apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-s3
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: document }
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: { cidr: S3_CIDR }
      ports: [{ port: 443 }]
