# Carries the values in kustomization.yaml to the other places that need them.
- source: { kind: ConfigMap, name: settings, fieldPath: data.API_HOST }
  targets:
    - select: { kind: Ingress }
      fieldPaths: [spec.rules.0.host, spec.tls.0.hosts.0]

- source: { kind: ConfigMap, name: settings, fieldPath: data.CONSOLE_HOST }
  targets:
    - select: { kind: Ingress }
      fieldPaths: [spec.rules.1.host, spec.tls.0.hosts.1]

- source: { kind: ConfigMap, name: settings, fieldPath: data.INGRESS_CLASS }
  targets:
    - select: { kind: Ingress }
      fieldPaths: [spec.ingressClassName]

- source: { kind: ConfigMap, name: settings, fieldPath: data.INGRESS_NAMESPACE }
  targets:
    - select: { kind: NetworkPolicy, labelSelector: scanvend/admits=ingress }
      fieldPaths:
        - spec.ingress.0.from.0.namespaceSelector.matchLabels.[kubernetes.io/metadata.name]

- source: { kind: ConfigMap, name: settings, fieldPath: data.MONITORING_NAMESPACE }
  targets:
    - select: { kind: NetworkPolicy, name: monitoring }
      fieldPaths:
        - spec.ingress.0.from.0.namespaceSelector.matchLabels.[kubernetes.io/metadata.name]
        - spec.egress.0.to.0.namespaceSelector.matchLabels.[kubernetes.io/metadata.name]
