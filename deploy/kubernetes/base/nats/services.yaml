apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  selector: { app.kubernetes.io/name: nats }
  ports:
    - { name: client, port: 4222, targetPort: client }
    - { name: websocket, port: 8080, targetPort: websocket }
---
# Gives each node a name, before it is ready.
apiVersion: v1
kind: Service
metadata:
  name: nats-routes
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: nats }
  ports:
    - { name: routes, port: 6222, targetPort: routes }
