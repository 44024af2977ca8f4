# One S3 store in the cluster, reached at /scanvend on the API's host. Nothing is uploaded or
# printed while it restarts. For a managed store, use ../external-s3.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - stateful-set.yaml
  - network-policies.yaml

patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: scanvend-document }
      spec:
        template:
          spec:
            containers:
              - name: service
                env:
                  - { name: S3_ENDPOINT, value: 'http://seaweedfs:8333' }
                  - { name: S3_PUBLIC_ENDPOINT, value: 'https://$(API_HOST)' }
                  - { name: S3_BUCKET, value: scanvend }
  - target: { kind: Ingress }
    patch: |
      - op: add
        path: /spec/rules/0/http/paths/-
        value:
          path: /scanvend
          pathType: Prefix
          backend: { service: { name: seaweedfs, port: { name: s3 } } }
