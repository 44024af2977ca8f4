# Lets the document service convert each customer's file inside bubblewrap, out of reach of its keys
# and of other customers' files. The nodes must be able to give a pod a user namespace.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  # The default profiles forbid new namespaces and mounts, and the kernel mounts no /proc below a
  # masked one. The container still has no root and no capabilities.
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: scanvend-document }
      spec:
        template:
          spec:
            hostUsers: false
            containers:
              - name: service
                securityContext:
                  seccompProfile: { type: Unconfined }
                  appArmorProfile: { type: Unconfined }
                  procMount: Unmasked
  # No stricter level admits that pod. Any other that is not restricted still draws a warning.
  - patch: |
      apiVersion: v1
      kind: Namespace
      metadata:
        name: scanvend
        labels: { pod-security.kubernetes.io/enforce: privileged }
