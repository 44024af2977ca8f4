apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../template]
components:
  - ../../../components/database-client
nameSuffix: -settlement
labels:
  - pairs: { app.kubernetes.io/name: settlement }
    includeSelectors: true
