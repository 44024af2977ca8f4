apiVersion: v1
kind: Service
metadata:
  name: mosquitto
spec:
  selector: { app.kubernetes.io/name: mosquitto }
  ports:
    - { name: mqtt, port: 1883, targetPort: mqtt }
---
# The boards' way in. An ingress carries only HTTP.
apiVersion: v1
kind: Service
metadata:
  name: mqtt
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector: { app.kubernetes.io/name: mosquitto }
  ports:
    - { name: mqtts, port: 8883, targetPort: mqtts }
