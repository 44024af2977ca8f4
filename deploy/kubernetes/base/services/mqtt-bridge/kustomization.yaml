apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../template]
nameSuffix: -mqtt-bridge
labels:
  - pairs: { app.kubernetes.io/name: mqtt-bridge }
    includeSelectors: true

patches:
  - path: deployment.yaml
  - patch: |
      $patch: delete
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: scanvend }
