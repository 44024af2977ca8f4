apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: scanvend
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: scanvend }
  minReplicas: 2
  # Up to 640 connections to PostgreSQL: 8 services, each with 4 new pods and 4 old ones that are
  # still stopping, each with DATABASE_POOL_SIZE. Raise max_connections before raising this.
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        # A process has one thread for its work, so what counts is its share of one core.
        target: { type: AverageValue, averageValue: 600m }
