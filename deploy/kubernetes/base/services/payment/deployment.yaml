apiVersion: apps/v1
kind: Deployment
metadata:
  name: scanvend
spec:
  template:
    spec:
      containers:
        - name: service
          env:
            - { name: PUBLIC_URL, value: 'https://$(API_HOST)' }
            - { name: WECHAT_PAY_URL, value: 'https://api.mch.weixin.qq.com' }
            - { name: WECHAT_API_URL, value: 'https://api.weixin.qq.com' }
