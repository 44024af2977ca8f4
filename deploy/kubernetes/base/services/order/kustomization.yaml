apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../template]
components:
  - ../../../components/database-client
nameSuffix: -order
labels:
  - pairs: { app.kubernetes.io/name: order }
    includeSelectors: true
