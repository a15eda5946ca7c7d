# Finds a place for one new room of up to eight. Create it once for each room.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # Servers that are in use fill up first, so that the others can go.
  selectors:
    - gameServerState: Allocated
      matchLabels: {agones.dev/fleet: tutti, current: "true"}
      counters:
        rooms: {minAvailable: 1}
      lists:
        players: {minAvailable: 8}
    - gameServerState: Ready
      matchLabels: {agones.dev/fleet: tutti}
      counters:
        rooms: {minAvailable: 1}
    # During a rolling update, the only room may be on the old servers: the autoscaler counts it.
    - gameServerState: Allocated
      matchLabels: {agones.dev/fleet: tutti}
      counters:
        rooms: {minAvailable: 1}
      lists:
        players: {minAvailable: 8}
  counters:
    rooms: {action: Increment, amount: 1}
