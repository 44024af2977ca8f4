apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../template]
components:
  - ../../../components/database-client
  - ../../../components/public
nameSuffix: -admin
labels:
  - pairs: { app.kubernetes.io/name: admin }
    includeSelectors: true

patches:
  - path: deployment.yaml
