# For a service that takes requests from the ingress.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - service.yaml

patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: scanvend }
      spec:
        template:
          spec:
            containers:
              - name: service
                env:
                  # The ingress goes on sending requests for a moment after SIGTERM.
                  - { name: STOP_DELAY_MS, value: '5000' }
