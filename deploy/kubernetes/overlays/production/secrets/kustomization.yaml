# `scanvend secrets` writes its files into this folder, and each pod gets only its own.
# A secret's name ends in a hash of its content, so a change restarts the pods that use it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

secretGenerator:
  - { name: env-admin, behavior: replace, envs: [admin.env] }
  - { name: env-catalog, behavior: replace, envs: [catalog.env] }
  - { name: env-device-command, behavior: replace, envs: [device-command.env] }
  - { name: env-document, behavior: replace, envs: [document.env] }
  - { name: env-gateway, behavior: replace, envs: [gateway.env] }
  - { name: env-mqtt-bridge, behavior: replace, envs: [mqtt-bridge.env] }
  - { name: env-order, behavior: replace, envs: [order.env] }
  - { name: env-payment, behavior: replace, envs: [payment.env] }
  - { name: env-print-dispatch, behavior: replace, envs: [print-dispatch.env] }
  - { name: env-settlement, behavior: replace, envs: [settlement.env] }

  - { name: creds-admin, behavior: replace, files: [user.creds=admin.creds] }
  - { name: creds-catalog, behavior: replace, files: [user.creds=catalog.creds] }
  - { name: creds-device-command, behavior: replace, files: [user.creds=device-command.creds] }
  - { name: creds-document, behavior: replace, files: [user.creds=document.creds] }
  - { name: creds-gateway, behavior: replace, files: [user.creds=gateway.creds] }
  - { name: creds-mqtt-bridge, behavior: replace, files: [user.creds=mqtt-bridge.creds] }
  - { name: creds-order, behavior: replace, files: [user.creds=order.creds] }
  - { name: creds-payment, behavior: replace, files: [user.creds=payment.creds] }
  - { name: creds-settlement, behavior: replace, files: [user.creds=settlement.creds] }
  - name: creds-print-dispatch
    behavior: replace
    files: [user.creds=print-dispatch.creds, system.creds]
  - { name: creds-cli, files: [user.creds=cli.creds] }

  - { name: migrate, envs: [migrate.env] }
  - { name: nats-auth, files: [nats-auth.conf] }
  - { name: nats-env, envs: [nats.env] }
  # Read only into an empty store, so a change is no reason to disconnect every board.
  - name: mosquitto-logins
    files: [dynamic-security.json]
    options: { disableNameSuffixHash: true }

  # Remove each of these along with its component.
  - { name: postgres, envs: [postgres.env] }
  - { name: seaweedfs, files: [s3.json] }
