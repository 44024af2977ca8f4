# In place of ../seaweedfs. Set S3_CIDR to the addresses of the store, set S3_ENDPOINT, S3_REGION
# and S3_BUCKET, and put the keys into document.env. See docs/file-storage.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - network-policy.yaml

replacements:
  - source: { kind: ConfigMap, name: settings, fieldPath: data.S3_CIDR }
    targets:
      - select: { kind: NetworkPolicy, name: to-s3 }
        fieldPaths: [spec.egress.0.to.0.ipBlock.cidr]
