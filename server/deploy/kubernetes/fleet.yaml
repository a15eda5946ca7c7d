apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tutti
spec:
  replicas: 2
  # A rolling update leaves allocated servers running. With this label they get new rooms, and are
  # listed, only while no other server has room.
  allocationOverflow:
    labels:
      current: "false"
  template:
    metadata:
      labels:
        current: "true"
    spec:
      ports:
        # Players need one number for both protocols.
        - {name: game, portPolicy: Dynamic, protocol: TCPUDP, containerPort: 27115}
      health: {initialDelaySeconds: 15, periodSeconds: 5, failureThreshold: 3}
      # Keep the capacities equal to TUTTI_MAX_ROOMS and TUTTI_MAX_PLAYERS.
      counters:
        rooms: {count: 0, capacity: 32}
      lists:
        players: {capacity: 256}
      eviction:
        safe: Always
      template:
        spec:
          # TUTTI_DRAIN_LIMIT_S, and a minute to publish the last results.
          terminationGracePeriodSeconds: 360
          # A Service named tutti would otherwise set TUTTI_PORT.
          enableServiceLinks: false
          securityContext:
            fsGroup: 10001
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: tutti-server
              image: registry.example/tutti-server:0.1.0
              env:
                - {name: TUTTI_MAX_ROOMS, value: "32"}
                - {name: TUTTI_MAX_PLAYERS, value: "256"}
                # The default would count the node's cores.
                - {name: TUTTI_TICK_THREADS, value: "1"}
                - {name: TUTTI_DRAIN_LIMIT_S, value: "300"}
                - {name: TUTTI_AGONES_IDLE_S, value: "60"}
                - {name: TUTTI_LOG_FORMAT, value: json}
                - {name: TUTTI_SIGNING_KEY_FILE, value: /run/secrets/tutti/signing.key}
                - {name: TUTTI_IDENTITY_KEY_FILE, value: /run/secrets/tutti/identity.key}
                - {name: TUTTI_LISTED, value: "true"}
                - {name: TUTTI_PUBLISH_URL, value: "http://tutti-central:27116"}
              # No CPU limit: a throttled server ticks late.
              resources:
                requests: {cpu: "1", memory: 512Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: data, mountPath: /var/lib/tutti}
                - {name: keys, mountPath: /run/secrets/tutti, readOnly: true}
          volumes:
            - name: data
              emptyDir: {}
            - name: keys
              secret: {secretName: tutti-keys, defaultMode: 288} # 0440
