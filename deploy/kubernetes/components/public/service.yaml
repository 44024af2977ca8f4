apiVersion: v1
kind: Service
metadata:
  name: scanvend
spec:
  ports:
    - { name: http, port: 80, targetPort: http }
