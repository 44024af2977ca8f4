# The controller ends TLS. It must pass WebSockets and the Host header on, and allow an upload of
# 100 MiB that takes five minutes.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: scanvend
  annotations:
    # Traefik would serve plain HTTP too. With another controller, turn that off in its own way.
    traefik.ingress.kubernetes.io/router.entrypoints: websecure
spec:
  ingressClassName: traefik
  tls:
    - secretName: ingress-tls
      hosts: [api.example.com, console.example.com]
  rules:
    - host: api.example.com
      http:
        paths:
          - path: /v1
            pathType: Prefix
            backend: { service: { name: scanvend-gateway, port: { name: http } } }
          - path: /v1/wechat-pay/notifications
            pathType: Prefix
            backend: { service: { name: scanvend-payment, port: { name: http } } }
          # The path that a leaf node asks for. On any other, NATS would take ordinary clients.
          - path: /leafnode
            pathType: Exact
            backend: { service: { name: nats, port: { name: websocket } } }
    # The staff's sessions have an origin to themselves, apart from customers' files.
    - host: console.example.com
      http:
        paths:
          - path: /
            pathType: Exact
            backend: { service: { name: scanvend-admin, port: { name: http } } }
          - path: /console
            pathType: Prefix
            backend: { service: { name: scanvend-admin, port: { name: http } } }
          - path: /admin/v1
            pathType: Prefix
            backend: { service: { name: scanvend-admin, port: { name: http } } }
