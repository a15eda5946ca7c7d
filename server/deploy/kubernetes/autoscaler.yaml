apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tutti
spec:
  fleetName: tutti
  policy:
    type: Counter
    # In rooms: one server's worth to spare, and from 2 to 100 servers. A server counts a room as
    # taken for every 8 of its players too.
    counter: {key: rooms, bufferSize: 32, minCapacity: 64, maxCapacity: 3200}
