apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-postgres
spec:
  podSelector:
    matchLabels: { scanvend/database: client }
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: { cidr: POSTGRES_CIDR }
      ports: [{ port: 5432 }]
