apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: scanvend
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: { matchLabels: {} }
