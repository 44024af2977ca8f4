apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - autoscaler.yaml
  - disruption-budget.yaml

labels:
  - pairs: { app.kubernetes.io/component: service }
    includeSelectors: true

# These take the service's name as a suffix, as in env-order, and an overlay fills them.
secretGenerator:
  - name: env
  - name: creds
