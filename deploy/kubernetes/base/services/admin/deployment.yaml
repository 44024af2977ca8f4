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
            - { name: WECOM_API_URL, value: 'https://qyapi.weixin.qq.com' }
